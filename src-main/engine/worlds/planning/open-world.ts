/** The one place that decides which kind of `SiteWorld` runs a project. */

import { type Job, UNWATCHED } from '../../jobs/job';
import type { Project } from '../../project/project';
import { type GroundWorld, groundWorld } from './ground-world';
import type { Changeable } from './life/changeable';
import { PlanningWorld } from './planning-world';
import { restoreRun } from './saving/restore';
import type { SavedWorld } from './saving/saved-world';
import type { RunOptions, SiteWorld } from './site-world';

export interface OpenOptions extends RunOptions {
  /** Groundings by project, to share between runs. One that is needed and missing is added. */
  grounds?: Map<Project, GroundWorld>;
}

/** Starts a run of one site's project. */
export function openSiteWorld(project: Project, options: OpenOptions = {}): SiteWorld {
  return new PlanningWorld(sharedGround(project, options), options);
}

/**
 * Opens a saved run of one site. Where the project is unchanged, it goes on exactly as the saved one would have. `notes`
 * tell what could not be carried over.
 */
export function restoreSiteWorld(
  project: Project,
  saved: SavedWorld,
  options: Omit<OpenOptions, 'seed'> = {},
): { world: SiteWorld; notes: string[] } {
  const groundWith = (outside: Changeable): GroundWorld =>
    outside.facts.length + outside.numbers.length > 0
      ? groundWorld(project, options.job, outside)
      : sharedGround(project, options);
  return restoreRun(project, saved, options, groundWith);
}

/** Grounds those of the projects that need it, so that opening their runs is quick. */
export function groundsFor(projects: readonly Project[], job: Job): Map<Project, GroundWorld> {
  const grounds = new Map<Project, GroundWorld>();
  for (const project of projects) sharedGround(project, { grounds, job });
  return grounds;
}

function sharedGround(project: Project, { grounds, job = UNWATCHED }: OpenOptions): GroundWorld {
  const ground = grounds?.get(project) ?? groundWorld(project, job);
  grounds?.set(project, ground);
  return ground;
}
