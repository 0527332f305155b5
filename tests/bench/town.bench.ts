import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Bench, CLI } from './bench';
import type { LegResult, Setting } from './town/walk';
import { folderOf, problemFor } from './worlds/game-world';
import { node } from './worlds/judge';
import { bundled } from './worlds/measured';

const PEOPLE = 2400;
/** The runs are compared over the second day, in turns of an hour, so that all meet the same moods of the machine. */
const DAY = 24;
const DAYS_FOR_MEMORY = 30;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

async function play(game: ChildProcess, hours: number): Promise<LegResult> {
  game.send({ hours });
  return (await once(game, 'message'))[0];
}

function summary(legs: LegResult[]) {
  const frames = Float32Array.from(legs.flatMap((leg) => [...leg.frames])).sort();
  return {
    processor: sum(legs.map(({ milliseconds }) => milliseconds)) / frames.length,
    mean: sum([...frames]) / frames.length,
    percentile: frames[Math.floor(0.99 * frames.length)],
    longest: frames[frames.length - 1],
  };
}

async function compare(bench: Bench, script: string, folder: string, hasEvents: boolean): Promise<void> {
  const games = (['adaptive', 'full'] as const).map((mode) =>
    fork(script, [JSON.stringify({ folder, mode, hasEvents } satisfies Setting)], {
      execArgv: [],
      serialization: 'advanced',
    }),
  );
  try {
    const legs: LegResult[][] = [[], []];
    for (let hour = 0; hour < 2 * DAY; hour++)
      for (const [at, game] of games.entries()) legs[at].push(await play(game, 1));
    const label = hasEvents ? 'with events' : 'without events';
    const [focused, full] = legs.map((each) => summary(each.slice(DAY)));
    const [firstFocused, firstFull] = legs.map((each) => summary(each.slice(0, DAY)));
    bench.figure(`${label}: people in focus`, sum(legs[0].map(({ inFocus }) => inFocus)) / (2 * DAY));
    bench.figure(`${label}: processor time for a frame, all at the finest level`, full.processor, undefined, 'ms');
    bench.figure(`${label}: the same with the focus`, focused.processor, undefined, 'ms');
    bench.figure(`${label}: finest for all / focus`, full.processor / focused.processor, { atLeast: 8 });
    bench.figure(`${label}: the same on the first day`, firstFull.processor / firstFocused.processor);
    bench.figure(`${label}: the 99th percentile of frames with the focus`, focused.percentile, undefined, 'ms');
    bench.figure(`${label}: that / the mean frame of the full run`, focused.percentile / full.mean, { atMost: 1 });
    bench.figure(`${label}: the longest frame with the focus`, focused.longest, undefined, 'ms');
    bench.figure(`${label}: the same on the first day`, firstFocused.longest, undefined, 'ms');
    if (!hasEvents) return;
    const [own, finest] = legs.map((each) => each[each.length - 1].counters);
    for (const [name, count] of Object.entries(finest))
      bench.figure(
        `difference in ${name} (${own[name]} against ${count})`,
        100 * Math.abs(own[name] / count - 1),
        { atMost: 10 },
        '%',
      );
    let last: LegResult | undefined;
    for (let hour = 2 * DAY; hour < DAYS_FOR_MEMORY * DAY; hour++) last = await play(games[0], 1);
    bench.figure(`peak memory of the process over ${DAYS_FOR_MEMORY} days`, last.megabytes, { atMost: 500 }, 'MB');
  } finally {
    for (const game of games) game.kill();
  }
}

export async function run(bench: Bench): Promise<void> {
  const scratch = mkdtempSync(join(tmpdir(), 'alibi-bench-'));
  try {
    const [written, derived] = [join(scratch, 'written'), join(scratch, 'derived')];
    cpSync(folderOf('colony'), written, { recursive: true });
    writeFileSync(join(written, 'problem.pddl'), problemFor('colony', PEOPLE));
    node(CLI, 'abstract', written, '--out', derived, '--errands');
    const script = await bundled(join(import.meta.dirname, 'town/walk.ts'));
    for (const hasEvents of [true, false]) await compare(bench, script, derived, hasEvents);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
