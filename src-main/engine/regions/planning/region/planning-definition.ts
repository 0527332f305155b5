import type { Job } from '../../../base/job';
import { Random } from '../../../base/random';
import { differencesBetween } from '../../../project/differences';
import { siteKey } from '../../../project/loading/read-sites';
import { modelsText } from '../../../project/models-text';
import type { Project, SiteDefinition } from '../../../project/project';
import { whereaboutsOf } from '../../../project/whereabouts';
import type { Dissimilarity, LevelRules, RegionDefinition, RegionKind, WorldDefinition } from '../../definition';
import { counterDissimilarity } from '../../dissimilarity';
import { findRegion } from '../../find-region';
import type { ObserverPath } from '../../observer';
import type { Outcome, RegionOptions } from '../../region';
import { startText } from '../formats/saved-start';
import type { GroundedProject } from '../grounded/hierarchy/grounded-project';
import { isLifted } from '../lifted/lifted-simulation';
import { warmUpLifted } from '../lifted/warm-up';
import { loadWithMaps, mapsOf, type WorldMaps } from '../maps/world-maps';
import { openSimulation, restoreSimulation } from '../open-simulation';
import { agentOfCall } from '../site/action-views';
import { CostMeter } from '../site/cost-meter';
import type { SiteSimulation } from '../site/site-simulation';
import { enlargeSite, type ReopenedSite, restoreSite } from './restore-site';
import { restoredEdit, type SavedSite, savedSiteSchema, wholeRun } from './saved-region';
import { sitePath } from './site-path';
import { SiteRegion } from './site-region';

/** The turns that `warmUp` runs at each level. */
const WARM_UP_TURNS = 4;

export const planningKind: RegionKind = {
  load(source, readers) {
    const { project, diagnostics } = loadWithMaps(source, readers);
    return { definition: project && new PlanningDefinition(project), diagnostics };
  },
};

/** A planning project: a world with a region for each site. A project that lists no sites has one. */
export class PlanningDefinition implements WorldDefinition {
  readonly kind = 'planning';
  readonly name: string;
  readonly settings: Project['settings'];
  readonly levelNames: string[];
  readonly longestStep: number;
  readonly shortestStep: number;
  readonly regions: RegionDefinition[];
  readonly path: ObserverPath;
  readonly firstObserver = 'away';
  readonly levelRules: LevelRules;
  readonly travel: WorldDefinition['travel'];
  readonly saving = { state: savedSiteSchema };
  readonly isPart: boolean;
  readonly maps: WorldMaps;
  /** The groundings of the problems whose levels are searched, made when a run first needs them. */
  private readonly grounds: Map<Project, GroundedProject>;
  /** Each run measures its own costs, so the meters go by the options that its sites share. */
  private readonly meters = new WeakMap<RegionOptions, Map<Project, CostMeter>>();
  private knownFingerprint: string | undefined;

  constructor(
    readonly project: Project,
    part?: { site: SiteDefinition; of: PlanningDefinition },
  ) {
    const { name, settings, levels, geography } = project;
    this.name = name;
    this.settings = settings;
    this.levelNames = levels.map(({ number }) => `Level ${number}`);
    this.longestStep = Math.max(...levels.map(({ turnSeconds }) => turnSeconds));
    this.shortestStep = Math.min(...levels.map(({ turnSeconds }) => turnSeconds));
    this.maps = part ? { ...part.of.maps, roads: undefined } : mapsOf(project);
    this.regions = (part ? [part.site] : geography.sites).map((site) => this.regionOf(site));
    this.path = sitePath(settings);
    // Remembering a glance only matters where the observer can turn to another site.
    const memorySeconds = settings.sites ? settings.observer.memorySeconds : 0;
    this.levelRules = {
      thresholds: levels.map(({ observability }) => observability),
      observer: { ...settings.observer, memorySeconds },
      budget: settings.budget,
    };
    this.travel = part ? undefined : { geography, speed: settings.travel.speed };
    this.isPart = part !== undefined;
    this.grounds = part?.of.grounds ?? new Map();
  }

  /** All that decides how the project runs: its models and settings, less those that only show, count or observe it. */
  get fingerprint(): string {
    const { scene, phrases, name, description, observer, counters, witnesses, levels, ...rules } = this.settings;
    const maps = [...this.maps.crowds.values(), this.maps.roads].map((map) => map?.fingerprint);
    this.knownFingerprint ??= modelsText(this.project) + JSON.stringify([rules, maps]);
    return this.knownFingerprint;
  }

  dissimilarity(reference: Outcome, other: Outcome): Dissimilarity | undefined {
    return counterDissimilarity(reference, other);
  }

  only(region: string): PlanningDefinition {
    if (!this.settings.sites) return this;
    return new PlanningDefinition(this.project, { site: findRegion(this.project.geography.sites, region), of: this });
  }

  differencesFrom(earlier: WorldDefinition): string[] {
    return earlier instanceof PlanningDefinition ? differencesBetween(earlier.project, this.project) : [];
  }

  inherit(earlier: WorldDefinition): void {
    if (!(earlier instanceof PlanningDefinition)) return;
    const { problems } = this;
    for (const [index, problem] of earlier.problems.entries()) {
      const ground = earlier.grounds.get(problem);
      if (ground && !this.grounds.has(problems[index]))
        this.grounds.set(problems[index], Object.assign(ground, { project: problems[index] }));
    }
  }

  /**
   * Builds what the first task needs, and the tables that the first alibis, fine turns and counts of searched levels need,
   * in runs that are dropped.
   */
  warmUp(job: Job): void {
    for (const project of this.problems) {
      startText(project);
      whereaboutsOf(project);
      agentOfCall(project, 1, { name: '', terms: [] });
      if (isLifted(project)) warmUpLifted(project);
    }
    for (const project of this.problems.filter((problem) => !isLifted(problem))) {
      const trial = openSimulation(project, { job, grounds: this.grounds });
      for (const { number } of project.levels) {
        trial.setLevel(number);
        for (let turn = 0; turn < WARM_UP_TURNS; turn++) trial.step();
      }
      trial.counters();
    }
  }

  /** The project as it is for each problem that a site has. */
  private get problems(): Project[] {
    return [...new Set(this.project.geography.sites.map(({ project }) => project))];
  }

  private regionOf(site: SiteDefinition): RegionDefinition {
    const { name, position, importance, pinnedLevel, project } = site;
    const shared = ({ job, remembersAll, historyBytes }: RegionOptions) => ({
      job,
      remembersAll,
      historyBytes,
      grounds: this.grounds,
    });
    const reopen = (own: Project, saved: SavedSite, options: RegionOptions): ReopenedSite => {
      // The grounding of a project with created objects serves this run alone, and must not outlive it.
      const grounds = own.lateObjects ? undefined : this.grounds;
      const { simulation, notes } = restoreSimulation(own, wholeRun(saved), { ...shared(options), grounds });
      const region = this.running(site, simulation, options);
      region.coordinates.restore(saved.places);
      const note = saved.proposal && region.restoreTurn(restoredEdit(saved.proposal));
      return { region, notes: note ? [...notes, note] : notes };
    };
    return {
      name,
      position,
      importance,
      pinnedLevel,
      fixedLevel: site.crowd && project.levels.length,
      start: (options) => {
        const seed = this.settings.sites ? seedOfSite(options.seed, name) : options.seed;
        return this.running(site, openSimulation(project, { ...shared(options), seed }), options);
      },
      restore: (state, options, texts, earlier) =>
        restoreSite(project, state as SavedSite, texts, earlier, (own, saved) => reopen(own, saved, options)),
      enlarge: (region, command, options) => enlargeSite(region, command, (own, saved) => reopen(own, saved, options)),
      takeOver: (region) => region instanceof SiteRegion && region.takeOver(site),
    };
  }

  private running(site: SiteDefinition, simulation: SiteSimulation, options: RegionOptions): SiteRegion {
    const meters = this.meters.get(options) ?? new Map<Project, CostMeter>();
    const meter = meters.get(site.project) ?? new CostMeter(simulation.levelSizes);
    this.meters.set(options, meters.set(site.project, meter));
    return new SiteRegion(site, simulation, meter, options);
  }
}

/** The seed goes by the site's name, so that adding a site leaves the runs of the others as they were. */
export function seedOfSite(seed: number, name: string): number {
  return new Random(seed, ...Array.from(siteKey(name), (letter) => letter.codePointAt(0) ?? 0)).below(2 ** 32);
}
