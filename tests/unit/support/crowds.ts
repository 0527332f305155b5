import { UNWATCHED } from '../../../src-main/engine/jobs/job';
import { diagnosticText } from '../../../src-main/engine/pddl/diagnostic';
import { crowdKind } from '../../../src-main/engine/worlds/crowd/kind';
import type { CrowdScenario } from '../../../src-main/engine/worlds/crowd/scenario';
import type { CrowdSimulation } from '../../../src-main/engine/worlds/crowd/simulation';
import { loadAs } from '../../../src-main/engine/worlds/spatial/load';

export function openGround(columns: number, rows: number): string[] {
  return Array(rows).fill('.'.repeat(columns));
}

export function loadCrowd(map: string[], settings: object) {
  const project = JSON.stringify({ format: 1, kind: 'crowd', map: 'map.txt', ...settings }, null, 1);
  const { scenario, diagnostics } = loadAs(crowdKind, { files: { 'alibi.json': project, 'map.txt': map.join('\n') } });
  return { scenario: scenario as CrowdScenario | undefined, diagnostics, project };
}

export function startCrowd(map: string[], settings: object, seed = 1): CrowdSimulation {
  const { scenario, diagnostics } = loadCrowd(map, settings);
  if (!scenario) throw new Error(diagnostics.map(diagnosticText).join('\n'));
  return scenario.start({ seed, mode: 'full', job: UNWATCHED });
}

/** Until all have come and gone, or the time is up. Gives the time. */
export function runOut(simulation: CrowdSimulation, seconds: number, afterStep = () => {}): number {
  const { crowd } = simulation;
  const awaitsSome = () =>
    crowd.model.groups.some(({ index, settings }) => crowd.entrances.entered[index] < settings.agents);
  while (simulation.time < seconds - 1e-9 && (crowd.present > 0 || awaitsSome())) {
    simulation.advance(undefined);
    afterStep();
  }
  return simulation.time;
}

/** The least distance between two centres, by a sweep that shares nothing with the engine's buckets. */
export function closestPair({ crowd: { bodies } }: CrowdSimulation): number {
  const { x, y } = bodies;
  const order = Array.from({ length: bodies.count }, (_, body) => body).sort((first, second) => x[first] - x[second]);
  let least = Infinity;
  for (let at = 0; at < order.length; at++) {
    for (let next = at + 1; next < order.length && x[order[next]] - x[order[at]] < least; next++) {
      least = Math.min(least, Math.hypot(x[order[next]] - x[order[at]], y[order[next]] - y[order[at]]));
    }
  }
  return least;
}
