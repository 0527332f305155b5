/**
 * A frame of the colony through each route of `tests/engines/routes`, against the library in Node. Waiting for another
 * process is part of a frame, so this is time on the wall clock, and it needs a quiet machine.
 * `ROUTES=executable` measures only the routes whose names match that pattern.
 */
import { cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LIBRARY_IN_NODE } from '../engines/routes/javascript';
import { buildRoutes } from '../engines/support/builds';
import { outcomesOf, type Route, type Step } from '../engines/support/route';
import { missingOf } from '../engines/support/tools';
import { type Bench, ROOT } from './bench';
import { problemFor } from './worlds/game-world';

const COLONY = join(ROOT, 'resources/examples/colony');
const TOWN = 2400;
/** At 08:30 about a third of the town is walking. */
const MORNING = 3 * 3600;
const FRAME_SECONDS = 1 / 60;
/** A stretch of so many frames spans three of the finest level's turns. */
const FRAMES = 720;
/** The camera gives detail within this many metres, and walks a 32nd of a metre in each frame. */
const RANGE = 20;

async function allRoutes(): Promise<Route[]> {
  const folder = join(ROOT, 'tests/engines/routes');
  const modules = await Promise.all(readdirSync(folder).map((file) => import(join(folder, file))));
  return modules.flatMap(({ ROUTES }): Route[] => ROUTES).filter(({ name }) => name.match(process.env.ROUTES ?? ''));
}

/** Writes a colony of 2,400 people, and gives the steps that open it. */
function openTown(path: string): Step[] {
  const problem = problemFor('colony', TOWN);
  cpSync(COLONY, path, { recursive: true });
  writeFileSync(join(path, 'problem.pddl'), problem);
  const tiles = [...problem.matchAll(/t(\d+)-(\d+)/g)].map(([name, x, y]) => [name, [2 * Number(x), 2 * Number(y)]]);
  return [
    { method: 'open', params: { path, reportFromLevel: 3 } },
    { method: 'setPlaces', params: { places: Object.fromEntries(tiles) } },
  ];
}

/** The milliseconds of a frame, as the median of some stretches after a warm-up. */
async function frameTime(route: Route, opening: Step[], folder: string): Promise<number> {
  // V8 needs thousands of frames to compile, and QuickJS compiles nothing.
  const [warmUp, measured] = route.needs.includes('qjs') ? [1, 3] : [9, 7];
  const stretches = Array.from({ length: warmUp + measured }, (_, stretch) => ({
    method: 'frames',
    params: { count: FRAMES, seconds: FRAME_SECONDS, x: 20 * (stretch % 2), y: 10, range: RANGE },
  }));
  const steps = [...opening, { method: 'advance', params: { seconds: MORNING } }, ...stretches];
  const outcomes = await outcomesOf(route, steps, mkdtempSync(join(folder, 'route-')));
  const failure = outcomes.find(({ error }) => error)?.error;
  if (failure || outcomes.length < steps.length) throw new Error(`${route.name}: ${failure?.message ?? 'it stopped'}`);
  const times = outcomes.slice(-measured).map(({ result }) => (result as { milliseconds: number }).milliseconds);
  return times.sort((first, second) => first - second)[measured >> 1] / FRAMES;
}

export async function run(bench: Bench): Promise<void> {
  if (!process.env.ALIBI_BUILT) await buildRoutes();
  const folder = mkdtempSync(join(tmpdir(), 'alibi-routes-'));
  try {
    const colonies: [size: string, opening: Step[]][] = [
      ['24 people', [{ method: 'open', params: { path: COLONY, reportFromLevel: 3 } }]],
      ['2,400 people', openTown(join(folder, 'town'))],
    ];
    for (const [size, opening] of colonies) {
      const inNode = await frameTime(LIBRARY_IN_NODE, opening, folder);
      bench.figure(`${size}, a frame of the library in Node`, inNode, undefined, 'ms');
      for (const route of await allRoutes()) {
        const [label, missing] = [`${size}, ${route.name}`, missingOf(route.needs)];
        if (missing) {
          bench.skip(label, missing);
          continue;
        }
        const time = await frameTime(route, opening, folder);
        const target = route.name.startsWith('the executable') ? { atMost: 2 } : undefined;
        bench.figure(`${label} (${time.toFixed(3)} ms)`, time / inNode, target, 'times');
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
