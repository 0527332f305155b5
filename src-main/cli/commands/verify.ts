import type { Command } from 'commander';
import type { VerifyCommandOptions } from '../actions/verify';
import { positiveInteger, positiveNumber } from '../input/arguments';

export function register(program: Command): void {
  program
    .command('verify')
    .description('find out whether every coarse action has an alibi, from every state that the finer level can reach')
    .argument('<project>', 'a project folder or its alibi.json')
    .option('--time-limit <seconds>', 'ends undecided after this time', positiveNumber, 30)
    .option('--max-states <n>', 'the most states to check for each pair of levels (default: 2000000)', positiveInteger)
    .option('--json', 'print one JSON value')
    .action(async (path: string, options: VerifyCommandOptions) => {
      (await import('../actions/verify')).verifyProject(path, options);
    });
}
