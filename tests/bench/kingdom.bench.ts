import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Bench } from './bench';
import type { TourResult } from './kingdom/tour';

function tour(mode: 'full' | 'adaptive'): TourResult {
  const script = join(import.meta.dirname, 'kingdom/tour.ts');
  return JSON.parse(execFileSync(process.execPath, [...process.execArgv, script, mode], { encoding: 'utf8' }));
}

export function run(bench: Bench): void {
  const adaptive = tour('adaptive');
  const full = tour('full');
  bench.note(`${full.hours} world hours; loading takes ${adaptive.loading.toFixed(1)} s more in each run`);
  bench.figure('towns that the tour brings to the finest level', adaptive.townsAtFinest, { exactly: 50 });
  bench.figure('the finest level everywhere', full.running, undefined, 'CPU s');
  bench.figure('the tour, alibis included', adaptive.running, undefined, 'CPU s');
  bench.figure('finest everywhere / tour', full.running / adaptive.running, { atLeast: 15 });
  bench.figure('memory of the tour', adaptive.megabytes, { atMost: 1000 }, 'MB');
  bench.figure('memory of the finest level everywhere', full.megabytes, undefined, 'MB');
  bench.figure('actions invented at the finest level', adaptive.alibiActions);
  bench.figure('journeys of traders', adaptive.journeys);
  bench.figure('contradictions', adaptive.contradictions, { exactly: 0 });
  bench.figure('anchors inside the horizon', adaptive.anchors, { exactly: 0 });
  bench.figure('loaves a world hour, finest everywhere', full.loaves / full.hours);
  bench.figure('loaves a world hour, tour', adaptive.loaves / adaptive.hours);
  bench.figure('difference in loaves', 100 * Math.abs(adaptive.loaves / full.loaves - 1), { atMost: 10 }, '%');
}
