import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { UNWATCHED } from '../../src-main/engine/base/job';
import type { Mode } from '../../src-main/engine/regions/region';
import { calibrate } from '../../src-main/engine/tools/calibration/calibrate-units';
import { JAM_WORLDS } from '../unit/support/jam-worlds';
import { area, river, runFor, unitsWorld } from '../unit/support/units';
import { type Bench, ROOT, timed } from './bench';

/** Calibration uses the seeds up to 12. */
const FIRST_SEED = 13;
const RALLY = {
  size: [400, 400],
  groups: [{ name: 'a', units: 3000, from: area(100, 100, 300, 300), to: [area(190, 190, 210, 210)], repeat: false }],
};
const TWO_BRIDGES = { obstacles: river(15, 45), groups: [{ name: 'a', units: 50, speed: 2 }] };

/** Runs a world of units in full and unwatched, and gives the ratios of hidden to seen, summed over some seeds. */
function hiddenOverSeen(settings: object, seconds: number, seeds: number) {
  const scenario = unitsWorld(settings);
  scenario.prepare(UNWATCHED);
  const sums = { full: [0, 0, 0], adaptive: [0, 0, 0] };
  const losses: Record<Mode, number[]> = { full: [], adaptive: [] };
  for (let seed = FIRST_SEED; seed < FIRST_SEED + seeds; seed++) {
    for (const mode of ['full', 'adaptive'] satisfies Mode[]) {
      sums[mode][2] += timed(() => {
        const { counters } = runFor(scenario.start({ seed, mode, job: UNWATCHED }), seconds).outcome();
        sums[mode][0] += counters['mean arrival time'];
        sums[mode][1] += counters['seconds of delay'];
        losses[mode].push(counters['seconds of delay']);
      });
    }
  }
  const [travel, lost, cost] = sums.adaptive.map((sum, index) => sum / sums.full[index]);
  const middle = (mode: Mode): number => losses[mode].toSorted((one, other) => one - other)[seeds >> 1];
  return { travel, cost, lost, medianLost: middle('adaptive') / middle('full') };
}

export function run(bench: Bench): void {
  const error = (ratio: number): number => 100 * Math.abs(ratio - 1);
  const report = (name: string, settings: object, seconds: number, seeds: number) => {
    const { travel, cost, ...losses } = hiddenOverSeen(settings, seconds, seeds);
    bench.figure(`${name}: error of the hidden travel time`, error(travel), { atMost: 10 }, '%');
    bench.figure(`${name}: hidden cost over full cost`, cost, { atMost: 1 }, 'times');
    return losses;
  };
  // Unmeasured, for the compiler.
  hiddenOverSeen(JAM_WORLDS['a rally point'], 120, 3);
  for (const [name, settings] of Object.entries(JAM_WORLDS)) report(name, settings, 240, 12);
  report('a rally of 3,000', RALLY, 20, 6);
  report('Three bridges', JSON.parse(readFileSync(join(ROOT, 'resources/examples/units/alibi.json'), 'utf8')), 240, 4);
  const calibration = calibrate(unitsWorld(TWO_BRIDGES), { job: UNWATCHED });
  const { lost, medianLost } = report('two bridges, calibrated', { ...TWO_BRIDGES, calibration }, 600, 32);
  bench.figure('two bridges, calibrated: error of the median time lost', error(medianLost), { atMost: 10 }, '%');
  // About one run in fifteen locks a bridge for minutes, so this mean is itself uncertain by a fifth.
  bench.figure('two bridges, calibrated: error of the mean time lost', error(lost), undefined, '%');
}
