import type { Bench } from './bench';
import { play, type StartGame, withTown } from './town/game';
import type { LegResult } from './town/walk';

/** The runs take turns of an hour, so that both meet the same moods of the machine. The second day is the one judged. */
const DAY = 24;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function summary(legs: LegResult[]) {
  const frames = Float32Array.from(legs.flatMap((leg) => [...leg.frames])).sort();
  return {
    processor: sum(legs.map(({ milliseconds }) => milliseconds)) / frames.length,
    mean: sum([...frames]) / frames.length,
    percentile: frames[Math.floor(0.99 * frames.length)],
    longest: frames[frames.length - 1],
  };
}

async function compare(bench: Bench, start: StartGame, hasEvents: boolean): Promise<void> {
  const games = [start({ mode: 'adaptive', hasEvents }), start({ mode: 'full', hasEvents })];
  const legs: LegResult[][] = [[], []];
  for (let hour = 0; hour < 2 * DAY; hour++)
    for (const [at, game] of games.entries()) legs[at].push(await play(game, 1));
  for (const game of games) game.kill();

  const label = hasEvents ? 'with events' : 'without events';
  const [focused, full] = legs.map((each) => summary(each.slice(DAY)));
  const [firstFocused, firstFull] = legs.map((each) => summary(each.slice(0, DAY)));
  bench.figure(`${label}: people in focus`, sum(legs[0].map(({ inFocus }) => inFocus)) / (2 * DAY));
  bench.figure(`${label}: processor time for a frame, all at the finest level`, full.processor, undefined, 'ms');
  bench.figure(`${label}: the same with the focus`, focused.processor, undefined, 'ms');
  bench.figure(`${label}: finest for all / focus`, full.processor / focused.processor, { atLeast: 8 });
  bench.figure(`${label}: the same on the first day`, firstFull.processor / firstFocused.processor);
  bench.figure(`${label}: the mean frame of the full run`, full.mean, undefined, 'ms');
  bench.figure(`${label}: the 99th percentile of frames with the focus`, focused.percentile, undefined, 'ms');
  bench.figure(`${label}: that / the mean frame of the full run`, focused.percentile / full.mean, { atMost: 1 });
  bench.figure(`${label}: the longest frame with the focus`, focused.longest, undefined, 'ms');
  bench.figure(`${label}: the same on the first day`, firstFocused.longest, undefined, 'ms');
  if (!hasEvents) return;
  const [own, finest] = legs.map((each) => each[each.length - 1].counters);
  for (const [name, count] of Object.entries(finest)) {
    const difference = 100 * Math.abs(own[name] / count - 1);
    bench.figure(`difference in ${name} (${own[name]} against ${count})`, difference, { atMost: 10 }, '%');
  }
}

export function run(bench: Bench): Promise<void> {
  return withTown(async (start) => {
    for (const hasEvents of [true, false]) await compare(bench, start, hasEvents);
  });
}
