import { compareModes } from '../engine/worlds/comparison/compare-modes';
import { modesCsv, sweepCsv } from '../engine/worlds/comparison/comparison-csv';
import { spatialSubject } from '../engine/worlds/comparison/subject';
import { type Axis, paperTable, sweep } from '../engine/worlds/comparison/sweep';
import { compareLevels } from '../engine/worlds/planning/compare';
import { comparisonCsv } from '../engine/worlds/planning/comparison-csv';
import { groundWorld } from '../engine/worlds/planning/ground-world';
import { saveFile } from '../files/save';
import { levelsText, modesText, sweepText } from './comparison-text';
import { EXIT } from './exit-status';
import { CommandFailure, printNote, printResult } from './output';
import { CLOCKS } from './processor-clock';
import type { TimedOptions } from './run';
import { timedJob } from './timed-job';
import { noteMissingPath, openWorld } from './world-input';

const USUAL_SEEDS = { levels: 20, modes: 3 };

export type CompareOptions = TimedOptions & { seeds?: number; sweep?: Axis[]; table?: '1' | '2'; csv?: string };

export async function compare(path: string, options: CompareOptions): Promise<void> {
  const world = openWorld(path);
  const axes = options.table ? paperTable(world.source, options.table === '1' ? 1 : 2) : options.sweep;
  noteMissingPath(world);
  const job = timedJob(options.timeLimit);
  const runs = { ...CLOCKS, job, seconds: options.seconds, seeds: options.seeds ?? USUAL_SEEDS.modes };
  if (axes) {
    await deliver(sweep(world.source, axes, { ...runs, firstSeed: options.seed }), sweepText, sweepCsv, options);
  } else if (world.scenario) {
    const comparison = compareModes(spatialSubject(world.scenario), { ...runs, firstSeed: options.seed });
    await deliver(comparison, modesText, modesCsv, options);
  } else {
    const { seeds = USUAL_SEEDS.levels, seed: firstSeed = world.project.settings.seed } = options;
    const comparison = compareLevels(groundWorld(world.project, job), { ...runs, seeds, firstSeed });
    if (comparison.seconds !== options.seconds)
      printNote(`alibi: note: each run lasts ${comparison.seconds} s, a whole number of the longest turns`);
    await deliver(comparison, levelsText, comparisonCsv, options);
  }
}

/** The result is printed first, so that a file that cannot be written does not lose it. */
async function deliver<Result extends { stopped: boolean }>(
  result: Result,
  textOf: (result: Result) => string,
  csvOf: (result: Result) => string,
  options: CompareOptions,
): Promise<void> {
  printResult(options, result, () => textOf(result));
  if (options.csv !== undefined) await saveFile(options.csv, csvOf(result));
  if (result.stopped) throw new CommandFailure('the time limit ran out; these are the runs that ended', EXIT.undecided);
}
