import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Task, World } from '../../src-main/library/index';
import { type Bench, ROOT } from './bench';
import { builtLibrary, problemFor } from './worlds/game-world';

const SLICE_MS = 2;
const FRAME_MS = 1000 / 60;
const HOUR = 3600;
/** A game in real time. */
const SECONDS_A_FRAME = 1 / 60;

const THREAD_TIMES = '/proc/thread-self/schedstat';

/** The processor time of this thread where the system tells it, since the wall clock also counts other programs. */
function now(): number {
  // Asking for the process's time brings the thread's figure up to date.
  process.cpuUsage();
  return existsSync(THREAD_TIMES) ? Number.parseInt(readFileSync(THREAD_TIMES, 'utf8'), 10) / 1e6 : performance.now();
}

function millisecondsOf(work: () => void): number {
  const began = now();
  work();
  return now() - began;
}

/** Plays frames until a task is ready. Beginning and finishing it count as slices too. */
function measure(bench: Bench, label: string, world: World, begin: () => Task): void {
  let task: Task;
  const slices = [millisecondsOf(() => (task = begin()))];
  while (!world.isReady(task)) {
    slices.push(millisecondsOf(() => world.prepare(SLICE_MS)));
    world.advance(SECONDS_A_FRAME);
  }
  slices.push(millisecondsOf(() => world.finish(task)));
  const [total, sorted] = [slices.reduce((sum, each) => sum + each), slices.toSorted((one, other) => one - other)];
  bench.figure(`${label}: the longest slice`, sorted.at(-1), { atMost: FRAME_MS }, 'ms');
  const usual = sorted[Math.floor(0.99 * (sorted.length - 1))].toFixed(1);
  bench.note(`${total.toFixed(0)} ms in ${slices.length} slices, of which 99% take at most ${usual} ms`);
}

export async function run(bench: Bench): Promise<void> {
  execSync('npm run --silent build:library', { cwd: ROOT, stdio: 'inherit' });
  const { openWorld, readProject } = await builtLibrary();
  const example = (folder: string) => readProject(join(ROOT, 'resources', folder));
  const settings = [
    {
      name: 'the colony of 2,400',
      files: { ...example('examples/colony'), 'problem.pddl': problemFor('colony', 2400) },
      agent: 'bram-7',
      condition: '(carrying ?who stone)',
    },
    {
      name: 'the kingdom',
      files: example('examples/kingdom'),
      agent: 'ansel-carter',
      condition: '(at ?who market)',
      site: 'Ashford',
    },
    {
      name: 'the valley',
      files: example('embedding/valley'),
      agent: 'marco',
      condition: '(seated ?who)',
      site: 'Brook',
    },
  ];
  for (const { name, files, agent, condition, site } of settings) {
    const world = openWorld(files, { sliced: true, reportFromLevel: 4 });
    while (world.time < 4 * HOUR + 600) world.advance(60);
    const span = { from: world.time - HOUR };
    measure(bench, `${name}, an hour's ask`, world, () => world.beginAsk(condition, { site, ...span }));
    measure(bench, `${name}, a whole story`, world, () => world.beginStory(agent));
    measure(bench, `${name}, an hour's testimony`, world, () => world.beginTestimony(agent, span));
    measure(bench, `${name}, a save`, world, () => world.beginSave());
  }
}
