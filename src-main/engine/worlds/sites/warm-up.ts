import type { Job } from '../../jobs/job';
import { countersOf } from '../planning/counters';
import { PlanningWorld } from '../planning/planning-world';
import type { SitesWorld } from './sites-world';

const TURNS = 4;

/** Builds the tables that a problem's first alibis, fine turns and counts need, in a run that is thrown away. */
export function warmUp({ sites }: SitesWorld, job: Job): void {
  for (const ground of new Set(sites.map(({ world }) => world.ground))) {
    const trial = new PlanningWorld(ground, { job });
    for (const { number } of ground.levels) {
      trial.setLevel(number);
      for (let turn = 0; turn < TURNS; turn++) trial.step();
    }
    countersOf(trial);
  }
}
