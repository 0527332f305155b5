/**
 * Lets a newcomer into a run without making everybody plan again. Its coming, and static facts that name it, matter to a
 * formula only where a term can stand for it. So the steps that others have planned stay valid, unless a move has such a
 * term apart from its parameters. Nobody waits on static facts, so unlike a traveller's `passage` this wakes everybody.
 */

import type { OutsideChange } from '../../site/views';
import { ALL_NEWS, STEPS } from '../agents/agent';
import { atomsIn, isVariable, type LiftedFormula, type LiftedTerm, numbersIn } from '../model/formula';
import type { LiftedModel } from '../model/model';
import type { LiftedSchema } from '../model/schema';
import type { TurnLoop } from './turn-loop';

/** Returns the object that a spawn brings in, if its buffered writes leave every step among the others as it was. */
export function quietNewcomer({ machine }: TurnLoop, { kind, name = '', site }: OutsideChange): number | undefined {
  if (kind !== 'spawn' || site !== undefined) return undefined;
  const { model, writes, tables } = machine;
  const newcomer = model.universe.numberOf(name);
  for (let at = 0; at < writes.count; at++) {
    const { layout } = tables[writes.tables[at]];
    if (!layout.isFluent && machine.changes(at) && !layout.objectsAt(writes.cells[at]).includes(newcomer))
      return undefined;
  }
  return newcomer >= 0 && !movesOf(model).some((move) => notices(move, newcomer)) ? newcomer : undefined;
}

/** Call it after the writes of a quiet arrival. Everybody looks again, and keeps its plan and its trip if they work. */
export function welcome(run: TurnLoop, newcomer: number): void {
  const { machine, waiting, focus, trips, turn } = run;
  const joinsMap = movesOf(machine.model).some(({ parameters, actor }) =>
    parameters.some((parameter) => parameter !== actor && parameter.kind.has[newcomer] === 1),
  );
  for (const { routes } of run.roleDataList) {
    if (joinsMap) routes?.forget();
    else if (machine.altered.size > 0) routes?.mapCache.destinations.clear();
  }
  if (joinsMap) focus?.forgetMap();
  trips?.analysis.markWatchedPlaces(machine.tables);
  if (trips?.analysis.watchesPlaces) run.comeIntoTheOpen();
  waiting.now = turn;
  for (const agent of run.agents) {
    if (joinsMap || agent.id === newcomer) focus?.update(agent, turn);
    waiting.wake(agent, agent.trip ? ALL_NEWS & ~(1 << STEPS) : ALL_NEWS);
  }
}

function movesOf({ schemas }: LiftedModel): LiftedSchema[] {
  return schemas.filter(({ move }) => move);
}

function notices({ parameters, precondition, effects }: LiftedSchema, object: number): boolean {
  const mayBeIt = (term: LiftedTerm): boolean =>
    isVariable(term) ? !parameters.includes(term) && term.kind.has[object] === 1 : term === object;
  const quantifies = (formula: LiftedFormula): boolean => {
    if ('parts' in formula) return formula.parts.some(quantifies);
    return formula.kind === 'exists' && (formula.variables.some(mayBeIt) || quantifies(formula.body));
  };
  const formulas = [precondition, ...effects.map(({ condition }) => condition)];
  const atoms = [
    ...formulas.flatMap(atomsIn),
    ...effects.flatMap((part) => [part, ...(part.amount ? numbersIn(part.amount) : [])]),
  ];
  // A stored derived fact may depend on any object.
  return (
    formulas.some(quantifies) ||
    effects.some(({ variables }) => variables.some(mayBeIt)) ||
    atoms.some(({ layout, terms }) => layout.stratum !== undefined || terms.some(mayBeIt))
  );
}
