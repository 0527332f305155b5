/** The observer's path of a planning project. Each of its points holds until the next. */

import { atan2, hypot } from '../../../base/maths';
import { foldName } from '../../../project/settings/scene-schema';
import type { ProjectSettings } from '../../../project/settings/schema';
import type { ObserverPath, PlacedObserver, SiteReading } from '../../observer';

type PathPoint = ProjectSettings['observer']['path'][number];

const DEGREES = 180 / Math.PI;

export function sitePath({ observer: { path }, sites }: ProjectSettings): ObserverPath {
  return {
    isEmpty: path.length === 0,
    at(time) {
      const point = path.findLast((each) => each.time <= time);
      return point && observerOfPoint(point, sites !== undefined);
    },
    nextReading: (time) => path.find((each) => each.time > time)?.time ?? Number.POSITIVE_INFINITY,
  };
}

/** A point holds the reading of a single site. The readings of several follow from where it is and what it looks at. */
export function observerOfPoint(point: PathPoint, hasSites: boolean): PlacedObserver {
  const { distance, visibility, at, lookAt, focus } = point;
  const whole: SiteReading[] = hasSites ? [] : [{ distance, visibility, ...(focus && { focus: [] }) }];
  const observer: PlacedObserver = hasSites && !focus ? {} : { readings: [...whole, ...readingsOfNames(focus ?? [])] };
  if (!at) return observer;
  const placed: PlacedObserver = { ...observer, at: [at[0], at[2]], height: at[1] };
  const [x, up, z] = lookAt?.map((metres, axis) => metres - at[axis]) ?? [0, 0, 0];
  if (x === 0 && up === 0 && z === 0) return placed;
  return { ...placed, heading: atan2(z, x) * DEGREES, pitch: atan2(up, hypot(x, z)) * DEGREES };
}

/** Gives each site that some world-wide names are about a reading which has them in full view. */
function readingsOfNames(names: readonly string[]): SiteReading[] {
  const bySite = new Map<string | undefined, string[]>();
  for (const name of names) {
    const slash = name.indexOf('/');
    const site = slash < 0 ? undefined : name.slice(0, slash);
    bySite.set(site, [...(bySite.get(site) ?? []), foldName(name.slice(slash + 1))]);
  }
  return Array.from(bySite, ([site, focus]) => ({ ...(site && { site }), distance: 0, visibility: 1, focus }));
}
