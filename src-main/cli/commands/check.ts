import type { Command } from 'commander';
import type { OutputOptions } from '../process/output';

export function register(program: Command): void {
  program
    .command('check')
    .description('report the errors and warnings of a project, or of a domain and problem')
    .argument('<project-or-domain>', 'a project folder, its alibi.json, or a PDDL domain')
    .argument('[problem]', 'a PDDL problem of that domain')
    .option('--json', 'print one JSON value')
    .action(async (path: string, problem: string | undefined, options: OutputOptions) => {
      await (await import('../actions/check')).check(path, problem, options);
    });
}
