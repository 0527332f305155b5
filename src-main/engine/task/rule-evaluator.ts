import { satisfies } from './numbers';
import { factWords, type GroundRule, holds, type State, type Task } from './task';

/** Evaluates a task's rules. A rule that needs a fact of its own stratum is tried only when that fact is derived. */
export class RuleEvaluator {
  /** For each stratum, the rules that need no fact of that stratum. */
  private readonly openers: GroundRule[][] = [];
  /** For each derived fact, the rules of its stratum that need it. */
  private readonly followers: (GroundRule[] | undefined)[];
  private readonly pending: Int32Array;

  constructor(private readonly task: Task) {
    const derivedCount = task.facts.length - task.basicFactCount;
    this.followers = new Array(derivedCount).fill(undefined);
    this.pending = new Int32Array(derivedCount);
    for (const rules of task.strata) this.openers.push(this.fileRules(rules));
  }

  run(state: State): void {
    const { task, pending, followers } = this;
    const firstDerived = task.basicFactCount;
    const end = factWords(task);
    if (firstDerived === task.facts.length) return;
    state[firstDerived >> 5] &= ~(-1 << (firstDerived & 31));
    for (let word = (firstDerived >> 5) + 1; word < end; word++) state[word] = 0;
    for (let stratum = 0; stratum < this.openers.length; stratum++) {
      let count = this.fire(this.openers[stratum], state, 0);
      while (count > 0) {
        const rules = followers[pending[--count] - firstDerived];
        if (rules !== undefined) count = this.fire(rules, state, count);
      }
    }
  }

  private fire(rules: GroundRule[], state: State, pendingCount: number): number {
    let count = pendingCount;
    for (let i = 0; i < rules.length; i++) {
      const { head, body } = rules[i];
      if (holds(state, head) || !satisfies(this.task, state, body)) continue;
      state[head >> 5] |= 1 << (head & 31);
      this.pending[count++] = head;
    }
    return count;
  }

  private fileRules(rules: readonly GroundRule[]): GroundRule[] {
    const heads = new Set(rules.map((rule) => rule.head));
    return rules.filter((rule) => {
      const needed = rule.body.positive.filter((fact) => heads.has(fact));
      for (const fact of needed) {
        const at = fact - this.task.basicFactCount;
        this.followers[at] ??= [];
        this.followers[at].push(rule);
      }
      return needed.length === 0;
    });
  }
}
