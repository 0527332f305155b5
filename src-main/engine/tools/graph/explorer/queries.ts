import { type Job, throwIfStopped } from '../../../base/job';
import { readCondition } from '../../../pddl/reading/read-condition';
import { FormulaGrounder, formulaHolds, type GroundFormula } from '../../../regions/planning/grounded/level/formula';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import { holds, sameState } from '../../../task/task';
import { applied } from '../../../task/transition';
import type { ExploredGraph, GraphStep } from './explored-graph';
import type { Matches } from './views';

const MOST_MATCHES = 1000;
const STATES_BETWEEN_POLLS = 8192;
const MOST_SEARCHED_STATES = 500_000;

/** A PDDL condition as a test on the level's states, or its first error. */
export function readQuery(level: GroundLevel, text: string): { formula: GroundFormula } | { fault: string } {
  const { model, diagnostics } = readCondition(text, 'condition', level.level.domain, level.level.problem.objects);
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (error) return { fault: `Column ${error.column}: ${error.message}` };
  return { formula: new FormulaGrounder(level).condition(model) };
}

/** Among the graph's states and the `shown` ones beyond it. */
export function findStates(
  explored: ExploredGraph,
  level: GroundLevel,
  formula: GroundFormula,
  shown: number[],
  job: Job,
): Matches {
  const { graph } = explored;
  const matches: Matches = { count: 0, states: [] };
  const note = (id: number): void => {
    if (matches.count++ < MOST_MATCHES) matches.states.push(id);
  };
  const state = new Int32Array(level.task.words);
  for (let id = 0; id < graph.states; id++) {
    if (id % STATES_BETWEEN_POLLS === 0) throwIfStopped(job);
    if (formulaHolds(level, graph.state(id, state), formula)) note(id);
  }
  for (const id of shown) if (id >= graph.states && formulaHolds(level, explored.state(id), formula)) note(id);
  return matches;
}

/** The states from the first that has no parent to this one. */
export function ancestry(explored: ExploredGraph, id: number): number[] {
  const states: number[] = [];
  for (let state = id; state >= 0; state = explored.parent(state)) states.push(state);
  return states.reverse();
}

/** The fewest actions from the start. Within the graph its parents give them; beyond it they are searched for. */
export function shortestPath(
  explored: ExploredGraph,
  level: GroundLevel,
  id: number,
  job: Job,
): GraphStep[] | { fault: string } {
  const { graph } = explored;
  if (id < graph.states) {
    const steps = ancestry(explored, id).slice(1);
    return steps.flatMap((to) => explored.stepsFrom(explored.parent(to)).find((step) => step.to === to) ?? []);
  }
  const { task } = level;
  const target = explored.state(id);
  const facts = Array.from({ length: task.basicFactCount }, (_, fact) => fact);
  const [positive, negative] = [true, false].map((value) => facts.filter((fact) => holds(target, fact) === value));
  const outcome = level.planner.search({
    start: explored.state(0),
    goal: { positive, negative, comparisons: [] },
    accepts: (state) => sameState(state, target),
    allowed: explored.allowed,
    costs: new Uint8Array(task.actions.length).fill(1),
    optimal: true,
    maxStates: MOST_SEARCHED_STATES,
    job,
  });
  if (outcome.status === 'unsolvable') return { fault: 'No actions lead from the start to this state.' };
  if (outcome.status === 'limit') return { fault: 'The search ended before it found a path.' };
  let from = 0;
  return outcome.plan.map((action) => {
    const step = explored.step(from, applied(task, explored.state(from), action), action);
    from = step.to;
    return step;
  });
}

/** Up to `size` states: the way to this one, the states that lead to it, then breadth-first those that follow. */
export function neighbourhood(explored: ExploredGraph, id: number, size: number): Set<number> {
  const { graph } = explored;
  const states = new Set(
    ancestry(explored, id)
      .slice(-Math.ceil(size / 2))
      .reverse(),
  );
  for (let from = 0; from < graph.expanded && id > 0 && states.size < size * 0.75; from++) {
    if (graph.edgeBetween(from, id) >= 0) states.add(from);
  }
  const queue = new Set([id]);
  for (const from of queue) {
    for (const { to } of explored.stepsFrom(from)) {
      if (states.size >= size) return states;
      states.add(to);
      queue.add(to);
    }
  }
  return states;
}
