import { callText } from '../../engine/pddl/model';
import { solve } from '../../engine/search/solve';
import type { Algorithm, HeuristicName } from '../../engine/search/space/request';
import { costComment } from '../../engine/search/validate-plan';
import { readTaskFiles } from '../input/input';
import { EXIT } from '../process/exit-status';
import { CommandFailure, type OutputOptions, printResult } from '../process/output';
import { timedJob } from '../process/timed-job';

export interface PlanOptions extends OutputOptions {
  optimal?: boolean;
  timeLimit?: number;
  memoryLimit?: number;
  search?: Algorithm;
  heuristic?: HeuristicName;
  weight?: number;
}

export function plan(domainPath: string, problemPath: string, options: PlanOptions): void {
  const { optimal, search: algorithm, heuristic, weight, timeLimit, memoryLimit } = options;
  if (weight !== undefined && algorithm && algorithm !== 'weighted-astar') {
    throw new CommandFailure(`--weight belongs to --search weighted-astar, not ${algorithm}`);
  }
  if (heuristic && heuristic !== 'blind' && algorithm === 'breadth-first') {
    throw new CommandFailure('breadth-first search uses no heuristic');
  }
  const { domain, problem } = readTaskFiles(domainPath, problemPath);
  const maxBytes = memoryLimit === undefined ? undefined : memoryLimit * 1024 ** 2;
  const solution = solve(domain, problem, {
    optimal,
    algorithm,
    heuristic,
    weight,
    maxBytes,
    job: timedJob(timeLimit),
  });
  if (solution.status === 'unsupported') throw new CommandFailure(solution.message);
  if (solution.status === 'solved') {
    const steps = solution.plan.map(callText);
    printResult(options, { ...solution, plan: steps }, () => [...steps, costComment(solution.cost)].join('\n'));
  } else if (solution.status === 'unsolvable') {
    printResult(options, solution, () => `; unsolvable: ${solution.message}`);
    process.exitCode = EXIT.no;
  } else {
    const timedOut = { limit: 'time', message: `${solution.message} at the time limit of ${timeLimit} s` };
    const result = solution.limit === 'stopped' ? { ...solution, ...timedOut } : solution;
    printResult(options, result, () => `; undecided: ${result.message}`);
    process.exitCode = EXIT.undecided;
  }
}
