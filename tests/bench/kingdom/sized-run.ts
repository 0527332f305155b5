/** `sized-run.ts TASK`: runs a world of some size on its stored path, and prints a `SizedResult`. */

import { soundProject } from '../../../src-main/engine/project/loading/load';
import { PlanningDefinition } from '../../../src-main/engine/regions/planning/region/planning-definition';
import { startOnPath } from '../../../src-main/engine/tools/compare/measuring/trial';
import { kingdomOf, valleyOf } from '../../unit/support/travellers';

export interface SizedTask {
  world: { towns: number; traders?: number } | { pedlars: number; trade: boolean };
  /** World seconds: first those in which V8 compiles the code, and then those that are timed. */
  warmUp: number;
  timed: number;
}

export interface SizedResult {
  residents: number;
  /** CPU seconds of all threads. */
  opening: number;
  running: number;
  /** Megabytes: what the world holds at the end, and the most that the process took. */
  held: number;
  peak: number;
  journeys: number;
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

function heldMegabytes(): number {
  // The second collection frees the buffers that the first one found.
  for (let round = 0; round < 2; round++) globalThis.gc?.();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

function run({ world: size, warmUp, timed }: SizedTask): SizedResult {
  const source = 'towns' in size ? kingdomOf(size) : valleyOf(size.pedlars, size);
  const [empty, began] = [heldMegabytes(), cpuSeconds()];
  const project = soundProject(source);
  const world = startOnPath(new PlanningDefinition(project), {
    report: { fromLevel: project.levels.length + 1, alibis: 0 },
  });
  const opening = cpuSeconds() - began;
  world.advanceTo(warmUp);
  world.takeEvents();
  const warm = cpuSeconds();
  world.advanceTo(warmUp + timed);
  const running = cpuSeconds() - warm;
  const journeys = world.takeEvents().filter(({ kind }) => kind === 'arrival').length;
  const held = heldMegabytes() - empty;
  const travellers = world.travel.travellers.length;
  const residents = world.regions.reduce((sum, { levelSwitch }) => sum + levelSwitch.agentCount - travellers, 0);
  return { residents, opening, running, held, peak: process.resourceUsage().maxRSS / 1024, journeys };
}

console.log(JSON.stringify(run(JSON.parse(process.argv[2]))));
