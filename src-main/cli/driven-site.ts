import type { Job } from '../engine/base/job';
import type { Project } from '../engine/project/project';
import type { SiteSimulation } from '../engine/regions/planning/site/site-simulation';
import type { AlibiFailure } from '../engine/regions/planning/site/site-turn';
import { readSavedSites } from '../engine/studio/old-sites/saved-sites';
import { restoreSites, saveSites } from '../engine/studio/old-sites/saving';
import { SitesWorld } from '../engine/studio/old-sites/sites-world';
import type { RunOptions } from './run-options';
import { openSavedRun } from './saved-run';

/** The world that a schedule drives, and how it is driven. */
export interface Driven {
  world: SiteSimulation;
  /** Where that world is one of several sites. */
  among?: { all: SitesWorld; name: string };
  setLevel(level: number): AlibiFailure | undefined;
  accept(): void;
  saved(): object;
}

/** One site follows the schedule. The others keep to its clock, unseen, and travellers come and go. */
export function drivenSite(project: Project, options: RunOptions, job: Job): Driven {
  const remembersAll = !options.horizon;
  const all = options.run
    ? openSavedRun(options.run, (text) => restoreSites(project, readSavedSites(text), { job, remembersAll }))
    : new SitesWorld(project, { seed: options.seed, job, remembersAll });
  const site = all.site(options.site ?? all.sites[0].name);
  const { world } = site;
  const { pinnedLevel } = world;
  for (const { traveller, to } of options.send ?? []) all.travel.send(all.travel.find(traveller), all.site(to));
  return {
    world,
    among: { all, name: site.name },
    setLevel(level) {
      all.pin(site, level);
      return world.failure;
    },
    accept() {
      all.advanceTo(site.turnEnd);
      all.accept(site);
    },
    saved() {
      world.pinnedLevel = pinnedLevel;
      return saveSites(all);
    },
  };
}
