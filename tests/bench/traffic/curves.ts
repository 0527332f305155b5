import { CLOCKS } from '../../../src-main/cli/process/processor-clock';
import { UNWATCHED } from '../../../src-main/engine/base/job';
import { MapDefinition } from '../../../src-main/engine/regions/map/map-definition';
import { compareModes } from '../../../src-main/engine/tools/compare/compare-modes';
import type { Bench } from '../bench';
import { saveChart } from '../chart';
import { cityOf, shortBlocks, withTour } from './cities';

const SIZES = [400, 800, 1600, 3200, 6400, 12_800];
const SECONDS = 600;

/** Figures 3 and 4 of the paper, measured as `alibi compare` does. */
export function curves(bench: Bench) {
  const rows = SIZES.map((cars) => {
    const result = compareModes(new MapDefinition(cityOf(cars)), {
      seconds: SECONDS,
      seeds: 2,
      job: UNWATCHED,
      ...CLOCKS,
    });
    const [speedup, efficiency, seen] = [result.speedup, 100 * result.efficiency, 100 * result.seen];
    const [full, proxy] = [result.full, result.adaptive].map(({ milliseconds }) => milliseconds / SECONDS);
    bench.note(
      `${cars} cars: ${speedup.toFixed(1)} times, efficiency ${efficiency.toFixed(1)}%, ${seen.toFixed(2)}% seen; ` +
        `${full.toFixed(2)} ms against ${proxy.toFixed(3)} ms for a world second`,
    );
    return { cars, speedup, efficiency, seen, full };
  });
  const { cars, speedup, efficiency, seen, full } = rows[rows.length - 1];
  bench.figure('12,800 cars: speed-up', speedup, { atLeast: 100 }, 'times');
  bench.figure('12,800 cars: efficiency', efficiency, { atLeast: 25 }, '%');
  bench.figure('12,800 cars: seen', seen, { atLeast: 0.25 }, '%');
  bench.figure('12,800 cars: seen', seen, { atMost: 0.5 }, '%');
  bench.figure('the full model: one step of one car', (full * 1e4) / cars, undefined, 'ns');
  const variants = {
    'on a random tour': withTour(cityOf(cars), 1, SECONDS),
    'with blocks of 80 m': shortBlocks(80),
  };
  for (const [name, scenario] of Object.entries(variants)) {
    const result = compareModes(new MapDefinition(scenario), {
      seconds: SECONDS / 2,
      seeds: 1,
      job: UNWATCHED,
      ...CLOCKS,
    });
    bench.figure(`12,800 cars ${name}, ${(100 * result.seen).toFixed(2)}% seen`, result.speedup, undefined, 'times');
  }
  const x = { label: 'cars', log: true, ticks: SIZES };
  saveChart('traffic-speedup', {
    title: 'Speed-up of the proxy at constant density',
    x,
    y: { label: 'times faster than the full model' },
    series: [{ name: 'proxy', points: rows.map((row) => [row.cars, row.speedup]) }],
  });
  saveChart('traffic-efficiency', {
    title: 'The share of the work that goes into cars in view',
    x,
    y: { label: 'efficiency, %' },
    series: [
      { name: 'proxy', points: rows.map((row) => [row.cars, row.efficiency]) },
      { name: 'full', points: rows.map((row) => [row.cars, row.seen]) },
    ],
  });
}
