/**
 * This folder runs one site of a planning project, and this file is its entry: it picks the kind of `SiteSimulation`.
 *
 * - `site/` is the contract that the rest of the engine uses, and `formats/` has the schemas of saved runs.
 * - `directing/` changes a run from outside, and `inspection/` makes views of it and answers questions about its past.
 * - `control/` holds what a game has asked of a site: watches, goals and the actions that it carries out.
 * - `lifted/` runs a project that has one level or an errand level, without grounding it.
 * - `grounded/` runs every other project. It grounds each level and searches for alibis.
 * - `conversion/` carries a saved run from one of those two to the other, and over an edit of its problem.
 * - `region/` wraps a simulation as a region of a `World`.
 */

import { UNWATCHED } from '../../base/job';
import type { Project } from '../../project/project';
import { exportRun } from './conversion/export-run';
import { importRun } from './conversion/import-run';
import { LIFTED_FORMAT } from './formats/lifted-run';
import type { SavedSimulation } from './formats/saved-simulation';
import { GroundedSimulation } from './grounded/grounded-simulation';
import { type GroundedProject, groundProject } from './grounded/hierarchy/grounded-project';
import { restoreRun } from './grounded/restore';
import { isLifted, LiftedSimulation } from './lifted/lifted-simulation';
import { restoreLifted } from './lifted/restore';
import type { Changeable } from './site/changeable';
import type { SimulationOptions, SiteSimulation } from './site/site-simulation';

export interface OpenOptions extends SimulationOptions {
  /** A cache of groundings that several runs can share. A grounding that is needed and missing is added to it. */
  grounds?: Map<Project, GroundedProject>;
}

/** Starts a run of one site's project. */
export function openSimulation(project: Project, options: OpenOptions = {}): SiteSimulation {
  return isLifted(project)
    ? new LiftedSimulation(project, options)
    : new GroundedSimulation(sharedGround(project, options), options);
}

/**
 * Opens a saved run of one site. If the project is unchanged, the run continues exactly as the saved one would have.
 * `notes` describe what could not be carried over to an edited project.
 */
export function restoreSimulation(
  project: Project,
  saved: SavedSimulation,
  options: Omit<OpenOptions, 'seed'> = {},
): { simulation: SiteSimulation; notes: string[] } {
  if (isLifted(project))
    return saved.format === LIFTED_FORMAT ? restoreLifted(project, saved, options) : importRun(project, saved, options);
  const groundWith = (outside: Changeable): GroundedProject =>
    outside.facts.length + outside.numbers.length > 0
      ? groundProject(project, options.job, outside)
      : sharedGround(project, options);
  const exported = saved.format === LIFTED_FORMAT ? exportRun(project, saved, options) : { run: saved, notes: [] };
  const { simulation, notes } = restoreRun(project, exported.run, options, groundWith);
  return {
    simulation,
    notes: [...new Set([...exported.notes, ...notes, ...simulation.control.load(exported.run.control)])],
  };
}

function sharedGround(project: Project, { grounds, job = UNWATCHED }: OpenOptions): GroundedProject {
  const ground = grounds?.get(project) ?? groundProject(project, job);
  grounds?.set(project, ground);
  return ground;
}
