import { printCondition } from '../../../pddl/print';
import { MOST_CONJUNCTS } from '../code/feasibility';
import type { Conjunct } from '../model/schema';
import type { Aim, Means, Task } from './aim';

/** An action that has not been tested, one that could run, and one that the goals also have a use for. */
const [UNTESTED, POSSIBLE, NEEDED] = [-3, -1, -2];

const texts = new WeakMap<Conjunct, string>();

function textOf(conjunct: Conjunct): string {
  const text = texts.get(conjunct) ?? printCondition(conjunct.written);
  texts.set(conjunct, text);
  return text;
}

/**
 * Tells without a search that an aim is out of reach, or else which actions are worth searching with. It supposes that
 * whatever an action could bring about is there for the taking.
 */
export class Reach {
  /** Of the last aim that was within reach. */
  readonly needed: Means[] = [];
  /** By action: one of the three states above, or else the conjunct in its way. */
  private readonly states: number[] = [];
  private readonly testedWith: number[] = [];

  /** The reason why the aim is out of reach, if it is. */
  obstacle(aim: Aim, self: number): string | undefined {
    const { task, goals } = aim;
    const { states, testedWith, needed } = this;
    const { means, goalHelpers } = task;
    for (let at = 0; at < means.length; at++) states[at] = UNTESTED;
    for (let hasGrown = true; hasGrown; ) {
      hasGrown = false;
      for (let at = 0; at < means.length; at++) {
        if (states[at] === POSSIBLE) continue;
        const open = this.openAmong(means[at].action.helpers);
        if (states[at] !== UNTESTED && open === testedWith[at]) continue;
        testedWith[at] = open;
        states[at] = means[at].feasibility(self, open);
        hasGrown ||= states[at] === POSSIBLE;
      }
    }
    const last = goals.length - 1;
    const unmet = goals[last].feasibility(self, this.openAmong(goalHelpers[last]));
    if (unmet >= 0) return this.reason(task, goals[last].goal.conjuncts[unmet], goalHelpers[last][unmet]);
    this.need(task, goalHelpers[last]);
    needed.length = 0;
    for (let at = 0; at < means.length; at++) if (states[at] === NEEDED) needed.push(means[at]);
    return undefined;
  }

  private openAmong(helpers: readonly number[][]): number {
    let open = 0;
    for (let conjunct = 0; conjunct < helpers.length && conjunct < MOST_CONJUNCTS; conjunct++)
      for (const helper of helpers[conjunct]) if (this.states[helper] === POSSIBLE) open |= 1 << conjunct;
    return open;
  }

  private need(task: Task, helpers: readonly number[][]): void {
    for (const list of helpers) this.needEach(task, list);
  }

  private needEach(task: Task, helpers: readonly number[]): void {
    for (const helper of helpers) {
      if (this.states[helper] !== POSSIBLE) continue;
      this.states[helper] = NEEDED;
      const { action } = task.means[helper];
      this.need(task, action.helpers);
      this.needEach(task, action.effectHelpers);
      for (const goal of action.undoes) this.need(task, task.goalHelpers[goal]);
    }
  }

  /** Follows the actions that would help, each to the conjunct in its way, until none would. */
  private reason({ means }: Task, conjunct: Conjunct, helpers: readonly number[]): string {
    const links: string[] = [];
    const followed: number[] = [];
    const unfollowed = (among: readonly number[]): number | undefined => among.find((each) => !followed.includes(each));
    for (let helper = unfollowed(helpers); helper !== undefined; ) {
      const { schema, helpers: further } = means[helper].action;
      const obstacle = this.states[helper];
      if (obstacle < 0) break;
      followed.push(helper);
      links.push(`"${schema.action.name}" needs ${textOf(schema.conjuncts[obstacle])}`);
      helper = unfollowed(further[obstacle]);
    }
    if (links.length === 0) return `none of its own actions brings about ${textOf(conjunct)}`;
    return `${links.join(', for which ')}, which it cannot bring about`;
  }
}
