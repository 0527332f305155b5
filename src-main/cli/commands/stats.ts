import type { Command } from 'commander';
import type { StatsOptions } from '../actions/stats';

export function register(program: Command): void {
  program
    .command('stats')
    .description('count the atoms and actions of each level')
    .argument('<project>', 'a project folder or its alibi.json')
    .option('--site <name>', "counts this site's problem (default: the first site's)")
    .option('--json', 'print one JSON value')
    .action(async (path: string, options: StatsOptions) => {
      (await import('../actions/stats')).stats(path, options);
    });
}
