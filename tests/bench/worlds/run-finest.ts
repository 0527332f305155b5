/** `run-finest.ts ORDER`: runs a world's finest level in turns with Dry Gulch by hand, and prints a `FinestResult`. */
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { timed } from '../bench';
import { builtLibrary, folderOf, problemFor } from './game-world';

export interface FinestOrder {
  world: string;
  /** Without it, the world keeps its own problem. */
  people?: number;
  /** The people of the town by hand. */
  peopleByHand: number;
  days: number;
  seeds: number;
}

export interface FinestResult {
  /** By seed, the microseconds of processor time for each agent and world hour. */
  ours: number[];
  byHand: number[];
  counters: Record<string, number>[];
  /** The least processor time that opening took. */
  openingMilliseconds: number;
  problemBytes: number;
  peakMegabytes: number;
}

/** The town by hand runs at least this many days of one person at a time, so that its time can be measured. */
const PERSON_DAYS_BY_HAND = 800;

const { world, people, peopleByHand, days, seeds }: FinestOrder = JSON.parse(process.argv[2]);
const { openWorld, readProject } = await builtLibrary();
const town = await import(pathToFileURL(join(folderOf('dry-gulch'), 'by-hand.mjs')).href);
const files = { ...readProject(folderOf(world)) };
if (people) files['problem.pddl'] = problemFor(world, people);

const result: FinestResult = {
  ours: [],
  byHand: [],
  counters: [],
  openingMilliseconds: Number.POSITIVE_INFINITY,
  problemBytes: files['problem.pddl'].length,
  peakMegabytes: 0,
};
for (let seed = 1; seed <= seeds; seed++) {
  // A comment makes the files new, so that nothing is remembered from the last opening.
  const fresh = { ...files, 'problem.pddl': `${files['problem.pddl']}\n; ${seed}` };
  result.openingMilliseconds = Math.min(
    result.openingMilliseconds,
    timed(() => openWorld(fresh).agents()),
  );
}
for (let seed = 1; seed <= seeds; seed++) {
  const opened = openWorld(files, { seed, reportFromLevel: 2, reportAlibis: 0 });
  const ours = timed(() => {
    for (let hour = 0; hour < 24 * days; hour++) opened.advance(3600);
  });
  result.ours.push((1000 * ours) / opened.agents().length / 24 / days);
  result.counters.push(opened.counters());

  const repeats = Math.ceil(PERSON_DAYS_BY_HAND / peopleByHand / days);
  const byHand = timed(() => {
    for (let repeat = 0; repeat < repeats; repeat++)
      town.run({ people: peopleByHand, days, seed: seed * 100 + repeat });
  });
  result.byHand.push((1000 * byHand) / repeats / peopleByHand / 24 / days);
}
result.peakMegabytes = process.resourceUsage().maxRSS / 1024;
console.log(JSON.stringify(result));
