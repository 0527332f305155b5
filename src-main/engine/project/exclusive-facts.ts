/**
 * Infers which facts exclude one another, such as the places of one person. This is invariant synthesis: a group is
 * guessed from one predicate, and grows until every action and rule that adds one of its facts also takes one away. Each
 * type is judged apart, so people have one place even where the same predicate puts goods in many.
 */

import { type Call, type Condition, callText, type TypedName } from '../pddl/model';
import { TypeHierarchy } from '../pddl/type-hierarchy';
import { conjuncts, type GuardedEffect, simpleEffects } from '../pddl/walk';
import { declarationOfLate } from './late-objects';
import type { Project } from './project';

const MOST_PREDICATES = 4;

/** In a pattern, this stands for any object. */
export const ANY = '?';

/** Facts of which at most one holds at a time, such as `(lies axe ?)` and `(holds ? axe)`. */
export interface Slot {
  /** The objects that the facts are about. */
  key: string[];
  patterns: Call[];
}

/** A predicate of a group. The arguments at the positions `key` say what the fact is about, and at most one is left. */
interface Member {
  name: string;
  arity: number;
  key: number[];
}

/** An add or delete, with the conditions that hold whenever it happens. */
interface Write extends Pick<GuardedEffect, 'variables' | 'conditions'> {
  atom: Call;
  given: Condition[];
}

/** What one action or rule writes. */
export interface Writer {
  parameters: TypedName[];
  adds: Write[];
  deletes: Write[];
}

/** Lists the slots that a fact fills. `variables` gives the types of those of its terms that are no objects. */
export function slotsOf(project: Project, fact: Call, variables: readonly TypedName[] = []): Slot[] {
  const inference = inferenceOf(project);
  const positions = [...fact.terms.keys()];
  const keys = [positions, ...positions.map((value) => positions.filter((position) => position !== value))];
  return keys.flatMap((own) => {
    const key = own.map((position) => fact.terms[position]);
    const types = key.map((term) => inference.typesOf(term, variables));
    const groups = inference.groupsFrom({ name: fact.name, arity: positions.length, key: own }, types);
    return groups.map((group) => ({ key, patterns: group.map((member) => patternOf(member, key)) }));
  });
}

export function fills({ patterns }: Slot, { name, terms }: Call): boolean {
  return patterns.some((each) => each.name === name && each.terms.every((term, at) => [ANY, terms[at]].includes(term)));
}

/** Two slots have the same text exactly if they are the same. */
export function slotText({ patterns }: Slot): string {
  return patterns.map(callText).sort().join(' ');
}

/** Lists the actions of the finest level and the project's rules. */
export function writersOf(project: Project): readonly Writer[] {
  return inferenceOf(project).writers;
}

const inferences = new WeakMap<Project, Inference>();

function inferenceOf(project: Project): Inference {
  const inference = inferences.get(project) ?? new Inference(project);
  inferences.set(project, inference);
  return inference;
}

class Inference {
  readonly writers: Writer[];
  private readonly start: readonly Call[];
  private readonly hierarchy: TypeHierarchy;
  private readonly objectTypes: Map<string, string[]>;
  private readonly found = new Map<string, Member[][]>();

  constructor(private readonly project: Project) {
    const { levels, life } = project;
    const { domain, problem } = levels[levels.length - 1];
    this.writers = [
      ...domain.actions.map((each) => writerOf(each.parameters, [each.precondition], simpleEffects(each.effect))),
      ...life.rules.map(({ when, effect }) => writerOf([], when ? [when.condition] : [], effect.parts)),
    ];
    this.start = problem.facts;
    this.hierarchy = new TypeHierarchy(domain);
    this.objectTypes = new Map([...domain.constants, ...problem.objects].map(({ name, types }) => [name, types]));
  }

  typesOf(term: string, variables: readonly TypedName[]): string[] {
    const types = variables.findLast(({ name }) => name === term)?.types ?? this.objectTypes.get(term);
    if (types) return types;
    // A spare object may have got its name since the objects were listed.
    const { levels, lateObjects } = this.project;
    const late = lateObjects?.find(({ name }) => name === term);
    return late ? declarationOfLate(levels[levels.length - 1], late).types : [];
  }

  /** Lists the groups that grow from one member, for keys of some types. */
  groupsFrom(seed: Member, types: string[][]): Member[][] {
    const question = JSON.stringify([seed, types]);
    // A fact that only ever comes or only ever goes is a cause or a result of the others, and no alternative to them.
    const groups =
      this.found.get(question) ??
      (this.isTraded(seed) ? this.completed([seed], types) : []).filter(
        (group) =>
          (group.length > 1 || hasValue(seed)) &&
          group.every((member) => this.isTraded(member)) &&
          this.holdsAtStart(group, types),
      );
    this.found.set(question, groups);
    return groups;
  }

  private isTraded({ name }: Member): boolean {
    return (['adds', 'deletes'] as const).every((kind) =>
      this.writers.some((writer) => writer[kind].some(({ atom }) => atom.name === name)),
    );
  }

  /** Tells whether a fact belongs to the group and can be about objects of the types. */
  private concerns(group: Member[], types: string[][], fact: Call, variables: readonly TypedName[] = []): boolean {
    const key = keyIn(group, fact);
    return key?.every((term, at) => this.hierarchy.overlap(this.typesOf(term, variables), types[at])) ?? false;
  }

  /** Lists the ways to grow a group so that nothing can make a second of its facts true. */
  private completed(group: Member[], types: string[][]): Member[][] {
    for (const writer of this.writers) {
      for (const add of writer.adds) {
        if (!this.concerns(group, types, add.atom, [...writer.parameters, ...add.variables])) continue;
        const key = keyIn(group, add.atom) ?? [];
        const slot = slotFor(group, key);
        const hasRival = writer.adds.some(
          (other) => fills(slot, other.atom) && happensWith(other, add) && callText(other.atom) !== callText(add.atom),
        );
        if (hasRival || coversEveryValue(slot, add.atom, add.variables)) return [];
        const removals = writer.deletes.filter((each) => happensWith(each, add));
        if (isBalanced(slot, add, removals) || this.isFirstEntry(group, types, writer, add)) continue;
        if (group.length === MOST_PREDICATES) return [];
        return removals.flatMap(({ atom }) => {
          const member = {
            name: atom.name,
            arity: atom.terms.length,
            key: key.map((term) => atom.terms.indexOf(term)),
          };
          const fits = !member.key.includes(-1) && member.arity <= key.length + 1;
          const isNew = !group.some(({ name }) => name === atom.name);
          const isTaken = isGiven(atom, add) || !hasValue(member);
          return fits && isNew && isTaken ? this.completed([...group, member], types) : [];
        });
      }
    }
    return [group];
  }

  /**
   * Recognises an add that fills an empty slot, as when a newcomer arrives: it needs a flag to be down and raises it, and
   * the slot is empty whenever that flag is down.
   */
  private isFirstEntry(group: Member[], types: string[][], writer: Writer, add: Write): boolean {
    const key = String(keyIn(group, add.atom));
    return writer.adds.some(({ atom: flag, ...raising }) => {
      const isGuard =
        String(flag.terms) === key &&
        happensWith(raising, add) &&
        add.given.some((each) => each.kind === 'not' && isAtom(each.condition, flag));
      if (!isGuard || group.some(({ name }) => name === flag.name)) return false;
      const emptiesToo = ({ deletes }: Writer, lowering: Write): boolean =>
        deletes.some((each) => happensWith(each, lowering) && fills(slotFor(group, lowering.atom.terms), each.atom));
      const raised = new Set(this.start.flatMap(({ name, terms }) => (name === flag.name ? String(terms) : [])));
      return (
        this.writers.every((other) =>
          other.deletes.every((each) => each.atom.name !== flag.name || emptiesToo(other, each)),
        ) && this.keysAtStart(group, types).every((each) => raised.has(each))
      );
    });
  }

  private holdsAtStart(group: Member[], types: string[][]): boolean {
    const keys = this.keysAtStart(group, types);
    return new Set(keys).size === keys.length;
  }

  private keysAtStart(group: Member[], types: string[][]): string[] {
    return this.start.filter((fact) => this.concerns(group, types, fact)).map((fact) => String(keyIn(group, fact)));
  }
}

function writerOf(parameters: TypedName[], needed: Condition[], parts: readonly GuardedEffect[]): Writer {
  const writer: Writer = { parameters, adds: [], deletes: [] };
  for (const { variables, conditions, effect } of parts) {
    if (effect.kind === 'numeric') continue;
    const given = [...needed, ...conditions].flatMap(conjuncts);
    writer[effect.kind === 'add' ? 'adds' : 'deletes'].push({ atom: effect.atom, variables, conditions, given });
  }
  return writer;
}

/**
 * Tells whether the fact that held before an add goes, or there is sure to be none. A trade within one predicate counts
 * even where no condition says that the old fact holds, as when a prisoner is let out of the jail.
 */
function isBalanced(slot: Slot, add: Write, removals: readonly Write[]): boolean {
  const isTaken = ({ atom }: Write): boolean =>
    fills(slot, atom) && (isGiven(atom, add) || (atom.name === add.atom.name && callText(atom) !== callText(add.atom)));
  if (isGiven(add.atom, add) || removals.some(isTaken)) return true;
  const others = slot.patterns.filter((pattern) => callText(pattern) !== callText(add.atom));
  const isCleared = (pattern: Call): boolean =>
    [...removals, ...(slot.patterns.length === 1 ? add.given.flatMap(falseForAll) : [])].some(
      ({ atom, variables }) =>
        atom.name === pattern.name &&
        fills(slot, atom) &&
        (!pattern.terms.includes(ANY) || coversEveryValue(slot, atom, variables)),
    );
  return others.length > 0 && others.every(isCleared);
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

/** Tells whether a fact's argument outside the key is one of the quantified variables, and the key does not settle it. */
export function coversEveryValue({ key, patterns }: Slot, fact: Call, variables: readonly TypedName[]): boolean {
  const value = fact.terms[patterns.find(({ name }) => name === fact.name)?.terms.indexOf(ANY) ?? -1];
  return variables.some(({ name }) => name === value) && !key.includes(value);
}

function hasValue({ arity, key }: Member): boolean {
  return arity > key.length;
}

function patternOf({ name, arity, key: positions }: Member, key: readonly string[]): Call {
  return { name, terms: Array.from({ length: arity }, (_, position) => key[positions.indexOf(position)] ?? ANY) };
}

function slotFor(group: Member[], key: string[]): Slot {
  return { key, patterns: group.map((member) => patternOf(member, key)) };
}

function keyIn(group: Member[], { name, terms }: Call): string[] | undefined {
  return group.find((member) => member.name === name)?.key.map((position) => terms[position]);
}

function happensWith(write: Pick<Write, 'conditions'>, other: Write): boolean {
  return write.conditions.every((condition) => other.conditions.includes(condition));
}

function isAtom(condition: Condition, atom: Call): boolean {
  return condition.kind === 'atom' && callText(condition.atom) === callText(atom);
}

function isGiven(atom: Call, { given }: Write): boolean {
  return given.some((condition) => isAtom(condition, atom));
}
