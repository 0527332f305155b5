import { counterflow, emptyRoom, loneWalk, mean, speedAt, weidmann } from '../unit/support/crowd-experiments';
import { runOut, startCrowd, Witness } from '../unit/support/crowds';
import { HAS_MOVING_AI, movingAiErrors } from '../unit/support/movingai';
import { randomCrowd } from '../unit/support/random-crowd';
import type { Bench } from './bench';
import { saveChart } from './chart';
import { stepCost } from './crowd/step-cost';

const seeds = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

export async function run(bench: Bench): Promise<void> {
  await stepCost(bench);
  if (HAS_MOVING_AI) {
    bench.figure('optimal MovingAI lengths', movingAiErrors().filter((error) => error < 1e-6).length, {
      exactly: 1670,
    });
  } else {
    bench.skip('MovingAI', 'the shared folder is absent');
  }
  mazes(bench);
  corridor(bench);
  speeds(bench);
  room(bench);
}

function between(bench: Bench, label: string, values: number[], least: number, most: number, unit?: string): void {
  bench.figure(`${label}, least`, Math.min(...values), { atLeast: least }, unit);
  bench.figure(`${label}, most`, Math.max(...values), { atMost: most }, unit);
}

function mazes(bench: Bench): void {
  let [faults, inOrder, arrived] = [0, 0, 0];
  for (const seed of seeds(50)) {
    const { map, order, settings } = randomCrowd(seed, 10);
    const simulation = startCrowd(map, settings, seed);
    const witness = new Witness(simulation);
    runOut(simulation, 900, witness.look);
    faults += witness.faults.length;
    inOrder += [...witness.visits.values()].filter((visits) => `${visits}` === `${order}`).length;
    arrived += simulation.outcome().counters.arrived;
  }
  bench.figure('50 random mazes: steps into a wall or a body', faults, { exactly: 0 });
  bench.figure('50 random mazes: people who visit in order', inOrder, { exactly: 1000 });
  bench.figure('50 random mazes: people who arrive', arrived, { exactly: 1000 });
}

function corridor(bench: Bench): void {
  const runs = seeds(10).map((seed) => counterflow(seed));
  const all = (key: keyof (typeof runs)[0]) => runs.map((each) => each[key]);
  bench.figure('100 against 100, ten seeds: fewest who arrive', Math.min(...all('arrived')), { exactly: 200 });
  bench.figure('longest time', Math.max(...all('seconds')), undefined, 's');
  bench.figure('closest centres', Math.min(...all('closest')), { atLeast: 0.3 }, 'm');
  bench.note(`lane order ${mean(all('lanes')).toFixed(2)}, against ${mean(all('mixed')).toFixed(2)} when shuffled`);
  bench.figure('least lane order over shuffled', Math.min(...runs.map(({ lanes, mixed }) => lanes / mixed)), {
    atLeast: 2,
  });
  between(bench, 'one walker over 40 m', seeds(10).map(loneWalk), 26, 34, 's');
}

function speeds(bench: Bench): void {
  const points = [0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 3.5, 4].map((density): [number, number] => [
    density,
    speedAt(density, 20),
  ]);
  for (const [density, speed] of points.filter(([each]) => [0.5, 1, 2, 3].includes(each))) {
    bench.figure(
      `speed at ${density} a square metre (Weidmann: ${weidmann(density).toFixed(2)})`,
      speed,
      undefined,
      'm/s',
    );
  }
  const rises = points.filter(([, speed], index) => index > 0 && speed > points[index - 1][1]);
  bench.figure('densities at which the speed rises', rises.length, { exactly: 0 });
  const furthest = Math.max(...points.map(([density, speed]) => Math.abs(speed - weidmann(density))));
  bench.figure("furthest from Weidmann's curve", furthest, { atMost: 0.15 }, 'm/s');
  saveChart('crowd-speed', {
    title: 'Walking speed against density',
    x: { label: 'People per square metre' },
    y: { label: 'Metres per second' },
    series: [
      { name: 'Alibi Studio', points },
      { name: 'Weidmann', style: 'dashes', points: seeds(45).map((tenth) => [tenth / 10, weidmann(tenth / 10)]) },
    ],
  });
}

function room(bench: Bench): void {
  const [four, two] = ([4, 2] as const).map((doors) => seeds(3).map((seed) => emptyRoom(doors, 400, seed)));
  const [fast, slow] = [four, two].map((runs) => mean(runs.map(({ seconds }) => seconds)));
  const all = (key: 'arches' | 'archWidths' | 'spreads') => [...four, ...two].flatMap((each) => each[key]);
  bench.note(
    `400 people leave a room in ${fast.toFixed(0)} s through four doors of 1 m, and in ${slow.toFixed(0)} s through two`,
  );
  between(
    bench,
    'two doors over four',
    two.map(({ seconds }, index) => seconds / four[index].seconds),
    1.7,
    2.3,
  );
  between(bench, "an arch's depth over its half-width", all('arches'), 0.5, 2);
  bench.figure('narrowest arch', Math.min(...all('archWidths')), { atLeast: 2 }, 'm');
  bench.figure('narrowest spread 5 m behind a door', Math.min(...all('spreads')), { atLeast: 2 }, 'm');
}
