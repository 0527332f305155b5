import { isTrivial, type State, type Task } from '../../task/task';
import { satisfies } from '../../task/transition';

/** `frontier`: not expanded yet. `dead-end`: no action leads to another state. */
export type StateRole = 'start' | 'goal' | 'dead-end' | 'frontier' | 'inner';

/** `targets` are those of its edges, where it is expanded. */
export function stateRole(task: Task, id: number, state: State, targets: readonly number[] | undefined): StateRole {
  if (id === 0) return 'start';
  if (task.goal && !isTrivial(task.goal) && satisfies(task, state, task.goal)) return 'goal';
  if (!targets) return 'frontier';
  return targets.every((target) => target === id) ? 'dead-end' : 'inner';
}
