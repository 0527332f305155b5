import type { Command } from 'commander';
import type { ValidateOptions } from '../actions/validate';
import { positiveNumber } from '../input/arguments';

export function register(program: Command): void {
  program
    .command('validate')
    .description('check a plan: valid with its cost, or the step and the condition that fails')
    .argument('<domain>', 'a PDDL domain')
    .argument('<problem>', 'a PDDL problem of that domain')
    .argument('<plan>', 'a plan, one (action object ...) a line')
    .option('--time-limit <seconds>', 'gives up after this time', positiveNumber)
    .option('--json', 'print one JSON value')
    .action(async (domain: string, problem: string, plan: string, options: ValidateOptions) => {
      (await import('../actions/validate')).validate(domain, problem, plan, options);
    });
}
