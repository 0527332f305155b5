import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { type Bench, ROOT, timed } from './bench';
import { builtLibrary } from './worlds/game-world';

const SECONDS = Number(process.env.BENCH_SECONDS ?? 600);
/** V8 compiles the code and the routes are found in this first time, so its cost is not counted. */
const WARM_UP = 30;
const FRAME = 0.05;
/** The two runs take turns of so many world seconds, so that a busy moment of the machine costs both. */
const STINT = 30;
const SEEDS = 4;
const ORIGIN = [0, 0, 0];

export async function run(bench: Bench): Promise<void> {
  execSync('npm run --silent build:library', { cwd: ROOT, stdio: 'inherit' });
  const { openWorld, readProject } = await builtLibrary();
  const files = readProject(join(ROOT, 'resources/examples/harbour-city'));
  const path: { time: number; at: number[]; lookAt: number[] }[] = JSON.parse(String(files['alibi.json'])).observer
    .path;
  /** The observer moves evenly along the stored path. */
  const observerAt = (time: number): { at: [number, number]; heading: number } => {
    const next = Math.max(
      path.findIndex((point) => point.time > time % path[path.length - 1].time),
      1,
    );
    const [before, after] = [path[next - 1], path[next]];
    const share = ((time % path[path.length - 1].time) - before.time) / (after.time - before.time);
    const [at, lookAt] = (['at', 'lookAt'] as const).map((key) =>
      ORIGIN.map((_, axis) => before[key][axis] + (after[key][axis] - before[key][axis]) * share),
    );
    return { at: [at[0], at[2]], heading: (Math.atan2(lookAt[2] - at[2], lookAt[0] - at[0]) * 180) / Math.PI };
  };
  const start = (mode: 'full' | 'adaptive', seed: number) => {
    const world = openWorld(files, { mode, seed, reportFromLevel: 2 });
    const run = { world, milliseconds: 0, withBodies: 0, all: 0 };
    const play = (seconds: number): void => {
      const milliseconds = timed(() => {
        for (let frame = 0; frame < seconds / FRAME; frame++) {
          world.observe(observerAt(world.time));
          world.advance(FRAME);
        }
      });
      if (world.time > WARM_UP + FRAME) run.milliseconds += milliseconds;
      for (const { census } of world.maps()) {
        run.withBodies += census.slice(1).reduce((sum, count) => sum + count);
        run.all += census.reduce((sum, count) => sum + count);
      }
    };
    return Object.assign(run, { play });
  };

  const [full, adaptive] = [start('full', 1), start('adaptive', 1)];
  for (let time = 0; time < SECONDS; time += STINT) for (const each of [full, adaptive]) each.play(STINT);
  bench.figure(
    'full detail against an observer in the streets',
    full.milliseconds / adaptive.milliseconds,
    { atLeast: 25 },
    'times',
  );
  bench.figure(
    'the share of people and cars that had bodies',
    (100 * adaptive.withBodies) / adaptive.all,
    undefined,
    '%',
  );
  bench.note(
    `a world second takes ${[full, adaptive].map((each) => (each.milliseconds / (SECONDS - WARM_UP)).toFixed(1)).join(' and ')} ms`,
  );

  // A full run takes minutes, so it is compared with the mean of several cheap ones.
  const others = Array.from({ length: SEEDS - 1 }, (_, index) => start('adaptive', index + 2));
  for (const each of others) each.play(SECONDS);
  const counted = [adaptive, ...others].map(({ world }) => world.counters());
  const errors = Object.entries(full.world.counters()).map(([name, count]) => {
    const values = counted.map((counters) => counters[name] ?? 0);
    const mean = values.reduce((sum, value) => sum + value) / SEEDS;
    return { name, count: count ?? 0, mean, values, error: mean === count ? 0 : Math.abs(mean / (count ?? 0) - 1) };
  });
  errors.sort((first, second) => second.error - first.error);
  bench.figure(
    `the largest error of ${errors.length} counters and travel times`,
    100 * errors[0].error,
    { atMost: 10 },
    '%',
  );
  for (const { name, count, values, error } of errors.filter(({ error }, index) => index < 5 || error > 0.1))
    bench.note(
      `${name}: ${count.toFixed(1)} in full, against ${values.map((value) => value.toFixed(1)).join(', ')} (${(100 * error).toFixed(1)}%)`,
    );
}
