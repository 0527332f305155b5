import type { Command } from 'commander';
import type { ExportOptions } from '../actions/export';
import { positiveInteger } from '../input/arguments';

export function register(program: Command): void {
  program
    .command('export')
    .description(
      'write a level, or a group of a crowd, as a domain and problem that any planner reads, and a history as a plan',
    )
    .argument('<project>', 'a project folder or its alibi.json')
    .requiredOption('--out <folder>', 'gets domain.pddl and problem.pddl')
    .option('--level <n>', "the project's level (default: the finest)", positiveInteger)
    .option('--group <name>', 'of a crowd, the group (default: the only one that plans)')
    .option('--history <file>', 'also writes this history as history.plan, and the state after it as end.pddl')
    .option('--json', 'print one JSON value')
    .action(async (path: string, options: ExportOptions) => {
      await (await import('../actions/export')).exportLevel(path, options);
    });
}
