/** The one place that decides which kind of `SiteWorld` runs a project. */

import { type Job, UNWATCHED } from '../../jobs/job';
import type { Project } from '../../project/project';
import { exportRun } from '../lifted-run/export-run';
import { LIFTED_FORMAT } from '../lifted-run/format';
import { importRun } from '../lifted-run/import-run';
import { isLifted, LiftedWorld } from '../lifted-run/lifted-world';
import { restoreLifted } from '../lifted-run/restore';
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
  return isLifted(project)
    ? new LiftedWorld(project, options)
    : new PlanningWorld(sharedGround(project, options), options);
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
  if (isLifted(project))
    return saved.format === LIFTED_FORMAT ? restoreLifted(project, saved, options) : importRun(project, saved, options);
  const groundWith = (outside: Changeable): GroundWorld =>
    outside.facts.length + outside.numbers.length > 0
      ? groundWorld(project, options.job, outside)
      : sharedGround(project, options);
  if (saved.format !== LIFTED_FORMAT) return restoreRun(project, saved, options, groundWith);
  const exported = exportRun(project, saved, options);
  const { world, notes } = restoreRun(project, exported.run, options, groundWith);
  return { world, notes: [...exported.notes, ...notes] };
}

/** Grounds those of the projects that need it, so that opening their runs is quick. */
export function groundsFor(projects: readonly Project[], job: Job): Map<Project, GroundWorld> {
  const grounds = new Map<Project, GroundWorld>();
  for (const project of projects) if (!isLifted(project)) sharedGround(project, { grounds, job });
  return grounds;
}

function sharedGround(project: Project, { grounds, job = UNWATCHED }: OpenOptions): GroundWorld {
  const ground = grounds?.get(project) ?? groundWorld(project, job);
  grounds?.set(project, ground);
  return ground;
}
