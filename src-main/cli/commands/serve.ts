import type { Command } from 'commander';
import { portNumber, positiveNumber } from '../input/arguments';
import type { ServeOptions } from '../serve/serve';

export function register(program: Command): void {
  program
    .command('serve')
    .description('let a game run a world, by JSON-RPC 2.0 on standard input and output or a port, one message a line')
    .argument('[project]', 'a project to open at once')
    .option('--time-limit <seconds>', 'after which any one request gives up', positiveNumber, 120)
    .option('--listen', 'answer on a TCP port of this computer, to clients that know the token')
    .option('--port <number>', 'the port to listen on (default: a free one)', portNumber)
    .option('--connection-file <file>', 'write the port and the token to this file, and not to standard output')
    .option('--linger <seconds>', 'end after so long without a client (default: 60)', positiveNumber)
    .action(async (path: string | undefined, options: ServeOptions) => {
      await (await import('../serve/serve')).serve(path, options);
    });
}
