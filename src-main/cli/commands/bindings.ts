import type { Command } from 'commander';
import type { BindingsOptions } from '../actions/bindings';

export function register(program: Command): void {
  program
    .command('bindings')
    .description("write a project's actions, facts, types and objects as C# or TypeScript names for a game")
    .argument('<project>', 'a project folder or its alibi.json')
    .option('--csharp <file>', 'write C# to this file')
    .option('--typescript <file>', 'write TypeScript to this file')
    .option('--namespace <name>', "the C# namespace (default: from the project's name)")
    .option('--json', 'print one JSON value')
    .action(async (path: string, options: BindingsOptions) => {
      await (await import('../actions/bindings')).writeBindings(path, options);
    });
}
