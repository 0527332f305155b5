import { printCondition } from '../../../../pddl/printing/print';
import type { Conjunct } from '../model/schema';
import type { Aim } from './aim';
import type { CompiledAction, GoalTask, WantedConjuncts } from './task';

/** The states of an action: not yet tested, possible, or possible and also useful for the goals. */
const [UNTESTED, POSSIBLE, NEEDED] = [-3, -1, -2];

const texts = new WeakMap<Conjunct, string>();

function textOf(conjunct: Conjunct): string {
  const text = texts.get(conjunct) ?? printCondition(conjunct.written);
  texts.set(conjunct, text);
  return text;
}

/**
 * Proves without a search that an aim is out of reach, or else finds the actions that are worth searching with. It
 * assumes that whatever an action could make true is available.
 */
export class Reachability {
  /** The useful actions of the last aim that was reachable. */
  readonly needed: CompiledAction[] = [];
  /** For each action, one of the three states above, or else the index of the conjunct that blocks it. */
  private readonly states: Int32Array;
  private readonly testedWith: Int32Array;
  private readonly stack: Int32Array;
  private top = 0;

  constructor(schemaCount: number) {
    this.states = new Int32Array(schemaCount);
    this.testedWith = new Int32Array(schemaCount);
    this.stack = new Int32Array(schemaCount);
  }

  /** Returns why an aim is out of reach, or `undefined` if it may be reachable. `task` is the aim's last goal. */
  obstacle(aim: Aim, task: GoalTask, self: number): string | undefined {
    this.findPossible(task.means, self);
    const unmet = task.wants.feasibility(self, this.openIn(task.wants));
    if (unmet >= 0) return this.reason(task, unmet);
    this.findNeeded(aim, task);
    return undefined;
  }

  private findPossible(means: readonly CompiledAction[], self: number): void {
    const { states, testedWith } = this;
    for (let at = 0; at < means.length; at++) states[at] = UNTESTED;
    for (let hasGrown = true; hasGrown; ) {
      hasGrown = false;
      for (let at = 0; at < means.length; at++) {
        if (states[at] === POSSIBLE) continue;
        const open = this.openIn(means[at].wants);
        if (states[at] !== UNTESTED && open === testedWith[at]) continue;
        testedWith[at] = open;
        states[at] = means[at].wants.feasibility(self, open);
        if (states[at] === POSSIBLE) hasGrown = true;
      }
    }
  }

  private openIn({ pairs }: WantedConjuncts): number {
    let open = 0;
    for (let at = 0; at < pairs.length; at += 2) if (this.states[pairs[at + 1]] === POSSIBLE) open |= pairs[at];
    return open;
  }

  private findNeeded(aim: Aim, { wants: { pairs }, means }: GoalTask): void {
    const { needed, states } = this;
    for (let at = 1; at < pairs.length; at += 2) this.need(pairs[at]);
    while (this.top > 0) {
      const { needs, repairs } = means[this.stack[--this.top]];
      for (let at = 0; at < needs.length; at++) this.need(needs[at]);
      for (let at = 0; at < repairs.length; at += 2) if (aim.has(repairs[at])) this.need(repairs[at + 1]);
    }
    while (needed.length > 0) needed.pop();
    for (let at = 0; at < means.length; at++) if (states[at] === NEEDED) needed.push(means[at]);
  }

  private need(action: number): void {
    if (this.states[action] !== POSSIBLE) return;
    this.states[action] = NEEDED;
    this.stack[this.top++] = action;
  }

  /**
   * Words the reason, by following each action that would help to the conjunct that blocks it, until none would help.
   */
  private reason({ means, wants, goal }: GoalTask, unmet: number): string {
    const links: string[] = [];
    const followed: number[] = [];
    const unfollowed = (among: readonly number[]): number | undefined => among.find((each) => !followed.includes(each));
    for (let helper = unfollowed(wants.helpers[unmet]); helper !== undefined && this.states[helper] >= 0; ) {
      const { schema, wants: further } = means[helper];
      const obstacle = this.states[helper];
      followed.push(helper);
      links.push(`"${schema.action.name}" needs ${textOf(schema.conjuncts[obstacle])}`);
      helper = unfollowed(further.helpers[obstacle]);
    }
    if (links.length === 0) return `none of its own actions brings about ${textOf(goal.conjuncts[unmet])}`;
    return `${links.join(', for which ')}, which it cannot bring about`;
  }
}
