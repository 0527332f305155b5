import { expect, test } from 'vitest';
import { Planner } from '../../../../src-main/engine/search/planner';
import type { SearchRequest } from '../../../../src-main/engine/search/space/request';
import { validatePlan } from '../../../../src-main/engine/search/validate-plan';
import { ground } from '../../../../src-main/engine/task/grounding/ground';
import { leastCost } from '../../support/brute-force';
import { randomTask } from '../../support/random-task';

const SEEDS = Number(process.env.SEEDS ?? 250);
const REQUESTS: SearchRequest[] = [
  {},
  { optimal: true },
  { optimal: true, algorithm: 'astar', heuristic: 'blind' },
  { optimal: true, algorithm: 'astar', heuristic: 'hmax' },
  { algorithm: 'breadth-first' },
  { algorithm: 'greedy', heuristic: 'hadd' },
  { algorithm: 'greedy', heuristic: 'goal-count' },
  { algorithm: 'weighted-astar', heuristic: 'ff' },
  { algorithm: 'astar', heuristic: 'lmcut' },
];

test('on random tasks, every search agrees with brute force on solvability, and optimal ones on cost', () => {
  const faults: string[] = [];
  const seen = { solvable: 0, unsolvable: 0 };
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { domain, problem } = randomTask(seed);
    const least = leastCost(domain, problem, 60);
    if (least === undefined) continue;
    seen[least === Infinity ? 'unsolvable' : 'solvable']++;
    const task = ground(domain, problem);
    const planner = new Planner(task);
    for (const request of REQUESTS) {
      const fault = (what: string) =>
        faults.push(`seed ${seed} ${JSON.stringify(request)}: ${what}, least cost ${least}`);
      // A cost that is the square of a changing number cannot be shown never to be negative.
      if (
        request.optimal &&
        task.numbers.length > 0 &&
        task.actions.some((action) => action.charges?.some(({ value }) => value.kind !== 'constant'))
      )
        continue;
      const outcome = planner.search({ ...request, maxStates: 5000 });
      // With numbers that grow for ever, a search may wander off from a plan that exists.
      if (outcome.status === 'limit' && least < Infinity && task.numbers.length > 0) continue;
      if (outcome.status !== (least === Infinity ? 'unsolvable' : 'solved')) fault(outcome.status);
      if (outcome.status !== 'solved') continue;
      const verdict = validatePlan(
        domain,
        problem,
        outcome.plan.map((index) => task.actions[index]),
      );
      if (!verdict.valid) fault(verdict.message);
      else if (Math.abs(verdict.cost - outcome.cost) > 1e-6 * (1 + verdict.cost))
        fault(`cost ${outcome.cost} is really ${verdict.cost}`);
      else if (request.optimal && Math.abs(verdict.cost - least) > 1e-6) fault(`cost ${verdict.cost}`);
    }
  }
  expect(faults.join('\n')).toBe('');
  expect(Math.min(seen.solvable, seen.unsolvable)).toBeGreaterThan(SEEDS / 10);
});
