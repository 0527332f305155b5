/** Keeps an outside change from giving a second value to a fact that has one, such as a second place to a person. */

import { Refusal } from '../../../base/refusal';
import { type Call, callText, type Effect, type TypedName } from '../../../pddl/model';
import { printEffect } from '../../../pddl/printing/print';
import { type GuardedEffect, simpleEffects } from '../../../pddl/walk';
import { ANY, coversEveryValue, fills, slotsOf } from '../../../project/exclusive-facts';
import type { Project } from '../../../project/project';

export function partsOf(effect: Effect): Effect[] {
  return effect.kind === 'and' ? effect.parts : [effect];
}

/** Tells whether two facts can never hold together. `variables` gives the types of the first one's variables. */
export function areExclusive(project: Project, first: Call, second: Call, variables?: readonly TypedName[]): boolean {
  return callText(first) !== callText(second) && slotsOf(project, first, variables).some((slot) => fills(slot, second));
}

/**
 * Returns the deletes that must go with an effect, so that each fact that it adds replaces those that it excludes. Throws
 * a `Refusal` if the effect itself adds facts that exclude one another.
 */
export function replacedBy(project: Project, effect: Effect): Effect[] {
  const adds = simpleEffects(effect).flatMap((part) =>
    part.effect.kind === 'add' ? { ...part, fact: part.effect.atom } : [],
  );
  const deletes = adds.flatMap((add) => {
    const { fact, variables, conditions } = add;
    const rival = adds.find(
      (other) =>
        other.conditions.every((each) => conditions.includes(each)) &&
        areExclusive(project, fact, other.fact, variables),
    );
    if (rival) throw new Refusal(`${callText(fact)} and ${callText(rival.fact)} cannot both hold`);
    return slotsOf(project, fact, variables).flatMap((slot) => {
      if (conditions.length === 0 && coversEveryValue(slot, fact, variables))
        throw new Refusal(`${callText(fact)} can hold for only one object at a time`);
      const others = slot.patterns.filter((pattern) => callText(pattern) !== callText(fact));
      return others.map((pattern) => within(add, deleting(project, pattern, variables)));
    });
  });
  return [...new Map(deletes.map((each) => [printEffect(each), each])).values()];
}

/** Makes the effect that deletes all facts of a pattern. An add beats it, so the new fact stays. */
function deleting({ levels }: Project, { name, terms }: Call, outer: readonly TypedName[]): Effect {
  const declared = levels[levels.length - 1].domain.predicates.find((each) => each.name === name);
  let old = '?old';
  while (outer.some((each) => each.name === old)) old += '-old';
  const effect: Effect = { kind: 'delete', atom: { name, terms: terms.map((term) => (term === ANY ? old : term)) } };
  const value = declared?.parameters[terms.indexOf(ANY)];
  return value ? { kind: 'forall', variables: [{ name: old, types: value.types }], effect } : effect;
}

/** Puts an effect under the quantifiers and conditions of another. */
function within({ variables, conditions }: GuardedEffect, effect: Effect): Effect {
  const guard = (inner: Effect): Effect =>
    conditions.length > 0 ? { kind: 'when', condition: { kind: 'and', parts: conditions }, effect: inner } : inner;
  if (effect.kind === 'forall')
    return { kind: 'forall', variables: [...variables, ...effect.variables], effect: guard(effect.effect) };
  return variables.length > 0 ? { kind: 'forall', variables, effect: guard(effect) } : guard(effect);
}
