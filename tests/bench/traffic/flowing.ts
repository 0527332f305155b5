import { CLOCKS } from '../../../src-main/cli/process/processor-clock';
import { UNWATCHED } from '../../../src-main/engine/base/job';
import { MapDefinition } from '../../../src-main/engine/regions/map/map-definition';
import { compareModes } from '../../../src-main/engine/tools/compare/compare-modes';
import { trafficOf } from '../../unit/support/traffic';
import type { Bench } from '../bench';
import { withTour } from './cities';

const SECONDS = 300;
const CARS = 2000;

/** What the proxy saves in a maze with lights, as `alibi compare` measures it. */
export function flowing(bench: Bench) {
  const maze = { columns: 24, rows: 24, block: 100, loops: 0.8 };
  const scenario = withTour(trafficOf({ cars: CARS, maze, control: 'lights' }), 1, SECONDS);
  const result = compareModes(new MapDefinition(scenario), { seconds: SECONDS, seeds: 2, job: UNWATCHED, ...CLOCKS });
  const label = `${CARS} cars among lights, ${(100 * result.seen).toFixed(1)}% seen`;
  bench.figure(`${label}: speed-up`, result.speedup, { atLeast: 1 }, 'times');
  bench.figure(`${label}: a second of one car`, (result.adaptive.milliseconds * 1e6) / SECONDS / CARS, undefined, 'ns');
}
