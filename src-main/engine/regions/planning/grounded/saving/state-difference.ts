import { writeNumber } from '../../../../task/numbers';
import { type State, setFact } from '../../../../task/task';
import { deriveFacts } from '../../../../task/transition';
import type { SavedTurn } from '../../formats/grounded-run';
import type { StateChange } from '../../site/views';
import type { GroundLevel } from '../level/ground-level';

/** The differences between two states, by name. */
export type StateDifference = Pick<SavedTurn, 'added' | 'removed' | 'values'>;

/**
 * Something in a saved run that the project no longer has, or a call whose precondition no longer holds where it ran.
 */
export interface Loss {
  kind: 'action' | 'condition' | 'fact' | 'number';
  level: number;
  text: string;
}

export function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

export function differenceOf(level: GroundLevel, before: State, after: State): StateDifference {
  return asDifference(level.changes(before, after));
}

export function asDifference(changes: readonly StateChange[]): StateDifference {
  const texts = (kind: StateChange['kind']): string[] | undefined =>
    unlessEmpty(changes.filter((each) => each.kind === kind).map(({ text }) => text));
  return {
    added: texts('added'),
    removed: texts('removed'),
    values: unlessEmpty(
      changes.flatMap((each) => (each.kind === 'number' ? [[each.text, jsonNumber(each.to)] as const] : [])),
    ) as StateDifference['values'],
  };
}

function jsonNumber(value: number | null): number | string | null {
  return value === null || Number.isFinite(value) ? value : String(value);
}

/** Applies a saved difference to a state. Whatever the level no longer has is added to `losses`. */
export function stateWith(
  level: GroundLevel,
  before: State,
  { added, removed, values }: StateDifference,
  losses: Loss[],
): State {
  const state = before.slice();
  for (const [texts, value] of [
    [removed, false],
    [added, true],
  ] as const) {
    for (const text of texts ?? []) {
      const fact = level.factIndex.get(text);
      if (fact === undefined) losses.push({ kind: 'fact', level: level.number, text });
      else setFact(state, fact, value);
    }
  }
  for (const [text, value] of values ?? []) {
    const index = level.numberIndex.get(text);
    if (index === undefined) losses.push({ kind: 'number', level: level.number, text });
    else writeNumber(level.task, state, index, Number(value ?? Number.NaN));
  }
  deriveFacts(level.task, state);
  return state;
}
