/**
 * This folder simulates units that walk among obstacles, and this file is its entry: it loads a units project. Units in
 * view are moved by the *accurate model*, tick by tick. Hidden ones are moved by the *proxy*, from event to event,
 * except in jams.
 *
 * - `settings/` has the schema, `terrain/` finds routes among the obstacles, and `state/` holds a run's data.
 * - `ways/` plans detours round parked units, and places units that come into view.
 * - `accurate/` and `proxy/` are the two models, and `dispatcher.ts` passes units between them.
 */

import type { SettingPath, SettingsFile } from '../../project/settings/settings-file';
import type { SpatialKind } from '../map/simulation';
import type { Point } from '../observer';
import { UnitsScenario } from './scenario';
import { MAX_CORNERS, MAX_UNITS, type UnitArea, type UnitsSettings, unitsSchema } from './settings/schema';
import { isOutdated } from './state/setup';
import { boundsOf, crossing, liesOn, pointText } from './terrain/geometry';
import { type Placement, placeUnits, sizeOf } from './terrain/placement';
import { ROCK_CORNERS, scatterRocks } from './terrain/rocks';
import { UnitTerrain } from './terrain/terrain';

const MAX_REPORTS = 20;

type File = SettingsFile<UnitsSettings>;

export const unitsKind = {
  schema: unitsSchema,
  load({ settings, file }): UnitsScenario | undefined {
    const hasErrors = (): boolean => file.diagnostics.some(({ severity }) => severity === 'error');
    checkLimits(settings, file);
    if (hasErrors()) return undefined;
    const obstacles = settings.obstacles.map((each, index) => ({
      ...each,
      corners: simplePolygon(each.corners, ['obstacles', index, 'corners'], file),
    }));
    if (hasErrors()) return undefined;
    const rocks = scatterRocks({ ...settings, obstacles });
    if (rocks.length < (settings.rocks?.count ?? 0)) {
      file.report(file.placeOf(['rocks', 'count']), 'no-room', `only ${rocks.length} of these rocks fit`, 'warning');
    }
    const terrain = new UnitTerrain(settings.size, settings.radius, [...obstacles, ...rocks]);
    const placement = placeUnits(terrain, settings.groups, settings.seed);
    checkGroups(settings, terrain, placement, file);
    if (isOutdated(settings)) {
      const message = 'the world has changed since this was measured; calibrate it again';
      file.report(file.placeOfKey(['calibration']), 'old-calibration', message, 'hint');
    }
    return hasErrors() ? undefined : new UnitsScenario(settings, terrain, placement);
  },
} satisfies SpatialKind<UnitsSettings>;

function checkLimits({ obstacles, rocks, groups }: UnitsSettings, file: File): void {
  const written = obstacles.reduce((sum, { corners }) => sum + corners.length, 0);
  const corners = written + ROCK_CORNERS * (rocks?.count ?? 0);
  if (corners > MAX_CORNERS) {
    const place = file.placeOf(written > MAX_CORNERS ? ['obstacles'] : ['rocks', 'count']);
    file.report(place, 'too-large', `the obstacles have ${corners} corners; the limit is ${MAX_CORNERS}`);
  }
  const units = groups.reduce((sum, group) => sum + sizeOf(group), 0);
  if (units > MAX_UNITS) {
    file.report(file.placeOf(['groups']), 'too-large', `the groups have ${units} units; the limit is ${MAX_UNITS}`);
  }
}

/** The corners without those that repeat their neighbour, as the first does where a polygon is written closed. */
function simplePolygon(written: Point[], path: SettingPath, file: File): Point[] {
  const kept = [...written.keys()].filter(
    (index) => String(written[index]) !== String(written[index + 1] ?? written[0]),
  );
  const corners = kept.map((index) => written[index]);
  const { length } = corners;
  if (length < 3) file.report(file.placeOf(path), 'bad-polygon', 'this polygon needs three different corners');
  for (let second = 1; second < length && length >= 3; second++) {
    const [c, d] = [corners[second], corners[(second + 1) % length]];
    for (let first = 0; first < second; first++) {
      const [a, b] = [corners[first], corners[first + 1]];
      const shared = b === c ? foldOf(a, b, d) : a === d ? foldOf(b, a, c) : crossing(a, b, c, d);
      if (!shared) continue;
      const sides = `the side from ${pointText(...c)} to ${pointText(...d)} meets the one from ${pointText(...a)} to ${pointText(...b)}`;
      const message = `this polygon crosses itself at ${pointText(...shared)}: ${sides}`;
      file.report(file.placeOf([...path, kept[second]]), 'self-crossing', message);
      return corners;
    }
  }
  return corners;
}

/** Where two sides that share a corner lie on each other. */
function foldOf(one: Point, corner: Point, other: Point): Point | undefined {
  return liesOn(one, corner, other) ? one : liesOn(other, corner, one) ? other : undefined;
}

function checkGroups({ groups }: UnitsSettings, terrain: UnitTerrain, placement: Placement, file: File): void {
  for (const { group, fit } of placement.crowded) {
    const { name, units, from } = groups[group];
    const where = from ? `between ${pointText(...from[0])} and ${pointText(...from[1])}` : 'on the map';
    const message = `only ${fit} of the ${units} units of "${name}" fit ${where}`;
    file.report(file.placeOf(['groups', group, 'units']), 'no-room', message);
  }
  for (const { group, index, cause } of placement.misplaced.slice(0, MAX_REPORTS)) {
    const at = groups[group].at[index];
    const fault =
      cause === 'unit' ? 'overlap another' : terrain.isOnMap(...at) ? 'touch an obstacle' : 'be off the map';
    file.report(
      file.placeOf(['groups', group, 'at', index]),
      'no-room',
      `a unit at ${pointText(...at)} would ${fault}`,
    );
  }
  const closed = groups.flatMap(({ to = [] }, group) =>
    to.flatMap((area, index) => (hasFreeGround(terrain, area) ? [] : [['groups', group, 'to', index]])),
  );
  for (const path of closed.slice(0, MAX_REPORTS)) {
    file.report(file.placeOf(path), 'no-room', 'this rectangle has next to no free ground to go to', 'warning');
  }
}

function hasFreeGround(terrain: UnitTerrain, area: UnitArea): boolean {
  const { min, max } = boundsOf(area);
  const shares = [0.5, 0.1, 0.9, 0.3, 0.7];
  return shares.some((across) =>
    shares.some((down) => terrain.isFree(min[0] + across * (max[0] - min[0]), min[1] + down * (max[1] - min[1]))),
  );
}
