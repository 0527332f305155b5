import type { GroundCondition, State, Task } from '../../../src-main/engine/task/task';
import { applied, isApplicable, satisfies } from '../../../src-main/engine/task/transition';

/** Every state that `actions` reach, with its edges; undefined past `maxStates`. */
export function explicitSpace(task: Task, actions: number[], maxStates = 150) {
  const states: State[] = [task.initial];
  const ids = new Map([[task.initial.join(), 0]]);
  const edges: { from: number; to: number; action: number }[] = [];
  for (const [from, state] of states.entries()) {
    if (states.length > maxStates) return undefined;
    for (const action of actions.filter((index) => isApplicable(task, state, index))) {
      const next = applied(task, state, action);
      if (!ids.has(next.join())) ids.set(next.join(), states.push(next) - 1);
      edges.push({ from, to: ids.get(next.join()) as number, action });
    }
  }
  /** By state, the cost of the cheapest plan of at most `steps` actions. */
  const distances = (goal: GroundCondition, costs: number[], steps = states.length) => {
    let known = states.map((state) => (satisfies(task, state, goal) ? 0 : Infinity));
    for (let step = 0; step < steps; step++) {
      const next = [...known];
      for (const { from, to, action } of edges) next[from] = Math.min(next[from], costs[action] + known[to]);
      if (next.every((cost, at) => cost === known[at])) break;
      known = next;
    }
    return known;
  };
  return { states, distances };
}
