/** `walk.ts SETTING`: plays each `Leg` that its parent sends in a game's loop, and answers with a `LegResult`. */

import { openWorld, type World } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';

export interface Setting {
  folder: string;
  mode: 'full' | 'adaptive';
  /** Whether the game is told of the actions that run at the finest level. */
  hasEvents: boolean;
}

export interface Leg {
  hours: number;
}

export interface LegResult {
  /** The processor time of all threads. */
  milliseconds: number;
  /** The wall clock's milliseconds for each frame. */
  frames: Float32Array;
  inFocus: number;
  megabytes: number;
  counters: Record<string, number>;
}

const METRES_A_SECOND = 1.4;
/** At the town's density, this range has about 70 people in it. */
const RANGE = 62;
/** The town's blocks are 42 m deep. The observer walks the main streets of six rows of them to and fro. */
const STREETS = { first: 2, count: 6, apart: 42, from: 50, length: 800 };

function observerAt(time: number): [number, number] {
  const { first, count, apart, from, length } = STREETS;
  const stretch = length + apart;
  const lap = (time * METRES_A_SECOND) % (2 * (count * stretch - apart));
  const walked = Math.min(lap, 2 * (count * stretch - apart) - lap);
  const street = Math.floor(walked / stretch);
  const along = Math.min(walked - street * stretch, length);
  const across = walked - street * stretch - along;
  return [from + (street % 2 === 0 ? along : length - along), (first + street) * apart + across];
}

/** The project positions only the first block, so the game says where its tiles are. They are two metres wide. */
function openTown({ folder, mode, hasEvents }: Setting): World {
  const files = readProject(folder);
  const world = openWorld(files, { mode, sliced: true, reportFromLevel: hasEvents ? 2 : 3 });
  const problem = files['problem.pddl'] as string;
  const tiles = problem.slice(0, problem.indexOf('(:init')).matchAll(/\bt(\d+)-(\d+)\b/g);
  world.setPlaces(Object.fromEntries(Array.from(tiles, ([name, x, y]) => [name, [2 * +x - 49, 2 * +y - 20]])));
  return world;
}

function processorMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const world = openTown(JSON.parse(process.argv[2]));
process.on('message', ({ hours }: Leg) => {
  const frames = new Float32Array(hours * 3600);
  const started = processorMs();
  for (let frame = 0, time = world.time; frame < frames.length; frame++) {
    const began = performance.now();
    world.observe({ at: observerAt(time++), range: RANGE });
    world.advance(1);
    frames[frame] = performance.now() - began;
  }
  const milliseconds = processorMs() - started;
  const megabytes = process.resourceUsage().maxRSS / 1024;
  process.send({ milliseconds, frames, megabytes, inFocus: world.sites()[0].inFocus, counters: world.counters() });
});
