import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { UNWATCHED } from '../../../src-main/engine/base/job';
import { Random } from '../../../src-main/engine/base/random';
import { readSumoNet, type SumoNet } from '../../../src-main/engine/regions/traffic/city/sumo-net';
import { trafficOf } from '../../unit/support/traffic';
import type { Bench } from '../bench';
import { costOf, EXAMPLE, withTour } from './cities';

/** Both are measured from `SETTLED` to `END`, so that neither pays for loading or for putting cars in. */
const SETTLED = 100;
const END = 1100;
const FLOWING_SECONDS = 200;
const { cars, maze } = EXAMPLE;

/** Random walks that outlast the run and never turn back. */
function routesOf({ edges, connections }: SumoNet): string {
  const random = new Random(1);
  const ids = [...edges.keys()];
  const following = new Map(ids.map((id) => [id, []]));
  for (const { from, to } of connections) following.get(from).push(to);
  const vehicles = Array.from({ length: cars }, (_, car) => {
    const route = [ids[car % ids.length]];
    while (route.length < (END * 12) / (0.9 * maze.block) + 2) {
      const last = route[route.length - 1];
      const onward = following.get(last).filter((next) => edges.get(next).to !== edges.get(last).from);
      route.push(onward[random.below(onward.length)]);
    }
    return `<vehicle id="${car}" type="car" depart="0"><route edges="${route.join(' ')}"/></vehicle>`;
  });
  return `<routes><vType id="car" length="4" minGap="1.5" maxSpeed="12"/>\n${vehicles.join('\n')}\n</routes>`;
}

/** The processor's seconds, and how many cars were on the road at the end. */
function mesosim(folder: string, end: number) {
  const command = `sumo --mesosim -n grid.net.xml -r cars.rou.xml --end ${end} --no-step-log --no-warnings --verbose --xml-validation never --xml-validation.net never && times`;
  const output = execFileSync('sh', ['-c', command], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  const children = [...output.matchAll(/(\d+)m([\d.]+)s/g)].slice(-2);
  const seconds = children.reduce((sum, [, minutes, rest]) => sum + 60 * Number(minutes) + Number(rest), 0);
  return { seconds, running: Number(/Running: (\d+)/.exec(output)?.[1]) };
}

export function againstSumo(bench: Bench) {
  if (['sumo', 'netgenerate', 'sh'].some((program) => spawnSync(program, ['--version']).error)) {
    return bench.skip('the proxy against sumo --mesosim', 'SUMO is not installed');
  }
  const folder = mkdtempSync(join(tmpdir(), 'alibi-sumo-'));
  try {
    const grid = `--grid --grid.number ${maze.columns} --grid.length ${maze.block} --no-internal-links -o grid.net.xml`;
    execFileSync('netgenerate', grid.split(' '), { cwd: folder, stdio: 'pipe' });
    const net = readFileSync(join(folder, 'grid.net.xml'), 'utf8');
    writeFileSync(join(folder, 'cars.rou.xml'), routesOf(readSumoNet(net)));
    const [settled, whole] = [SETTLED, END].map((end) => mesosim(folder, end));
    const theirs = (cars * (END - SETTLED)) / (whole.seconds - settled.seconds);
    const rateOf = (control: 'stop' | undefined, seconds: number): number => {
      const settings = { cars, network: 'grid.net.xml', control, observer: { range: EXAMPLE.observer.range } };
      const scenario = withTour(trafficOf(settings, { 'grid.net.xml': net }), 1, END);
      const simulation = scenario.start({ seed: 1, mode: 'adaptive', job: UNWATCHED });
      costOf(scenario, simulation, SETTLED);
      return 1 / costOf(scenario, simulation, seconds);
    };
    const [ours, flowing] = [rateOf('stop', END - SETTLED), rateOf(undefined, FLOWING_SECONDS)];
    bench.figure('cars that SUMO has on the grid throughout', Math.min(settled.running, whole.running), {
      exactly: cars,
    });
    bench.figure('sumo --mesosim', theirs / 1e6, undefined, 'million vehicle-seconds per CPU second');
    bench.figure('the proxy, with its observer', ours / 1e6, undefined, 'million vehicle-seconds per CPU second');
    bench.figure('the proxy against sumo --mesosim', ours / theirs, { atLeast: 3 }, 'times');
    bench.figure('the proxy of flowing traffic against sumo --mesosim', flowing / theirs, undefined, 'times');
  } finally {
    rmSync(folder, { recursive: true });
  }
}
