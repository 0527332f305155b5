import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLOCKS } from '../../../src-main/cli/process/processor-clock';
import { viewpointOnPath } from '../../../src-main/engine/regions/map/observer-path';
import type { Simulation } from '../../../src-main/engine/regions/map/simulation';
import type { TrafficScenario } from '../../../src-main/engine/regions/traffic/kind';
import { tourOf, trafficOf } from '../../unit/support/traffic';
import { ROOT } from '../bench';

export const EXAMPLE = JSON.parse(readFileSync(join(ROOT, 'resources/examples/traffic-12800/alibi.json'), 'utf8'));

export function withTour(scenario: TrafficScenario, seed: number, seconds: number): TrafficScenario {
  scenario.settings.observer.path = tourOf(scenario, seed, seconds);
  return scenario;
}

/** The example, or a city of its density with another number of cars. */
export function cityOf(cars: number): TrafficScenario {
  if (cars === EXAMPLE.cars) return trafficOf(EXAMPLE);
  const junctions = (EXAMPLE.maze.columns * EXAMPLE.maze.rows * cars) / EXAMPLE.cars;
  const columns = Math.round(Math.sqrt(junctions));
  const maze = { ...EXAMPLE.maze, columns, rows: Math.round(junctions / columns) };
  return withTour(trafficOf({ ...EXAMPLE, cars, maze }), 1, 3000);
}

/** The example with another length of block, and a view of as many blocks. */
export function shortBlocks(block: number): TrafficScenario {
  const observer = { ...EXAMPLE.observer, range: (EXAMPLE.observer.range * block) / EXAMPLE.maze.block };
  return withTour(trafficOf({ ...EXAMPLE, maze: { ...EXAMPLE.maze, block }, observer }), 1, 3000);
}

/** Runs on under the stored path, and gives the processor's seconds for each second of one car. */
export function costOf(scenario: TrafficScenario, simulation: Simulation, seconds: number): number {
  const start = CLOCKS.processorTime();
  for (const end = simulation.time + seconds - 1e-6; simulation.time < end; )
    simulation.advance(viewpointOnPath(scenario.settings.observer, simulation.time));
  return (CLOCKS.processorTime() - start) / 1000 / seconds / scenario.settings.cars;
}
