import type { ProjectSource } from '../../src-main/engine/project/source/source';
import { GroundedSimulation } from '../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { groundProject } from '../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import { townSource, wardsSource } from '../unit/support/large-worlds';
import { example, projectOf } from '../unit/support/worlds';
import type { Bench } from './bench';

const ROUNDS = 4;

function processorTimeOf(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return user + system;
}

/** The rise after some coarsest turns, against the finest level for the same time. The first round only warms up. */
function rise(bench: Bench, name: string, source: ProjectSource, turns: number): void {
  const ground = groundProject(projectOf(source));
  const finest = ground.levels.length;
  const seconds = turns * ground.levels[0].level.turnSeconds;
  const total = { rising: 0, running: 0 };
  for (let seed = 0; seed <= ROUNDS; seed++) {
    const [away, present] = [1, finest].map((level) => {
      const world = new GroundedSimulation(ground, { seed, remembersAll: true });
      world.setLevel(level);
      return world;
    });
    away.runTo(seconds);
    const rising = processorTimeOf(() => away.setLevel(finest));
    const running = processorTimeOf(() => present.runTo(seconds));
    if (away.level !== finest) throw new Error('an alibi is missing');
    if (seed === 0) continue;
    total.rising += rising;
    total.running += running;
  }
  bench.figure(`${name}: lived alibis against the finest level`, total.rising / total.running, undefined, 'times');
}

export function run(bench: Bench): void {
  rise(bench, 'the smugglers', example('smugglers'), 96);
  rise(bench, 'the town of 200', townSource(200), 8);
  rise(bench, 'the wards of 200', wardsSource(200), 16);
}
