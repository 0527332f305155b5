import { join } from 'node:path';
import { PROJECT_FILE } from '../../engine/project/source/source';
import { locate } from '../../files/project-folder';
import { readTextFile } from '../../files/read';
import { saveFile } from '../../files/save';
import { encodeText } from '../../files/text-format';
import { openDefinition } from '../input/world-input';
import { CommandFailure, printNote, printResult } from '../process/output';
import { timedJob } from '../process/timed-job';
import { fitLevels } from './calibrate-levels';
import { fitUnits } from './calibrate-units';
import type { TimedOptions } from './run';

export type CalibrateOptions = Partial<TimedOptions> & { runs?: number; dryRun?: boolean };

export async function calibrate(path: string, options: CalibrateOptions): Promise<void> {
  const { source, definition } = openDefinition(path);
  const isPlanning = definition.kind === 'planning';
  if (!isPlanning && options.runs !== undefined) throw new CommandFailure('--runs is for planning worlds');
  const fit = (isPlanning ? fitLevels : fitUnits)(source, { ...options, job: timedJob(options.timeLimit) });
  if (fit.file === source.files[PROJECT_FILE]) printNote('The project fits as it is.');
  else if (!options.dryRun) {
    const file = join(locate(path).root, PROJECT_FILE);
    const stored = readTextFile(file);
    if (stored.text !== source.files[PROJECT_FILE]) {
      throw new CommandFailure(`${file} changed during the run, and was left as it is`);
    }
    await saveFile(file, encodeText(fit.file, stored));
    printNote(`Stored in ${file}.`);
  }
  printResult(options, fit.report, fit.text);
}
