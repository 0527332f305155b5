/** What a game's calls of every frame cost in a town of 2,400, against a finest turn of that town. */
import { execSync } from 'node:child_process';
import { join } from 'node:path';
import type { World } from '../../src-main/library/index';
import { type Bench, ROOT, timed } from './bench';
import { builtLibrary, problemFor } from './worlds/game-world';

const PEOPLE = 2400;
const TURN_SECONDS = 4;
const TURNS = 300;
const CALLS_A_TURN = 10;
const IN_SIGHT = 70;

/** The colony in the middle of its morning's work, with a supplied predicate. */
async function townOpener(): Promise<() => World> {
  execSync('npm run --silent build:library', { cwd: ROOT, stdio: 'inherit' });
  const { openWorld, readProject } = await builtLibrary();
  const files = readProject(join(ROOT, 'resources/examples/colony'));
  const textOf = (path: string) => Buffer.from(files[path]).toString();
  const town = {
    ...files,
    'problem.pddl': problemFor('colony', PEOPLE),
    'colony.pddl': textOf('colony.pddl').replace('(notice-up))', '(notice-up) (sees ?p ?q - person))'),
    'alibi.json': textOf('alibi.json').replace('"controlled"', '"supplied": ["sees"], "controlled"'),
  };
  const world = openWorld(town, { reportFromLevel: 3 });
  world.advance(3 * 3600);
  const saved = world.save();
  return () => openWorld(town, { saved, reportFromLevel: 3 });
}

/** The milliseconds of a turn in which `frame` is called several times. */
function turnCost(world: World, frame: (count: number) => void = () => {}): number {
  const run = () => {
    for (let count = 0; count < TURNS * CALLS_A_TURN; count++) {
      frame(count);
      world.advance(TURN_SECONDS / CALLS_A_TURN);
    }
  };
  run();
  return timed(run) / TURNS;
}

export async function run(bench: Bench) {
  const open = await townOpener();
  const full = open();
  full.pin(2);
  const finest = turnCost(full);
  bench.figure('a finest turn for all', finest, undefined, 'ms');
  const focused = () => {
    const world = open();
    world.observe([{ focus: ['rowan'] }]);
    return world;
  };
  // The first run with a focus also pays for compiling its code.
  turnCost(focused());
  const plain = turnCost(focused());
  bench.figure('a turn with the player in focus', plain, undefined, 'ms');
  const report = (what: string, added: number, most: number) => {
    bench.figure(what, added, undefined, 'ms');
    bench.figure(`${what}, in finest turns for all`, added / finest, { atMost: most });
  };

  const acting = focused();
  const [{ arguments: step }] = acting.possibleActions('rowan').filter(({ name }) => name === 'step');
  const steps = [`(step rowan ${step[1]} ${step[2]})`, `(step rowan ${step[2]} ${step[1]})`];
  report(
    'an action at once',
    (turnCost(acting, (count) => acting.perform(steps[count % 2])) - plain) / CALLS_A_TURN,
    0.2,
  );

  const supplying = focused();
  const people = supplying.agents();
  const seen = (count: number) => people.slice(count % 1000, (count % 1000) + IN_SIGHT).map((name) => ['rowan', name]);
  const supplied = turnCost(supplying, (count) => supplying.supply('sees', seen(count)));
  report(`a supply of ${IN_SIGHT} facts, of which two change`, (supplied - plain) / CALLS_A_TURN, 0.2);

  const watching = (what: string, conditions: string[], most: number) => {
    const world = focused();
    for (const condition of conditions) world.watch(condition);
    bench.figure(`a turn with ${what}, in turns without`, turnCost(world) / plain, { atMost: most });
  };
  watching(
    '100 watches of what does not change',
    people.slice(0, 100).map((name) => `(sees rowan ${name})`),
    1.5,
  );
  watching('a watch of whether anybody is on a tile', [`(exists (?p - colonist) (at ?p ${step[1]}))`], 2);
}
