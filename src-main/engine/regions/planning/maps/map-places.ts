/** Ties the areas of a crowd map to the places of a site, and tells which calls are walks between two of them. */

import { nearestName } from '../../../base/nearest-name';
import { hasErrors, type Severity } from '../../../pddl/diagnostic';
import { type Call, ROOT_TYPE } from '../../../pddl/model';
import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import { agentsOf } from '../../../project/agents';
import { type MoveShape, moveShapeOf } from '../../../project/movement';
import type { Project } from '../../../project/project';
import { foldName } from '../../../project/settings/scene-schema';
import type { SettingPath, SettingsFile } from '../../../project/settings/settings-file';
import { whereaboutsOf } from '../../../project/whereabouts';
import { areaOf, cellsIn, middleOf, WALL } from '../../crowd/maps/grid';
import type { CrowdModel } from '../../crowd/model/model';
import type { CrowdSettings } from '../../crowd/model/schema';
import { CrowdTerrain } from '../../crowd/routes/terrain';
import type { Point } from '../../observer';

/** It stands for the area of a place that the map does not have. */
export const OFF_MAP = -1;
/** With longer turns, a body that went on before its next walk was chosen would be far from where its agent acts. */
export const LONGEST_TURN_SECONDS = 5;
const MOST_LISTED_NAMES = 5;

/** An *area* is an index into the map's `places`. Several PDDL places may share one. */
export class MapPlaces {
  private readonly moves = new Map<string, MoveShape>();
  readonly agentCount: number;

  constructor(
    /** The area of each PDDL place that is on the map. */
    readonly areas: ReadonlyMap<string, number>,
    /** The middle of each area, in the map's metres. */
    private readonly middles: readonly Point[],
    project: Project,
  ) {
    const { places } = whereaboutsOf(project);
    for (const action of project.levels[project.levels.length - 1].domain.actions) {
      const shape = moveShapeOf(action);
      if (shape && places.some(({ name }) => name === shape.predicate)) this.moves.set(action.name, shape);
    }
    this.agentCount = agentsOf(project).size;
  }

  areaOf(place: string | undefined): number {
    return this.areas.get(place ?? '') ?? OFF_MAP;
  }

  middleOf(place: string): Point | undefined {
    return this.middles[this.areaOf(place)];
  }

  /** Returns where a call takes its own agent, if it leads from one area of the map to another. */
  destinationOf(agent: string, { name, terms }: Call): string | undefined {
    const shape = this.moves.get(name);
    if (!shape || terms[shape.mover] !== agent) return undefined;
    const [from, to] = [this.areaOf(terms[shape.from]), this.areaOf(terms[shape.to])];
    return from !== OFF_MAP && to !== OFF_MAP && from !== to ? terms[shape.to] : undefined;
  }
}

/** Checks the map's `places` against a site's problem. After an error, which it reports, it returns `undefined`. */
export function readPlaces(
  model: CrowdModel,
  project: Project,
  file: SettingsFile<CrowdSettings>,
): MapPlaces | undefined {
  const { settings, grid } = model;
  const { domain, problem } = project.levels[project.levels.length - 1];
  const objects = [...domain.constants, ...problem.objects];
  const placeTypes = whereaboutsOf(project).places.flatMap((each) => each.placeTypes);
  const known = new Set(new TypeHierarchy(domain).namesOfType(objects, placeTypes));
  const areas = new Map<string, number>();
  const report = (path: SettingPath, code: string, message: string, severity?: Severity): void =>
    file.report(file.placeOf(path), code, message, severity);
  const unknown = (path: SettingPath, lack: string, name: string, names: Iterable<string>): void => {
    const nearest = nearestName(name, names);
    report(path, 'unknown-name', `${lack} "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`);
  };

  if (settings.places.length === 0)
    report(
      ['places'],
      'bad-setting',
      `the map of a site needs "places", such as [{ "name": "market", "at": [[4, 2, 9, 6]] }]`,
    );
  const stations = settings.stations.map(({ name }) => name);
  for (const [area, { name, at, holds, station }] of settings.places.entries()) {
    for (const [index, written] of [name, ...holds].entries()) {
      const path = ['places', area, ...(index === 0 ? ['name'] : ['holds', index - 1])];
      const place = foldName(written);
      if (!known.has(place)) unknown(path, `${project.settings.problem} has no place`, place, known);
      else if (areas.has(place)) report(path, 'repeated-name', `"${written}" is on the map twice`);
      areas.set(place, area);
    }
    if (cellsIn(grid, at.map(areaOf)).every((cell) => grid.cells[cell] === WALL))
      report(['places', area, 'at'], 'in-wall', `"${name}" is inside a wall; give the cells in front of its door`);
    if (station !== undefined && !stations.includes(station))
      unknown(['places', area, 'station'], '"stations" has no', station, stations);
  }
  if (hasErrors(file.diagnostics)) return undefined;

  const missing = placeTypes.includes(ROOT_TYPE) ? [] : [...known].filter((place) => !areas.has(place));
  if (missing.length > 0) {
    const message = `the map lacks ${listed(missing)}, so agents have no bodies there and do not walk there`;
    report(['places'], 'off-map', message, 'warning');
  }
  const [joined, ...cutOff] = partsOf(model);
  for (const part of cutOff) {
    const [from, to] = [joined.slice(0, 1), part].map((areas) => listed(areas.map((at) => settings.places[at].name)));
    const message = `no way leads from ${from} to ${to}, so agents never make a move between them`;
    report(
      ['places', part[0], 'at'],
      'no-way',
      `${message}; open a way, or for a ferry leave the far side out of "places"`,
      'warning',
    );
  }
  return new MapPlaces(
    areas,
    settings.places.map(({ at }) => middleOf(areaOf(at[0]), settings.cellSize)),
    project,
  );
}

function listed(names: readonly string[]): string {
  return names.slice(0, MOST_LISTED_NAMES).join(', ') + (names.length > MOST_LISTED_NAMES ? ' and more' : '');
}

/** Sorts the areas into the parts of the map that no way joins, the largest first. An area may lie in several. */
function partsOf({ settings, grid }: CrowdModel): number[][] {
  const terrain = new CrowdTerrain(grid);
  const parts = new Map<number, Set<number>>();
  for (const [area, { at }] of settings.places.entries())
    for (const cell of cellsIn(grid, at.map(areaOf)).filter((each) => grid.cells[each] !== WALL))
      parts.set(terrain.regionOf(cell), (parts.get(terrain.regionOf(cell)) ?? new Set<number>()).add(area));
  const [largest, ...others] = [...parts.values()].sort((first, second) => second.size - first.size);
  const outside = others.map((part) => [...part].filter((area) => !largest.has(area)));
  return [[...largest], ...outside.filter((part) => part.length > 0)];
}
