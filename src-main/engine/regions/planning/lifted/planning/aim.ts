import type { Holds } from '../code/conditions';
import type { LiftedModel } from '../model/model';
import type { AgentRole } from '../model/roles';
import { contradicts } from './contradiction';
import { canUndo } from './relevance';
import type { GoalTask } from './task';

/**
 * An *aim* is an ordered list of a role's goals. An agent keeps an aim true while it holds, and plans for one whose
 * last goal does not hold. Each list has a single object, so that what follows from the list is worked out only once.
 */
export class Aim {
  readonly goals: GoalTask[] = [];
  /** For each schema, the tests of the goals that it can undo, if there are any. */
  readonly undoneBy: (Holds[] | undefined)[] = [];
  /** An earlier goal that can never hold together with the last. */
  readonly rival: GoalTask | undefined;
  /** Holds 1 for each table that the direct way to the last goal could depend on. */
  readonly matters: Uint8Array;
  private readonly longer = new Map<GoalTask, Aim>();
  /** The last result of `with`, since agents in the same situation ask for the same one. */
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

  /** Writes 1 for each table that the goals read, and 0 for the others. */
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
