import type { Command } from 'commander';
import type { ReplayOptions } from '../actions/replay';
import { positiveNumber } from '../input/arguments';

export function register(program: Command): void {
  program
    .command('replay')
    .description("play a game's recording again, and say whether it gives the same run")
    .argument('<recording>', 'the file that a game wrote with "recording"')
    .option('--until <seconds>', 'stop at this world time', positiveNumber)
    .option('--site <name>', 'the site of --history, where there are several')
    .option('--history <file>', "write a site's history, with its alibis, as JSON")
    .option('--save-run <file>', 'save the run, to go on with it or to question it')
    .option('--json', 'print the result as JSON')
    .action(async (path: string, options: ReplayOptions) => {
      await (await import('../actions/replay')).replay(path, options);
    });
}
