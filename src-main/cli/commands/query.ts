import type { Command } from 'commander';
import type { QueryOptions } from '../actions/query';
import { withRunOptions } from '../input/run-options';

export function register(program: Command): void {
  withRunOptions(program.command('query'))
    .description("ask about a run's past, refining it as far as the question needs")
    .argument('[condition]', 'a PDDL condition, whose variables are asked for, as "(at ?who shop)"')
    .option('--at <time>', 'the moment in question: world seconds, 02:00, "day 2 02:00" or now')
    .option('--from <time>', 'the start of the stretch in question (default: the start of the run)')
    .option('--to <time>', 'its end (default: now)')
    .option('--agent <name>', "in place of a condition, tell this agent's doings at the finest level")
    .option('--testimony <name>', 'in place of a condition, tell what this agent saw')
    .option('--witnesses <action>', 'in place of a condition, tell who saw this action, which began --at a time')
    .action(async (path: string, condition: string | undefined, options: QueryOptions) => {
      await (await import('../actions/query')).query(path, condition, options);
    });
}
