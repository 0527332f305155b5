import { nearestName } from '../../../base/nearest-name';
import type { SettingPath, SettingsFile } from '../../../project/settings/settings-file';
import { areaOf, cellsIn, WALL } from '../maps/grid';
import type { CrowdModel } from './model';
import type { CrowdSettings } from './schema';

type File = SettingsFile<CrowdSettings>;

/** Whether a project has doors, alarms, breakdowns or motives. One that has none pays nothing for them. */
export function usesConduct({ doors, alarms, stations, groups }: CrowdSettings): boolean {
  return (
    doors.length + alarms.length > 0 || stations.some(({ breaks }) => breaks) || groups.some(({ motives }) => motives)
  );
}

/** Makes a target of each named exit that is no group's destination, since people may flee or give up by any. */
export function withWaysOut(model: CrowdModel): CrowdModel {
  const { settings, grid } = model;
  if (settings.alarms.length === 0 && !settings.groups.some(({ motives }) => motives)) return model;
  const targets = [...model.targets];
  for (const { name, at } of settings.exits) {
    if (targets.some((target) => !target.station && target.name === name)) continue;
    const areas = at.map(areaOf);
    targets.push({ name, areas, index: targets.length, cell: areas[0][1] * grid.columns + areas[0][0] });
  }
  return { ...model, targets };
}

/** Reports the faults of doors, alarms, breakdowns and motives. */
export function checkConduct(model: CrowdModel, file: File): void {
  const { settings } = model;
  const checkName = (name: string, list: 'alarms' | 'exits' | 'groups' | 'stations', path: SettingPath): void => {
    const known = settings[list].map((each) => each.name);
    if (!known.includes(name)) {
      const nearest = nearestName(name, known);
      const message = `"${list}" has no "${name}"${nearest ? `; the nearest is "${nearest}"` : ''}`;
      file.report(file.placeOf(path), 'unknown-name', message);
    } else if (list === 'stations' && !settings.stations[known.indexOf(name)].breaks) {
      file.report(file.placeOf(path), 'bad-setting', `"${name}" never breaks; give that station the key "breaks"`);
    }
  };
  const checkNames = (names: string[] = [], list: Parameters<typeof checkName>[1], ...path: SettingPath): void => {
    for (const [index, name] of names.entries()) checkName(name, list, [...path, index]);
  };
  for (const list of ['doors', 'alarms'] as const) {
    for (const [index, { name }] of settings[list].entries()) {
      if (settings[list].findIndex((each) => each.name === name) < index)
        file.report(file.placeOf([list, index, 'name']), 'repeated-name', `two ${list} are called "${name}"`);
    }
  }
  for (const [index, { opensOn, closesOn }] of settings.doors.entries()) {
    checkNames(opensOn, 'alarms', 'doors', index, 'opensOn');
    checkNames(closesOn, 'alarms', 'doors', index, 'closesOn');
    checkDoor(model, index, file);
  }
  for (const [index, { when, at, groups, exits }] of settings.alarms.entries()) {
    if (when.broken) checkName(when.broken, 'stations', ['alarms', index, 'when', 'broken']);
    if (at) isOnMap(model, at, ['alarms', index, 'at'], file);
    checkNames(groups, 'groups', 'alarms', index, 'groups');
    checkNames(exits, 'exits', 'alarms', index, 'exits');
    if (when.stressed && !settings.groups.some(({ motives }) => motives?.temper)) {
      const message = 'nobody feels stress; give a group "motives" with a "temper"';
      file.report(file.placeOf(['alarms', index, 'when', 'stressed']), 'bad-setting', message, 'warning');
    }
  }
  for (const [index, { motives, repairs }] of settings.groups.entries()) {
    checkNames(motives?.exits, 'exits', 'groups', index, 'motives', 'exits');
    checkNames(repairs, 'stations', 'groups', index, 'repairs');
  }
}

function checkDoor(model: CrowdModel, index: number, file: File): void {
  const { grid, settings, targets } = model;
  const { name, at, closed, every } = settings.doors[index];
  const fail = (key: string, message: string): void =>
    void file.report(file.placeOf(['doors', index, key]), 'bad-setting', message);
  if (every !== undefined && typeof closed === 'boolean')
    fail('every', '"every" needs times in "closed", as [[0, 30]]');
  else if (every !== undefined && typeof closed !== 'boolean' && closed.some(([, until]) => until > every))
    fail('closed', `these times repeat every ${every} s, so none may be later than that`);
  if (!at.every((area, place) => isOnMap(model, area, ['doors', index, 'at', place], file))) return;
  const cells = cellsIn(grid, at.map(areaOf));
  const covered = targets.find(({ station, cell }) => station && cells.includes(cell));
  if (covered) fail('at', `the door "${name}" covers the station "${covered.name}"`);
  if (cells.every((cell) => grid.cells[cell] === WALL))
    fail('at', `the door "${name}" is inside a wall; leave its cells open on the map`);
}

function isOnMap({ grid }: CrowdModel, written: number[], path: SettingPath, file: File): boolean {
  const [, , right, bottom] = areaOf(written);
  if (right < grid.columns && bottom < grid.rows) return true;
  const last = `[${grid.columns - 1}, ${grid.rows - 1}]`;
  file.report(file.placeOf(path), 'off-map', `[${written.join(', ')}] is off the map, whose last cell is ${last}`);
  return false;
}
