import type { Job } from '../../base/job';
import { openSimulation } from '../../regions/planning/open-simulation';
import type { SitesWorld } from './sites-world';

const TURNS = 4;

/** Builds the tables that a problem's first alibis, fine turns and counts need, in a run that is thrown away. */
export function warmUp({ sites, grounds }: SitesWorld, job: Job): void {
  const searching = sites.filter(({ world }) => !world.knowsFinest);
  for (const project of new Set(searching.map(({ site }) => site.project))) {
    const trial = openSimulation(project, { job, grounds });
    for (const { number } of project.levels) {
      trial.setLevel(number);
      for (let turn = 0; turn < TURNS; turn++) trial.step();
    }
    trial.counters();
  }
}
