import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { openWorld } from '../../src-main/library/index';
import { readProject } from '../../src-main/library/node';
import { type Bench, ROOT, timed } from './bench';

const TOWNS = 12;
const FRAMES_A_TOWN = 300;
/** A game in which a minute passes each second. */
const SECONDS_A_FRAME = 1;
const QUIET_FRAMES = 20_000;
const SLICE_MS = 2;
const FRAME_MS = 1000 / 60;

function processorMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The camera nears one town of the kingdom after the other, after four hours in which it saw none. */
function fly(sliced: boolean) {
  const world = openWorld(readProject(join(ROOT, 'resources/examples/kingdom')), { sliced, reportFromLevel: 2 });
  world.advance(4 * 3600);
  const frames: number[] = [];
  const waits: number[] = [];
  for (const [index, { name: site }] of world.sites().slice(0, TOWNS).entries()) {
    let waited = 0;
    for (let frame = 0; frame < FRAMES_A_TOWN; frame++) {
      const [began, beganOnProcessor] = [performance.now(), processorMs()];
      world.observe([{ site, observability: Math.min(frame / 120, 1) }]);
      world.advance(SECONDS_A_FRAME);
      if (sliced) world.prepare(SLICE_MS);
      // The wall clock also counts other programs, and processor time also counts background threads.
      frames.push(Math.min(performance.now() - began, processorMs() - beganOnProcessor));
      const { level, wanted } = world.sites()[index];
      if (level < wanted) waited++;
    }
    waits.push(waited);
  }
  return { frames: frames.sort((first, second) => first - second), longestWait: Math.max(...waits) };
}

/** The milliseconds of a frame in which the camera moves about one of many villages, and no other has a turn. */
function quietFrame(count: number): number {
  const files = readProject(join(ROOT, 'resources/embedding/valley'));
  const { travel, ...settings } = parse(Buffer.from(files['alibi.json']).toString());
  const sites = Array.from({ length: count }, (_, at) => ({ name: `Village ${at}`, position: [2000 * at, 0] }));
  const world = openWorld({ ...files, 'alibi.json': JSON.stringify({ ...settings, sites }) }, { sliced: true });
  const play = (frames: number): void => {
    for (let frame = 0; frame < frames; frame++) {
      world.observe([{ site: 'Village 0', distance: frame % 10, visibility: 1 }]);
      world.advance(1 / 1000);
      world.prepare(SLICE_MS);
    }
  };
  play(QUIET_FRAMES);
  return timed(() => play(QUIET_FRAMES)) / QUIET_FRAMES;
}

export function run(bench: Bench) {
  const [, few, many] = [3, 3, 2000].map(quietFrame);
  bench.figure('a quiet frame with 2,000 sites', many, undefined, 'ms');
  bench.figure('the same against 3 sites', many / few, { atMost: 2 });
  const [{ frames, longestWait }, whole] = [fly(true), fly(false)];
  bench.figure('median frame', frames[frames.length >> 1], undefined, 'ms');
  bench.figure('99th percentile', frames[Math.floor(frames.length * 0.99)], undefined, 'ms');
  bench.figure(`longest frame, with slices of ${SLICE_MS} ms`, frames.at(-1), { atMost: FRAME_MS }, 'ms');
  bench.figure('longest frame without slices, which runs second and warm', whole.frames.at(-1), undefined, 'ms');
  bench.figure('most frames for which a town waited for its alibis', longestWait, { atMost: 60 });
}
