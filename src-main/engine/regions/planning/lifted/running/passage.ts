/**
 * Lets a traveller come or go without making the whole site plan again. Most conditions find other agents through facts
 * that change, and whoever read those is woken as by any write. Code that finds them in any other way waits on the
 * channel of presence.
 */

import type { OutsideChange } from '../../site/views';
import { ALL_NEWS } from '../agents/agent';
import { atomsIn, dependsOnPresence, type LiftedFormula } from '../model/formula';
import type { LiftedModel } from '../model/model';
import type { LiftedSchema } from '../model/schema';
import { cellsWith } from '../state/cells-with';
import type { TurnLoop } from './turn-loop';

/** Tells whether a change is a traveller's coming or going that leaves every map and every route as it was. */
export function isQuietPassage(model: LiftedModel, { kind, site }: OutsideChange): boolean {
  const isPassage = site !== undefined && (kind === 'spawn' || kind === 'retire');
  return isPassage && !model.schemas.some((schema) => schema.move && noticesAgents(model, schema));
}

/** Wakes whoever could notice that a traveller has come or gone. Call it before the writes of the change are applied. */
export function announcePassage(run: TurnLoop, traveller: number): void {
  const { machine, waiting } = run;
  waiting.announcePresence();
  // A fact about an absent agent counts for nothing, so it is as if each had changed.
  for (const table of machine.tables) {
    const { index, isFluent, isNumber } = table.layout;
    if (isFluent && !isNumber) for (const cell of cellsWith(table, traveller)) waiting.announce(index, cell, -1);
  }
}

/** Lets the traveller itself start afresh. Call it after the writes. */
export function completePassage({ waiting, intent, focus, turn }: TurnLoop, traveller: number): void {
  const agent = waiting.agentOf[traveller];
  if (!agent) return;
  intent.dropPlan(agent);
  focus?.update(agent, turn);
  waiting.wake(agent, ALL_NEWS);
}

function noticesAgents({ universe }: LiftedModel, { parameters, actor, precondition, effects }: LiftedSchema): boolean {
  const notices = (formula: LiftedFormula): boolean =>
    dependsOnPresence(formula) || atomsIn(formula).some(({ layout }) => layout.stratum);
  return (
    parameters.some((each) => each !== actor && each.kind.overlaps(universe.agents)) ||
    notices(precondition) ||
    effects.some(
      ({ variables, condition }) => variables.some(({ kind }) => kind.overlaps(universe.agents)) || notices(condition),
    )
  );
}
