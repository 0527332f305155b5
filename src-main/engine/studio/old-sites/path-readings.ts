import type { Project } from '../../project/project';
import type { SensorReading } from '../../regions/planning/site/views';
import { readingOnPath, UNSEEN } from '../../world/detail/observability';

/** Degrees off the line of sight within which a site is wholly in view, and beyond which it is out of view. */
const VIEW = { whole: 25, none: 45 };

/**
 * The reading of each site at a time of the observer's stored path. With several sites it follows from where the
 * observer is and looks. Nothing hides a site here, but one beyond the range of proximity is too far to make out.
 */
export function readingsOnPath({ settings, geography }: Project, time: number): SensorReading[] {
  const { path, proximityRange } = settings.observer;
  if (!settings.sites) return [readingOnPath(path, time)];
  const { at, lookAt } = path.findLast((point) => point.time <= time) ?? {};
  return geography.sites.map(({ position }) => {
    if (!at) return UNSEEN;
    const towards = [position[0] - at[0], -at[1], position[1] - at[2]];
    const distance = Math.hypot(...towards);
    const ahead = lookAt?.map((metres, axis) => metres - at[axis]) ?? towards;
    const along = ahead.reduce((sum, metres, axis) => sum + metres * towards[axis], 0);
    const lengths = distance * Math.hypot(...ahead);
    const degrees = lengths > 0 ? (Math.acos(Math.max(Math.min(along / lengths, 1), -1)) * 180) / Math.PI : 0;
    const inView = Math.max(Math.min((VIEW.none - degrees) / (VIEW.none - VIEW.whole), 1), 0);
    return { distance, visibility: distance < proximityRange ? inView : 0 };
  });
}
