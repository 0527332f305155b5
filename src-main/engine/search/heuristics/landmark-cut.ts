import type { State } from '../../task/task';
import { cappedSum, type Exploration, type OperatorCosts, UNREACHED } from './exploration';
import { DEAD_END, type Heuristic } from './heuristic';
import type { Lists } from './lists';
import { NONE, TRUE } from './relaxation';
import type { RelaxedGoal } from './relaxed-goal';

/**
 * LM-cut (Helmert and Domshlak 2009), which is admissible: it cuts the goal off from the state again and
 * again, and pays for each cut's cheapest operator. The exploration's `progress` holds the costs that are left.
 */
export class LandmarkCut implements Heuristic {
  work = 0;
  /** By proposition: `stamp` in the goal zone, `-stamp` where it is reached without entering that. */
  private readonly zones: Int32Array;
  private readonly agenda: Int32Array;
  private readonly holding: Int32Array;
  private readonly cut: Int32Array;
  private holdingCount = 0;
  private stamp = 0;

  /** `achievers` lists, by proposition, the operators that add it. */
  constructor(
    private readonly exploration: Exploration,
    private readonly goal: RelaxedGoal,
    private readonly operators: OperatorCosts,
    private readonly achievers: Lists,
  ) {
    const { propositionCount: count, origins } = exploration.relaxation;
    const cells = new Int32Array(3 * count + origins.length);
    this.zones = cells.subarray(0, count);
    this.agenda = cells.subarray(count, 2 * count);
    this.holding = cells.subarray(2 * count, 3 * count);
    this.cut = cells.subarray(3 * count);
  }

  estimate(state: State): number {
    const { costs, progress } = this.exploration;
    const goals = this.goal.from(state);
    this.exploration.runMax(state, undefined, this.operators);
    this.work += this.exploration.work;
    this.listHolding();
    let total = 0;
    for (let dearest = this.dearestOf(goals); costs[dearest] > 0; dearest = this.dearestOf(goals)) {
      if (costs[dearest] === UNREACHED) return DEAD_END;
      this.markGoalZone(dearest);
      const size = this.findCut();
      let cheapest = UNREACHED;
      for (let i = 0; i < size; i++) cheapest = Math.min(cheapest, progress[2 * this.cut[i] + 1]);
      for (let i = 0; i < size; i++) progress[2 * this.cut[i] + 1] -= cheapest;
      total += cheapest;
      this.lowerCosts(size);
    }
    return total / this.operators.scale;
  }

  private listHolding(): void {
    const { costs, supporters } = this.exploration;
    let count = 0;
    for (let proposition = 0; proposition < costs.length; proposition++) {
      if (costs[proposition] === 0 && supporters[proposition] === NONE) this.holding[count++] = proposition;
    }
    this.holdingCount = count;
    if (this.stamp < 0x20000000) return;
    this.stamp = 0;
    this.zones.fill(0);
  }

  private dearestOf(goals: readonly number[]): number {
    const { costs } = this.exploration;
    let dearest = TRUE;
    for (let i = 0; i < goals.length; i++) if (costs[goals[i]] > costs[dearest]) dearest = goals[i];
    return dearest;
  }

  /** The goal zone holds what leads to the goal through operators that cost nothing any more. */
  private markGoalZone(goal: number): void {
    const { zones, agenda } = this;
    const { progress, triggers } = this.exploration;
    const { starts, items } = this.achievers;
    const stamp = ++this.stamp;
    zones[goal] = stamp;
    agenda[0] = goal;
    for (let size = 1; size > 0; ) {
      const proposition = agenda[--size];
      for (let i = starts[proposition]; i < starts[proposition + 1]; i++) {
        const operator = items[i];
        if (progress[2 * operator] !== 0 || progress[2 * operator + 1] !== 0) continue;
        if (zones[triggers[operator]] === stamp) continue;
        zones[triggers[operator]] = stamp;
        agenda[size++] = triggers[operator];
      }
    }
  }

  /** Lists in `cut` the operators by which the goal zone is first entered, and returns how many. */
  private findCut(): number {
    const { zones, agenda, cut, stamp } = this;
    const { progress, triggers, relaxation } = this.exploration;
    const { starts: consumerStarts, items: consumers } = relaxation.consumers;
    const { starts: effectStarts, items: effects } = relaxation.effects;
    let size = 0;
    let cutSize = 0;
    let work = 0;
    for (; size < this.holdingCount; size++) {
      agenda[size] = this.holding[size];
      zones[agenda[size]] = -stamp;
    }
    while (size > 0) {
      const proposition = agenda[--size];
      const end = consumerStarts[proposition + 1];
      work += 2 + end - consumerStarts[proposition];
      for (let i = consumerStarts[proposition]; i < end; i++) {
        const operator = consumers[i];
        if (triggers[operator] !== proposition || progress[2 * operator] !== 0) continue;
        const last = effectStarts[operator + 1];
        let k = effectStarts[operator];
        while (k < last && zones[effects[k]] !== stamp) k++;
        if (k < last) {
          cut[cutSize++] = operator;
          continue;
        }
        for (k = effectStarts[operator]; k < last; k++) {
          if (zones[effects[k]] === -stamp) continue;
          zones[effects[k]] = -stamp;
          agenda[size++] = effects[k];
        }
      }
    }
    this.work += 3 * work;
    return cutSize;
  }

  /** Brings h-max up to date after the cut's operators have become cheaper. */
  private lowerCosts(cutSize: number): void {
    const { costs, progress, triggers, queue, relaxation } = this.exploration;
    const { starts, items } = relaxation.consumers;
    queue.clear();
    for (let i = 0; i < cutSize; i++) this.offer(this.cut[i]);
    for (let proposition = queue.pop(); proposition >= 0; proposition = queue.pop()) {
      if (costs[proposition] < queue.cost) continue;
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
