/** A run is of one site, or of all the sites of a project under one clock. */

import type { Job } from '../base/job';
import { siteKey } from '../project/loading/read-sites';
import type { Project } from '../project/project';
import { readSavedSimulation, type SavedSimulation } from '../regions/planning/formats/saved-simulation';
import { restoreSimulation } from '../regions/planning/open-simulation';
import type { SiteSimulation } from '../regions/planning/site/site-simulation';
import type { PlacedReading } from './directing-views';
import { isRunOfSites } from './old-sites/lone-run';
import { readSavedSites, type SavedSites } from './old-sites/saved-sites';
import { restoreSites, saveSites } from './old-sites/saving';
import { SitesWorld } from './old-sites/sites-world';

export type Run = SiteSimulation | SitesWorld;
export type Saved = SavedSimulation | SavedSites;

export interface Surroundings {
  job: Job;
  /** Milliseconds from any origin. Without it, costs are estimated. */
  now?(): number;
}

/** The first site stands in for one that the project does not have. */
export function indexOfSite({ geography }: Project, name: string | undefined): number {
  return Math.max(
    0,
    geography.sites.findIndex((site) => siteKey(site.name) === siteKey(name ?? '')),
  );
}

export function saved(run: Run): Saved {
  return run instanceof SitesWorld ? saveSites(run) : run.save();
}

export function readSaved(text: string): Saved {
  return isRunOfSites(text) ? readSavedSites(text) : readSavedSimulation(text);
}

/** A run of one site goes on at `site`. */
export function restored(
  project: Project,
  site: string | undefined,
  run: Saved,
  surroundings: Surroundings,
): { world: Run; notes: string[] } {
  if ('sites' in run) return restoreSites(project, run, surroundings);
  const own = project.geography.sites[indexOfSite(project, site)].project;
  const { simulation, notes } = restoreSimulation(own, run, surroundings);
  return { world: simulation, notes };
}

/** Another run that shares all that has happened. `shift` changes its seeds. */
export function forkSites(realm: SitesWorld, project: Project, shift: number, surroundings: Surroundings): SitesWorld {
  const whole = saveSites(realm);
  const sites = whole.sites.map((site) => ({ ...site, run: { ...site.run, seed: site.run.seed + shift } }));
  return restoreSites(project, { ...whole, seed: whole.seed + shift, sites }, surroundings).world;
}

/** A site whose level rises then makes up for what it lagged. */
export function takeReading(run: Run, reading: PlacedReading): void {
  if (run instanceof SitesWorld) {
    run.observe(reading.sites ?? []);
    run.advanceTo(run.time);
  } else run.observe(reading);
}
