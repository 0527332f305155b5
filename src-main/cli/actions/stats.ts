import { findRegion } from '../../engine/regions/find-region';
import { projectStats } from '../../engine/regions/planning/grounded/hierarchy/stats';
import { openProject } from '../input/project-input';
import { type OutputOptions, printResult } from '../process/output';
import { timedJob } from '../process/timed-job';
import { tableText } from '../reports/table';

export interface StatsOptions extends OutputOptions {
  site?: string;
}

export function stats(path: string, options: StatsOptions): void {
  const { geography, settings } = openProject(path);
  const site = findRegion(geography.sites, options.site ?? geography.sites[0].name);
  const levels = projectStats(site.project, timedJob());
  const table = tableText([
    ['level', 'atoms', 'possible states', 'action instances', 'ground actions'],
    ...levels.map((level, index) => [
      index + 1,
      level.atoms,
      twoToThe(level.atoms),
      level.actionInstances,
      level.groundActions ?? 'too many',
    ]),
  ]);
  if (!settings.sites) {
    printResult(options, { levels }, () => table);
    return;
  }
  const sites = geography.sites.map(({ name, project }) => ({ name, problem: project.settings.problem }));
  const heading = `${site.name} (${site.project.settings.problem}), one of ${sites.length} sites:`;
  printResult(options, { levels, site: site.name, sites }, () => `${heading}\n${table}`);
}

/** By logarithms, since the power itself soon overflows. */
function twoToThe(exponent: number): string {
  const digits = exponent * Math.log10(2);
  return digits < 6 ? String(2 ** exponent) : `${(10 ** (digits % 1)).toFixed(2)}e${Math.floor(digits)}`;
}
