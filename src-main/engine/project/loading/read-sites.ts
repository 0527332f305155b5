import { hypot } from '../../base/maths';
import { nearestName } from '../../base/nearest-name';
import { hasErrors } from '../../pddl/diagnostic';
import type { Condition, Domain, Problem } from '../../pddl/model';
import { readEffect } from '../../pddl/reading/read-condition';
import type { Read } from '../../pddl/syntax/read-result';
import { conjuncts } from '../../pddl/walk';
import { agentsOf } from '../agents';
import { readAcrossLevels, reported } from '../embedded-pddl';
import {
  type Geography,
  type Project,
  type Road,
  SELF,
  type SiteDefinition,
  type TravellerDefinition,
} from '../project';
import type { ProjectSettings } from '../settings/schema';
import type { SettingPath, SettingsFile } from '../settings/settings-file';
import { PROJECT_FILE } from '../source/source';
import { Travellers } from '../travellers';
import { vocabularyOf } from '../vocabulary';

const MOST_FAULTS = 100;
/** The pairs of so many travellers take a searched level about 200 MB. */
const MANY_TRAVELLERS = 100;

type SiteSettings = NonNullable<ProjectSettings['sites']>[number];
type TravellerSettings = ProjectSettings['travel']['travellers'][number];

/** Returns the key under which a site's name is compared. Site names ignore letter case. */
export function siteKey(name: string): string {
  return name.trim().toLowerCase().normalize('NFC');
}

export function secondsBetween(
  from: Pick<SiteDefinition, 'position'>,
  to: Pick<SiteDefinition, 'position'>,
  speed: number,
): number {
  return Math.max(hypot(from.position[0] - to.position[0], from.position[1] - to.position[1]) / speed, 0.001);
}

/** Reads `sites` and `travel`: first what the problems need of them, then the rest once the projects are made. */
export class SitesReader {
  readonly geography: Geography = { sites: [], travellers: [] };
  private readonly listed: SiteSettings[];
  private readonly indices = new Map<string, number>();
  private readonly travellers: Travellers;
  private faults = 0;

  constructor(
    private readonly file: SettingsFile,
    private readonly settings: ProjectSettings,
    private readonly domain: Domain,
    private readonly problems: ReadonlyMap<string, Problem>,
  ) {
    this.listed = settings.sites ?? [];
    for (const [index, { name, level = 1 }] of this.listed.entries()) {
      if (this.indices.has(siteKey(name))) this.fault(['sites', index, 'name'], `two sites are named "${name}"`);
      else this.indices.set(siteKey(name), index);
      if (level > settings.levels.length)
        this.fault(['sites', index, 'level'], `there is no level ${level}; the project has ${settings.levels.length}`);
    }
    this.travellers = new Travellers(domain, settings);
    this.checkPath();
    this.geography.roads = this.roads();
    this.geography.travellers = settings.travel.travellers.flatMap((given, index) =>
      this.traveller(given, ['travel', 'travellers', index]),
    );
  }

  withTravellers(problem: Problem): Problem {
    return this.travellers.addedTo(problem);
  }

  /** Reads the rest of the settings. `projects` are keyed by the file of their problem. */
  read(projects: ReadonlyMap<string, Project>): void {
    const [own] = projects.values();
    const unlisted: SiteSettings = { name: own.name.replaceAll('/', '-'), position: [0, 0], importance: 0 };
    const gateways = new Map<string, Pick<SiteDefinition, 'leaves' | 'arrives'>>();
    for (const [index, given] of (this.settings.sites ?? [unlisted]).entries()) {
      const { name, position, importance, level: pinnedLevel, crowd = this.settings.crowd } = given;
      const project = projects.get(given.problem ?? own.settings.problem) ?? own;
      const key = JSON.stringify([project.settings.problem, given.leaves, given.arrives]);
      const gateway = gateways.get(key) ?? this.gateway(given, index, project);
      gateways.set(key, gateway);
      this.geography.sites.push({ name, project, position, importance, pinnedLevel, crowd, ...gateway });
    }
    for (const project of projects.values()) project.life.travellers = this.travellers.lifeIn(project);
    this.checkBelongings(own);
    this.checkPairs(own);
    const agents = agentsOf(own);
    for (const [index, { name }] of this.settings.travel.travellers.entries()) {
      if (own.life.travellers.names.includes(name) && !agents.has(name))
        this.fault(['travel', 'travellers', index, 'name'], `"${name}" is no agent; add its type to "agents"`);
    }
  }

  private gateway(site: SiteSettings, index: number, project: Project): Pick<SiteDefinition, 'leaves' | 'arrives'> {
    const { domain, problem } = project.levels[project.levels.length - 1];
    const self = [{ name: SELF, types: this.travellers.types }];
    const read = <T>(key: 'leaves' | 'arrives', reader: (text: string) => Read<T>): T | undefined => {
      const text = site[key] ?? this.settings.travel[key];
      if (text === undefined) return undefined;
      const { model, diagnostics } = reader(text);
      const where = this.problems.size > 1 ? ` (in ${project.settings.problem}, the problem of ${site.name})` : '';
      const errors = diagnostics
        .filter(({ severity }) => severity === 'error')
        .map((error) => ({ ...error, message: error.message + where }));
      const path = site[key] === undefined ? ['travel', key] : ['sites', index, key];
      return reported(this.file, path, { value: model, errors });
    };
    const leaves = read('leaves', (text) => readAcrossLevels(text, project.levels, self));
    if (leaves)
      this.checkExit(leaves, project, site.leaves === undefined ? ['travel', 'leaves'] : ['sites', index, 'leaves']);
    return {
      leaves,
      arrives: read('arrives', (text) => readEffect(text, PROJECT_FILE, domain, problem.objects, self)),
    };
  }

  private checkExit(leaves: Condition, { levels }: Project, path: SettingPath): void {
    const parts = conjuncts(leaves);
    const vocabularies = levels.map(vocabularyOf);
    if (
      !hasErrors(this.file.diagnostics) &&
      parts.some((part) => !vocabularies.some((words) => words.hasCondition(part)))
    )
      this.fault(path, 'each part of this "and" must be in the words of one level');
    const blind = levels.find(
      (level) => level.projection && parts.length > 0 && !parts.some((part) => vocabularyOf(level).hasCondition(part)),
    );
    if (!blind) return;
    const message = `level ${blind.number} has a projection and can state no part of this, so a traveller may try to leave from far away; add a part in its words`;
    this.file.report(this.file.placeOf(path), 'exit-too-fine', message, 'warning');
  }

  /** The readings of one site are stored, and those of several follow from where the observer is. */
  private checkPath(): void {
    const keys = this.settings.sites ? ['at'] : ['distance', 'visibility'];
    for (const index of this.settings.observer.path.keys()) {
      const missing = keys.find((key) => !this.file.has(['observer', 'path', index, key]));
      if (missing) this.fault(['observer', 'path', index], `"observer.path[${index}].${missing}" is missing`);
    }
  }

  private checkBelongings({ levels }: Project): void {
    const declared = [...this.domain.predicates, ...this.domain.functions];
    for (const [index, name] of this.settings.travel.carries.entries()) {
      const path = ['travel', 'carries', index];
      const signature = declared.find((each) => each.name === name);
      const names = declared.map((each) => each.name);
      if (!signature) this.unknown(path, 'the finest level has no function or predicate', name, names);
      else if (signature.parameters.length === 0) this.fault(path, `"${name}" has no parameter, so nobody can own it`);
      else if (this.domain.rules.some((rule) => rule.name === name))
        this.fault(path, `"${name}" is derived; carry what it follows from`);
      else if (![...levels[0].domain.predicates, ...levels[0].domain.functions].some((each) => each.name === name)) {
        const message = `level 1 has no "${name}", so each departure needs the alibis of its site's whole past, which is slow`;
        this.file.report(this.file.placeOf(path), 'belonging-too-fine', message, 'warning');
      }
    }
  }

  private checkPairs({ levels }: Project): void {
    const { length } = this.geography.travellers;
    const isSearched = levels.length > 1 && !levels[0].errands;
    const action = isSearched && length > MANY_TRAVELLERS ? this.travellers.pairingAction() : undefined;
    if (!action) return;
    const message = `"${action}" can join any two of these ${length} travellers, and searched levels need memory for each pair; narrow one of its parameters to residents, or use an errand level`;
    this.file.report(this.file.placeOfKey(['travel', 'travellers']), 'traveller-pairs', message, 'warning');
  }

  private roads(): Road[] | undefined {
    const { roads, speed } = this.settings.travel;
    return roads?.flatMap(({ between, seconds }, index): Road[] => {
      const path = ['travel', 'roads', index, 'between'];
      const [from, to] = between.map((name, end) => this.site(name, [...path, end]));
      if (from === undefined || to === undefined) return [];
      if (from === to) this.fault(path, `this road leads from ${between[0]} to itself`);
      return [{ between: [from, to], seconds: seconds ?? secondsBetween(this.listed[from], this.listed[to], speed) }];
    });
  }

  private traveller(given: TravellerSettings, path: SettingPath): TravellerDefinition[] {
    const { name, roams, stay = this.settings.travel.stay } = given;
    const home = this.site(given.home, [...path, 'home']);
    const route = given.route?.flatMap((site, stop) => this.site(site, [...path, 'route', stop]) ?? []);
    if (home === undefined) return [];
    const problemFile = this.listed[home].problem ?? this.settings.problem;
    const problem = this.problems.get(problemFile);
    const object = problem?.objects.find((each) => each.name === name);
    if (!problem || !object) {
      const names = problem?.objects.map((each) => each.name) ?? [];
      this.unknown([...path, 'name'], `${problemFile}, the problem of its home, has no object`, name, names);
      return [];
    }
    const clash = this.travellers.whyNot(object, this.problems);
    if (clash) this.fault([...path, 'name'], clash);
    if (route && route.length === given.route?.length) this.checkRoute(home, route, [...path, 'route']);
    return [{ name, home, route, roams, stay, start: this.travellers.enlist(object, problem) }];
  }

  private checkRoute(home: number, route: number[], path: SettingPath): void {
    const { roads } = this.geography;
    if (new Set(route).size < 2) this.fault(path, 'a route needs two different sites');
    if (!roads) return;
    const region = this.listed.map((_, site) => site);
    const regionOf = (site: number): number => {
      let root = site;
      while (region[root] !== root) root = region[root] = region[region[root]];
      return root;
    };
    for (const { between } of roads) region[regionOf(between[0])] = regionOf(between[1]);
    const stop = route.findIndex((site) => regionOf(site) !== regionOf(home));
    if (stop >= 0)
      this.fault([...path, stop], `no roads lead from ${this.listed[home].name} to ${this.listed[route[stop]].name}`);
  }

  private site(name: string, path: SettingPath): number | undefined {
    const index = this.indices.get(siteKey(name));
    if (index === undefined) {
      const names = this.listed.map((site) => site.name);
      this.unknown(path, 'there is no site', name, names);
    }
    return index;
  }

  private unknown(path: SettingPath, lack: string, name: string, known: string[]): void {
    const nearest = this.faults < MOST_FAULTS && nearestName(name, known);
    this.fault(path, `${lack} "${name}"${nearest ? `; did you mean "${nearest}"?` : ''}`, 'unknown-name');
  }

  private fault(path: SettingPath, message: string, code = 'bad-setting'): void {
    if (this.faults++ < MOST_FAULTS) this.file.report(this.file.placeOf(path), code, message);
  }
}
