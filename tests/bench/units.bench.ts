import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLOCKS } from '../../src-main/cli/process/processor-clock';
import { UNWATCHED } from '../../src-main/engine/base/job';
import { viewpointOnPath } from '../../src-main/engine/regions/map/observer-path';
import type { Mode } from '../../src-main/engine/regions/region';
import type { UnitsScenario } from '../../src-main/engine/regions/units/scenario';
import { type UnitsSettings, unitsSchema } from '../../src-main/engine/regions/units/settings/schema';
import { openUnits } from '../../src-main/engine/tools/calibration/open-units';
import { type Bench, ROOT, timed } from './bench';
import { saveChart } from './chart';

const SIZES = [156, 312, 625, 1250, 2500, 5000, 10_000];
const SECONDS = 600;
/** The two runs take turns, so that both meet the same moods of the machine. */
const TURNS = 6;
/** None is the seed that the example was calibrated on. The further ones run a smaller copy, to keep this short. */
const SEED = 2;
const FURTHER = { seeds: [3, 4], units: 2500 };

/** The example with fewer units, at the same density of units and rocks. The observer keeps its speed and range. */
function scaled(example: UnitsSettings, units: number): UnitsScenario {
  const share = units / 10_000;
  const scale = Math.sqrt(share);
  const { size, rocks, groups, observer } = example;
  const settings = {
    ...example,
    size: size.map((side) => side * scale),
    rocks: rocks && { ...rocks, count: Math.round(rocks.count * share) },
    groups: groups.map((group) => ({ ...group, units: Math.round(group.units * share) })),
    observer: {
      ...observer,
      path: observer.path.map(({ time, at }) => ({ time: time * scale, at: at.map((metres) => metres * scale) })),
    },
  };
  return openUnits({ files: { 'alibi.json': JSON.stringify(settings) } });
}

/** The costs take in the start and every route, but not the visibility graph, which all runs share. */
function sideBySide(scenario: UnitsScenario, seed = SEED) {
  const graph = timed(() => scenario.prepare(UNWATCHED));
  const runs = (['full', 'adaptive'] satisfies Mode[]).map((mode) => {
    const began = CLOCKS.processorTime();
    const simulation = scenario.start({ seed, mode, job: UNWATCHED });
    return { simulation, milliseconds: CLOCKS.processorTime() - began };
  });
  for (let turn = 1; turn <= TURNS; turn++) {
    for (const run of runs) {
      run.milliseconds += timed(() => {
        while (run.simulation.time < (turn * SECONDS) / TURNS)
          run.simulation.advance(viewpointOnPath(scenario.settings.observer, run.simulation.time));
      });
    }
  }
  const [full, proxy] = runs.map(({ simulation, milliseconds }) => ({ ...simulation.outcome(), milliseconds }));
  return { graph, full, proxy, seen: proxy.seen / proxy.total, speedup: full.milliseconds / proxy.milliseconds };
}

export function run(bench: Bench): void {
  const text = readFileSync(join(ROOT, 'resources/examples/units-10000/alibi.json'), 'utf8');
  const example = unitsSchema.parse(JSON.parse(text));
  // Unmeasured, for the compiler.
  sideBySide(scaled(example, 625));
  const rows = SIZES.map((units) => {
    const scenario = scaled(example, units);
    const row = { units, scenario, ...sideBySide(scenario) };
    const [full, proxy] = [row.full, row.proxy].map(({ milliseconds }) => (milliseconds / SECONDS).toFixed(2));
    const shares = `${(100 * row.seen).toFixed(2)}% seen, efficiency ${(100 * row.seen * row.speedup).toFixed(1)}%`;
    bench.note(
      `${units} units: full ${full} ms, proxy ${proxy} ms a second; ${row.speedup.toFixed(1)} times; ${shares}`,
    );
    return row;
  });

  const { scenario, full, proxy, speedup, graph } = rows[rows.length - 1];
  const gap = (name: string, runs = { full, proxy }): number =>
    100 * Math.abs(runs.proxy.counters[name] / runs.full.counters[name] - 1);
  const travel = full.counters.arrivals * full.counters['mean arrival time'];
  bench.figure('speed-up at 10,000 units', speedup, { atLeast: 30 }, 'times');
  bench.figure('error of the mean arrival time', gap('mean arrival time'), { atMost: 3 }, '%');
  const smaller = scaled(example, FURTHER.units);
  for (const seed of FURTHER.seeds) {
    const error = gap('mean arrival time', sideBySide(smaller, seed));
    bench.figure(`error of the mean arrival time, ${FURTHER.units} units, seed ${seed}`, error, { atMost: 3 }, '%');
  }
  const { signed, absolute } = scenario.dissimilarity(full, proxy);
  bench.figure('error of the mean first arrival', 100 * Math.abs(signed), { atMost: 3 }, '%');
  bench.figure('error of a single first arrival, on average', 100 * absolute, undefined, '%');
  bench.figure('error of the number of arrivals', gap('arrivals'), undefined, '%');
  bench.figure(
    'delays in the full run, over its travel time',
    (100 * full.counters['seconds of delay']) / travel,
    undefined,
    '%',
  );
  bench.figure('visibility graph, once for all runs', graph, undefined, 'ms');

  const x = { label: 'Units', log: true };
  const curve = (name: string, valueIn: (row: (typeof rows)[number]) => number) => ({
    name,
    points: rows.map((row): [number, number] => [row.units, valueIn(row)]),
  });
  saveChart('units-cost', {
    title: 'The cost of one second, at a constant density',
    x,
    y: { label: 'Processor time (ms)', log: true },
    series: [
      curve('Proxy', (row) => row.proxy.milliseconds / SECONDS),
      { ...curve('Full', (row) => row.full.milliseconds / SECONDS), style: 'dashes' },
    ],
  });
  saveChart('units-efficiency', {
    title: 'The share of the work that goes into what is seen',
    x,
    y: { label: 'Efficiency (%)' },
    series: [
      curve('Proxy', (row) => 100 * row.seen * row.speedup),
      { ...curve('Full', (row) => 100 * row.seen), style: 'dashes' },
    ],
  });
}
