import { execFileSync, execSync } from 'node:child_process';
import { join } from 'node:path';
import { type Bench, ROOT } from './bench';
import { releasedOf } from './worlds/game-world';
import type { FinestOrder, FinestResult } from './worlds/run-finest';

const SEEDS = 20;

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The mean of the later half of the runs, since the earlier ones also pay for compiling. */
const warm = (values: readonly number[]): number => mean(values.slice(values.length >> 1));

function runFinest(order: FinestOrder): FinestResult {
  const script = join(import.meta.dirname, 'worlds/run-finest.ts');
  return JSON.parse(
    execFileSync(process.execPath, [...process.execArgv, script, JSON.stringify(order)], { encoding: 'utf8' }),
  );
}

function cost(bench: Bench, name: string, { ours, byHand }: FinestResult, atMost?: number): void {
  const [engine, hand] = [warm(ours), warm(byHand)];
  bench.figure(`${name} against the town by hand`, engine / hand, atMost ? { atMost } : undefined, 'times');
  bench.note(
    `${engine.toFixed(1)} and ${hand.toFixed(2)} µs an agent and hour; the first run takes ${ours[0].toFixed(0)} µs`,
  );
}

/** A counter may be off by a tenth, and by two standard errors of the difference. */
function counters(bench: Bench, world: string, result: FinestResult): void {
  const released = releasedOf(world);
  const off = Object.entries(released.counters).filter(([name, then]) => {
    const values = result.counters.map((counts) => counts[name]);
    const now = mean(values);
    const variance = mean(values.map((value) => (value - now) ** 2));
    const chance = 2 * Math.sqrt(variance / (values.length - 1) + then.deviation ** 2 / released.seeds);
    bench.note(`  ${name}: ${now.toFixed(1)} against ${then.mean}`);
    return !(Math.abs(now - then.mean) <= 0.1 * then.mean + chance);
  });
  bench.figure(`${world}: counters that differ from the release's`, off.length, { exactly: 0 });
}

function opening(bench: Bench, name: string, small: FinestResult, large: FinestResult): void {
  const [before, after] = [small, large].map((each) => each.openingMilliseconds / each.problemBytes);
  bench.figure(`${name}: opening, for each byte of the problem`, after / before, { atMost: 1.5 }, 'times');
  bench.note(`${small.openingMilliseconds.toFixed(0)} and ${large.openingMilliseconds.toFixed(0)} ms`);
}

export function run(bench: Bench): void {
  execSync('npm run --silent build:library', { cwd: ROOT, stdio: 'inherit' });

  const limits = { 'dry-gulch': 15, orbital: 20, wildwood: 20, colony: releasedOf('colony').timesByHand / 200 };
  for (const [world, atMost] of Object.entries(limits)) {
    const result = runFinest({ world, peopleByHand: 40, days: releasedOf(world).days, seeds: SEEDS });
    cost(bench, world, result, atMost);
    counters(bench, world, result);
  }

  const [town, city] = [
    { people: 400, seeds: 12 },
    { people: 2400, seeds: 4 },
  ].map(({ people, seeds }) => runFinest({ world: 'dry-gulch', people, peopleByHand: people, days: 1, seeds }));
  cost(bench, 'dry-gulch with 400 people', town, 15);
  cost(bench, 'dry-gulch with 2,400 people', city);
  bench.figure('a person among 2,400 against one among 400', warm(city.ours) / warm(town.ours), { atMost: 4 }, 'times');
  bench.figure('memory with 2,400 people', city.peakMegabytes, { atMost: 1000 }, 'MB');
  opening(bench, 'dry-gulch, 2,400 against 400', town, city);

  const [hamlet, village] = [240, 2400].map((people) =>
    runFinest({ world: 'colony', people, peopleByHand: 40, days: 1 / 24, seeds: 2 }),
  );
  opening(bench, 'colony, 2,400 against 240', hamlet, village);
}
