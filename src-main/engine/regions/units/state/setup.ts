import type { Calibration, UnitsSettings } from '../settings/schema';
import type { UnitGrid } from '../terrain/grid';
import type { Router } from '../terrain/router';
import type { UnitTerrain } from '../terrain/terrain';

export const TICK_SECONDS = 0.05;

/** The distances between two centres, in radii: at which plans count a collision, and at which they pass. */
export const TOO_CLOSE = 2.04;
export const PASSING = 2.25;

/** What all runs of a scenario share. */
export interface UnitsSetup {
  settings: UnitsSettings;
  terrain: UnitTerrain;
  router: Router;
  /** The proxy's cells. */
  cells: UnitGrid;
  calibration: Calibration;
  /** The delays that the proxy picks from. */
  quantiles: Float32Array;
}

/** The calibration that is used until a project has its own. It is that of open ground with few units. */
export const ROUGH_CALIBRATION: Calibration = {
  mixture: [
    { weight: 0.7, mean: 0.04, deviation: 0.03 },
    { weight: 0.3, mean: 0.4, deviation: 0.25 },
  ],
  delaysPerMeeting: 1.5,
  delaysPerKilometre: 60,
};

/** Returns a digest of the settings that the delays depend on. */
export function digestOf(settings: UnitsSettings): string {
  const { size, radius, obstacles, rocks, groups, planAhead, detourDepth, interactionHorizon, cellSize } = settings;
  const shapes = obstacles.map(({ corners }) => corners);
  const habits = groups.map(({ units, from, at, to, repeat, rest, speed }) => [
    units,
    from,
    at,
    to,
    repeat,
    rest,
    speed,
  ]);
  const text = JSON.stringify([
    size,
    radius,
    shapes,
    rocks,
    habits,
    planAhead,
    detourDepth,
    interactionHorizon,
    cellSize,
  ]);
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

export function isOutdated(settings: UnitsSettings): boolean {
  const digest = settings.calibration?.world;
  return digest !== undefined && digest !== digestOf(settings);
}
