import { type Call, type Condition, callText, type TypedName } from '../../../pddl/model';
import type { LevelCondition } from '../../../project/project';
import type { Snapshot } from '../../../project/snapshot';
import type { StateChange } from './views';

/** Narrows a list of calls. The list is cut at `limit`, and its total is not. */
export interface CallFilter {
  agent?: string;
  matches?(call: Call): boolean;
  limit?: number;
}

/** The state of one site at one moment, by name. Read it before the run goes on. */
export interface SiteState {
  readonly level: number;
  /** The agents that wait in a pool, have retired or are travelling. */
  readonly absent: ReadonlySet<string>;
  snapshot(): Snapshot;
  /** By their text, the facts that hold and the numbers, leaving out what never changes. */
  changing(): ReadonlyMap<string, number | true>;
  /** Whether a fact that can change holds. */
  has(fact: Call): boolean;
  /** The value of a number that can change, or NaN where it has none. */
  value(fluent: Call): number;
  holds(condition: LevelCondition): boolean;
  /** The objects for the variables, in their order, with which the condition holds. */
  bindings(variables: readonly TypedName[], condition: Condition): string[][];
  /** The calls whose conditions hold, in the order of their agents. Busy agents are not left out. */
  applicable(filter?: CallFilter): { calls: Call[]; total: number };
  /** How a later state of the same run and level differs. The passing of time is no change. */
  changesTo(later: SiteState): StateChange[];
}

/** All facts and numbers by their text, those that never change included. */
export function factsByText({ facts, values }: Pick<Snapshot, 'facts' | 'values'>): Map<string, number | true> {
  return new Map<string, number | true>([
    ...facts.map((fact) => [callText(fact), true] as const),
    ...values.map(({ fluent, value }) => [callText(fluent), value] as const),
  ]);
}

/** How two lists of facts and numbers differ, each by their text. */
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
