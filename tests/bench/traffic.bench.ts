import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { type Bench, ROOT } from './bench';
import { curves } from './traffic/curves';
import { flowing } from './traffic/flowing';
import { realNetworks } from './traffic/real-networks';
import { againstSumo } from './traffic/sumo';
import { travelTimes } from './traffic/travel-times';

function million(bench: Bench) {
  const command = ['--import', 'tsx', join(import.meta.dirname, 'traffic/million.ts')];
  const { small, large, megabytes } = JSON.parse(
    execFileSync(process.execPath, command, { cwd: ROOT, encoding: 'utf8' }),
  );
  bench.figure('100,000 cars: a second of one car', small * 1e9, undefined, 'ns');
  bench.figure('a million cars: a second of one car', large * 1e9, undefined, 'ns');
  bench.figure('a million cars: cost per car against 100,000', large / small, { atMost: 2 });
  bench.figure('peak memory of the process that runs both', megabytes, { atMost: 1000 }, 'MB');
}

export const PARTS = { curves, againstSumo, travelTimes, million, flowing, realNetworks };

export function run(bench: Bench) {
  for (const part of Object.values(PARTS)) part(bench);
}
