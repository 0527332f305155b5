/**
 * Buffers the writes of the outside changes that a game may make in every frame. They need neither the PDDL reader nor
 * new code. What an edited project no longer has is left out.
 */

import { callFromText } from '../../../../pddl/model';
import type { Machine } from '../machine/machine';
import { numberedCall } from '../machine/naming';
import type { LiftedSchema } from '../model/schema';
import { SET } from '../state/writes';

/** One part of a supply's effect, which has only deletes, adds and assignments of constants. */
const SUPPLIED_PART = /\((not|assign) (\([^()]*\))(?: ([^()]*))?\)|\([^()]*\)/g;

/** Buffers the effects of an action that was done at once, and counts it. `effectsOf` gives those that it had then. */
export function listAction(
  machine: Machine,
  text: string,
  effectsOf = ({ index }: LiftedSchema) => machine.effects[index],
): void {
  const call = numberedCall(machine.model, callFromText(text));
  if (!call) return;
  // The agent did not decide on this action, so it must be woken by it like anybody else.
  machine.writes.writer = -1;
  effectsOf(call.schema)(call.self, call.objects);
  machine.tally.runs[call.schema.index]++;
}

export function listSupply({ model, writes }: Machine, effect: string): void {
  writes.writer = -1;
  for (const [whole, verb, inner = whole, value] of effect.matchAll(SUPPLIED_PART)) {
    const { name, terms } = callFromText(inner);
    const layout = model.vocabulary.find(name, verb === 'assign');
    const cell = layout?.cellOf(terms.map((term) => model.universe.numberOf(term))) ?? -1;
    if (layout && cell >= 0 && !model.vocabulary.isDerived(layout))
      writes.push(layout.index, SET, cell, verb === 'assign' ? Number(value) : Number(verb === undefined));
  }
}
