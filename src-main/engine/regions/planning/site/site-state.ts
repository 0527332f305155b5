import { type Call, type Condition, callText, type TypedName } from '../../../pddl/model';
import type { LevelCondition } from '../../../project/project';
import type { Snapshot } from '../../../project/snapshot';
import type { StateChange } from './views';

/** Narrows a list of calls. The list is cut off at `limit`, but its total still counts all matches. */
export interface CallFilter {
  agent?: string;
  matches?(call: Call): boolean;
  limit?: number;
}

/** The state of one site at one moment, read by name. It is valid only until the run continues. */
export interface SiteState {
  readonly level: number;
  /** The agents that wait in a pool, have retired or are travelling. */
  readonly absent: ReadonlySet<string>;
  snapshot(): Snapshot;
  /** Returns the true facts and the numbers, keyed by their text. Those that can never change are left out. */
  changing(): ReadonlyMap<string, number | true>;
  /** Whether a fact that can change holds. */
  has(fact: Call): boolean;
  /** Returns the value of a number that can change, or NaN if it has none. */
  value(fluent: Call): number;
  holds(condition: LevelCondition): boolean;
  /** Lists every choice of objects for the variables, in their order, that makes the condition true. */
  bindings(variables: readonly TypedName[], condition: Condition): string[][];
  /** Lists the calls whose preconditions hold, ordered by agent. The calls of busy agents are included. */
  applicable(filter?: CallFilter): { calls: Call[]; total: number };
  /** Lists how a later state of the same run and level differs from this one. The clock's numbers are left out. */
  changesTo(later: SiteState): StateChange[];
}

/** Returns all facts and numbers of a snapshot keyed by their text, including those that never change. */
export function factsByText({ facts, values }: Pick<Snapshot, 'facts' | 'values'>): Map<string, number | true> {
  return new Map<string, number | true>([
    ...facts.map((fact) => [callText(fact), true] as const),
    ...values.map(({ fluent, value }) => [callText(fluent), value] as const),
  ]);
}

/** Lists the differences between two sets of facts and numbers that are keyed by their text. */
export function changesBetween(
  before: ReadonlyMap<string, number | true>,
  after: ReadonlyMap<string, number | true>,
): StateChange[] {
  const [removed, added, numbers]: StateChange[][] = [[], [], []];
  for (const [text, from] of before) {
    const to = after.get(text);
    if (to === from) continue;
    if (from === true || to === true) removed.push({ kind: 'removed', text });
    else numbers.push({ kind: 'number', text, from, to: to ?? null });
  }
  for (const [text, to] of after) {
    if (before.has(text)) continue;
    if (to === true) added.push({ kind: 'added', text });
    else numbers.push({ kind: 'number', text, from: null, to });
  }
  return [...removed, ...added, ...numbers];
}
