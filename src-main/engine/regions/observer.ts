/** The one shape in which a game, the window and a stored path say where the observer is and what it sees. */

/** Metres on the ground. On a map, x runs to the right from the top left and y runs down. Among sites it is `[x, z]`. */
export type Point = [x: number, y: number];

/** How well the observer perceives one site, as a game or the preview has measured it. */
export interface SiteReading {
  /** It may be left out where there is only one site. */
  site?: string;
  /** Metres from the site's centre. Without it the site is too far away to matter. */
  distance?: number;
  /** The share of the site that is in view and not hidden, from 0 to 1. */
  visibility: number;
  /** How near it is to the middle of the view, from 0 to 1. Without this it gets none of the observer's attention. */
  centrality?: number;
  /** The agents and places that the reading is about, in lower case. The rest of the site is unseen. */
  focus?: string[];
}

/** An observer who sees all that is within a range, in metres. */
export interface Sight {
  at: Point;
  range: number;
}

/** What should run at the finest level within a site that is otherwise coarse. */
export interface FocusRequest {
  /** Agents and places, the most wanted first. */
  names: readonly string[];
  sights: readonly Sight[];
  /** At most about so many agents get the finest level. */
  limit?: number;
}

/** Where an observer stands and looks. */
export interface Viewpoint {
  /** Where it stands. A map needs this. Without `readings`, the reading of each site follows from it. */
  at?: Point;
  /** Metres above the ground. The default is 0. */
  height?: number;
  /** Where it looks, in degrees from the first axis toward the second. Without it, it looks along the first axis of a map, and faces each site. */
  heading?: number;
  /** Degrees above the horizon. The default is 0. */
  pitch?: number;
  /** With this, the places within so many metres are in focus, wherever it looks, and all others are unseen. */
  range?: number;
}

/** An observer who is somewhere in the world. */
export interface PlacedObserver extends Viewpoint {
  /** What it sees of the sites. A site that is not listed is unseen. */
  readings?: SiteReading[];
  /** Further observers of the sites. */
  others?: Viewpoint[];
}

/** The observer follows the path that is stored in the project, or is nowhere, or is where it was put. */
export type Observer = 'path' | 'away' | PlacedObserver;

export function isSameObserver(one: Observer, other: Observer): boolean {
  if (typeof one === 'string' || typeof other === 'string') return one === other;
  return (
    isSameViewpoint(one, other) &&
    isSameList(one.readings, other.readings, isSameReading) &&
    isSameList(one.others, other.others, isSameViewpoint)
  );
}

export function isSameFocus(one: FocusRequest | undefined, other: FocusRequest | undefined): boolean {
  if (!one || !other) return one === other;
  return (
    one.limit === other.limit &&
    isSameList(one.sights, other.sights, isSameViewpoint) &&
    isSameList(one.names, other.names, Object.is)
  );
}

function isSameViewpoint(one: Viewpoint, other: Viewpoint): boolean {
  return (
    one.at?.[0] === other.at?.[0] &&
    one.at?.[1] === other.at?.[1] &&
    one.height === other.height &&
    one.heading === other.heading &&
    one.pitch === other.pitch &&
    one.range === other.range
  );
}

function isSameReading(one: SiteReading, other: SiteReading): boolean {
  return (
    one.site === other.site &&
    one.distance === other.distance &&
    one.visibility === other.visibility &&
    one.centrality === other.centrality &&
    isSameList(one.focus, other.focus, Object.is)
  );
}

function isSameList<Item>(
  one: readonly Item[] | undefined,
  other: readonly Item[] | undefined,
  isSame: (one: Item, other: Item) => boolean,
): boolean {
  if (!one || !other) return one === other;
  return one.length === other.length && one.every((item, index) => isSame(item, other[index]));
}

/** The path that is stored in a project. */
export interface ObserverPath {
  readonly isEmpty: boolean;
  at(time: number): PlacedObserver | undefined;
  /** The first time after `time` at which the sites must be read again, or infinity. */
  nextReading(time: number): number;
}
