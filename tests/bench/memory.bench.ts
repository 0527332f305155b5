import type { Bench } from './bench';
import { play, withTown } from './town/game';

const DAYS = 30;
/** Node lets garbage pile up to several times what is in use, unless its heap has a limit. */
const SETTINGS: [label: string, nodeOptions: string[]][] = [
  ["with Node's default heap", []],
  ['with the heap limited to 300 MB', ['--max-old-space-size=300']],
];

export function run(bench: Bench): Promise<void> {
  return withTown(async (start) => {
    const runs = SETTINGS.map(async ([label, nodeOptions]) => {
      const game = start({ mode: 'adaptive', hasEvents: true }, nodeOptions);
      const peaks: number[] = [];
      for (let hour = 0; hour < 24 * DAYS; hour++) peaks.push((await play(game, 1)).megabytes);
      bench.figure(`peak memory of the process over 3 days, ${label}`, peaks[3 * 24 - 1], undefined, 'MB');
      bench.figure(`the same over ${DAYS} days`, peaks.at(-1), { atMost: 500 }, 'MB');
    });
    await Promise.all(runs);
  });
}
