import { powerOfTwo } from '../../../base/maths';
import { nearestName } from '../../../base/nearest-name';
import type { SettingPath, SettingsFile } from '../../../project/settings/settings-file';
import { areaOf, type CellArea, type CellGrid, cellsIn, WALL } from '../maps/grid';
import { CrowdTerrain } from '../routes/terrain';
import type { CrowdGroup, CrowdModel, Literals, NamedArea, Station, Target } from './model';
import { originOf } from './origin';
import { type CrowdSettings, endsOf, type GroupSettings, MAX_FACTS, MAX_PEOPLE, type StationSettings } from './schema';

/** The limit on the map's cells times the number of different sets of areas that are closed to a group. */
export const MAX_TERRAIN_CELLS = 2 ** 25;

type NamedList = 'stations' | 'groups' | 'sources' | 'exits' | 'needs' | 'resources';

/** Resolves the names and cells of the settings. After an error, which it reports, it returns `undefined`. */
export function readModel(
  settings: CrowdSettings,
  grid: CellGrid,
  file: SettingsFile<CrowdSettings>,
): CrowdModel | undefined {
  return new ModelReader(settings, grid, file).read();
}

class ModelReader {
  private readonly facts: string[] = [];
  private readonly targets: Target[] = [];
  private readonly terrains = new Map<string, CrowdTerrain>();
  private readonly destinations = new Map<string, Target>();
  private population = 0;
  private isSound = true;

  constructor(
    private readonly settings: CrowdSettings,
    private readonly grid: CellGrid,
    private readonly file: SettingsFile<CrowdSettings>,
  ) {}

  read(): CrowdModel | undefined {
    const { settings, grid, facts, targets } = this;
    for (const list of ['stations', 'groups', 'sources', 'exits', 'needs', 'resources'] as const) this.checkNames(list);
    for (const list of ['stations', 'sources', 'exits', 'places', 'closed'] as const) {
      for (const [index, { at }] of settings[list].entries()) {
        for (const [place, area] of at.entries()) this.checkOnMap(area, [list, index, 'at', place]);
      }
    }
    for (const [index, area] of settings.aggregation.lowWalls.entries())
      this.checkOnMap(area, ['aggregation', 'lowWalls', index]);
    for (const [index, { to }] of settings.closed.entries()) this.bitsOf(to, 'groups', ['closed', index, 'to']);
    if (2.2 * settings.bodyRadius > settings.cellSize) {
      const message = `a body of radius ${settings.bodyRadius} m does not fit through a cell of ${settings.cellSize} m`;
      this.fail(['cellSize'], 'bad-setting', `${message}; raise "cellSize" or lower "bodyRadius"`);
    }
    if (!this.isSound) return undefined;
    const stations = settings.stations.map((each, index) => this.stationOf(each, index));
    const groups = settings.groups.flatMap((each, index) => this.groupOf(each, index) ?? []);
    return this.isSound ? { settings, grid, facts, stations, targets, groups, population: this.population } : undefined;
  }

  private stationOf(settings: StationSettings, index: number): Station {
    const path = ['stations', index];
    const amounts = (key: 'costs' | 'pays'): number[] =>
      this.byResource(settings[key], [...path, key]).map((amount) => amount ?? 0);
    const station: Station = {
      index,
      settings,
      requires: this.literalsOf(settings.requires, [...path, 'requires']),
      gives: this.literalsOf(settings.gives, [...path, 'gives']),
      costs: amounts('costs'),
      pays: amounts('pays'),
      relieves: this.bitsOf(settings.relieves, 'needs', [...path, 'relieves']),
      targets: [],
    };
    for (const [place, at] of settings.at.entries()) {
      const target = this.addTarget({ name: settings.name, areas: [areaOf(at)] }, station);
      station.targets.push(target);
      if (this.grid.cells[target.cell] !== WALL) continue;
      this.fail(
        [...path, 'at', place],
        'in-wall',
        `the station "${settings.name}" is inside a wall at [${at.join(', ')}]`,
      );
    }
    return station;
  }

  private groupOf(settings: GroupSettings, index: number): CrowdGroup | undefined {
    const path = ['groups', index];
    const terrain = this.terrainOf(settings.name, path);
    const firstPerson = this.population;
    this.population += settings.agents;
    if (firstPerson <= MAX_PEOPLE && this.population > MAX_PEOPLE) {
      this.fail([...path, 'agents'], 'too-many', `with these, the groups pass the limit of ${MAX_PEOPLE} people`);
    }
    if (!terrain) return undefined;
    const to = this.spotsOf(settings, index, 'to', terrain).map(([spot]) => this.destinationAt(spot));
    const has = this.byResource(settings.has, [...path, 'has']);
    return {
      index,
      settings,
      terrain,
      from: this.spotsOf(settings, index, 'from', terrain).map(([spot, cells]) => originOf(spot, cells, terrain, to)),
      to,
      start: this.literalsOf(settings.start, [...path, 'start']).yes,
      chances: Object.entries(settings.chances).map(([fact, share]) => [
        this.bitOf(fact, [...path, 'chances', fact]),
        share,
      ]),
      goal: this.literalsOf(settings.goal, [...path, 'goal']),
      needs: settings.needs
        ? this.bitsOf(settings.needs, 'needs', [...path, 'needs'])
        : powerOfTwo(this.settings.needs.length) - 1,
      has: this.settings.resources.map(({ start }, resource) => endsOf(has[resource] ?? start)),
      firstPerson,
    };
  }

  private terrainOf(group: string, path: SettingPath): CrowdTerrain | undefined {
    const closed = this.settings.closed.filter(({ to }) => to.includes(group)).flatMap(({ at }) => at.map(areaOf));
    const key = closed.join();
    if (this.terrains.has(key)) return this.terrains.get(key);
    if ((this.terrains.size + 1) * this.grid.cells.length > MAX_TERRAIN_CELLS) {
      this.fail(
        path,
        'too-many',
        `a map of this size allows only ${this.terrains.size} different sets of closed areas`,
      );
      return undefined;
    }
    return this.terrains.set(key, new CrowdTerrain(this.grid, closed)).get(key);
  }

  /** Returns some spots, each with those of its cells that are open to the group. */
  private spotsOf(
    group: GroupSettings,
    index: number,
    key: 'from' | 'to',
    terrain: CrowdTerrain,
  ): [NamedArea, Int32Array][] {
    const written = group[key];
    const isOne = typeof written === 'string' || typeof written[0] === 'number';
    return ((isOne ? [written] : written) as (string | number[])[]).flatMap(
      (entry, place): [NamedArea, Int32Array][] => {
        const path = ['groups', index, key, ...(isOne ? [] : [place])];
        const spot = this.spotOf(entry, key === 'from' ? 'sources' : 'exits', path);
        if (!spot) return [];
        const all = cellsIn(terrain, spot.areas);
        const open = all.filter((cell) => terrain.cells[cell] !== WALL);
        if (open.length > 0) return [[spot, open]];
        const cause = all.some((cell) => this.grid.cells[cell] !== WALL) ? 'an area that is closed to it' : 'a wall';
        this.fail(
          path,
          'in-wall',
          `the group "${group.name}" ${key === 'from' ? 'starts' : 'ends'} inside ${cause} at ${spot.name}`,
        );
        return [];
      },
    );
  }

  private spotOf(entry: string | number[], list: 'sources' | 'exits', path: SettingPath): NamedArea | undefined {
    if (typeof entry !== 'string') {
      const area = areaOf(entry);
      const place = this.settings.places.find(({ at }) => at.some((each) => `${areaOf(each)}` === `${area}`));
      return this.checkOnMap(entry, path) ? { name: place?.name ?? `[${entry.join(', ')}]`, areas: [area] } : undefined;
    }
    const named = this.settings[list][this.indexOf(entry, list, path)];
    return named && { name: named.name, areas: named.at.map(areaOf) };
  }

  private destinationAt(spot: NamedArea): Target {
    const key = JSON.stringify(spot);
    const target = this.destinations.get(key) ?? this.addTarget(spot);
    this.destinations.set(key, target);
    return target;
  }

  private addTarget({ name, areas }: NamedArea, station?: Station): Target {
    const [[left, top]]: CellArea[] = areas;
    this.targets.push({ name, areas, index: this.targets.length, station, cell: top * this.grid.columns + left });
    return this.targets[this.targets.length - 1];
  }

  private literalsOf(texts: string[], path: SettingPath): Literals {
    const literals = { yes: 0, no: 0 };
    for (const [index, text] of texts.entries()) {
      const negated = /^\(?not[\s(]+(.*?)[\s)]*$/i.exec(text)?.[1];
      const bit = this.bitOf(negated ?? text, [...path, index]);
      if (literals[negated ? 'yes' : 'no'] & bit)
        this.fail([...path, index], 'bad-setting', `"${text}" contradicts an earlier entry`);
      literals[negated ? 'no' : 'yes'] |= bit;
    }
    return literals;
  }

  /** As in PDDL, letter case does not matter. */
  private bitOf(written: string, path: SettingPath): number {
    const fact = written.toLowerCase();
    if (!this.facts.includes(fact)) this.facts.push(fact);
    if (this.facts.indexOf(fact) < MAX_FACTS) return 1 << this.facts.indexOf(fact);
    this.facts.pop();
    this.fail(path, 'too-many', `"${written}" passes the limit of ${MAX_FACTS} different facts`);
    return 0;
  }

  private bitsOf(names: string[], list: NamedList, path: SettingPath): number {
    return names.reduce((bits, name, index) => bits | (1 << this.indexOf(name, list, [...path, index])), 0);
  }

  private byResource<Value>(values: Record<string, Value>, path: SettingPath): (Value | undefined)[] {
    for (const name of Object.keys(values)) this.indexOf(name, 'resources', [...path, name]);
    return this.settings.resources.map(({ name }) => (Object.hasOwn(values, name) ? values[name] : undefined));
  }

  private indexOf(name: string, list: NamedList, path: SettingPath): number {
    const names = this.settings[list].map((each) => each.name);
    if (!names.includes(name)) {
      const nearest = nearestName(name, names);
      this.fail(path, 'unknown-name', `"${list}" has no "${name}"${nearest ? `; the nearest is "${nearest}"` : ''}`);
    }
    return names.indexOf(name);
  }

  private checkNames(list: NamedList): void {
    const names = this.settings[list].map((each) => each.name);
    for (const [index, name] of names.entries()) {
      if (names.indexOf(name) < index)
        this.fail([list, index, 'name'], 'repeated-name', `two ${list} are called "${name}"`);
    }
  }

  private checkOnMap(written: number[], path: SettingPath): boolean {
    const { columns, rows } = this.grid;
    const [, , right, bottom] = areaOf(written);
    if (right < columns && bottom < rows) return true;
    this.fail(
      path,
      'off-map',
      `[${written.join(', ')}] is off the map, whose last cell is [${columns - 1}, ${rows - 1}]`,
    );
    return false;
  }

  private fail(path: SettingPath, code: string, message: string): void {
    this.isSound = false;
    this.file.report(this.file.placeOf(path), code, message);
  }
}
