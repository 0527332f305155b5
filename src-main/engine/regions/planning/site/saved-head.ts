import type { SavedRun } from '../formats/grounded-run';
import type { SiteSimulation } from './site-simulation';

type SavedHead = Pick<SavedRun, 'kind' | 'project' | 'levels' | 'seed' | 'level' | 'pinnedLevel' | 'observation'>;

/** What the saved runs of every format begin with. */
export function savedHead({ project, seed, level, pinnedLevel, observation }: SiteSimulation): SavedHead {
  const levels = project.levels.map(({ domainFile }) => domainFile);
  return { kind: 'run', project: project.name, levels, seed, level, pinnedLevel, observation };
}
