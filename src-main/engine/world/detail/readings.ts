import { acos, cos, hypot, sin } from '../../base/maths';
import type { WorldDefinition } from '../../regions/definition';
import { regionNamed } from '../../regions/find-region';
import type { PlacedObserver, Point, SiteReading } from '../../regions/observer';
import { OUT_OF_SIGHT } from './observability';

/** Degrees off the line of sight within which a region is wholly in view, and beyond which it is out of view. */
const VIEW = { whole: 25, none: 45 };
const RADIANS = Math.PI / 180;

/** The reading of each region: as the observer has measured it, or else as follows from where it stands and looks. */
export function readingsOf(observer: PlacedObserver | undefined, definition: WorldDefinition): SiteReading[] {
  const { regions, levelRules } = definition;
  if (observer?.readings) {
    const measured = new Map(
      observer.readings.map((each) => [each.site === undefined ? regions[0] : regionNamed(regions, each.site), each]),
    );
    return regions.map((region) => measured.get(region) ?? OUT_OF_SIGHT);
  }
  const range = levelRules?.observer.proximityRange ?? 0;
  return regions.map(({ position = [0, 0] }) => (observer ? readingFrom(observer, position, range) : OUT_OF_SIGHT));
}

/** Nothing hides a region here, but one beyond the range of proximity is too far to make out. */
function readingFrom(
  { at, height = 0, heading, pitch = 0 }: PlacedObserver,
  centre: Point,
  range: number,
): SiteReading {
  if (!at) return OUT_OF_SIGHT;
  const [x, y] = [centre[0] - at[0], centre[1] - at[1]];
  const distance = hypot(x, y, height);
  if (distance >= range) return { distance, visibility: 0 };
  if (heading === undefined || distance === 0) return { distance, visibility: 1 };
  const level = x * cos(heading * RADIANS) + y * sin(heading * RADIANS);
  const ahead = level * cos(pitch * RADIANS) - height * sin(pitch * RADIANS);
  const degrees = acos(Math.max(Math.min(ahead / distance, 1), -1)) / RADIANS;
  return { distance, visibility: Math.max(Math.min((VIEW.none - degrees) / (VIEW.none - VIEW.whole), 1), 0) };
}
