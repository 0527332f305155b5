import { countText } from '../../engine/base/count-text';
import type { ProjectSource } from '../../engine/project/source/source';
import { type CompareResult, compareProject, isComparedByLevel, resultCsv } from '../../engine/tools/compare/result';
import { type Axis, paperTable, sweep } from '../../engine/tools/compare/sweep';
import { fileOfOption } from '../../files/outputs';
import { saveFile } from '../../files/save';
import { checkProjectOutputs } from '../input/output-files';
import { noteMissingPath, openDefinition } from '../input/world-input';
import { EXIT } from '../process/exit-status';
import { CommandFailure, printNote, printResult } from '../process/output';
import { CLOCKS } from '../process/processor-clock';
import { timedJob } from '../process/timed-job';
import { believabilityLines } from '../reports/believability-text';
import { levelsText, modesText, sweepText } from '../reports/comparison-text';
import type { TimedOptions } from './run';

const USUAL_SEEDS = { levels: 20, modes: 3 };

export type CompareOptions = TimedOptions & { seeds?: number; sweep?: Axis[]; table?: '1' | '2'; csv?: string };

export async function compare(path: string, options: CompareOptions): Promise<void> {
  checkProjectOutputs(path, [fileOfOption('--csv', options.csv)]);
  const { source, hasLevels } = checkedWorld(path);
  const axes = options.table ? paperTable(source, options.table === '1' ? 1 : 2) : options.sweep;
  const isByLevel = hasLevels && !axes;
  const { seconds, seed: firstSeed, seeds = USUAL_SEEDS[isByLevel ? 'levels' : 'modes'] } = options;
  const runs = { ...CLOCKS, job: timedJob(options.timeLimit), seconds, seeds, firstSeed };
  const result: CompareResult = axes
    ? { form: 'sweep', comparison: sweep(source, axes, runs) }
    : compareProject(source, runs);
  if (result.form === 'levels' && result.comparison.seconds !== seconds)
    printNote(`alibi: note: each run lasts ${result.comparison.seconds} s, a whole number of the longest turns`);
  printResult(options, result.comparison, () => resultText(result));
  if (options.csv !== undefined) await saveFile(options.csv, resultCsv(result));
  const failure = failureText(result);
  if (failure) throw new CommandFailure(failure, EXIT.no);
  if (result.comparison.stopped)
    throw new CommandFailure('the time limit ran out; these are the runs that ended', EXIT.undecided);
}

function failureText({ form, comparison }: CompareResult): string | undefined {
  const { failedRuns, firstFailure } = comparison;
  if (failedRuns > 0)
    return `${countText(failedRuns, 'run')} found no alibi and stayed coarse, so the figures say little: ${firstFailure}`;
  const visits = form === 'sweep' ? undefined : comparison.believability;
  return visits && 'unmeasured' in visits && visits.hasFailed ? visits.unmeasured : undefined;
}

/** The comparison loads the world itself, and a large one may not fit in memory twice. */
function checkedWorld(path: string): { source: ProjectSource; hasLevels: boolean } {
  const { source, definition } = openDefinition(path);
  noteMissingPath(definition);
  return { source, hasLevels: isComparedByLevel(definition) };
}

function resultText({ form, comparison }: CompareResult): string {
  if (form === 'sweep') return sweepText(comparison);
  const text = form === 'levels' ? levelsText(comparison) : modesText(comparison);
  if (!comparison.believability) return text;
  const heading = 'Believability, under an observer who visits now and then:';
  return `${text}\n\n${[heading, ...believabilityLines(comparison.believability)].join('\n  ')}`;
}
