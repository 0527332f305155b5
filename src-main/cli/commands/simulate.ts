import { type Command, Option } from 'commander';
import { positiveInteger, positiveNumber, share, wholeNumber } from '../arguments';
import { parseSchedule } from '../schedule';
import type { SimulateOptions } from '../simulate';

export function register(program: Command): void {
  program
    .command('simulate')
    .description('run a world at the levels of a schedule, finding alibis whenever the level rises')
    .argument('<project>', 'a project folder or its alibi.json')
    .requiredOption(
      '--schedule <stages>',
      'LEVEL:TURNS,... as 1:50,3:5; a stage of 0 turns only refines',
      parseSchedule,
    )
    .option('--seed <n>', "seeds the random choices (default: the project's)", wholeNumber)
    .option('--script <file>', 'dictates the first turns, one a line')
    .option('--history <file>', 'writes the history as JSON')
    .addOption(new Option('--search <kind>', 'how alibis are searched for').choices(['best-first', 'breadth-first']))
    .option('--depth-cutoff <n>', 'the most actions that one search may put into an alibi', positiveInteger)
    .option('--accuracy <share>', 'below 1, accepts a near alibi where there is no exact one', share)
    .option('--time-limit <seconds>', 'gives up after this time', positiveNumber)
    .option('--json', 'print one JSON value')
    .action(async (path: string, options: SimulateOptions) => {
      await (await import('../simulate')).simulate(path, options);
    });
}
