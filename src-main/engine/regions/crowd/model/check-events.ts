import { nearestName } from '../../../base/nearest-name';
import type { SettingsFile } from '../../../project/settings/settings-file';
import type { CrowdModel } from './model';
import type { CrowdSettings } from './schema';

export function checkEvents({ settings, grid }: CrowdModel, file: SettingsFile<CrowdSettings>): void {
  const names = settings.groups.map(({ name }) => name);
  const size = [grid.columns, grid.rows].map((cells) => cells * settings.cellSize);
  for (const [index, { at, radius, groups = [] }] of settings.events.entries()) {
    if (at.some((metres, axis) => metres < -radius || metres > size[axis] + radius)) {
      const message = `this event lies outside the map, which is ${size.join(' × ')} m`;
      file.report(file.placeOf(['events', index, 'at']), 'bad-setting', message, 'warning');
    }
    for (const [place, group] of groups.entries()) {
      if (names.includes(group)) continue;
      const nearest = nearestName(group, names);
      const message = `there is no group "${group}"${nearest ? `; did you mean "${nearest}"?` : ''}`;
      file.report(file.placeOf(['events', index, 'groups', place]), 'bad-setting', message);
    }
  }
}
