import type { Command } from 'commander';
import { type RunOptions, withRunOptions } from '../input/run-options';

export function register(program: Command): void {
  withRunOptions(program.command('simulate'))
    .description('run a world at the levels of a schedule, finding alibis whenever the level rises')
    .action(async (path: string, options: RunOptions) => {
      await (await import('../actions/simulate')).simulate(path, options);
    });
}
