import type { Command } from 'commander';
import { positiveNumber } from '../input/arguments';

export function register(program: Command): void {
  program
    .command('serve')
    .description('let a game run a world, by JSON-RPC 2.0 on standard input and output, one message a line')
    .argument('[project]', 'a project to open at once')
    .option('--time-limit <seconds>', 'after which any one request gives up', positiveNumber, 120)
    .action(async (path: string | undefined, options: { timeLimit: number }) => {
      await (await import('../serve/serve')).serve(path, options.timeLimit);
    });
}
