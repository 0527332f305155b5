import { log2, powerOfTwo } from '../../base/maths';
import { comparisonHolds } from '../../task/numbers';
import type { State } from '../../task/task';
import { CostQueue } from './cost-queue';
import { literalHolds, NONE, type Relaxation, TRUE } from './relaxation';

export const UNREACHED = 0x3fffffff;
/** Sums stop growing here, so that they stay small integers. */
const CEILING = 0x1fffffff;
const LARGEST_COST = 1 << 20;

/** Which of equally cheap supporters wins: the first found (0), the one written last (1), or first (-1). */
export type TieBreak = -1 | 0 | 1;

/** The operators' costs as whole numbers: the real ones times `scale`, rounded down. */
export interface OperatorCosts {
  scale: number;
  /** Two numbers for each operator: how many preconditions it has, and its cost. */
  pairs: Int32Array;
}

export function operatorCosts(relaxation: Relaxation, costOf: (action: number) => number): OperatorCosts {
  const { origins, preconditions } = relaxation;
  let highest = 0;
  let areWhole = true;
  for (let operator = 0; operator < origins.length; operator++) {
    const cost = origins[operator] < 0 ? 0 : costOf(origins[operator]);
    highest = Math.max(highest, cost);
    areWhole &&= Number.isInteger(cost);
  }
  // A power of two, so that scaling itself rounds nothing.
  const scale = areWhole && highest <= LARGEST_COST ? 1 : powerOfTwo(Math.floor(log2(LARGEST_COST / 16 / highest)));
  const pairs = new Int32Array(2 * origins.length);
  for (let operator = 0; operator < origins.length; operator++) {
    pairs[2 * operator] = preconditions.starts[operator + 1] - preconditions.starts[operator];
    if (origins[operator] >= 0) pairs[2 * operator + 1] = Math.floor(costOf(origins[operator]) * scale);
  }
  return { scale, pairs };
}

/** Finds the cheapest way to each proposition from a state. All searches on one relaxation share one exploration. */
export class Exploration {
  /** The cost of each proposition after a run. */
  readonly costs: Int32Array;
  /** For each proposition, the operator that reached it, or `NONE` if it held from the start. */
  readonly supporters: Int32Array;
  /** The steps of the last run. */
  work = 0;
  readonly queue = new CostQueue();
  /** Two numbers for each operator: how many of its preconditions are still unreached, and its cost so far. */
  readonly progress: Int32Array;
  /** For each operator, the precondition that was reached last. This is valid only after `runMax`. */
  readonly triggers: Int32Array;
  private readonly isWanted: Uint8Array;

  constructor(readonly relaxation: Relaxation) {
    this.costs = new Int32Array(relaxation.propositionCount);
    this.supporters = new Int32Array(relaxation.propositionCount);
    this.isWanted = new Uint8Array(relaxation.propositionCount);
    this.progress = new Int32Array(2 * relaxation.origins.length);
    this.triggers = new Int32Array(relaxation.origins.length);
  }

  /**
   * Computes h-add, in which preconditions cost their sum. It stops once the goals are reached, and returns whether
   * they were.
   */
  runSum(state: State, goals: readonly number[], operators: OperatorCosts, ties: TieBreak = 0): boolean {
    const { costs, supporters, progress, queue, isWanted } = this;
    const { starts: consumerStarts, items: consumers } = this.relaxation.consumers;
    const { starts: effectStarts, items: effects } = this.relaxation.effects;
    let wanted = this.begin(state, goals, operators);
    let work = 0;
    while (wanted > 0) {
      const proposition = queue.pop();
      if (proposition < 0) break;
      const cost = costs[proposition];
      if (cost < queue.cost) continue;
      if (isWanted[proposition] === 1 && --wanted === 0) break;
      const end = consumerStarts[proposition + 1];
      work += end - consumerStarts[proposition];
      for (let i = consumerStarts[proposition]; i < end; i++) {
        const operator = consumers[i];
        const sum = Math.min(CEILING, (progress[2 * operator + 1] + cost) | 0);
        progress[2 * operator + 1] = sum;
        if (--progress[2 * operator] !== 0) continue;
        const last = effectStarts[operator + 1];
        for (let k = effectStarts[operator]; k < last; k++) {
          const effect = effects[k];
          if (sum >= costs[effect]) {
            // While `sum > cost` the effect is still queued, so nothing rests on its supporter yet.
            if (sum === costs[effect] && sum > cost && (operator - supporters[effect]) * ties > 0)
              supporters[effect] = operator;
            continue;
          }
          costs[effect] = sum;
          supporters[effect] = operator;
          queue.push(sum, effect);
        }
      }
    }
    this.end(goals, work);
    return wanted === 0;
  }

  /**
   * Computes h-max, in which preconditions cost as much as the costliest. Without `goals` it reaches all that it can.
   */
  runMax(state: State, goals: readonly number[] | undefined, operators: OperatorCosts): void {
    const { costs, supporters, progress, triggers, queue, isWanted } = this;
    const { starts: consumerStarts, items: consumers } = this.relaxation.consumers;
    const { starts: effectStarts, items: effects } = this.relaxation.effects;
    let wanted = this.begin(state, goals ?? [], operators) + (goals ? 0 : 1);
    let work = 0;
    while (wanted > 0) {
      const proposition = queue.pop();
      if (proposition < 0) break;
      const cost = costs[proposition];
      if (cost < queue.cost) continue;
      wanted -= isWanted[proposition];
      const end = consumerStarts[proposition + 1];
      work += end - consumerStarts[proposition];
      for (let i = consumerStarts[proposition]; i < end; i++) {
        const operator = consumers[i];
        if (--progress[2 * operator] !== 0) continue;
        triggers[operator] = proposition;
        const total = cappedSum(cost, progress[2 * operator + 1]);
        for (let k = effectStarts[operator]; k < effectStarts[operator + 1]; k++) {
          const effect = effects[k];
          if (total >= costs[effect]) continue;
          costs[effect] = total;
          supporters[effect] = operator;
          queue.push(total, effect);
        }
      }
    }
    this.end(goals ?? [], work);
  }

  /** Queues what holds in `state`, and returns how many goals do not. */
  private begin(state: State, goals: readonly number[], operators: OperatorCosts): number {
    const { literalPairs, comparisons, task } = this.relaxation;
    this.queue.clear();
    this.costs.fill(UNREACHED);
    this.progress.set(operators.pairs);
    this.hold(TRUE);
    for (let i = 0; i < literalPairs.length; i += 2) {
      if (literalHolds(state, literalPairs[i])) this.hold(literalPairs[i + 1]);
    }
    if (comparisons.size > 0) {
      for (const [proposition, comparison] of comparisons) {
        if (comparisonHolds(task, state, comparison)) this.hold(proposition);
      }
    }
    let wanted = 0;
    for (let i = 0; i < goals.length; i++) {
      if (this.costs[goals[i]] === 0 || this.isWanted[goals[i]] === 1) continue;
      this.isWanted[goals[i]] = 1;
      wanted++;
    }
    return wanted;
  }

  private hold(proposition: number): void {
    this.costs[proposition] = 0;
    this.supporters[proposition] = NONE;
    this.queue.push(0, proposition);
  }

  private end(goals: readonly number[], work: number): void {
    for (let i = 0; i < goals.length; i++) this.isWanted[goals[i]] = 0;
    this.work = 2 * work + 4 * this.costs.length + (this.progress.length >> 3);
  }
}

export function cappedSum(a: number, b: number): number {
  return Math.min(CEILING, (a + b) | 0);
}
