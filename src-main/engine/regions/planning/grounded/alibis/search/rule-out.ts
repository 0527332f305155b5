import type { Job } from '../../../../../base/job';
import { Planner } from '../../../../../search/planner';
import type { GroundAction, State, Task } from '../../../../../task/task';
import { impliedBy, junction } from '../../level/formula';
import type { Leg } from './leg';
import { StagedTask } from './staged-task';

const MAX_STATES = 4000;

/**
 * Tells whether the legs are impossible even in a pattern of only their targets' facts and the facts consumed to make
 * them. This search is small, and proves what a delete relaxation cannot, such as that nobody is in two places.
 */
export function rulesOut(
  task: Task,
  usable: readonly GroundAction[],
  start: State,
  legs: readonly Leg[],
  job: Job,
): boolean {
  if (legs.some(({ target }) => target.formula === false)) return true;
  const goals = legs.map(({ target }) => impliedBy(target.formula));
  const facts = goals.flatMap(({ positive, negative }) => [...positive, ...negative]);
  // One agent's places make only a few states, whereas all agents' places together make their product.
  const patterns: Set<number>[] = [];
  for (const fact of facts)
    if (!patterns.some((pattern) => pattern.has(fact))) patterns.push(patternAround([fact], task, usable));
  if (patterns.length > 1) patterns.push(new Set(patterns.flatMap((pattern) => [...pattern])));
  return patterns.some((pattern) => pattern.size > 0 && failsWithin(pattern, task, usable, start, legs, job));
}

function failsWithin(
  pattern: ReadonlySet<number>,
  task: Task,
  usable: readonly GroundAction[],
  start: State,
  legs: readonly Leg[],
  job: Job,
): boolean {
  const goals = legs.map(({ target }) => impliedBy(target.formula));
  const within = (facts: readonly number[]): number[] => facts.filter((fact) => pattern.has(fact));
  const actions = usable.flatMap(({ index, name, terms, precondition, adds, deletes }): GroundAction[] => {
    const effect = { adds: within(adds), deletes: within(deletes), updates: [], conditional: [] };
    const needs = { positive: within(precondition.positive), negative: within(precondition.negative), comparisons: [] };
    return effect.adds.length + effect.deletes.length > 0
      ? [{ index, name, terms, cost: 1, precondition: needs, ...effect }]
      : [];
  });
  const narrowed = legs.map((leg, index): Leg => {
    const literals = [true, false].flatMap((value) =>
      within(goals[index][value ? 'positive' : 'negative']).map((fact) => ({ kind: 'fact' as const, fact, value })),
    );
    return { ...leg, events: [], target: { ...leg.target, formula: junction('and', literals) } };
  });
  const staged = new StagedTask(task, start, narrowed, actions, () => false);
  return (
    new Planner(staged.task).search({ algorithm: 'breadth-first', maxStates: MAX_STATES, job }).status === 'unsolvable'
  );
}

/**
 * Grows a pattern around some facts. Derived facts and conditional effects are left out, as they depend on other facts.
 */
function patternAround(facts: number[], task: Task, actions: readonly GroundAction[]): Set<number> {
  const conditional = new Set(
    actions.flatMap((action) => action.conditional.flatMap(({ adds, deletes }) => [...adds, ...deletes])),
  );
  const isPlain = (fact: number): boolean => fact < task.basicFactCount && !conditional.has(fact);
  const pattern = new Set(facts.filter(isPlain));
  for (let size = 0; size < pattern.size; ) {
    size = pattern.size;
    for (const { adds, deletes, precondition } of actions) {
      if (!adds.some((fact) => pattern.has(fact))) continue;
      for (const fact of deletes) if (precondition.positive.includes(fact) && isPlain(fact)) pattern.add(fact);
    }
  }
  return pattern;
}
