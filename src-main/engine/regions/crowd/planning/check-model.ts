import { nearestName } from '../../../base/nearest-name';
import type { SettingPath, SettingsFile } from '../../../project/settings/settings-file';
import { cellText } from '../maps/grid';
import { type CrowdGroup, type CrowdModel, canReach, chosen, type NamedArea } from '../model/model';
import type { CrowdSettings } from '../model/schema';
import { usualSituation } from './situation';

/** The limit on the map's cells times the places to which routes are kept. A cell of a route takes up to 12 bytes. */
export const MAX_ROUTE_CELLS = 2 ** 27;

/** Warns of what would make a plan fall back, and refuses routes that would not fit into memory. */
export function checkModel(model: CrowdModel, file: SettingsFile<CrowdSettings>): void {
  const warn = (path: SettingPath, code: string, message: string): void =>
    file.report(file.placeOf(path), code, message, 'warning');
  const planners = model.groups.filter(({ settings }) => settings.mode === 'planning');
  const reaches = ({ terrain, from }: CrowdGroup, spot: NamedArea): boolean =>
    from.some(({ middles }) => [...middles.values()].some((cell) => canReach(terrain, cell, spot)));

  for (const { index, settings, targets } of model.stations) {
    const askers = planners.length > 0 ? planners : model.groups;
    for (const [place, target] of targets.entries()) {
      if (askers.length === 0 || askers.some((group) => reaches(group, target))) continue;
      const message = `the station "${settings.name}" at ${cellText(model.grid, target.cell)} is out of reach`;
      warn(
        ['stations', index, 'at', place],
        'out-of-reach',
        `${message}: no way leads there from where a group starts`,
      );
    }
  }
  for (const { index } of model.stations) {
    for (const message of hopelessRequirements(model, index))
      warn(['stations', index, 'requires'], 'unreachable-goal', message);
  }
  for (const group of model.groups) {
    const { index, settings, from, to, goal } = group;
    const path = ['groups', index];
    for (const [place, target] of to.entries()) {
      if (reaches(group, target)) continue;
      const message = `${target.name} is out of reach for "${settings.name}": no way leads there from its start`;
      warn([...path, 'to', ...(to.length > 1 ? [place] : [])], 'out-of-reach', message);
    }
    for (const [place, { name, middle }] of from.entries()) {
      if (!to.some((target) => reaches(group, target)) || to.some((target) => canReach(group.terrain, middle, target)))
        continue;
      warn([...path, 'from', place], 'out-of-reach', `no way leads from ${name} to where "${settings.name}" goes`);
    }
    if (settings.mode === 'planning') {
      for (const message of hopelessGoals(model, group, reaches)) warn([...path, 'goal'], 'unreachable-goal', message);
    } else if (goal.yes | goal.no) {
      warn([...path, 'goal'], 'unused-goal', `only the mode "planning" pursues a goal, and this is "${settings.mode}"`);
    }
  }

  const routes = routeCount(model);
  if (routes * model.grid.cells.length > MAX_ROUTE_CELLS) {
    const most = Math.floor(MAX_ROUTE_CELLS / model.grid.cells.length);
    const message = `the groups need routes to ${routes} places, and a map of this size allows ${most}`;
    file.report(file.placeOf(['map']), 'too-many', `${message}; use larger cells, or fewer stations and exits`);
  }
}

function hopelessRequirements({ facts, stations, groups }: CrowdModel, index: number): string[] {
  const { requires, settings } = stations[index];
  const sources = [
    ...stations.flatMap((other) => (other.index === index ? [] : other.gives.yes)),
    ...groups.flatMap(({ start, chances }) => [start, ...chances.map(([bit]) => bit)]),
  ];
  const available = sources.reduce((bits, more) => bits | more, 0);
  return chosen(facts, requires.yes & ~available).map((fact) => {
    const nearest = nearestName(fact, chosen(facts, available & ~stations[index].gives.yes));
    const hint = nearest ? `; the nearest is "${nearest}"` : '';
    return `"${settings.name}" requires "${fact}", which no other station gives and no group starts with${hint}`;
  });
}

function hopelessGoals(
  model: CrowdModel,
  group: CrowdGroup,
  reaches: (group: CrowdGroup, spot: NamedArea) => boolean,
): string[] {
  const { facts, stations } = model;
  const given = chosen(
    facts,
    stations.reduce((bits, { gives }) => bits | gives.yes | gives.no, 0),
  );
  const surely = usualSituation(group).facts;
  const maybe = group.chances.reduce((bits, [bit, share]) => (share > 0 ? bits | bit : bits), surely);
  const lacking = { yes: group.goal.yes & ~surely, no: group.goal.no & maybe };
  return (['yes', 'no'] as const).flatMap((sign) =>
    chosen(facts, lacking[sign]).flatMap((fact) => {
      const givers = stations.filter(({ gives }) => gives[sign] & (1 << facts.indexOf(fact)));
      if (givers.some(({ targets }) => targets.some((target) => reaches(group, target)))) return [];
      const text = sign === 'yes' ? `"${fact}"` : `"not ${fact}"`;
      if (givers.length > 0) return [`"${givers[0].settings.name}" gives ${text}, but is out of reach for this group`];
      const nearest = given.includes(fact) ? undefined : nearestName(fact, given);
      return [`no station gives ${text}${nearest ? `; the nearest is "${nearest}"` : ''}`];
    }),
  );
}

/** Each group has a guide of its own for every leg of its route, and shares the others. */
function routeCount({ groups, stations }: CrowdModel): number {
  const terrains = [...new Set(groups.map(({ terrain }) => terrain))];
  const shared = new Set<string>();
  for (const { settings, terrain, to } of groups) {
    const visited = settings.mode === 'planning' ? stations.flatMap(({ targets }) => targets) : [];
    for (const { index } of [...to, ...visited])
      shared.add(`${terrains.indexOf(terrain)} ${index} ${settings.freedom}`);
  }
  return shared.size + groups.length;
}
