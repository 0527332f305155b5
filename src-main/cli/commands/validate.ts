import type { Command } from 'commander';
import type { OutputOptions } from '../output';

export function register(program: Command): void {
  program
    .command('validate')
    .description('check a plan: valid with its cost, or the step and the condition that fails')
    .argument('<domain>', 'a PDDL domain')
    .argument('<problem>', 'a PDDL problem of that domain')
    .argument('<plan>', 'a plan, one (action object ...) a line')
    .option('--json', 'print one JSON value')
    .action(async (domain: string, problem: string, plan: string, options: OutputOptions) => {
      (await import('../validate')).validate(domain, problem, plan, options);
    });
}
