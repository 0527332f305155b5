import { type Job, throwIfStopped } from '../../base/job';
import { Refusal } from '../../base/refusal';
import type { Mode } from '../../regions/region';
import type { UnitsScenario } from '../../regions/units/scenario';
import { fitMixture } from '../../regions/units/settings/mixture';
import { type Calibration, MAX_DELAY_SECONDS, MAX_DELAYS_PER_MEETING } from '../../regions/units/settings/schema';
import { digestOf } from '../../regions/units/state/setup';
import { ACCURATE, HIDDEN } from '../../regions/units/state/state';
import { sizeOf } from '../../regions/units/terrain/placement';
import { histogramOf } from './delay-histogram';

export const CALIBRATION_SECONDS = 600;
export const MIN_DELAYS = 30;
const GAUSSIANS = 5;
/** Runs of the proxy, each of which corrects the delays per meeting. */
const ROUNDS = 3;
/** The share of the progress bar that the full run takes. */
const FULL_SHARE = 0.85;
/** One jam more or less can double the delays of a small world. So it is run on further seeds, up to these limits. */
const MOST_SEEDS = 12;
const MOST_UNIT_SECONDS = 400_000;
const TICKS_PER_READING = 20;

export interface UnitsCalibrationOptions {
  seconds?: number;
  seed?: number;
  job: Job;
}

/**
 * Fits a mixture to the delays of full runs. The proxy counts meetings otherwise than the accurate model counts
 * delays, so it is then run unwatched, to find the delays per meeting at which units lose the same share of their time.
 */
export function calibrate(scenario: UnitsScenario, options: UnitsCalibrationOptions): Calibration {
  const { seconds = CALIBRATION_SECONDS, seed = scenario.settings.seed, job } = options;
  const delays: number[] = [];
  const count = scenario.settings.groups.reduce((sum, group) => sum + sizeOf(group), 0);
  const seeds = Math.min(Math.max(Math.floor(MOST_UNIT_SECONDS / (count * seconds)), 1), MOST_SEEDS);
  const measure = (mode: Mode, done: number, share: number, calibration?: Calibration) => {
    const delayed = (lost: number): void => void delays.push(Math.min(lost, MAX_DELAY_SECONDS));
    const step = TICKS_PER_READING * scenario.tickSeconds;
    let [underWay, metres, lostSeconds] = [0, 0, 0];
    for (let run = 0; run < seeds; run++) {
      const simulation = scenario.start({
        seed: seed + run,
        mode,
        job,
        calibration,
        ...(mode === 'full' && { delayed }),
      });
      const { units, totals } = simulation.state;
      while (simulation.time < seconds) {
        throwIfStopped(job);
        const time = run * seconds + simulation.time;
        const label = `${mode === 'full' ? 'Full run' : 'Matching the proxy'}: ${Math.floor(time)} of ${seeds * seconds} s`;
        job.report({ label, fraction: done + (share * time) / (seeds * seconds) });
        for (let tick = 0; tick < TICKS_PER_READING; tick++) simulation.advance(undefined);
        for (let id = 0; id < count; id++) {
          if (units.status[id] !== ACCURATE && units.status[id] !== HIDDEN) continue;
          underWay += step;
          metres += step * units.speed[id];
        }
      }
      lostSeconds += totals.delaySeconds;
    }
    const lost = lostSeconds / Math.max(underWay, step);
    return { lost, metres: metres * Math.max(1 - lost, 0.01) };
  };

  const full = measure('full', 0, FULL_SHARE);
  if (delays.length < seeds * MIN_DELAYS) {
    throw new Refusal(
      `units gave way only ${Math.floor(delays.length / seeds)} times in ${seconds} s, and a fit needs ${MIN_DELAYS}; run for longer, or add units that move`,
    );
  }
  const calibration: Calibration = {
    mixture: fitMixture(delays, GAUSSIANS).map(({ weight, mean, deviation }) => ({
      weight: rounded(weight),
      mean: rounded(mean),
      deviation: rounded(deviation),
    })),
    delaysPerMeeting: 1,
    delaysPerKilometre: rounded((1000 * delays.length) / Math.max(full.metres, 1)),
    histogram: histogramOf(delays),
    world: digestOf(scenario.settings),
  };
  const share = (1 - FULL_SHARE) / ROUNDS;
  for (let round = 0; round < ROUNDS; round++) {
    const { lost } = measure('adaptive', FULL_SHARE + round * share, share, calibration);
    if (lost === 0) break;
    const corrected = (calibration.delaysPerMeeting * full.lost) / lost;
    calibration.delaysPerMeeting = rounded(Math.min(corrected, MAX_DELAYS_PER_MEETING));
  }
  return calibration;
}

function rounded(value: number): number {
  return Number(value.toPrecision(4));
}
