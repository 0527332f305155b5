import type { Command } from 'commander';
import type { CalibrateOptions } from '../actions/calibrate';
import { positiveInteger, positiveNumber, wholeNumber } from '../input/arguments';

export function register(program: Command): void {
  program
    .command('calibrate')
    .description(
      "fit a planning world's coarser levels, or a units world's proxy, to full runs, and store that in alibi.json",
    )
    .argument('<project>', 'a project folder or its alibi.json')
    .option(
      '--seconds <s>',
      'the world seconds of a full run (default: two days or 50 turns of level 1; 600 for units)',
      positiveNumber,
    )
    .option('--runs <n>', 'how many runs of a planning world to fit to (default: by its size)', positiveInteger)
    .option('--seed <n>', "seeds the random choices (default: the project's)", wholeNumber)
    .option('--dry-run', 'prints the fit, and leaves the project as it is')
    .option('--time-limit <seconds>', 'gives up after this time', positiveNumber)
    .option('--json', 'print one JSON value')
    .action(async (path: string, options: CalibrateOptions) =>
      (await import('../actions/calibrate')).calibrate(path, options),
    );
}
