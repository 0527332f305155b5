import { join } from 'node:path';
import { UNWATCHED } from '../../src-main/engine/base/job';
import type { Mode } from '../../src-main/engine/regions/region';
import { openCrowd } from '../unit/support/crowds';
import { type Bench, ROOT } from './bench';

/** The run is long enough for the fire alarm to begin and end. */
const SECONDS = 480;
const SEEDS = 16;

/** Compares the counters of the example Rush hour in full and unwatched. */
export function run(bench: Bench): void {
  const scenario = openCrowd(join(ROOT, 'resources/examples/rush-hour'));
  const [seen, hidden] = (['full', 'adaptive'] satisfies Mode[]).map((mode) => {
    const sums: Record<string, number> = {};
    for (let seed = 1; seed <= SEEDS; seed++) {
      const simulation = scenario.start({ seed, mode, job: UNWATCHED });
      while (simulation.time < SECONDS) simulation.advance(undefined);
      for (const [name, value] of Object.entries(simulation.outcome().counters)) sums[name] = (sums[name] ?? 0) + value;
    }
    return sums;
  });
  for (const [name, sum] of Object.entries(seen)) {
    if (sum > 0) bench.figure(`error of "${name}"`, 100 * Math.abs(hidden[name] / sum - 1), { atMost: 10 }, '%');
  }
}
