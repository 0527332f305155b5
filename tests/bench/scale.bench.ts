import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { ProjectSource } from '../../src-main/engine/project/source/source';
import { GroundedSimulation } from '../../src-main/engine/regions/planning/grounded/grounded-simulation';
import {
  type GroundedProject,
  groundProject,
} from '../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import type { GroundTurn } from '../../src-main/engine/regions/planning/grounded/history/history';
import { townSource, wardsSource } from '../unit/support/large-worlds';
import { projectOf } from '../unit/support/worlds';
import { type Bench, timed } from './bench';

const ROUNDS = 15;
const COARSE_TURNS = 16;
const FINE_TURNS = 100;
const HORIZON = { turns: 16, detailed: 4 };
/** Lived alibis would hide the cost of the search behind that of the finer level's own turns. */
const SHORTEST = { refinement: { alibis: 'shortest' } };
const TURNS_PER_DAY = 96;
const SLICE_MILLISECONDS = 2;

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

function median(values: number[]): number {
  return values.toSorted((first, second) => first - second)[values.length >> 1];
}

function steps(world: GroundedSimulation, turns: number): void {
  for (let turn = 0; turn < turns; turn++) world.step();
}

function arrive(world: GroundedSimulation): void {
  if (world.setLevel(world.ground.levels.length) || world.history.anchors > 0) throw new Error('an alibi is missing');
}

function actionsIn(turns: readonly GroundTurn[]): number {
  return turns.reduce((sum, { actions, alibi }) => sum + actions.length + actionsIn(alibi?.turns ?? []), 0);
}

function costsOf(ground: GroundedProject, seed: number): Record<string, number> {
  const world = new GroundedSimulation(ground, { seed });
  return {
    'a coarsest turn': timed(() => steps(world, COARSE_TURNS)) / COARSE_TURNS,
    'the alibis of a coarsest turn': timed(() => arrive(world)) / COARSE_TURNS,
    'a finest turn': timed(() => steps(world, FINE_TURNS)) / FINE_TURNS,
  };
}

/** The two sizes take turns, with new seeds each round. The first round also builds the tables that later ones share. */
function tenfold(bench: Bench, name: string, agents: number, sourceFor: (agents: number) => ProjectSource): void {
  const grounds: GroundedProject[] = [];
  const grounding = [agents, agents, 10 * agents].map((count) => {
    const project = projectOf(sourceFor(count));
    return timed(() => grounds.push(groundProject(project)));
  });
  for (let seed = 0; seed < 5; seed++) costsOf(grounds[0], seed);
  const rounds = Array.from({ length: ROUNDS }, (_, seed) => grounds.slice(1).map((ground) => costsOf(ground, seed)));
  for (const what of Object.keys(rounds[0][0])) {
    const [few, many] = [0, 1].map((size) => median(rounds.map((round) => round[size][what])));
    bench.figure(`${name}, ${what}: ${10 * agents} agents against ${agents}`, many / few, { atMost: 12 }, 'times');
    const first = rounds[0].map((costs) => costs[what].toPrecision(3)).join(' and ');
    bench.note(`${few.toPrecision(3)} and ${many.toPrecision(3)} ms; in the first round ${first} ms`);
  }
  bench.figure(
    `${name}, grounding: ${10 * agents} agents against ${agents}`,
    grounding[2] / grounding[1],
    undefined,
    'times',
  );
}

/** The mean over arrivals all through the next day, since a night has less to explain. */
function arrivalCost(world: GroundedSimulation): { milliseconds: number; actions: number } {
  const later = world.fork(world.history.roots.at(-1));
  const total = { milliseconds: 0, actions: 0 };
  const arrivals = TURNS_PER_DAY / 4;
  for (let arrival = 0; arrival < arrivals; arrival++, steps(later, 4)) {
    const visited = later.fork(later.history.roots.at(-1));
    total.milliseconds += timed(() => arrive(visited)) / arrivals;
    total.actions += actionsIn(visited.history.roots) / arrivals;
  }
  return total;
}

function megabytesInUse(): number {
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

function horizon(bench: Bench, ground: GroundedProject): void {
  const [young, old] = [1000, 100_000].map((turns) => {
    const world = new GroundedSimulation(ground, { seed: 1 });
    steps(world, turns);
    return world;
  });
  const rounds = Array.from({ length: 5 }, () => [young, old].map(arrivalCost));
  const [early, late] = [0, 1].map((age) => median(rounds.map((round) => round[age].milliseconds)));
  bench.figure('arriving after 100,000 coarse turns against 1,000', late / early, { atMost: 2 }, 'times');
  const actions = rounds[0].map((each) => Math.round(each.actions)).join(' and ');
  bench.note(`${early.toPrecision(3)} and ${late.toPrecision(3)} ms, for ${actions} actions`);
  const before = megabytesInUse();
  steps(old, 900_000);
  const after = megabytesInUse();
  arrive(old);
  bench.figure('memory after a million turns against 100,000', after / before, { atMost: 1.02 }, 'times');
  bench.note(`${before.toFixed(1)} and ${after.toFixed(1)} MB, the grounded town included`);
}

function slices(bench: Bench, ground: GroundedProject): void {
  const world = new GroundedSimulation(ground, { seed: 2, remembersAll: true });
  steps(world, TURNS_PER_DAY);
  const lengths: number[] = [];
  for (let isDone = false; !isDone; ) {
    const start = performance.now();
    isDone = world.prepare(3, () => performance.now() - start >= SLICE_MILLISECONDS);
    lengths.push(performance.now() - start);
  }
  bench.figure(
    `the longest of ${lengths.length} slices of ${SLICE_MILLISECONDS} ms, for a day's alibis`,
    Math.max(...lengths),
    { atMost: 16 },
    'ms',
  );
  bench.figure(
    'raising the level after them',
    timed(() => arrive(world)),
    { atMost: 16 },
    'ms',
  );
}

export function run(bench: Bench): void {
  tenfold(bench, 'the town', 200, (agents) => townSource(agents, SHORTEST));
  tenfold(bench, 'wards with goals, helpers and derived facts', 200, (agents) => wardsSource(agents, SHORTEST));
  const ground = groundProject(projectOf(townSource(200, { horizon: HORIZON, ...SHORTEST })));
  horizon(bench, ground);
  slices(bench, ground);
}
