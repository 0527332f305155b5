import type { Command } from 'commander';
import type { FormatOptions } from '../actions/format';

export function register(program: Command): void {
  program
    .command('format')
    .description('lay out a PDDL file, keeping its comments and letter case')
    .argument('<file>', 'a PDDL file')
    .option('--write', 'save the result to the file, in its own encoding and line ends')
    .option('--json', 'print one JSON value')
    .action(async (file: string, options: FormatOptions) => {
      await (await import('../actions/format')).format(file, options);
    });
}
