import type { ActionTable } from './action-table';
import { factWords, holds, type State, type Task } from './task';
import { hasNumericEffects, isApplicable } from './transition';

/**
 * Lists applicable actions by walking a trie of their preconditions, rarest facts first.
 *
 * The trie lies in `nodes` in preorder. A node is `literal, end, count`, then `count` actions, then its
 * children up to `end`. A literal is a fact, or `~fact` for its negation. An action is its index, or
 * `~place` where numbers still have to be checked: at that place in `checks` stand its index and its tests, or
 * `WHOLE_CHECK`. `entries` finds the top node of each true fact.
 */
export class SuccessorGenerator {
  private readonly nodes: Int32Array;
  private readonly entries: Int32Array;
  /** The facts that have a top node, packed like a state. */
  private readonly entryMask: Int32Array;
  /** Where the nodes begin that no fact leads to. */
  private readonly remainder: number;
  private readonly unconditional: number[];
  private readonly checks: Int32Array;

  /** `among` restricts it to some of the actions. A `table` checks their numbers faster. */
  constructor(
    private readonly task: Task,
    among?: readonly number[],
    private readonly table?: ActionTable,
  ) {
    const trie = new TrieBuilder(task, among ?? task.actions.map((_, index) => index), table);
    this.nodes = Int32Array.from(trie.nodes);
    this.unconditional = trie.unconditional;
    this.checks = Int32Array.from(trie.checks);
    this.entries = new Int32Array(task.facts.length);
    this.entryMask = new Int32Array(factWords(task));
    let at = 0;
    for (; at < this.nodes.length && this.nodes[at] >= 0; at = this.nodes[at + 1]) {
      const fact = this.nodes[at];
      this.entries[fact] = at;
      this.entryMask[fact >> 5] |= 1 << (fact & 31);
    }
    this.remainder = at;
  }

  /** Writes action indices to `out`, which has room for every action, and returns how many. */
  applicable(state: State, out: Int32Array): number {
    const { nodes, entries, entryMask, unconditional } = this;
    let count = 0;
    for (let i = 0; i < unconditional.length; i++) count = this.offer(unconditional[i], state, out, count);
    for (let word = 0; word < entryMask.length; word++) {
      for (let bits = state[word] & entryMask[word]; bits !== 0; bits &= bits - 1) {
        const at = entries[(word << 5) + 31 - Math.clz32(bits & -bits)];
        count = this.walk(at, nodes[at + 1], state, out, count);
      }
    }
    return this.walk(this.remainder, nodes.length, state, out, count);
  }

  private walk(from: number, to: number, state: State, out: Int32Array, found: number): number {
    const { nodes } = this;
    let count = found;
    for (let at = from; at < to; ) {
      const literal = nodes[at];
      const sign = literal >> 31;
      const fact = literal ^ sign;
      if ((((state[fact >> 5] >> (fact & 31)) ^ sign) & 1) === 0) {
        at = nodes[at + 1];
        continue;
      }
      const end = at + 3 + nodes[at + 2];
      for (at += 3; at < end; at++) count = this.offer(nodes[at], state, out, count);
    }
    return count;
  }

  private offer(action: number, state: State, out: Int32Array, count: number): number {
    if (action >= 0) out[count] = action;
    else if (this.passes(~action, state)) out[count] = this.checks[~action];
    else return count;
    return count + 1;
  }

  private passes(place: number, state: State): boolean {
    const { checks, table } = this;
    if (table === undefined || checks[place + 1] === WHOLE_CHECK) return isApplicable(this.task, state, checks[place]);
    return table.passes(state, checks, place + 1);
  }
}

const WHOLE_CHECK = -1;
const NO_TESTS = [WHOLE_CHECK];

/** Longer preconditions are checked outside the trie, which keeps its recursion shallow. */
const MAX_DEPTH = 200;

interface Path {
  action: number;
  literals: number[];
  /** Present where the trie alone does not tell whether it applies. */
  tests?: ArrayLike<number>;
}

class TrieBuilder {
  readonly nodes: number[] = [];
  readonly unconditional: number[] = [];
  readonly checks: number[] = [];

  constructor(task: Task, among: readonly number[], table: ActionTable | undefined) {
    const rarity = rarities(task);
    const paths = among.map((index): Path => {
      const action = task.actions[index];
      const { positive, negative, comparisons } = action.precondition;
      const literals = sortedByRarity(positive, rarity);
      for (let i = 0; i < negative.length; i++) literals.push(~negative[i]);
      const checked = comparisons.length > 0 || literals.length > MAX_DEPTH || hasNumericEffects(action);
      const tests = checked ? (literals.length <= MAX_DEPTH && table?.testsOf(index)) || NO_TESTS : undefined;
      if (literals.length > MAX_DEPTH) literals.length = MAX_DEPTH;
      return { action: index, literals, tests };
    });
    const groups = [...this.split(paths, 0, this.unconditional)];
    for (const [literal, group] of groups) if (literal >= 0) this.addNode(literal, group, 1);
    for (const [literal, group] of groups) if (literal < 0) this.addNode(literal, group, 1);
  }

  private entryFor({ action, tests }: Path): number {
    if (!tests) return action;
    const place = this.checks.push(action) - 1;
    for (let at = 0; at < tests.length; at++) this.checks.push(tests[at]);
    return ~place;
  }

  private addNode(literal: number, paths: Path[], depth: number): void {
    const { nodes } = this;
    const at = nodes.length;
    if (paths.length === 1) {
      const { literals } = paths[0];
      const end = at + 3 * (literals.length - depth + 1) + 1;
      for (let i = depth - 1; i < literals.length; i++) nodes.push(literals[i], end, i === literals.length - 1 ? 1 : 0);
      nodes.push(this.entryFor(paths[0]));
      return;
    }
    nodes.push(literal, 0, 0);
    const groups = this.split(paths, depth, nodes);
    nodes[at + 2] = nodes.length - at - 3;
    groups.forEach((group, next) => {
      this.addNode(next, group, depth + 1);
    });
    nodes[at + 1] = nodes.length;
  }

  /** Groups paths by their literal at `depth`; the actions of those that end here go to `ended`. */
  private split(paths: Path[], depth: number, ended: number[]): Map<number, Path[]> {
    const groups = new Map<number, Path[]>();
    for (let i = 0; i < paths.length; i++) {
      const path = paths[i];
      if (path.literals.length === depth) ended.push(this.entryFor(path));
      else if (groups.get(path.literals[depth])?.push(path) === undefined) groups.set(path.literals[depth], [path]);
    }
    return groups;
  }
}

const knownRarities = new WeakMap<Task, Float64Array>();

/** For each fact, the share of its predicate's facts that hold at first: a guess at how often it holds. */
function rarities(task: Task): Float64Array {
  let rarity = knownRarities.get(task);
  if (rarity) return rarity;
  rarity = new Float64Array(task.facts.length);
  for (let from = 0, to = 0; from < task.facts.length; from = to) {
    let holding = 0;
    for (; to < task.facts.length && task.facts[to].name === task.facts[from].name; to++) {
      if (holds(task.initial, to)) holding++;
    }
    rarity.fill((holding + 1) / (to - from + 1), from, to);
  }
  knownRarities.set(task, rarity);
  return rarity;
}

function sortedByRarity(facts: readonly number[], rarity: Float64Array): number[] {
  const sorted = facts.slice();
  if (sorted.length > 16) return sorted.sort((a, b) => rarity[a] - rarity[b]);
  for (let i = 1; i < sorted.length; i++) {
    const fact = sorted[i];
    let at = i;
    for (; at > 0 && rarity[sorted[at - 1]] > rarity[fact]; at--) sorted[at] = sorted[at - 1];
    sorted[at] = fact;
  }
  return sorted;
}
