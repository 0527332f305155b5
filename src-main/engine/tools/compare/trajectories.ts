import { type Job, throwIfStopped } from '../../base/job';
import type { Scenario, Simulation } from '../../regions/map/simulation';
import { advanceOnPath } from './subject';

/**
 * Runs a simulation under the stored path, and gives where everybody was at each tick, as lines of `id frame x y`.
 * At a coarse level a position is an estimate.
 */
export function* trajectories(scenario: Scenario, simulation: Simulation, seconds: number, job: Job): Iterable<string> {
  const { tickSeconds } = scenario;
  yield `# framerate: ${Number((1 / tickSeconds).toPrecision(12))}\n# id frame x/m y/m\n`;
  for (let frame = 0; ; frame++) {
    const { ids, x, y } = simulation.frame({ everyone: true }).bodies;
    yield Array.from(ids, (id, body) => `${id} ${frame} ${x[body].toFixed(3)} ${y[body].toFixed(3)}\n`).join('');
    if (simulation.time >= seconds - tickSeconds / 2) return;
    throwIfStopped(job);
    job.report({ label: `${Math.floor(simulation.time)} of ${seconds} s`, fraction: simulation.time / seconds });
    advanceOnPath(scenario, simulation);
  }
}
