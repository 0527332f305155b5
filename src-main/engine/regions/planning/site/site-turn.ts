/** The history of one site, by name, as every kind of `SiteSimulation` tells it. */

import type { Call } from '../../../pddl/model';
import type { Contradiction, ForgottenTime, OutsideChange, PastEvent, RefinementFailure } from './views';

/** An action of a turn. Only those of an errand level have times of their own, in world seconds. */
export interface TurnAction extends Call {
  start?: number;
  /** When the last step of a trip is over. */
  end?: number;
}

/** An entry of a history: actions that take time, or a change that takes none. Compare two of them by their `id`. */
export interface SiteTurn {
  readonly id: number;
  /** Among the turns of its level, from 1. A change has the number of the turn before it. */
  readonly number: number;
  readonly level: number;
  /** World seconds. */
  readonly start: number;
  readonly end: number;
  readonly actions: readonly TurnAction[];
  /** Those of `actions` that were forced or that a player chose. */
  readonly told?: readonly TurnAction[];
  readonly change?: OutsideChange;
  readonly observability?: number;
  /** The state was set, not reached. */
  readonly isAnchor?: boolean;
  /** The turn whose alibi holds this one. */
  readonly parent?: SiteTurn;
  readonly alibi?: SiteAlibi;
  /** The later turn whose alibi explains this one too. */
  readonly coveredBy?: SiteTurn;
}

export interface SiteAlibi {
  /** One level finer than the turn that holds it. A world may compute them when they are first read. */
  readonly turns: readonly SiteTurn[];
  /** The turns that it explains, ending with the one that holds it. */
  readonly explains: readonly SiteTurn[];
  readonly contradictions: Contradiction[];
  /** The world seconds by which it takes longer than its turns had. */
  readonly overrun: number;
  /** It tells no story: its one turn just sets a finer state that fits. */
  readonly anchored: boolean;
}

export interface SiteHistory {
  /** World seconds at its end. */
  readonly time: number;
  /** The turns that ran, forgotten ones included, without those of alibis. */
  readonly turnCount: number;
  /** Grows with every change. */
  readonly revision: number;
  /** The anchors that stand for an alibi within the horizon. */
  readonly anchors: number;
  readonly forgotten: ForgottenTime | undefined;
  /** The time up to which it is forgotten, the events from then that are on record, and how many there were. */
  readonly past: { until: number; events: readonly PastEvent[]; eventCount: number };
  /** Finds a turn of an alibi too. Gives nothing for a turn that is forgotten. */
  find(id: number): SiteTurn | undefined;
  /** The remembered entries that ran, not those of alibis, which end at or after `from` and start at or before `to`. */
  between(from: number, to: number): Iterable<SiteTurn>;
  /** The rules that fired and the facts that faded with the latest turn. */
  upkeepOf(latest: SiteTurn): SiteTurn[];
}

/** Every remembered entry that ran, in order. */
export function entriesOf(history: SiteHistory): SiteTurn[] {
  return [...history.between(0, history.time)];
}

export function lastEntry(history: SiteHistory): SiteTurn | undefined {
  return [...history.between(history.time, history.time)].at(-1);
}

/** The first entry that ends after a time. */
export function turnAtTime(history: SiteHistory, time: number): SiteTurn | undefined {
  for (const turn of history.between(time, Number.POSITIVE_INFINITY)) if (turn.end > time) return turn;
  return undefined;
}

/** The next or previous turn in the same alibi, or past its ends, that of the turn which holds it. */
export function neighbourOf(history: SiteHistory, turn: SiteTurn, step: 1 | -1): SiteTurn | undefined {
  const siblings = turn.parent?.alibi?.turns ?? [...history.between(turn.start, turn.end)];
  const index = siblings.findIndex(({ id }) => id === turn.id);
  // A proposed turn is not in the history, and comes after all of it.
  const neighbour: SiteTurn | undefined = siblings[(index < 0 ? siblings.length : index) + step];
  return neighbour ?? (turn.parent && neighbourOf(history, turn.parent, step));
}

/** The turns within `turn` at a level: itself if it is that fine, else those of its alibis so far. */
export function turnsAt<Entry extends SiteTurn & { alibi?: { turns: readonly Entry[] } }>(
  turn: Entry,
  level: number,
): Entry[] {
  const finer: readonly Entry[] = turn.level >= level ? [] : (turn.alibi?.turns ?? []);
  return turn.level >= level ? [turn] : finer.flatMap((each) => turnsAt(each, level));
}

/** At a level that is explained that far: the last turn to end by `from`, and those that end after it, by `to`. */
export function turnsOfStretch(
  history: SiteHistory,
  level: number,
  from: number,
  to: number,
): { latest: SiteTurn | undefined; later: SiteTurn[] } {
  const within = (start: number, end: number): SiteTurn[] => {
    const holders = new Set(Array.from(history.between(start, end), (root) => root.coveredBy ?? root));
    return [...holders].flatMap((root) => turnsAt(root, level));
  };
  const turns = within(from, to);
  let latest = turns.findLast(({ end }) => end <= from);
  // Alibis may be empty, so the last turn can lie far back.
  for (let back = 1; !latest && from - back / 4 > history.past.until; back *= 4)
    latest = within(from - back, from).findLast(({ end }) => end <= from);
  latest ??= within(history.past.until, from).findLast(({ end }) => end <= from);
  return { latest, later: turns.filter(({ end }) => end > from && end <= to) };
}

/** A turn for which no alibi was found, and what stood in the way. */
export interface AlibiFailure<Turn extends SiteTurn = SiteTurn>
  extends Pick<RefinementFailure, 'proved' | 'obstacles'> {
  turn: Turn;
}
