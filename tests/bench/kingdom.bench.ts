import { type ChildProcess, execSync, fork } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { kingdomTown } from '../unit/support/kingdom';
import { type Bench, ROOT } from './bench';
import type { SizedResult } from './kingdom/sized-run';
import type { Leg, TourResult } from './kingdom/tour';
import { judge } from './worlds/judge';
import { bundled, measured } from './worlds/measured';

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

/** Each in a process of its own, which is charged for all its threads, but does not tidy its heap while it waits. */
async function sideBySide(): Promise<Record<'adaptive' | 'full', TourResult>> {
  const script = await bundled(join(import.meta.dirname, 'kingdom/tour.ts'));
  const tours = ['adaptive', 'full'].map((mode) => fork(script, [mode], { execArgv: ['--no-memory-reducer'] }));
  const results: TourResult[] = [];
  try {
    for (let from = 0; from < HOURS; from += HOURS_A_LEG) {
      const to = from + HOURS_A_LEG;
      for (const [at, tour] of tours.entries()) results[at] = await travel(tour, { from, to, isLast: to === HOURS });
    }
    const [adaptive, full] = results;
    return { adaptive, full };
  } finally {
    for (const tour of tours) tour.kill();
  }
}

async function tour(bench: Bench): Promise<void> {
  const { adaptive, full } = await sideBySide();
  bench.note(`${HOURS} world hours; loading takes ${adaptive.loading.toFixed(1)} s more in each run`);
  bench.figure('towns that the tour brings to the finest level', adaptive.townsAtFinest, { exactly: 50 });
  bench.figure('the finest level everywhere', full.running, undefined, 'CPU s');
  bench.figure('the tour', adaptive.running, undefined, 'CPU s');
  bench.figure('finest everywhere / tour', full.running / adaptive.running, { atLeast: 1.5 });
  bench.figure('memory of the tour', adaptive.megabytes, { atMost: 1000 }, 'MB');
  bench.figure('memory of the finest level everywhere', full.megabytes, undefined, 'MB');
  bench.figure('journeys of traders', adaptive.journeys);
  for (const [name, count] of Object.entries(full.counters)) {
    const label = `difference in ${name} (${adaptive.counters[name]} against ${count})`;
    // These are single runs, so a rare event may also be off by twice its standard deviation.
    const allowed = 0.1 + 2 * Math.sqrt(2 / count);
    bench.figure(label, 100 * Math.abs(adaptive.counters[name] / count - 1), { atMost: 100 * allowed }, '%');
  }
}

/** A whole day is timed, since the night is cheap and the history takes that long to fill its memory. */
async function tenfold(bench: Bench): Promise<void> {
  const script = await bundled(join(import.meta.dirname, 'kingdom/sized-run.ts'));
  const [small, large] = [50, 500].map((towns) => {
    const result = measured<SizedResult>(script, { world: { towns }, warmUp: 2 * 3600, timed: 24 * 3600 });
    const cost = (1e6 * result.running) / result.residents / 24;
    const people = `${result.residents.toLocaleString('en')} people in ${towns} towns`;
    bench.figure(`${people}: a person and hour`, cost, undefined, 'µs');
    bench.figure(`${people}: opening`, result.opening, undefined, 'CPU s');
    bench.figure(`${people}: peak memory`, result.peak, { atMost: 2000 }, 'MB');
    return cost;
  });
  bench.figure('the cost of a person in the large kingdom against the small one', large / small, { atMost: 1.5 });
}

function judgeTown(bench: Bench, population: string): void {
  execSync('npm run --silent build:library', { cwd: ROOT, stdio: 'inherit' });
  const folder = mkdtempSync(join(tmpdir(), 'alibi-bench-'));
  try {
    for (const [file, text] of Object.entries(kingdomTown(population).files)) writeFileSync(join(folder, file), text);
    judge(bench, population, folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export async function run(bench: Bench): Promise<void> {
  await tour(bench);
  await tenfold(bench);
  judgeTown(bench, 'large-market-town');
}
