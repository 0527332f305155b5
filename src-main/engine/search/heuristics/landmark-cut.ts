import type { State } from '../../task/task';
import { cappedSum, type Exploration, type OperatorCosts, UNREACHED } from './exploration';
import { DEAD_END, type Heuristic } from './heuristic';
import type { Lists } from './lists';
import { TRUE } from './relaxation';
import type { RelaxedGoal } from './relaxed-goal';

const LAST_STAMP = 0x3fffffff;

/**
 * LM-cut (Helmert and Domshlak 2009), which is admissible: it cuts the goal off from the state again and
 * again, and pays for each cut's cheapest operator. The exploration's `progress` holds the costs that are left.
 */
export class LandmarkCut implements Heuristic {
  work = 0;
  /** Holds `stamp` for each proposition that is in the goal zone, and for each operator that has been looked at. */
  private readonly zone: Int32Array;
  private readonly listed: Int32Array;
  private readonly agenda: Int32Array;
  private readonly cut: Int32Array;
  private stamp = 0;

  /** `achievers` lists, by proposition, the operators that add it. */
  constructor(
    private readonly exploration: Exploration,
    private readonly goal: RelaxedGoal,
    private readonly operators: OperatorCosts,
    private readonly achievers: Lists,
  ) {
    const { propositionCount: count, origins } = exploration.relaxation;
    const cells = new Int32Array(2 * (count + origins.length));
    this.zone = cells.subarray(0, count);
    this.agenda = cells.subarray(count, 2 * count);
    this.listed = cells.subarray(2 * count, 2 * count + origins.length);
    this.cut = cells.subarray(2 * count + origins.length);
  }

  estimate(state: State): number {
    const { costs, progress } = this.exploration;
    const goals = this.goal.from(state);
    this.exploration.runMax(state, undefined, this.operators);
    this.work += this.exploration.work;
    let total = 0;
    for (let dearest = this.dearestOf(goals); costs[dearest] > 0; dearest = this.dearestOf(goals)) {
      if (costs[dearest] === UNREACHED) return DEAD_END;
      const size = this.findCut(dearest);
      let cheapest = UNREACHED;
      for (let i = 0; i < size; i++) cheapest = Math.min(cheapest, progress[2 * this.cut[i] + 1]);
      for (let i = 0; i < size; i++) progress[2 * this.cut[i] + 1] -= cheapest;
      total += cheapest;
      this.lowerCosts(size);
    }
    return total / this.operators.scale;
  }

  private dearestOf(goals: readonly number[]): number {
    const { costs } = this.exploration;
    let dearest = TRUE;
    for (let i = 0; i < goals.length; i++) if (costs[goals[i]] > costs[dearest]) dearest = goals[i];
    return dearest;
  }

  /**
   * The goal zone holds what leads to `goal` through operators that cost nothing any more. Lists in `cut` the
   * operators that enter it, and returns how many. As in Lauer and Fickert (2020), it saves the pass that would
   * drop those which can be reached only through the zone.
   */
  private findCut(goal: number): number {
    const { zone, listed, agenda, cut } = this;
    const { progress, triggers } = this.exploration;
    const { starts, items } = this.achievers;
    const stamp = this.nextStamp();
    let candidates = 0;
    zone[goal] = stamp;
    agenda[0] = goal;
    for (let size = 1; size > 0; ) {
      const proposition = agenda[--size];
      this.work += 4 * (starts[proposition + 1] - starts[proposition]);
      for (let i = starts[proposition]; i < starts[proposition + 1]; i++) {
        const operator = items[i];
        if (progress[2 * operator] !== 0 || zone[triggers[operator]] === stamp || listed[operator] === stamp) continue;
        listed[operator] = stamp;
        if (progress[2 * operator + 1] > 0) cut[candidates++] = operator;
        else {
          zone[triggers[operator]] = stamp;
          agenda[size++] = triggers[operator];
        }
      }
    }
    let size = 0;
    for (let i = 0; i < candidates; i++) if (zone[triggers[cut[i]]] !== stamp) cut[size++] = cut[i];
    return size;
  }

  private nextStamp(): number {
    if (this.stamp === LAST_STAMP) {
      this.stamp = 0;
      this.zone.fill(0);
      this.listed.fill(0);
    }
    return ++this.stamp;
  }

  /** Brings h-max up to date after the cut's operators have become cheaper. */
  private lowerCosts(cutSize: number): void {
    const { costs, progress, triggers, queue, relaxation } = this.exploration;
    const { starts, items } = relaxation.consumers;
    queue.clear();
    for (let i = 0; i < cutSize; i++) this.offer(this.cut[i]);
    for (let proposition = queue.pop(); proposition >= 0; proposition = queue.pop()) {
      if (costs[proposition] < queue.cost) continue;
      this.work += 8 + 3 * (starts[proposition + 1] - starts[proposition]);
      for (let i = starts[proposition]; i < starts[proposition + 1]; i++) {
        if (triggers[items[i]] === proposition && progress[2 * items[i]] === 0) this.offer(items[i]);
      }
    }
  }

  private offer(operator: number): void {
    const { costs, progress, triggers, queue, relaxation } = this.exploration;
    const { preconditions, effects } = relaxation;
    let trigger = triggers[operator];
    for (let i = preconditions.starts[operator]; i < preconditions.starts[operator + 1]; i++) {
      if (costs[preconditions.items[i]] > costs[trigger]) trigger = preconditions.items[i];
    }
    triggers[operator] = trigger;
    const total = cappedSum(costs[trigger], progress[2 * operator + 1]);
    for (let k = effects.starts[operator]; k < effects.starts[operator + 1]; k++) {
      if (total >= costs[effects.items[k]]) continue;
      costs[effects.items[k]] = total;
      queue.push(total, effects.items[k]);
    }
  }
}
