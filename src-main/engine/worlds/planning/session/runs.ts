/** A run is of one site, or of all the sites of a project under one clock. */

import type { Job } from '../../../jobs/job';
import type { Project } from '../../../project/project';
import { siteKey } from '../../../project/read-sites';
import type { PlacedReading } from '../../directing-views';
import { isRunOfSites } from '../../sites/lone-run';
import { readSavedSites, type SavedSites } from '../../sites/saved-sites';
import { restoreSites, saveSites } from '../../sites/saving';
import { SitesWorld } from '../../sites/sites-world';
import { restoreSiteWorld } from '../open-world';
import { readSavedWorld, type SavedWorld } from '../saving/saved-world';
import type { SiteWorld } from '../site-world';

export type Run = SiteWorld | SitesWorld;
export type Saved = SavedWorld | SavedSites;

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
  return isRunOfSites(text) ? readSavedSites(text) : readSavedWorld(text);
}

/** A run of one site goes on at `site`. */
export function restored(
  project: Project,
  site: string | undefined,
  run: Saved,
  surroundings: Surroundings,
): { world: Run; notes: string[] } {
  if ('sites' in run) return restoreSites(project, run, surroundings);
  return restoreSiteWorld(project.geography.sites[indexOfSite(project, site)].project, run, surroundings);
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
