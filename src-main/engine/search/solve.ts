import { withCommas } from '../base/count-text';
import { LimitError, UNWATCHED } from '../base/job';
import { decimalSum } from '../pddl/decimal';
import type { Call, Domain, Problem } from '../pddl/model';
import { printCondition } from '../pddl/printing/print';
import { describeCondition } from '../task/describe';
import { DEFAULT_MAX_SIZE, ground } from '../task/grounding/ground';
import { type GroundCondition, holds, type Task } from '../task/task';
import { requireRisingCosts } from './cost-signs';
import { Planner, replay } from './planner';
import { relevanceOf } from './relevance';
import { shortened } from './shorten';
import {
  type Limit,
  type SearchLimits,
  type SearchStatistics,
  type Strategy,
  UnsupportedSearch,
} from './space/request';
import { listText, type PlanCost, shownCost, validatePlan } from './validate-plan';

export interface SolveOptions extends Strategy, SearchLimits {}

export interface SolveStatistics extends SearchStatistics {
  facts: number;
  groundActions: number;
}

/**
 * The result of `solve`. If there is no plan, `message` says why in one sentence, in lower case and without a full
 * stop.
 */
export type Solution = {
  statistics: SolveStatistics;
} & (
  | { status: 'solved'; plan: Call[]; cost: PlanCost; optimal: boolean }
  /** `unreachable` holds, as PDDL, the goals that cannot be reached even one at a time; maybe none. */
  | { status: 'unsolvable'; unreachable: string[]; message: string }
  | { status: 'limit'; limit: Limit | 'size'; message: string }
  /** The options contradict each other, or no search can promise an optimal plan for this metric. */
  | { status: 'unsupported'; message: string }
);

const BYTES_PER_GROUND_ACTION = 600;
const NO_STATISTICS: SolveStatistics = { facts: 0, groundActions: 0, expanded: 0, generated: 0, states: 0 };

const LIMIT_TEXTS: Record<Limit, string> = {
  stopped: 'the search was stopped',
  memory: 'the search reached its memory limit',
  states: 'the search reached its limit of states',
  depth: 'no plan lies within the depth limit',
};

/** Plans a problem from its model: grounds it, leaves out what cannot matter, searches, and drops needless steps. */
export function solve(domain: Domain, problem: Problem, options: SolveOptions = {}): Solution {
  const { job, maxBytes = Number.POSITIVE_INFINITY } = options;
  try {
    const maxSize = Math.min(DEFAULT_MAX_SIZE, Math.floor(maxBytes / BYTES_PER_GROUND_ACTION));
    const task = ground(domain, problem, { job, maxSize });
    const solution = solveTask(task, options);
    // The costs of the actions may not add up to such a metric's value, and it may have none.
    if (solution.status !== 'solved' || !(task.metric?.isInexact || task.metric?.potential)) return solution;
    const verdict = validatePlan(domain, problem, solution.plan);
    return verdict.valid ? { ...solution, cost: verdict.cost } : solution;
  } catch (error) {
    const statistics = NO_STATISTICS;
    if (error instanceof UnsupportedSearch) return { status: 'unsupported', message: error.message, statistics };
    if (!(error instanceof LimitError)) throw error;
    const message = error.limit === 'stopped' ? 'grounding was stopped' : error.message;
    return { status: 'limit', limit: error.limit, message, statistics };
  }
}

function solveTask(whole: Task, options: SolveOptions): Solution {
  const { goal } = whole;
  const size = { facts: whole.declaredFactCount, groundActions: whole.actions.length };
  if (!goal) return unsolvable((whole.impossibleGoals ?? []).map(printCondition), { ...NO_STATISTICS, ...size });
  if (options.optimal) requireRisingCosts(whole, [...whole.actions.keys()], whole.initial);
  const { allowed, relevant } = relevanceOf(whole, goal);
  const task = { ...whole, strata: whole.strata.map((rules) => rules.filter((rule) => holds(relevant, rule.head))) };
  const outcome = new Planner(task).search({ ...options, allowed, relevant });
  const statistics = { ...size, ...outcome.statistics };
  if (outcome.status === 'unsolvable') return unsolvable(describeCondition(task, outcome.unreachable), statistics);
  if (outcome.status === 'solved') return solved(task, goal, outcome.plan, options, statistics);
  const message = `${LIMIT_TEXTS[outcome.limit]} after ${withCommas(statistics.states)} states`;
  return { status: 'limit', limit: outcome.limit, message, statistics };
}

function solved(
  task: Task,
  goal: GroundCondition,
  found: number[],
  { optimal = false, job = UNWATCHED }: SolveOptions,
  statistics: SolveStatistics,
): Solution {
  const steps = shortened(task, goal, found, job);
  const { initial = 0, sign = 1 } = task.metric ?? {};
  const exact = decimalSum(initial, sign * replay(task, task.initial, steps).cost);
  const cost = shownCost(exact);
  const plan = steps.map((step) => ({ name: task.actions[step].name, terms: task.actions[step].terms }));
  return { status: 'solved', plan, cost, optimal, statistics };
}

function unsolvable(unreachable: string[], statistics: SolveStatistics): Solution {
  return { status: 'unsolvable', unreachable, message: whyUnsolvable(unreachable, statistics.states), statistics };
}

function whyUnsolvable(unreachable: string[], states: number): string {
  if (unreachable.length === 0 && states === 0) return 'the goal contradicts itself';
  if (unreachable.length === 0) {
    return `the goal holds in no reachable state (${withCommas(states)} searched), though no part of it is ruled out alone`;
  }
  return `no sequence of actions can bring about ${listText(unreachable)}`;
}
