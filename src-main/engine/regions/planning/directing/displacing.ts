/**
 * A fact that a change replaces may also fill another slot. On a board with one figure to a tile, `(at ann a)` says both
 * where Ann is and who is on that tile. Moving Ann must then clear the tile, and must not wipe Bob off the board.
 */

import { Refusal } from '../../../base/refusal';
import { type Call, type Condition, callText, type Effect } from '../../../pddl/model';
import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import { type GuardedEffect, simpleEffects } from '../../../pddl/walk';
import { fills, type Slot, slotsOf, slotText, writersOf } from '../../../project/exclusive-facts';
import type { Project } from '../../../project/project';
import type { SiteSimulation } from '../site/site-simulation';
import type { SiteState } from '../site/site-state';

/**
 * Returns the adds that must go with an effect and its `deletes`, as the domain's own actions make them. Throws a
 * `Refusal` if the effect would leave something in no state at all. It finds alibis only in a domain where that can be.
 */
export function refillsFor(simulation: SiteSimulation, effect: Effect, deletes: readonly Effect[]): Effect[] {
  const { project } = simulation;
  const replacing = deletes.flatMap((each) => simpleEffects(each));
  if (!replacing.some((part) => mayFillSeveral(project, part))) return [];
  const finest = project.levels.length;
  const failure = simulation.lookBack(finest);
  if (failure) {
    const why = failure.obstacles.map(({ fact, reason }) => `${fact} ${reason}`).join('; ');
    throw new Refusal(`this needs level ${finest}, but no alibi was found for a turn: ${why}`);
  }
  const state = simulation.present(finest);
  const written = (parts: GuardedEffect[], kind: 'add' | 'delete'): Call[] =>
    parts.flatMap((part) => (part.effect.kind === kind ? instancesOf(state, part, part.effect.atom) : []));
  const added = written(simpleEffects(effect), 'add');
  const meant = new Set([...added, ...written(simpleEffects(effect), 'delete')].map(callText));

  const gaps = written(replacing, 'delete')
    .filter((old) => !meant.has(callText(old)))
    .flatMap((old) => {
      const slots = slotsOf(project, old);
      const [taken] = slots.flatMap((slot) =>
        added.filter((fact) => fills(slot, fact)).map((fact) => ({ slot, fact })),
      );
      return slots
        .filter((slot) => taken && String(slot.key) !== String(taken.slot.key))
        .filter((slot) => !added.some((fact) => fills(slot, fact)))
        .map((slot) => ({ old, slot, by: taken.fact, refill: refillOf(project, old, taken.fact, taken.slot, slot) }));
    });
  const refills = gaps.flatMap(({ refill }) => refill ?? []);
  const open = gaps.find(({ slot, refill }) => !refill && !refills.some((fact) => fills(slot, fact)));
  if (open) {
    const [fact, lost, left] = [callText(open.by), callText(open.old), slotText(open.slot)];
    throw new Refusal(`${fact} would end ${lost}, so the same effect must delete that, or add one of ${left}`);
  }
  return refills.map((atom) => ({ kind: 'add', atom }));
}

const kindsByProject = new WeakMap<Project, Map<string, string[]>>();

/** Tells whether a deleted fact can fill slots with different keys. One object of each type stands for the others. */
function mayFillSeveral(project: Project, { variables, effect }: GuardedEffect): boolean {
  if (effect.kind === 'numeric') return false;
  const { domain, problem } = project.levels[project.levels.length - 1];
  const old = variables.at(-1);
  const hierarchy = new TypeHierarchy(domain);
  const kinds =
    kindsByProject.get(project) ??
    new Map([...domain.constants, ...problem.objects].map(({ types }) => [String(types), types]));
  kindsByProject.set(project, kinds);
  const cases = old
    ? [...kinds.values()].filter((types) => hierarchy.fits(types, old.types)).map((types) => [{ ...old, types }])
    : [[]];
  return cases.some(
    (last) => new Set(slotsOf(project, effect.atom, [...variables, ...last]).map(({ key }) => String(key))).size > 1,
  );
}

/** Lists the facts that a part of an effect adds, or those that it deletes and that hold. */
function instancesOf(state: SiteState, { variables, conditions, effect }: GuardedEffect, atom: Call): Call[] {
  const holding: Condition[] = effect.kind === 'delete' ? [{ kind: 'atom', atom }] : [];
  return state.bindings(variables, { kind: 'and', parts: [...conditions, ...holding] }).map((objects) => ({
    name: atom.name,
    terms: atom.terms.map((term) => objects[variables.findLastIndex(({ name }) => name === term)] ?? term),
  }));
}

/**
 * Looks for an action that trades `old` for `fact` in the slot `taken`, and returns what that action puts into the slot
 * `emptied`. Returns nothing if there is no such action, or if each would have to choose an object for that.
 */
function refillOf(project: Project, old: Call, fact: Call, taken: Slot, emptied: Slot): Call[] | undefined {
  for (const { adds, deletes } of writersOf(project)) {
    for (const { atom: removed } of deletes.filter(({ atom }) => atom.name === old.name)) {
      const bound = adds.map(({ atom }) => ({
        name: atom.name,
        terms: atom.terms.map((term) => old.terms[removed.terms.indexOf(term)] ?? term),
      }));
      if (!bound.some((each) => each.name === fact.name && fills(taken, each))) continue;
      const refills = bound.filter((each) => fills(emptied, each));
      if (refills.every(({ terms }) => terms.every((term) => emptied.key.includes(term)))) return refills;
    }
  }
  return undefined;
}
