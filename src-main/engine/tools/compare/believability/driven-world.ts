/** All that the measure of believability knows of running a planning project. */
import type { Job } from '../../../base/job';
import type { Project } from '../../../project/project';
import { failureView } from '../../../regions/planning/inspection/turn-views';
import { PlanningDefinition } from '../../../regions/planning/region/planning-definition';
import { SiteRegion } from '../../../regions/planning/region/site-region';
import type { SiteSimulation } from '../../../regions/planning/site/site-simulation';
import { turnsOfStretch } from '../../../regions/planning/site/site-turn';
import { World } from '../../../world/world';

/** Starts runs of one project, which share what is slow to prepare. */
export class WorldMaker {
  private readonly definition: PlanningDefinition;

  constructor(readonly project: Project) {
    this.definition = new PlanningDefinition(project);
  }

  start(options: { seed: number; job: Job }): DrivenWorld {
    return new DrivenWorld(new World(this.definition, options));
  }
}

/** One run. Sites go by their index. */
export class DrivenWorld {
  private readonly sites: SiteSimulation[];

  constructor(private readonly world: World) {
    this.sites = world.regions.flatMap((region) => (region instanceof SiteRegion ? region.simulation : []));
  }

  get time(): number {
    return this.world.time;
  }

  /** Why a site runs coarser than it was asked to. */
  get failure(): string | undefined {
    for (const site of this.sites) if (site.failure) return failureView(site, site.failure).message;
    return undefined;
  }

  /** Holds every site at a level. Where that is a rise, it finds the alibis that an arrival needs. */
  pin(level: number): void {
    for (const region of this.sites.keys()) this.world.apply({ kind: 'pin', region, level });
    this.world.advanceTo(this.time);
  }

  advanceTo(time: number): void {
    this.world.advanceTo(time);
  }

  /** Over all sites. One that no level of the run has a word for is `null`. */
  counters(): Map<string, number | null> {
    return this.world.counters();
  }

  agentsAt(site: number): ReadonlySet<string> {
    const simulation = this.sites[site];
    return new Set(simulation.agentsAt(simulation.level));
  }

  /** The facts that can change as `true`, and such numbers, by their PDDL. */
  factsAt(site: number): Iterable<[string, number | true]> {
    return this.sites[site].present().changing();
  }

  /** The steps at a site that runs at the finest level, since `from`. */
  stepsAt(site: number, from: number): { name: string; time: number }[] {
    const simulation = this.sites[site];
    const { later } = turnsOfStretch(simulation.history, simulation.level, from, this.time);
    return later.flatMap(({ start: time, actions }) =>
      time >= from ? actions.map(({ name }) => ({ name, time })) : [],
    );
  }
}
