/** Keeps an outside change from giving a second value to a fact that has one, such as a second place to a person. */

import { Refusal } from '../../../base/refusal';
import { type Call, callText, type Effect, type TypedName } from '../../../pddl/model';
import { printEffect } from '../../../pddl/printing/print';
import { type GuardedEffect, simpleEffects } from '../../../pddl/walk';
import { coversEveryValue, exclusiveGroups, type GroupMember, keyOf } from '../../../project/exclusive-facts';
import type { Level } from '../../../project/project';

export function partsOf(effect: Effect): Effect[] {
  return effect.kind === 'and' ? effect.parts : [effect];
}

/** Tells whether two facts can never hold together. */
export function areExclusive(level: Level, first: Call, second: Call): boolean {
  if (callText(first) === callText(second)) return false;
  return exclusiveGroups(level).some((group) => {
    const [one, other] = [first, second].map((fact) => group.find(({ name }) => name === fact.name));
    return one && other && keyOf(one, first) === keyOf(other, second);
  });
}

/**
 * Returns the deletes that must go with an effect, so that each fact that it adds replaces those that it excludes. Throws
 * a `Refusal` if the effect itself adds facts that exclude one another.
 */
export function replacedBy(level: Level, effect: Effect): Effect[] {
  const adds = simpleEffects(effect).flatMap((part) =>
    part.effect.kind === 'add' ? { ...part, fact: part.effect.atom } : [],
  );
  const deletes = adds.flatMap((add) => {
    const { fact, variables, conditions } = add;
    const rival = adds.find(
      (other) => other.conditions.every((each) => conditions.includes(each)) && areExclusive(level, fact, other.fact),
    );
    if (rival) throw new Refusal(`${callText(fact)} and ${callText(rival.fact)} cannot both hold`);
    return exclusiveGroups(level).flatMap((group) => {
      const own = group.find(({ name }) => name === fact.name);
      if (!own) return [];
      if (conditions.length === 0 && coversEveryValue(own, fact, variables))
        throw new Refusal(`${callText(fact)} can hold for only one object at a time`);
      const key = own.key.map((position) => fact.terms[position]);
      return group.map((member) => within(add, deleting(level, member, key, variables)));
    });
  });
  return [...new Map(deletes.map((each) => [printEffect(each), each])).values()];
}

/** Makes the effect that deletes all facts of a predicate with some key. An add beats it, so the new fact stays. */
function deleting({ domain }: Level, member: GroupMember, key: string[], outer: readonly TypedName[]): Effect {
  const parameters = domain.predicates.find(({ name }) => name === member.name)?.parameters ?? [];
  let old = '?old';
  while (outer.some(({ name }) => name === old)) old += '-old';
  const terms = parameters.map((_, position) => key[member.key.indexOf(position)] ?? old);
  const effect: Effect = { kind: 'delete', atom: { name: member.name, terms } };
  const value = parameters[terms.indexOf(old)];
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
