import { callText } from '../../pddl/model';
import { printExpression } from '../../pddl/printing/print';
import type { GroundLevel } from '../../regions/planning/grounded/level/ground-level';
import type { StateChange } from '../../regions/planning/site/views';
import { readNumber } from '../../task/numbers';
import { holds, isTrivial, type State, type Task } from '../../task/task';
import { satisfies } from '../../task/transition';

/**
 * Returns a function that writes a state's facts and numbers as PDDL. Static ones are the same everywhere, and are left
 * out.
 */
export function stateLines(level: GroundLevel): (state: State) => string[] {
  const { task } = level;
  const facts = task.facts.map((fact) => (level.declares(fact) ? callText(fact) : ''));
  return (state) => [
    ...facts.filter((text, fact) => text && holds(state, fact)),
    ...task.numbers.flatMap((fluent, index) => {
      const value = readNumber(task, state, index);
      return Number.isNaN(value) ? [] : [`(= ${callText(fluent)} ${printExpression({ kind: 'number', value })})`];
    }),
  ];
}

/** `frontier`: not expanded yet. `dead-end`: no action leads to another state. */
export type StateRole = 'start' | 'goal' | 'dead-end' | 'frontier' | 'inner';

/** `targets` are those of its edges, where it is expanded. */
export function stateRole(task: Task, id: number, state: State, targets: readonly number[] | undefined): StateRole {
  if (id === 0) return 'start';
  if (task.goal && !isTrivial(task.goal) && satisfies(task, state, task.goal)) return 'goal';
  if (!targets) return 'frontier';
  return targets.every((target) => target === id) ? 'dead-end' : 'inner';
}

const SIGNIFICANT_DIGITS = 6;

/** Writes a change as `+ (at rover1 waypoint3)`, `− (empty rover1)` or `(fuel truck) 5 → 3`. */
export function changeText(change: StateChange): string {
  if (change.kind !== 'number') return `${change.kind === 'added' ? '+' : '−'} ${change.text}`;
  const [from, to] = [change.from, change.to].map((value) =>
    value === null ? 'undefined' : Number(value.toPrecision(SIGNIFICANT_DIGITS)),
  );
  return `${change.text} ${from} → ${to}`;
}

/** A line for each change, what became true first, in at most `most` lines. */
export function changeLines(changes: readonly StateChange[], most = changes.length): string[] {
  const isRemoval = ({ kind }: StateChange): number => Number(kind === 'removed');
  const lines = changes.toSorted((one, other) => isRemoval(one) - isRemoval(other)).map(changeText);
  return lines.length <= most ? lines : [...lines.slice(0, most - 1), `and ${lines.length - most + 1} more`];
}
