import type { Command } from 'commander';
import type { InitOptions } from '../actions/init';

export function register(program: Command): void {
  program
    .command('init')
    .description('write an example project to start from')
    .argument('[folder]', 'where it goes; no file there is replaced', '.')
    .option('--example <name>', 'the example or template', 'rovers')
    .option('--list', 'list the examples and templates instead')
    .option('--json', 'print one JSON value')
    .action(async (folder: string, options: InitOptions) => {
      await (await import('../actions/init')).init(folder, options);
    });
}
