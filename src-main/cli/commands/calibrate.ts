import type { Command } from 'commander';
import { positiveNumber, wholeNumber } from '../arguments';
import type { CalibrateOptions } from '../calibrate';

export function register(program: Command): void {
  program
    .command('calibrate')
    .description("fit the delays of a units world's proxy to a full run, and store them in alibi.json")
    .argument('<project>', 'a project folder or its alibi.json')
    .option('--seconds <s>', 'the world seconds of the full run (default: 600)', positiveNumber)
    .option('--seed <n>', "seeds the random choices (default: the project's)", wholeNumber)
    .option('--dry-run', 'prints the fit, and leaves the project as it is')
    .option('--time-limit <seconds>', 'gives up after this time', positiveNumber)
    .option('--json', 'print one JSON value')
    .action(async (path: string, options: CalibrateOptions) => (await import('../calibrate')).calibrate(path, options));
}
