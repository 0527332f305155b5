import type { Job } from '../base/job';
import type { GroundCondition, State, Task } from '../task/task';
import { applyInPlace, isApplicable, satisfies } from '../task/transition';
import { replay } from './planner';

/** The most steps to try, since the work grows with the square of a plan's length. */
const MAX_STEPS = 2_000_000;

/**
 * Action elimination (Nakhost and Müller 2010): drops an action together with those that then cannot run,
 * wherever the rest still reaches the goal and costs no more.
 */
export function shortened(task: Task, goal: GroundCondition, plan: readonly number[], job: Job): number[] {
  const state = task.initial.slice();
  const done: number[] = [];
  let rest = plan;
  for (let steps = 0; rest.length > 0 && steps < MAX_STEPS && !job.shouldStop(); steps += rest.length) {
    const without = runnablePart(task, state.slice(), rest.slice(1), goal);
    if (without && replay(task, state, without).cost <= replay(task, state, rest).cost) rest = without;
    else {
      done.push(rest[0]);
      applyInPlace(task, state, rest[0]);
      rest = rest.slice(1);
    }
  }
  return [...done, ...rest];
}

/** The actions that can run in turn, if they reach the goal. */
function runnablePart(task: Task, state: State, actions: number[], goal: GroundCondition): number[] | undefined {
  const kept: number[] = [];
  for (let i = 0; i < actions.length; i++) {
    if (!isApplicable(task, state, actions[i])) continue;
    applyInPlace(task, state, actions[i]);
    kept.push(actions[i]);
  }
  return satisfies(task, state, goal) ? kept : undefined;
}
