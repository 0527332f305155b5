import type { Task } from './task';

/** Writes a value as JSON, keeping apart the numbers that JSON cannot write, such as NaN and Infinity. */
export function exactText(value: unknown): string {
  const text = JSON.stringify(value);
  if (!text.includes('null')) return text;
  return JSON.stringify(value, (_, each) => (typeof each === 'number' && !Number.isFinite(each) ? `${each}` : each));
}

/** Returns a text that is equal for tasks that differ only in their names, costs, start and goal. */
export function signatureOf(task: Task): string {
  return exactText([
    [task.facts.length, task.basicFactCount, task.declaredFactCount, task.numbers.length],
    task.strata,
    task.actions.map(({ precondition: { positive, negative, comparisons }, adds, deletes, updates, conditional }) => [
      positive,
      negative,
      comparisons,
      adds,
      deletes,
      updates,
      conditional,
    ]),
  ]);
}
