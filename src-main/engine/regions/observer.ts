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
}

/** An observer who is somewhere in the world. */
export interface PlacedObserver {
  /** Where it stands. A map needs this. Without `readings`, the reading of each site follows from it. */
  at?: Point;
  /** Metres above the ground. The default is 0. */
  height?: number;
  /** Where it looks, in degrees from the first axis toward the second. Without it, it looks along the first axis of a map, and faces each site. */
  heading?: number;
  /** Degrees above the horizon. The default is 0. */
  pitch?: number;
  /** What it sees of the sites. A site that is not listed is unseen. */
  readings?: SiteReading[];
}

/** The observer follows the path that is stored in the project, or is nowhere, or is where it was put. */
export type Observer = 'path' | 'away' | PlacedObserver;

export function isSameObserver(one: Observer, other: Observer): boolean {
  if (typeof one === 'string' || typeof other === 'string') return one === other;
  const isSameReading = ({ site, distance, visibility }: SiteReading, index: number): boolean => {
    const match = other.readings?.[index];
    return match !== undefined && match.site === site && match.distance === distance && match.visibility === visibility;
  };
  return (
    one.at?.[0] === other.at?.[0] &&
    one.at?.[1] === other.at?.[1] &&
    one.height === other.height &&
    one.heading === other.heading &&
    one.pitch === other.pitch &&
    one.readings?.length === other.readings?.length &&
    (one.readings?.every(isSameReading) ?? true)
  );
}

/** The path that is stored in a project. */
export interface ObserverPath {
  readonly isEmpty: boolean;
  at(time: number): PlacedObserver | undefined;
  /** The first time after `time` at which the sites must be read again, or infinity. */
  nextReading(time: number): number;
}
