import type { Job } from '../../base/job';
import { type Place, startOfFile } from '../../pddl/diagnostic';
import { type Call, callText } from '../../pddl/model';
import { readPlan } from '../../pddl/reading/read-plan';
import type { Project } from '../../project/project';
import { LevelGrounder } from '../../regions/planning/grounded/hierarchy/grounded-project';
import { synchronise } from '../../regions/planning/grounded/level/synchronise';
import { actionView } from '../../regions/planning/site/action-views';
import { WORLD_AGENT } from '../../regions/planning/site/views';
import { type SolveOptions, solve } from '../../search/solve';
import { costComment, type PlanCost, validatePlan } from '../../search/validate-plan';
import type { PlanReport, PlanView } from './views';

/** `job` covers cutting the plan into turns, which the search's own limits must not end. */
export function findPlan(project: Project, level: number, options: SolveOptions, job: Job): PlanReport {
  const { domain, problem } = project.levels[level - 1];
  const solution = solve(domain, problem, options);
  if (solution.status === 'solved') {
    const { plan, cost, optimal, statistics } = solution;
    const view = planView(project, level, plan, job);
    return { status: 'valid', plan: view, cost, optimal, text: planText(plan, cost), statistics };
  }
  const status = ({ unsolvable: 'unsolvable', limit: 'undecided', unsupported: 'refused' } as const)[solution.status];
  const place = status === 'unsolvable' ? project.locate(problem.goal) : undefined;
  return { status, message: solution.message, place };
}

export function checkPlan(project: Project, level: number, text: string, file: string, job: Job): PlanReport {
  const { domain, problem } = project.levels[level - 1];
  const { model: calls, diagnostics, locate } = readPlan(text, file);
  const invalid = (message: string, place: Place, sound: Call[]): PlanReport => ({
    status: 'invalid',
    message,
    place,
    plan: planView(project, level, sound, job),
  });
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (error) return invalid(error.message, error, []);
  const verdict = validatePlan(domain, problem, calls, job);
  if (verdict.valid) {
    const { cost } = verdict;
    const plan = planView(project, level, calls, job);
    const warnings = verdict.warnings?.map(({ message }) => message);
    return { status: 'valid', plan, cost, warnings, optimal: false, text: planText(calls, cost) };
  }
  const soundCount = verdict.reason === 'goal' ? calls.length : verdict.step - 1;
  const culprit = calls.at(soundCount) ?? calls.at(-1);
  return invalid(verdict.message, (culprit && locate(culprit)) ?? startOfFile(file), calls.slice(0, soundCount));
}

function planText(calls: readonly Call[], cost: PlanCost): string {
  return [...calls.map(callText), costComment(cost), ''].join('\n');
}

/** Grounds as a running world does, so that the turns are turns there too. */
function planView(project: Project, number: number, calls: readonly Call[], job: Job): PlanView {
  if (calls.length === 0) return { level: number, turns: [], lanes: [] };
  const level = new LevelGrounder(project).level(number, job);
  const actions = calls.flatMap((call) => level.findAction(call) ?? []);
  const acting = new Set(actions.map((action) => level.agentOf(action)));
  return {
    level: number,
    turns: synchronise(level, actions).map((turn) => turn.map((action) => actionView({ project }, number, action))),
    lanes: [...level.agents, WORLD_AGENT].filter((agent) => acting.has(agent)),
  };
}
