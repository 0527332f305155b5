import { type Command, Option } from 'commander';
import { ALGORITHMS, HEURISTICS } from '../../engine/search/space/request';
import type { PlanOptions } from '../actions/plan';
import { positiveNumber } from '../input/arguments';

export function register(program: Command): void {
  program
    .command('plan')
    .description('find a plan, or say why there is none')
    .argument('<domain>', 'a PDDL domain')
    .argument('<problem>', 'a PDDL problem of that domain')
    .option('--optimal', 'find a cheapest plan')
    .option('--time-limit <seconds>', 'give up after this long', positiveNumber)
    .option('--memory-limit <megabytes>', 'give up when the search holds this much (default: 2048)', positiveNumber)
    .addOption(
      new Option('--search <algorithm>', 'the search (default: greedy, or astar with --optimal)').choices(ALGORITHMS),
    )
    .addOption(
      new Option('--heuristic <name>', 'the estimate that guides it (default: chosen for the search)').choices(
        HEURISTICS,
      ),
    )
    .option('--weight <weight>', 'the weight of the heuristic in weighted-astar (default: 2)', positiveNumber)
    .option('--json', 'print one JSON value')
    .action(async (domain: string, problem: string, options: PlanOptions) => {
      (await import('../actions/plan')).plan(domain, problem, options);
    });
}
