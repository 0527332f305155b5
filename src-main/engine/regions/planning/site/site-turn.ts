/** The history of one site, in the form that every kind of `SiteSimulation` gives it. Everything goes by name. */

import type { Call } from '../../../pddl/model';
import type { Contradiction, ForgottenTime, Omission, OutsideChange, PastEvent, RefinementFailure } from './views';

/** An action of a turn. Only those of an errand level have times of their own, in world seconds. */
export interface TurnAction extends Call {
  start?: number;
  /** The world time at which the last step of a trip is over. */
  end?: number;
}

/**
 * An entry of a history: a turn of actions, or an outside change, which takes no time. Compare entries by their `id`.
 */
export interface SiteTurn {
  readonly id: number;
  /** Its number among the turns of its level, from 1. An outside change has the number of the turn before it. */
  readonly number: number;
  readonly level: number;
  /** The start and the end are in world seconds. */
  readonly start: number;
  readonly end: number;
  readonly actions: readonly TurnAction[];
  /** The actions that were forced or that a player chose. They are also in `actions`. */
  readonly told?: readonly TurnAction[];
  readonly change?: OutsideChange;
  readonly observability?: number;
  /** True if it is a finest turn that ran at level 1, so that only the agents in focus were at the finest level. */
  readonly isFocused?: boolean;
  /** True if the state was set directly and not reached by actions. */
  readonly isAnchor?: boolean;
  /** The turn whose alibi holds this one. */
  readonly parent?: SiteTurn;
  readonly alibi?: SiteAlibi;
  /** The later turn whose alibi explains this one too. */
  readonly coveredBy?: SiteTurn;
}

/** The turns at the next finer level that explain one or more coarse turns. The last of those turns holds it. */
export interface SiteAlibi {
  /** The alibi's own turns, one level finer than the turn that holds it. They may be computed when first read. */
  readonly turns: readonly SiteTurn[];
  /** The turns that it explains, ending with the one that holds it. */
  readonly explains: readonly SiteTurn[];
  readonly contradictions: Contradiction[];
  /** How many world seconds longer the alibi takes than the turns that it explains. */
  readonly overrun: number;
  /** True if the alibi has no actions, and its one turn only sets a finer state that fits. */
  readonly anchored: boolean;
}

/** Everything that has happened at a site, as far back as it is remembered. */
export interface SiteHistory {
  /** The world time at the end of the history, in seconds. */
  readonly time: number;
  /** The number of turns that ran, including forgotten ones. The turns of alibis do not count. */
  readonly turnCount: number;
  /** This number grows with every change, so that a view can tell when it is out of date. */
  readonly revision: number;
  /** The number of anchors that stand in for an alibi. Anchors at the horizon do not count. */
  readonly anchors: number;
  readonly forgotten: ForgottenTime | undefined;
  /**
   * The time up to which the history is forgotten, the events on record from that time, and how many there were in all.
   */
  readonly past: { until: number; events: readonly PastEvent[]; eventCount: number };
  /** Finds an entry by its id, also inside an alibi. Returns `undefined` if it is forgotten. */
  find(id: number): SiteTurn | undefined;
  /** Lists the remembered entries that ran and that overlap or touch the period. The turns of alibis are not listed. */
  between(from: number, to: number): Iterable<SiteTurn>;
  /** Lists the rules that fired and the facts that faded at the end of the latest turn. */
  upkeepOf(latest: SiteTurn): SiteTurn[];
  /** Lists the reported actions that an entry's alibi leaves out, each with the reason. */
  omissionsOf(holder: SiteTurn): Omission[];
  /** Returns the world seconds by which an entry's alibi is squeezed, or `undefined` if it is not. */
  overrunOf(holder: SiteTurn): number | undefined;
}

/** Lists every remembered entry that ran, in order. */
export function entriesOf(history: SiteHistory): SiteTurn[] {
  return [...history.between(0, history.time)];
}

export function lastEntry(history: SiteHistory): SiteTurn | undefined {
  return [...history.between(history.time, history.time)].at(-1);
}

/** Returns the first entry that ends after a time. */
export function turnAtTime(history: SiteHistory, time: number): SiteTurn | undefined {
  for (const turn of history.between(time, Number.POSITIVE_INFINITY)) if (turn.end > time) return turn;
  return undefined;
}

/**
 * Returns the next or previous turn of the same alibi. Past either end, returns the neighbour of the alibi's holder.
 */
export function neighbourOf(history: SiteHistory, turn: SiteTurn, step: 1 | -1): SiteTurn | undefined {
  const siblings = turn.parent?.alibi?.turns ?? [...history.between(turn.start, turn.end)];
  const index = siblings.findIndex(({ id }) => id === turn.id);
  // A proposed turn is not in the history, and comes after all of it.
  const neighbour: SiteTurn | undefined = siblings[(index < 0 ? siblings.length : index) + step];
  return neighbour ?? (turn.parent && neighbourOf(history, turn.parent, step));
}

/** Lists the turns of `level` within `turn`: the turn itself if it is that fine, or else those of its known alibis. */
export function turnsAt<Entry extends SiteTurn & { alibi?: { turns: readonly Entry[] } }>(
  turn: Entry,
  level: number,
): Entry[] {
  const finer: readonly Entry[] = turn.level >= level ? [] : (turn.alibi?.turns ?? []);
  return turn.level >= level ? [turn] : finer.flatMap((each) => turnsAt(each, level));
}

/**
 * Returns the last turn of a level that ends by `from`, and the later turns that end by `to`. The level must have its
 * alibis up to `to`.
 */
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
