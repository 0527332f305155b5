/** All that the measure of believability knows of running a planning project. */
import type { Job } from '../../../base/job';
import type { Project } from '../../../project/project';
import { failureView } from '../../../regions/planning/inspection/turn-views';
import { turnsOfStretch } from '../../../regions/planning/site/site-turn';
import { type SitesOptions, SitesWorld } from '../../../studio/old-sites/sites-world';
import { totalCounters } from '../../../studio/old-sites/totals';

/** Starts runs of one project, which share what is slow to prepare. */
export class WorldMaker {
  private readonly grounds: SitesOptions['grounds'] = new Map();

  constructor(readonly project: Project) {}

  start(options: { seed: number; job: Job }): DrivenWorld {
    return new DrivenWorld(new SitesWorld(this.project, { ...options, grounds: this.grounds }));
  }
}

/** One run. Sites go by their index. */
export class DrivenWorld {
  constructor(private readonly world: SitesWorld) {}

  get time(): number {
    return this.world.time;
  }

  /** Why a site runs coarser than it was asked to. */
  get failure(): string | undefined {
    for (const { world } of this.world.sites) if (world.failure) return failureView(world, world.failure).message;
    return undefined;
  }

  /** Holds every site at a level. Where that is a rise, it finds the alibis that an arrival needs. */
  pin(level: number): void {
    for (const site of this.world.sites) this.world.pin(site, level);
    this.world.advanceTo(this.time);
  }

  advanceTo(time: number): void {
    this.world.advanceTo(time);
  }

  /** Over all sites. One that no level of the run has a word for is `null`. */
  counters(): Map<string, number | null> {
    return totalCounters(this.world);
  }

  agentsAt(site: number): ReadonlySet<string> {
    const { world } = this.world.sites[site];
    return new Set(world.agentsAt(world.level));
  }

  /** The facts that can change as `true`, and such numbers, by their PDDL. */
  factsAt(site: number): Iterable<[string, number | true]> {
    return this.world.sites[site].world.present().changing();
  }

  /** The steps at a site that runs at the finest level, since `from`. */
  stepsAt(site: number, from: number): { name: string; time: number }[] {
    const { world } = this.world.sites[site];
    const { later } = turnsOfStretch(world.history, world.level, from, this.time);
    return later.flatMap(({ start: time, actions }) =>
      time >= from ? actions.map(({ name }) => ({ name, time })) : [],
    );
  }
}
