/**
 * Infers which facts exclude one another, such as the places of one person. This is invariant synthesis: a group is
 * guessed from one predicate, and grows until every action that adds one of its facts also takes one away.
 */

import { type Action, type Call, type Condition, callText, type Problem } from '../pddl/model';
import { conjuncts, type GuardedEffect, simpleEffects } from '../pddl/walk';
import type { Level } from './project';

const MOST_PREDICATES = 4;

/** A predicate of a group. The arguments at the positions `key` say what the fact is about, and at most one is left. */
export interface GroupMember {
  name: string;
  key: number[];
}

/** Among the facts of these predicates that have the same key, at most one holds at a time. */
export type ExclusiveGroup = GroupMember[];

/** An add or delete of an action, with the conditions that hold whenever it happens. */
interface Write extends Pick<GuardedEffect, 'variables' | 'conditions'> {
  atom: Call;
  given: Condition[];
}

interface ActionWrites {
  adds: Write[];
  deletes: Write[];
}

export function keyOf({ key }: GroupMember, { terms }: Call): string {
  return key.map((position) => terms[position]).join(' ');
}

const groupsByLevel = new WeakMap<Level, ExclusiveGroup[]>();

/** Lists the groups that hold in a level's initial state and that all its actions preserve. */
export function exclusiveGroups(level: Level): ExclusiveGroup[] {
  const groups = groupsByLevel.get(level) ?? findGroups(level);
  groupsByLevel.set(level, groups);
  return groups;
}

function findGroups({ domain, problem }: Level): ExclusiveGroup[] {
  const actions = domain.actions.map(writesOf);
  const isTraded = ({ name }: GroupMember): boolean =>
    (['adds', 'deletes'] as const).every((kind) =>
      actions.some((action) => action[kind].some(({ atom }) => atom.name === name)),
    );
  const guesses = domain.predicates.flatMap(({ name, parameters }) =>
    parameters.map((_, value) => ({ name, key: [...parameters.keys()].filter((position) => position !== value) })),
  );
  // A fact that only ever comes or only ever goes is a cause or a result of the others, and not an alternative to them.
  return guesses
    .filter(isTraded)
    .flatMap((guess) => completed([guess], actions))
    .filter((group) => group.every(isTraded) && holdsAtStart(group, problem));
}

function writesOf({ precondition, effect }: Action): ActionWrites {
  const writes: ActionWrites = { adds: [], deletes: [] };
  for (const { variables, conditions, effect: part } of simpleEffects(effect)) {
    if (part.kind === 'numeric') continue;
    const given = [precondition, ...conditions].flatMap(conjuncts);
    writes[part.kind === 'add' ? 'adds' : 'deletes'].push({ atom: part.atom, variables, conditions, given });
  }
  return writes;
}

/** Lists the ways to grow a group so that no action can make a second of its facts true. */
function completed(group: ExclusiveGroup, actions: readonly ActionWrites[]): ExclusiveGroup[] {
  for (const { adds, deletes } of actions) {
    const keys = adds.map(({ atom }) => keyIn(group, atom));
    for (const [index, add] of adds.entries()) {
      const member = group.find(({ name }) => name === add.atom.name);
      if (!member) continue;
      const hasRival = adds.some(
        (other, at) =>
          keys[at] === keys[index] && happensWith(other, add) && callText(other.atom) !== callText(add.atom),
      );
      if (hasRival || coversEveryValue(member, add.atom, add.variables)) return [];
      const removals = deletes.filter((each) => happensWith(each, add));
      if (isBalanced(group, member, add, removals)) continue;
      if (group.length === MOST_PREDICATES) return [];
      return removals
        .filter(({ atom }) => isGiven(atom, add) && !group.some(({ name }) => name === atom.name))
        .flatMap(({ atom }) => {
          const key = member.key.map((position) => atom.terms.indexOf(add.atom.terms[position]));
          const fits = !key.includes(-1) && atom.terms.length <= key.length + 1;
          return fits ? completed([...group, { name: atom.name, key }], actions) : [];
        });
    }
  }
  return [group];
}

/** Tells whether the fact that held before an add is sure to go, or there is sure to be none. */
function isBalanced(group: ExclusiveGroup, member: GroupMember, add: Write, removals: readonly Write[]): boolean {
  const isAlike = (atom: Call): boolean => keyIn(group, atom) === keyOf(member, add.atom);
  if (isGiven(add.atom, add) || removals.some(({ atom }) => isAlike(atom) && isGiven(atom, add))) return true;
  const cleared = [...removals, ...add.given.flatMap(falseForAll)];
  return (
    group.length === 1 &&
    cleared.some(({ atom, variables }) => isAlike(atom) && coversEveryValue(member, atom, variables))
  );
}

/** Recognises a condition which says that a fact holds for no object. */
function falseForAll(condition: Condition): Pick<Write, 'atom' | 'variables'>[] {
  if (
    condition.kind === 'forall' &&
    condition.condition.kind === 'not' &&
    condition.condition.condition.kind === 'atom'
  )
    return [{ atom: condition.condition.condition.atom, variables: condition.variables }];
  if (
    condition.kind === 'not' &&
    condition.condition.kind === 'exists' &&
    condition.condition.condition.kind === 'atom'
  )
    return [{ atom: condition.condition.condition.atom, variables: condition.condition.variables }];
  return [];
}

/** Tells whether the argument outside the key is one of the quantified variables, and the key does not settle it. */
export function coversEveryValue({ key }: GroupMember, { terms }: Call, variables: Write['variables']): boolean {
  const value = terms.find((_, position) => !key.includes(position));
  return variables.some(({ name }) => name === value) && !key.some((position) => terms[position] === value);
}

function keyIn(group: ExclusiveGroup, atom: Call): string | undefined {
  const member = group.find(({ name }) => name === atom.name);
  return member && keyOf(member, atom);
}

function happensWith(write: Write, other: Write): boolean {
  return write.conditions.every((condition) => other.conditions.includes(condition));
}

function isGiven(atom: Call, { given }: Write): boolean {
  return given.some((condition) => condition.kind === 'atom' && callText(condition.atom) === callText(atom));
}

function holdsAtStart(group: ExclusiveGroup, { facts }: Problem): boolean {
  const keys = facts.flatMap((fact) => keyIn(group, fact) ?? []);
  return new Set(keys).size === keys.length;
}
