import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'vite';
import { type Bench, ROOT } from './bench';
import type { Leg, TourResult } from './kingdom/tour';

/** One for each town. */
const HOURS = 50;
/** The two runs take turns, so that both meet the same moods of the machine. */
const HOURS_A_LEG = 10;

function travel(tour: ChildProcess, leg: Leg): Promise<TourResult> {
  return new Promise((resolve, reject) => {
    tour.once('exit', reject).once('message', (result: TourResult) => {
      tour.off('exit', reject);
      resolve(result);
    });
    tour.send(leg);
  });
}

/** Bundled as the product is, since tsx wraps every closure to keep its name. */
async function builtTour(): Promise<string> {
  const [ssr, outDir] = [join(import.meta.dirname, 'kingdom/tour.ts'), join(ROOT, 'out/bench')];
  await build({ configFile: false, root: ROOT, logLevel: 'warn', build: { ssr, outDir, target: 'node20' } });
  return join(outDir, 'tour.js');
}

/** Each in a process of its own, which is charged for all its threads, but does not tidy its heap while it waits. */
async function sideBySide(): Promise<Record<'adaptive' | 'full' | 'again', TourResult>> {
  const script = await builtTour();
  const tours = ['adaptive', 'full'].map((mode) => fork(script, [mode], { execArgv: ['--no-memory-reducer'] }));
  const results: TourResult[] = [];
  try {
    for (let from = 0; from < HOURS; from += HOURS_A_LEG) {
      const to = from + HOURS_A_LEG;
      for (const [at, tour] of tours.entries()) results[at] = await travel(tour, { from, to, isLast: to === HOURS });
    }
    const [adaptive, full] = results;
    return { adaptive, full, again: await travel(tours[0], { from: 0, to: HOURS, isLast: true }) };
  } finally {
    for (const tour of tours) tour.kill();
  }
}

export async function run(bench: Bench): Promise<void> {
  const { adaptive, full, again } = await sideBySide();
  bench.note(`${HOURS} world hours; loading takes ${adaptive.loading.toFixed(1)} s more in each run`);
  bench.figure('towns that the tour brings to the finest level', adaptive.townsAtFinest, { exactly: 50 });
  bench.figure('the finest level everywhere', full.running, undefined, 'CPU s');
  bench.figure('the tour, alibis included', adaptive.running, undefined, 'CPU s');
  bench.figure('finest everywhere / tour', full.running / adaptive.running, { atLeast: 15 });
  bench.figure('the tour once more, with the code compiled but no alibi remembered', again.running, undefined, 'CPU s');
  bench.figure('finest everywhere / that second tour', full.running / again.running);
  bench.figure('memory of the tour', adaptive.megabytes, { atMost: 1000 }, 'MB');
  bench.figure('memory of the finest level everywhere', full.megabytes, undefined, 'MB');
  bench.figure('actions invented at the finest level', adaptive.alibiActions);
  bench.figure('journeys of traders', adaptive.journeys);
  bench.figure('contradictions', adaptive.contradictions, { exactly: 0 });
  bench.figure('anchors inside the horizon', adaptive.anchors, { exactly: 0 });
  bench.figure('loaves a world hour, finest everywhere', full.loaves / HOURS);
  bench.figure('loaves a world hour, tour', adaptive.loaves / HOURS);
  bench.figure('difference in loaves', 100 * Math.abs(adaptive.loaves / full.loaves - 1), { atMost: 10 }, '%');
}
