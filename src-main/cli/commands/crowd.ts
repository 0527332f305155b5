import { type Command, Option } from 'commander';
import type { AvoidOptions, RoutesOptions } from '../actions/crowd';
import { positiveNumber } from '../input/arguments';

export function register(program: Command): void {
  program
    .command('routes')
    .description("plan for a crowd's groups, and print their visits and waypoints, or why they fall back")
    .argument('<project>', 'a project folder or its alibi.json')
    .option('--group <name>', 'print only this group')
    .option('--time-limit <seconds>', 'give up after this long', positiveNumber)
    .option('--json', 'print one JSON value')
    .action(async (path: string, options: RoutesOptions) => {
      (await import('../actions/crowd')).routes(path, options);
    });
  program
    .command('avoid')
    .description("print a crowd's map with proposed avoid cells, which keep routes off walls")
    .argument('<project>', 'a project folder or its alibi.json')
    .option('--write', "change the project's map instead")
    .addOption(new Option('--out <file>', 'write a .txt, .map, .png or .bmp file instead').conflicts('write'))
    .option('--json', 'print one JSON value')
    .action(async (path: string, options: AvoidOptions) => {
      await (await import('../actions/crowd')).avoid(path, options);
    });
}
