import type { Command } from 'commander';
import type { GraphCommandOptions } from '../actions/graph';
import { positiveInteger, positiveNumber, wholeNumber } from '../input/arguments';

export function register(program: Command): void {
  program
    .command('graph')
    .description('generate the graph of the reachable states, and count what is in it')
    .argument('<project-or-domain>', 'a project folder or its alibi.json, or a PDDL domain')
    .argument('[problem]', 'a PDDL problem of that domain')
    .option('--level <n>', "the project's level (default: the finest)", positiveInteger)
    .option('--depth <n>', 'the most actions from the initial state', wholeNumber)
    .option('--max-states <n>', 'gives up at this many states (default: 2000000)', positiveInteger)
    .option('--time-limit <seconds>', 'gives up generating after this time', positiveNumber)
    .option('--tree', 'gives every path its own states')
    .option('--agent <name>', 'lets only this agent act, which also suits a world too large for a whole graph')
    .option('--one-agent', 'lets only the first agent of each type act')
    .option('--agents <type...>', "the types whose objects act (default: the project's)")
    .option('--ignore <action...>', 'leaves out the actions of these names')
    .option('--patterns', 'finds diamonds, regions, chains and cliques, which become groups in GraphML')
    .option('--graphml <file>', 'writes the graph for yEd, Gephi or networkx')
    .option('--light', "leaves the states' facts out of the GraphML")
    .option('--json', 'print one JSON value')
    .action(async (path: string, problem: string | undefined, options: GraphCommandOptions) => {
      await (await import('../actions/graph')).graph(path, problem, options);
    });
}
