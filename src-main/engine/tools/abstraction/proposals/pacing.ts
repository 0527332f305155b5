import { type Job, LimitError } from '../../../base/job';
import { roundedTime } from '../../../project/clock';
import { GroundedSimulation } from '../../../regions/planning/grounded/grounded-simulation';
import type { GroundedProject } from '../../../regions/planning/grounded/hierarchy/grounded-project';

const RUNS = 6;
const ARRIVALS = 8;
const TURNS_BETWEEN_ARRIVALS = 6;

/**
 * Returns how long a turn of level 1 must last so that no alibi is hurried, judging by the longest of about three
 * hundred. If the job is stopped, it uses those that it has seen.
 */
export function neededTurnSeconds(ground: GroundedProject, job: Job): number {
  const { levels, settings } = ground.project;
  const [{ turnSeconds }, finer] = levels;
  let overrun = 0;
  try {
    for (let seed = 0; seed < RUNS; seed++) overrun = Math.max(overrun, longestOverrun(ground, seed, job));
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
  }
  if (overrun === 0) return turnSeconds;
  const turns = Math.ceil(roundedTime((turnSeconds + overrun) / finer.turnSeconds));
  // Opening hours then begin with a turn, where alibis can meet them.
  const fitsHours = (seconds: number): boolean => {
    const hour = settings.clock ? settings.clock.daySeconds / 24 : seconds;
    return Number.isInteger(roundedTime(Math.max(hour, seconds) / Math.min(hour, seconds)));
  };
  const lengths = Array.from({ length: turns }, (_, more) => roundedTime((turns + more) * finer.turnSeconds));
  return lengths.find(fitsHours) ?? lengths[0];
}

function longestOverrun(ground: GroundedProject, seed: number, job: Job): number {
  const simulation = new GroundedSimulation(ground, { seed, job, remembersAll: true });
  for (let arrival = 0; arrival < ARRIVALS && !job.shouldStop(); arrival++) {
    simulation.setLevel(1);
    for (let turn = 0; turn < TURNS_BETWEEN_ARRIVALS; turn++) simulation.step();
    if (simulation.setLevel(2)) break;
  }
  return Math.max(
    0,
    ...simulation.history.roots.map(({ alibi }) => (alibi ? alibi.overrun / alibi.explains.length : 0)),
  );
}
