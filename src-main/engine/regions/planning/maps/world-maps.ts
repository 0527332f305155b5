/** Loads the crowd and traffic projects that a planning project names, and lays them into its world. */

import { type Diagnostic, hasErrors } from '../../../pddl/diagnostic';
import { loadProject, type Readers } from '../../../project/loading/load';
import type { Geography, LoadedProject, Project, SiteDefinition } from '../../../project/project';
import { SettingsFile } from '../../../project/settings/settings-file';
import { outerPath } from '../../../project/source/inner-source';
import { PROJECT_FILE, type ProjectSource } from '../../../project/source/source';
import { crowdKind } from '../../crowd/kind';
import { withGuests } from '../../crowd/model/with-guests';
import { CrowdScenario } from '../../crowd/scenario';
import { fingerprintOf } from '../../map/fingerprint';
import type { Scenario } from '../../map/simulation';
import { loadAs } from '../../map-kinds/load';
import type { Point } from '../../observer';
import { trafficKind } from '../../traffic/kind';
import { type MapPlaces, readPlaces } from './map-places';

/** A map within a planning world. */
export interface PlacedMap {
  name: string;
  scenario: Scenario;
  /** Its top left corner, in the world's coordinates. */
  origin: Point;
  /** A saved state fits only a map with the same fingerprint. */
  fingerprint: string;
}

/** The crowd map of a site. It has the site's name. */
export interface SiteMap extends PlacedMap {
  scenario: CrowdScenario;
  places: MapPlaces;
}

export interface WorldMaps {
  crowds: ReadonlyMap<string, SiteMap>;
  roads?: PlacedMap;
  /** The faults in the maps' own files. A map with an error is left out. */
  diagnostics: Diagnostic[];
}

/** No site can have this name. */
export const ROADS = 'travel/traffic';
/** Room for guests comes in powers of two from here, so that adding an agent seldom starts a running map again. */
const LEAST_GUESTS = 256;
/** The room that is left for created agents, as a share of those that a site starts with. */
const SPARE_GUESTS = 0.25;

/** Only a city with trips takes rides, so the roads of a planning world always count as having some. */
const ROADS_KIND: typeof trafficKind = {
  ...trafficKind,
  load: (context) =>
    trafficKind.load({ ...context, settings: { ...context.settings, trips: context.settings.trips ?? [] } }),
};

const known = new WeakMap<Geography, WorldMaps>();

/** Reads and checks a planning project together with its maps. */
export function loadWithMaps(source: ProjectSource, readers?: Readers): LoadedProject {
  const loaded = loadProject(source, readers);
  const diagnostics = [...loaded.diagnostics, ...(loaded.project ? mapsOf(loaded.project).diagnostics : [])];
  return hasErrors(diagnostics) ? { diagnostics } : { ...loaded, diagnostics };
}

export function mapsOf(project: Project): WorldMaps {
  const maps = known.get(project.geography) ?? new MapLoader(project).load();
  known.set(project.geography, maps);
  return maps;
}

class MapLoader {
  private readonly diagnostics = new Map<string, Diagnostic>();
  /** Sites with the same map and the same problem share all that is worked out for it. */
  private readonly crowds = new Map<string, Omit<SiteMap, 'name' | 'origin'> | undefined>();

  constructor(private readonly project: Project) {}

  load(): WorldMaps {
    const crowds = new Map<string, SiteMap>();
    for (const site of this.project.geography.sites) {
      const map = this.mapOf(site);
      if (map) crowds.set(site.name, map);
    }
    const roads = this.roads();
    return { crowds, roads, diagnostics: [...this.diagnostics.values()] };
  }

  private mapOf({ name, position, crowd, project }: SiteDefinition): SiteMap | undefined {
    if (!crowd) return undefined;
    const key = JSON.stringify([crowd.map, project.settings.problem]);
    if (!this.crowds.has(key)) this.crowds.set(key, this.crowdOf(crowd.map, project));
    const shared = this.crowds.get(key);
    if (!shared) return undefined;
    const [width, height] = shared.scenario.layout.bounds.max;
    const [x, y] = crowd.origin ?? (project.settings.sites ? [-width / 2, -height / 2] : [0, 0]);
    return { ...shared, name, origin: [position[0] + x, position[1] + y] };
  }

  private crowdOf(file: string, project: Project): Omit<SiteMap, 'name' | 'origin'> | undefined {
    const source = this.sourceOf(file);
    const { scenario, diagnostics } = loadAs(crowdKind, source);
    this.report(file, diagnostics);
    if (!(scenario instanceof CrowdScenario)) return undefined;
    const settingsFile = new SettingsFile(source.files[PROJECT_FILE], crowdKind.schema);
    const places = readPlaces(scenario.model, project, settingsFile);
    this.report(file, settingsFile.diagnostics);
    if (!places) return undefined;
    let guests = LEAST_GUESTS;
    while (guests < (1 + SPARE_GUESTS) * places.agentCount) guests *= 2;
    return {
      scenario: new CrowdScenario(withGuests(scenario.model, guests)),
      places,
      fingerprint: `${fingerprintOf(scenario.settings, source)} ${guests}`,
    };
  }

  private roads(): PlacedMap | undefined {
    const file = this.project.settings.travel.traffic;
    if (file === undefined) return undefined;
    const source = this.sourceOf(file);
    const { scenario, diagnostics } = loadAs(ROADS_KIND, source);
    this.report(file, diagnostics);
    return scenario && { name: ROADS, scenario, origin: [0, 0], fingerprint: fingerprintOf(scenario.settings, source) };
  }

  private sourceOf(file: string): ProjectSource {
    return this.project.geography.maps?.get(file) ?? { files: {} };
  }

  private report(file: string, found: readonly Diagnostic[]): void {
    for (const each of found) {
      const diagnostic = { ...each, file: outerPath(each.file, file) };
      this.diagnostics.set(JSON.stringify(diagnostic), diagnostic);
    }
  }
}
