import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { type Bench, ROOT, timed } from './bench';
import { builtLibrary, problemFor } from './worlds/game-world';

const [VILLAGE, TOWN] = [240, 2400];
/** At 08:30 about a third of the town is walking. */
const MORNING = 3 * 3600;
const FRAMES = 3600;
const FRAME_SECONDS = 1 / 60;
const QUESTIONS = 20_000;

export async function run(bench: Bench): Promise<void> {
  execSync('npm run --silent build:library', { cwd: ROOT, stdio: 'inherit' });
  const { openWorld, readProject } = await builtLibrary();
  const [village, town] = [VILLAGE, TOWN].map((people) => {
    const problem = problemFor('colony', people);
    const files = { ...readProject(join(ROOT, 'resources/examples/colony')), 'problem.pddl': problem };
    const world = openWorld(files, { reportFromLevel: 3 });
    const tiles = [...problem.matchAll(/t(\d+)-(\d+)/g)];
    world.setPlaces(Object.fromEntries(tiles.map(([name, x, y]) => [name, [2 * Number(x), 2 * Number(y)]])));
    world.advance(MORNING);
    const play = (): void => {
      for (let frame = 0; frame < FRAMES; frame++) {
        world.advance(FRAME_SECONDS);
        world.positions();
      }
    };
    const names = world.roster();
    const ask = (): void => {
      for (let question = 0; question < QUESTIONS; question++) world.agent(names[question % names.length]);
    };
    play();
    ask();
    return { frame: timed(play) / FRAMES, question: timed(ask) / QUESTIONS };
  });
  const perPerson = town.frame / TOWN / (village.frame / VILLAGE);
  bench.figure("a frame's positions, for each person, among 2,400 against 240", perPerson, { atMost: 1.5 }, 'times');
  bench.figure(
    'asking about one agent, among 2,400 against 240',
    town.question / village.question,
    { atMost: 2 },
    'times',
  );
  bench.note(`among 2,400 a frame with its positions takes ${town.frame.toFixed(3)} ms`);
  bench.note(`and asking about one agent takes ${town.question.toFixed(3)} ms`);
}
