import { join } from 'node:path';
import { PROJECT_FILE } from '../../engine/project/source/source';
import { type OperatorSearch, searchOperators } from '../../engine/tools/calibration/operator-search';
import { withSettings } from '../../engine/tools/compare/numeric-settings';
import { locate } from '../../files/project-folder';
import { readTextFile } from '../../files/read';
import { saveFile } from '../../files/save';
import { encodeText } from '../../files/text-format';
import { noteMissingPath, openDefinition } from '../input/world-input';
import { EXIT } from '../process/exit-status';
import { CommandFailure, printResult } from '../process/output';
import { CLOCKS } from '../process/processor-clock';
import { timedJob } from '../process/timed-job';
import { percent } from '../reports/comparison-text';
import { tableText } from '../reports/table';
import type { TimedOptions } from './run';

export type OperatorOptions = TimedOptions & { seeds: number; write?: boolean };

export async function operators(path: string, options: OperatorOptions): Promise<void> {
  const { source, definition } = openDefinition(path);
  noteMissingPath(definition);
  const { seconds, seeds, seed: firstSeed, timeLimit } = options;
  const search = searchOperators(source, { ...CLOCKS, seconds, seeds, firstSeed, job: timedJob(timeLimit) });
  printResult(options, search, () => searchText(search));
  if (search.stopped) throw new CommandFailure('the time limit ran out; these were tried', EXIT.undecided);
  if (!options.write || search.best === search.current) return;
  const file = join(locate(path).root, PROJECT_FILE);
  const stored = readTextFile(file);
  const change = { path: ['aggregation', 'operators'], value: search.best };
  const { files } = withSettings({ files: { [PROJECT_FILE]: stored.text } }, [change]);
  await saveFile(file, encodeText(files[PROJECT_FILE], stored));
}

function searchText({ current, best, tried, noise, check }: OperatorSearch): string {
  const named = Object.entries(best).map(([key, name]) => `${key} ${name}`);
  return [
    tableText([
      [...Object.keys(current), 'error'],
      ...tried.map(({ operators, error }) => [...Object.values(operators), percent(error)]),
    ]),
    `noise ${percent(noise)}`,
    ...(check ? [`on fresh seeds: the first ${percent(check.winner)}, the project's ${percent(check.current)}`] : []),
    `${best === current ? "keep the project's" : 'best'}: ${named.join(', ')}`,
  ].join('\n');
}
