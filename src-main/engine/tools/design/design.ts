/** What the forms and the map editor need to know about a project. It may have errors that only they can fix. */

import { Refusal } from '../../base/refusal';
import type { Diagnostic } from '../../pddl/diagnostic';
import { SettingsFile } from '../../project/settings/settings-file';
import { kindOf, PROJECT_FILE, type ProjectSource } from '../../project/source/source';
import { crowdKind } from '../../regions/crowd/kind';
import { proposeAvoidCells } from '../../regions/crowd/maps/avoid';
import type { CellGrid } from '../../regions/crowd/maps/grid';
import { type MapContent, mapContent, readMap, writeMap } from '../../regions/crowd/maps/map-file';
import { cellsInUse } from '../../regions/crowd/model/cells-in-use';
import { type CrowdSettings, crowdSchema } from '../../regions/crowd/model/schema';
import { groupPddl } from '../../regions/crowd/planning/group-pddl';
import type { CrowdScenario } from '../../regions/crowd/scenario';
import type { SpatialSettings } from '../../regions/map/schema';
import { loadAs, SPATIAL_KINDS } from '../../regions/map-kinds/load';
import type { Point } from '../../regions/observer';
import { mazePlan } from '../../regions/traffic/town/maze';
import type { TrafficSettings } from '../../regions/traffic/town/schema';
import { MAX_CORNERS, type Obstacle, type UnitsSettings } from '../../regions/units/settings/schema';
import { ROCK_CORNERS, scatterRocks } from '../../regions/units/terrain/rocks';
import { type SettingSchema, schemasAt } from '../language/analysis/schema-tree';

/** A maze with more junctions than this is not made into a list of roads. */
const MOST_LISTED_JUNCTIONS = 2500;

/** A city as the keys `junctions` and `roads` give it. */
export interface RoadList {
  junctions: Record<string, Point>;
  roads: ({ from: string; to: string } & Partial<NonNullable<TrafficSettings['roads']>[number]>)[];
}

/** A map of units. `rocks` are those that are scattered, which cannot be edited one by one. */
export type UnitsField = Pick<UnitsSettings, 'size' | 'obstacles' | 'groups'> & { rocks: Obstacle[] };

export interface Design {
  schema: SettingSchema;
  /** The settings with their defaults. They are absent if alibi.json does not follow its schema. */
  settings?: SpatialSettings;
  /** This is set for a crowd whose map can be read. */
  crowd?: { settings: CrowdSettings; grid: CellGrid };
  /** This is set for traffic, with the key that gives its city. The list of a network or a large maze is empty. */
  city?: RoadList & { source: 'roads' | 'maze' | 'network' };
  /** This is set for units. */
  field?: UnitsField;
  /** Why the settings or a crowd's map are absent. */
  fault?: Diagnostic;
}

export interface MapChange {
  file: string;
  before: MapContent;
  after: MapContent;
}

export function readDesign(source: ProjectSource): Design {
  const kind = kindOf(source);
  const schema = schemasAt([], kind)[0];
  const file = new SettingsFile(source.files[PROJECT_FILE] ?? '', SPATIAL_KINDS.get(kind)?.schema ?? crowdSchema);
  const { settings } = file;
  if (!settings) return { schema, fault: file.diagnostics.find(({ severity }) => severity === 'error') };
  if (settings.kind === 'traffic') return { schema, settings, city: cityOf(settings as TrafficSettings, file) };
  if (settings.kind === 'units') return { schema, settings, field: fieldOf(settings as UnitsSettings) };
  if (!isCrowd(settings)) return { schema, settings };
  const content = mapContent(source, settings.map);
  if (content === undefined) {
    file.report(file.placeOf(['map']), 'missing-file', `there is no file ${settings.map}`);
    return { schema, settings, fault: file.diagnostics.at(-1) };
  }
  const { grid, fault } = readMap(settings.map, content);
  return { schema, settings, crowd: grid && { settings, grid }, fault };
}

export function paintMap(source: ProjectSource, cells: readonly number[], kind: number): MapChange {
  const { settings, grid } = crowdOf(source);
  const before = mapContent(source, settings.map) ?? '';
  for (const cell of cells) grid.cells[cell] = kind;
  return { file: settings.map, before, after: writeMap(settings.map, grid, before) };
}

export function avoidCellsFor(source: ProjectSource): number[] {
  const { settings, grid } = crowdOf(source);
  return proposeAvoidCells(grid, cellsInUse(settings, grid));
}

export function pddlOfGroup(source: ProjectSource, group: number): { domain: string; problem: string } {
  const { scenario } = loadAs(crowdKind, source);
  if (!scenario) throw new Refusal("Mend the project's errors first; Problems lists them.");
  return groupPddl(scenario as CrowdScenario, group);
}

function cityOf(
  { maze, network, junctions = {}, roads = [] }: TrafficSettings,
  file: SettingsFile<SpatialSettings>,
): Design['city'] {
  if (!maze)
    return network === undefined
      ? { source: 'roads', junctions, roads }
      : { source: 'network', junctions: {}, roads: [] };
  if (maze.columns * maze.rows > MOST_LISTED_JUNCTIONS) return { source: 'maze', junctions: {}, roads: [] };
  const plan = mazePlan(maze, file.placeOf(['maze']));
  return {
    source: 'maze',
    junctions: Object.fromEntries(plan.junctions.map(({ name, at }) => [name, at])),
    roads: plan.roads.map(({ from, to }) => ({ from: plan.junctions[from].name, to: plan.junctions[to].name })),
  };
}

function fieldOf(settings: UnitsSettings): UnitsField {
  const { size, obstacles, groups, rocks } = settings;
  const corners = obstacles.reduce((sum, each) => sum + each.corners.length, ROCK_CORNERS * (rocks?.count ?? 0));
  return { size, obstacles, groups, rocks: corners > MAX_CORNERS ? [] : scatterRocks(settings) };
}

function isCrowd(settings: SpatialSettings): settings is CrowdSettings {
  return settings.kind === 'crowd';
}

function crowdOf(source: ProjectSource): NonNullable<Design['crowd']> {
  const { crowd, fault } = readDesign(source);
  if (!crowd) throw new Refusal(fault?.message ?? 'only a crowd has a map of cells');
  return crowd;
}
