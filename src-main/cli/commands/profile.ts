import { type Command, Option } from 'commander';
import type { ProfileOptions } from '../actions/profile';
import { positiveInteger, positiveNumber } from '../input/arguments';

export function register(program: Command): void {
  program
    .command('profile')
    .description('run a planning world, and tell what its actions, goals and alibis cost, and what never worked')
    .argument('<project>', 'a project folder or its alibi.json')
    .option('--seconds <seconds>', 'the world time to run (default: two days, or 50 coarse turns)', positiveNumber)
    .option('--level <n>', 'stay at this level (default: level 1, with four visits at the finest)', positiveInteger)
    .addOption(new Option('--path', "follow the observer's stored path").conflicts('level'))
    .option('--json', 'print one JSON value')
    .action(async (path: string, options: ProfileOptions) => {
      (await import('../actions/profile')).profileProject(path, options);
    });
}
