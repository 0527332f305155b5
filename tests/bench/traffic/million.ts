// Run as a process of its own, so that its peak memory is that of these cities alone. Prints one JSON value.
import { UNWATCHED } from '../../../src-main/engine/base/job';
import { cityOf, costOf } from './cities';

const ROUNDS = 5;
const CAR_SECONDS = 2e7;

const runs = [100_000, 1_000_000].map((cars) => {
  const scenario = cityOf(cars);
  const simulation = scenario.start({ seed: 1, mode: 'adaptive', job: UNWATCHED });
  // Until the queues have formed and the log has all its memory.
  costOf(scenario, simulation, 120);
  return { scenario, simulation, seconds: CAR_SECONDS / cars };
});
const rounds = Array.from({ length: ROUNDS }, () =>
  runs.map((run) => costOf(run.scenario, run.simulation, run.seconds)),
);
const [small, large] = runs.map((_, at) => rounds.reduce((sum, costs) => sum + costs[at], 0) / ROUNDS);
console.log(JSON.stringify({ small, large, megabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }));
