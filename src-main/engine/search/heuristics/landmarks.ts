import type { State } from '../../task/task';
import type { Exploration, OperatorCosts } from './exploration';
import { type Lists, listAt } from './lists';
import { literalHolds, NONE, type Relaxation } from './relaxation';

/** A disjunction of literals, each `2 * fact` or `2 * fact + 1` for the negation, that every plan makes true. */
export interface Landmark {
  literals: number[];
  isGoal: boolean;
  /** The landmarks that can first come true only straight after a state in which this one holds. */
  enables: number[];
}

const LARGEST_DISJUNCTION = 4;
/** Past this many steps, the labels are given up and only working back from the goal finds landmarks. */
const MAX_LABEL_WORK = 60_000_000;

/**
 * Finds the relaxation's landmarks by passing labels forward (Zhu and Givan 2003), and disjunctive ones
 * and orders by working back through first achievers (Richter, Helmert and Westphal 2008).
 */
export function findLandmarks(
  exploration: Exploration,
  operators: OperatorCosts,
  achievers: Lists,
  start: State,
  goals: readonly number[],
): Landmark[] {
  const { relaxation } = exploration;
  exploration.runMax(start, undefined, operators);
  const labels = labelsOf(exploration);
  const graph = new LandmarkGraph(relaxation, start);
  for (const goal of goals) graph.add([goal], true);
  for (const goal of goals) for (const needed of labels[goal] ?? []) graph.add([needed], false);
  for (let index = 0; index < graph.members.length; index++) {
    const members = graph.members[index];
    if (members.some((member) => exploration.supporters[member] === NONE)) continue;
    const isFirst = (operator: number): boolean =>
      exploration.progress[2 * operator] === 0 &&
      !listAt(relaxation.preconditions, operator).some((needed) =>
        members.some((member) => needed === member || labels[needed]?.includes(member)),
      );
    graph.addNeedsOf(index, members.flatMap((member) => [...listAt(achievers, member)]).filter(isFirst));
  }
  return graph.landmarks;
}

/** For each proposition, lists the propositions that every relaxed plan for it reaches, including itself. */
function labelsOf({ relaxation, costs, supporters, progress }: Exploration): (number[] | undefined)[] {
  const { propositionCount, preconditions, effects, consumers } = relaxation;
  const labels = new Array<number[] | undefined>(propositionCount).fill(undefined);
  const marks = new Int32Array(propositionCount);
  const missing = new Int32Array(progress.length >> 1);
  const isQueued = new Uint8Array(missing.length);
  const union = new Int32Array(propositionCount);
  const queue: number[] = [];
  const relabel = (proposition: number, label: number[]): void => {
    const isNew = labels[proposition] === undefined;
    labels[proposition] = label;
    for (let i = consumers.starts[proposition]; i < consumers.starts[proposition + 1]; i++) {
      const operator = consumers.items[i];
      if (isNew) missing[operator]--;
      if (missing[operator] > 0 || isQueued[operator] === 1) continue;
      isQueued[operator] = 1;
      queue.push(operator);
    }
  };
  for (let at = 0; at < missing.length; at++) missing[at] = preconditions.starts[at + 1] - preconditions.starts[at];
  for (let at = 0; at < propositionCount; at++) if (costs[at] === 0 && supporters[at] === NONE) relabel(at, []);
  for (let stamp = 1, work = 0; stamp <= queue.length; stamp++) {
    const operator = queue[stamp - 1];
    let size = 0;
    isQueued[operator] = 0;
    for (let i = preconditions.starts[operator]; i < preconditions.starts[operator + 1]; i++) {
      const label = labels[preconditions.items[i]] as number[];
      for (let k = 0; k < label.length; k++) {
        if (marks[label[k]] !== stamp) union[size++] = label[k];
        marks[label[k]] = stamp;
      }
    }
    work += 8 + size;
    if (work > MAX_LABEL_WORK) return [];
    for (let i = effects.starts[operator]; i < effects.starts[operator + 1]; i++) {
      const effect = effects.items[i];
      const old = labels[effect];
      const kept = old ? narrowed(old, marks, stamp) : [effect, ...union.subarray(0, size)];
      if (kept !== old) relabel(effect, kept);
    }
  }
  return labels;
}

/** A label's first member, which is its own proposition, and the marked ones; the same list where that is all of it. */
function narrowed(label: number[], marks: Int32Array, stamp: number): number[] {
  for (let i = 1; i < label.length; i++) {
    if (marks[label[i]] !== stamp) return label.filter((member, at) => at === 0 || marks[member] === stamp);
  }
  return label;
}

class LandmarkGraph {
  readonly landmarks: Landmark[] = [];
  /** The propositions of each landmark. */
  readonly members: number[][] = [];
  private readonly literalOf: Int32Array;
  /** For each proposition, the landmark that it is or is part of. */
  private readonly homes = new Map<number, number>();

  constructor(
    private readonly relaxation: Relaxation,
    private readonly start: State,
  ) {
    this.literalOf = relaxation.literalOf;
  }

  /** Returns the landmark, or nothing where it overlaps another or is no literal. */
  add(members: number[], isGoal: boolean): Landmark | undefined {
    const literals = members.map((member) => this.literalOf[member]);
    if (literals.includes(NONE)) return undefined;
    const homes = members.map((member) => this.homes.get(member));
    if (homes[0] !== undefined && this.members[homes[0]].length === members.length) {
      return homes.every((home) => home === homes[0]) ? this.landmarks[homes[0]] : undefined;
    }
    if (homes.some((home) => home !== undefined)) return undefined;
    for (const member of members) this.homes.set(member, this.members.length);
    this.members.push(members);
    this.landmarks.push({ literals, isGoal, enables: [] });
    return this.landmarks.at(-1);
  }

  /** Adds what all of a landmark's first achievers need: the same proposition, or one of a few of the same predicate. */
  addNeedsOf(landmark: number, operators: readonly number[]): void {
    const needs = operators.map((operator) => this.needsOf(operator));
    const shared = needs[0]?.filter((needed) => needs.every((list) => list.includes(needed))) ?? [];
    for (const needed of shared) this.add([needed], false)?.enables.push(landmark);
    const isOpen = (needed: number): boolean => this.literalOf[needed] !== NONE && !shared.includes(needed);
    for (const predicate of new Set(needs[0]?.filter(isOpen).map((needed) => this.predicateOf(needed)))) {
      const options = new Set<number>();
      const isSmallCover = needs.every((list) => {
        const matching = list.filter((needed) => isOpen(needed) && this.predicateOf(needed) === predicate);
        for (const needed of matching) options.add(needed);
        return matching.length > 0 && options.size <= LARGEST_DISJUNCTION;
      });
      if (!isSmallCover || [...options].some((option) => literalHolds(this.start, this.literalOf[option]))) continue;
      this.add([...options], false)?.enables.push(landmark);
    }
  }

  /** An operator's preconditions, and for a conditional effect also its action's. */
  private needsOf(operator: number): number[] {
    const { preconditions, origins } = this.relaxation;
    const own = [...listAt(preconditions, operator)];
    return origins[operator] < NONE ? [...own, ...listAt(preconditions, -2 - origins[operator])] : own;
  }

  private predicateOf(proposition: number): string {
    return this.relaxation.task.facts[this.literalOf[proposition] >> 1].name;
  }
}
