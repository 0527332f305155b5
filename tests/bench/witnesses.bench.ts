import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { type Bench, ROOT, timed } from './bench';
import { builtLibrary, problemFor } from './worlds/game-world';

const PEOPLE = 2400;
const HOUR = 3600;
/** From 06:30 to 07:30 the whole town walks to work. */
const SPAN = { from: HOUR, to: 2 * HOUR };
const WITNESSES = ['ada', 'bram-7', 'cora-30', 'hob-55', 'kit-71', 'ned-90', 'yara-100'];

const median = (values: number[]): number => values.toSorted((one, other) => one - other)[values.length >> 1];

export async function run(bench: Bench): Promise<void> {
  execSync('npm run --silent build:library', { cwd: ROOT, stdio: 'inherit' });
  const { openWorld, readProject } = await builtLibrary();
  const files = {
    ...readProject(join(ROOT, 'resources/examples/colony')),
    'problem.pddl': problemFor('colony', PEOPLE),
  };
  const costs = (['full', 'adaptive'] as const).map((mode) => {
    const world = openWorld(files, { mode, reportFromLevel: 3 });
    world.observe(null);
    world.advance(SPAN.from);
    return { world, milliseconds: timed(() => world.advance(SPAN.to - SPAN.from)) };
  });
  const [{ milliseconds: finest }, { world, milliseconds: unseen }] = costs;
  world.advance(HOUR);

  const deeds: Parameters<typeof world.witnesses>[0][] = [];
  const testimonies = WITNESSES.map((agent) =>
    timed(() => deeds.push(...world.testimony(agent, SPAN).flatMap((each) => (each.kind === 'saw' ? each : [])))),
  );
  const asked = deeds.filter((_, index) => index % Math.ceil(deeds.length / 25) === 0);
  const witnesses = asked.map((deed) => timed(() => world.witnesses(deed)));
  const label = 'among 2,400, against running that hour at the finest level';
  bench.figure(`an hour's testimony ${label}`, median(testimonies) / finest, { atMost: 0.3 }, 'times');
  bench.figure(`the witnesses of a deed ${label}`, median(witnesses) / finest, { atMost: 0.05 }, 'times');
  bench.note(`the hour takes ${finest.toFixed(0)} ms at the finest level, and ${unseen.toFixed(0)} ms unseen`);
  bench.note(`a testimony takes ${median(testimonies).toFixed(0)} ms, and the first ${testimonies[0].toFixed(0)} ms`);
  bench.note(`witnesses take ${median(witnesses).toFixed(0)} ms, and at most ${Math.max(...witnesses).toFixed(0)} ms`);
}
