import { UNWATCHED } from '../../src-main/engine/base/job';
import type { CrowdScenario } from '../../src-main/engine/regions/crowd/scenario';
import { viewpointOnPath } from '../../src-main/engine/regions/map/observer-path';
import { FITTED_LAYOUTS, meanTravelTime, OTHER_LAYOUTS, scenarioOf, town } from '../unit/support/crowd-layouts';
import { openCrowd } from '../unit/support/crowds';
import { type Bench, ROOT, timed } from './bench';

/** The seconds for which each example runs. */
const EXAMPLES = { lab: 300, 'snack-bar': 300, 'random-walls': 150, subway: 150, 'subway-2': 150, city: 100 };
/** The town is timed after it has run for a while, as people first spread over it. Full detail needs less of that. */
const TOWN = { settling: 60, seconds: 190, fullSettling: 2, fullSeconds: 8 };

/** Returns the percent by which hidden people take longer than seen ones. Smaller crowds get more seeds. */
function paceError(scenario: CrowdScenario, seconds: number): number {
  const { population } = scenario.model;
  const seeds = population > 1000 ? 1 : population > 210 ? 3 : 8;
  const [hidden, seen] = (['adaptive', 'full'] as const).map((mode) => meanTravelTime(scenario, mode, seconds, seeds));
  return 100 * (hidden / seen - 1);
}

function measureTown(bench: Bench): void {
  const scenario = scenarioOf(town(10, 6));
  const runFor = (mode: 'full' | 'adaptive', settling: number, seconds: number, isWatched: boolean) => {
    const simulation = scenario.start({ seed: 1, mode, job: UNWATCHED });
    const runTo = (end: number): void => {
      while (simulation.time < end)
        simulation.advance(isWatched ? viewpointOnPath(scenario.settings.observer, simulation.time) : undefined);
    };
    runTo(settling);
    return { cost: timed(() => runTo(settling + seconds)) / seconds, ...simulation.outcome() };
  };
  const start = timed(() => scenario.start({ seed: 1, mode: 'adaptive', job: UNWATCHED }));
  const watched = runFor('adaptive', TOWN.settling, TOWN.seconds, true);
  const full = runFor('full', TOWN.fullSettling, TOWN.fullSeconds, false);
  const hidden = runFor('adaptive', TOWN.settling, TOWN.seconds, false);
  bench.figure('town of 20,000: speed-up', full.cost / watched.cost, { atLeast: 25 }, 'times');
  bench.figure('town of 20,000: people in view', (100 * watched.seen) / watched.total, { atLeast: 0.8 }, '%');
  bench.figure('town of 20,000: a body against a hidden person', full.cost / hidden.cost, { atLeast: 80 }, 'times');
  bench.figure('town of 20,000: the first start, in world seconds of full detail', start / full.cost);
  bench.note(`a world second takes ${[full, watched, hidden].map(({ cost }) => cost.toFixed(1)).join(', ')} ms`);
}

export function run(bench: Bench): void {
  measureTown(bench);
  const report = (name: string, error: number, atMost: number): void =>
    bench.figure(`${name}: hidden people are ${error < 0 ? 'faster' : 'slower'} by`, Math.abs(error), { atMost }, '%');
  for (const [name, seconds] of Object.entries(EXAMPLES))
    report(name, paceError(openCrowd(`${ROOT}/resources/examples/${name}`), seconds), 10);
  for (const [kind, layouts] of Object.entries({ fitted: FITTED_LAYOUTS, 'not fitted': OTHER_LAYOUTS })) {
    for (const [name, layout] of Object.entries(layouts))
      report(`${name} (${kind})`, paceError(scenarioOf(layout), layout.seconds), 10);
  }
}
