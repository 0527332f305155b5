import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Bench, ROOT, timed } from './bench';
import { builtLibrary, folderOf, problemFor } from './worlds/game-world';

const PEOPLE = 2400;
const CREATIONS = 1000;
/** By then it is 06:40, and everybody is on the way to work. */
const MORNING = 4200;

const FARMER = `(and (at ?self t32-7) (inside ?self green-1) (assign (hunger ?self) 0) (handles ?self grain)
  (source ?self top-field-1) (target ?self stockpile-1) (post ?self t2-1) (post ?self t28-16))`;

export async function run(bench: Bench): Promise<void> {
  execSync('npm run --silent build:library', { cwd: ROOT, stdio: 'inherit' });
  const { openWorld, readProject } = await builtLibrary();
  const files = { ...readProject(folderOf('colony')), 'problem.pddl': problemFor('colony', PEOPLE) };
  let world!: ReturnType<typeof openWorld>;
  const opening = timed(() => {
    world = openWorld(files, { reportFromLevel: 2 });
  });
  world.advance(MORNING);

  // The town takes a turn after each, so that whatever a creation makes the others do again is counted too.
  const each = Array.from({ length: CREATIONS }, (_, at) =>
    timed(() => {
      world.create('farmer', { name: `settler-${at}`, effect: FARMER });
      world.advance(4);
    }),
  ).sort((first, second) => first - second);
  const total = each.reduce((sum, time) => sum + time, 0);
  bench.figure('1,000 creations among 2,400, against opening the town', total / opening, { atMost: 20 }, 'times');
  bench.note(`opening ${opening.toFixed(0)} ms; the creations and their turns ${total.toFixed(0)} ms`);
  bench.note(
    `the median ${each[CREATIONS / 2].toFixed(1)} ms; the longest ${each.slice(-4).map(Math.round).join(', ')} ms`,
  );

  const domain = readFileSync(join(folderOf('colony'), 'colony.pddl'), 'utf8').replace('(ripe ?f) 3', '(ripe ?f) 4');
  const reloading = timed(() => world.reload({ ...files, 'colony.pddl': domain }));
  bench.figure('taking over an edited action, against opening the town', reloading / opening, { atMost: 4 }, 'times');
  bench.note(`${reloading.toFixed(0)} ms`);
}
