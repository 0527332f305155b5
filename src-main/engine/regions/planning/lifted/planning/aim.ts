import type { Holds } from '../code/conditions';
import type { LiftedModel } from '../model/model';
import type { AgentRole } from '../model/roles';
import { contradicts } from './contradiction';
import { canUndo } from './relevance';
import type { GoalTask } from './task';

/**
 * Some goals of a role, in their order. An agent keeps an aim that holds, and plans for one whose last goal does not.
 * There is one object for each list of goals, so that what follows from the list is worked out once.
 */
export class Aim {
  readonly goals: GoalTask[] = [];
  /** By schema, the tests of the goals that it can undo, if there are any. */
  readonly undoneBy: (Holds[] | undefined)[] = [];
  /** An earlier goal that can never hold together with the last. */
  readonly rival: GoalTask | undefined;
  /** By table, 1 where the direct way to the last goal could depend on it. */
  readonly matters: Uint8Array;
  private readonly longer = new Map<GoalTask, Aim>();
  /** The last answer of `with`, since agents who are placed alike ask the same. */
  private lastLonger: Aim | undefined = undefined;

  constructor(
    readonly role: AgentRole,
    private readonly model: LiftedModel,
    shorter?: Aim,
    readonly last?: GoalTask,
  ) {
    const earlier = shorter?.goals ?? [];
    for (const each of last ? [...earlier, last] : []) this.goals.push(each);
    for (let index = 0; index < model.schemas.length; index++) this.undoneBy.push(shorter?.undoneBy[index]);
    for (const schema of role.schemas) {
      if (!last || !canUndo(schema, last.goal, role)) continue;
      const tests: Holds[] = [];
      for (const test of [...(this.undoneBy[schema.index] ?? []), last.holds]) tests.push(test);
      this.undoneBy[schema.index] = tests;
    }
    this.rival = last && earlier.find(({ goal }) => contradicts(goal, last.goal, role));
    this.matters = new Uint8Array(model.vocabulary.layouts.length);
    this.markTables(this.matters);
    for (const { schema } of last?.straightMeans ?? []) for (const table of schema.tablesRead) this.matters[table] = 1;
  }

  with(goal: GoalTask): Aim {
    if (this.lastLonger?.last === goal) return this.lastLonger;
    this.lastLonger = this.longer.get(goal) ?? new Aim(this.role, this.model, this, goal);
    this.longer.set(goal, this.lastLonger);
    return this.lastLonger;
  }

  /** Leaves 1 for the tables that its goals read, and 0 for the others. */
  markTables(marks: Uint8Array): void {
    marks.fill(0);
    for (const { tables } of this.goals) for (const table of tables) marks[table] = 1;
  }

  has(goalIndex: number): boolean {
    for (let at = 0; at < this.goals.length; at++) if (this.goals[at].goal.index === goalIndex) return true;
    return false;
  }

  holds(self: number): boolean {
    for (let at = this.goals.length - 1; at >= 0; at--) if (!this.goals[at].holds(self)) return false;
    return true;
  }

  distance(self: number): number {
    let sum = 0;
    for (let at = 0; at < this.goals.length; at++) sum += this.goals[at].distance(self);
    return sum;
  }
}
