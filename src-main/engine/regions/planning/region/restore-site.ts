/** Works out the project on which a saved site goes on: after a save, after an edit, or with room for more objects. */

import { isSpare } from '../../../project/late-objects';
import { withLateObjects } from '../../../project/loading/with-late-objects';
import type { Project } from '../../../project/project';
import { vocabularyOf } from '../../../project/vocabulary';
import type { Region } from '../../region';
import { problemEdit, takeFixedFacts } from '../conversion/fixed-facts';
import { type KeptStart, keepImpliedStart, keepStart, notesOnStart } from '../conversion/keep-start';
import { LIFTED_FORMAT } from '../formats/lifted-run';
import { isLifted } from '../lifted/lifted-simulation';
import { lateObjectsFor } from './creating';
import type { SavedSite } from './saved-region';
import { SiteRegion } from './site-region';

export interface ReopenedSite {
  region: SiteRegion;
  notes: string[];
}

/** Opens a saved site on the very project that it is to run on. */
type Reopen = (project: Project, saved: SavedSite) => ReopenedSite;

/** With the `earlier` site, which ran on the project before an edit, it also takes over the edits of fixed facts. */
export function restoreSite(
  project: Project,
  saved: SavedSite,
  texts: readonly string[],
  earlier: Region | undefined,
  reopen: Reopen,
): ReopenedSite {
  const lateObjects = saved.lateObjects?.filter(({ name }) => isLifted(project) || !isSpare(name)) ?? [];
  const kept = startOfRun(withLateObjects(project, lateObjects), saved, texts);
  const { region, notes } = reopen(kept.project, saved);
  const words = vocabularyOf(project.levels[project.levels.length - 1]);
  const twice = (kept.project.lateObjects ?? []).flatMap(({ name }) => (words.hasTerm(name) ? name : []));
  if (twice.length > 0)
    notes.push(`the run keeps the objects that it created in place of the problem's: ${twice.join(', ')}`);
  if (!(earlier instanceof SiteRegion)) return { region, notes: [...notesOnStart(kept), ...notes] };
  const { edited, fixed } = problemEdit(earlier.site.project, project);
  for (const { text } of fixed) edited.delete(text);
  const taken = takeFixedFacts(kept.project, fixed, (effect) => region.setAsEdited(effect));
  return { region, notes: [...taken, ...notesOnStart(kept, (text) => edited.has(text)), ...notes] };
}

/** Returns a copy of a site that has room for a command, or `undefined` if the site itself has. */
export function enlargeSite(
  region: Region,
  { name, args }: { name: string; args: unknown },
  reopen: Reopen,
): SiteRegion | undefined {
  if (!(region instanceof SiteRegion)) return undefined;
  const { simulation } = region;
  const lateObjects = lateObjectsFor(simulation, name, args);
  if (lateObjects) simulation.beforeSteering();
  return (
    lateObjects &&
    reopen(
      withLateObjects(simulation.project, lateObjects),
      region.save(() => 0),
    ).region
  );
}

function startOfRun(project: Project, { start, run }: SavedSite, texts: readonly string[]): KeptStart {
  if (start !== undefined) return keepStart(project, texts[start]);
  return run.format === LIFTED_FORMAT ? { project, overruled: [], others: [] } : keepImpliedStart(project, run);
}
