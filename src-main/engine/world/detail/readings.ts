import { acos, cos, hypot, sin } from '../../base/maths';
import { centrality } from '../../regions/attention';
import type { WorldDefinition } from '../../regions/definition';
import { regionNamed } from '../../regions/find-region';
import type { PlacedObserver, Point, Sight, SiteReading, Viewpoint } from '../../regions/observer';
import type { Region } from '../../regions/region';

/** Degrees off the line of sight within which a region is wholly in view, and beyond which it is out of view. */
const VIEW = { whole: 25, none: 45 };
const ORIGIN: Point = [0, 0];
const RADIANS = Math.PI / 180;

/** What all observers together see of one region. */
export interface Sighting {
  readings: SiteReading[];
  /** The observers whose range reaches it. */
  sights: Sight[];
}

export const UNSEEN: Sighting = { readings: [], sights: [] };

/**
 * What is seen of each region that is seen at all, by its index: as the observers have measured it, or else as follows
 * from where they stand and look.
 */
export function sightingsOf(
  observer: PlacedObserver | undefined,
  definition: WorldDefinition,
  running: readonly Region[],
): Map<number, Sighting> {
  const { regions, levelRules } = definition;
  const sightings = new Map<number, Sighting>();
  if (!observer) return sightings;
  const sightingOf = (index: number): Sighting => {
    const sighting = sightings.get(index) ?? { readings: [], sights: [] };
    sightings.set(index, sighting);
    return sighting;
  };
  for (const reading of observer.readings ?? []) {
    const region = reading.site === undefined ? regions[0] : regionNamed(regions, reading.site);
    if (region) sightingOf(regions.indexOf(region)).readings.push(reading);
  }
  const isMeasured = observer.readings !== undefined && observer.range === undefined;
  for (const viewpoint of [...(isMeasured ? [] : [observer]), ...(observer.others ?? [])]) {
    const { at, range } = viewpoint;
    if (!at) continue;
    const reach = levelRules?.observer.proximityRange ?? 0;
    const sight = range === undefined ? undefined : { at, range };
    for (let index = 0; index < regions.length; index++) {
      const centre = regions[index].position ?? ORIGIN;
      if (sight) {
        if (running[index].levelSwitch?.focusing?.isWithin(sight)) sightingOf(index).sights.push(sight);
      } else if (Math.abs(centre[0] - at[0]) < reach && Math.abs(centre[1] - at[1]) < reach)
        sightingOf(index).readings.push(readingFrom(viewpoint, at, centre, reach));
    }
  }
  return sightings;
}

/** Nothing hides a region here, but one beyond the range of proximity is too far to make out. */
function readingFrom(
  { height = 0, heading, pitch = 0 }: Viewpoint,
  at: Point,
  centre: Point,
  range: number,
): SiteReading {
  const [x, y] = [centre[0] - at[0], centre[1] - at[1]];
  const distance = hypot(x, y, height);
  if (distance >= range) return { distance, visibility: 0 };
  if (heading === undefined || distance === 0) return { distance, visibility: 1 };
  const level = x * cos(heading * RADIANS) + y * sin(heading * RADIANS);
  const ahead = level * cos(pitch * RADIANS) - height * sin(pitch * RADIANS);
  const degrees = acos(Math.max(Math.min(ahead / distance, 1), -1)) / RADIANS;
  const visibility = Math.max(Math.min((VIEW.none - degrees) / (VIEW.none - VIEW.whole), 1), 0);
  return { distance, visibility, centrality: centrality(degrees, VIEW.none) };
}
