import { expect, test } from 'vitest';
import { ActionSet } from '../../../../src-main/engine/search/action-set';
import { Planner } from '../../../../src-main/engine/search/planner';
import { ALGORITHMS, HEURISTICS } from '../../../../src-main/engine/search/space/request';
import { ground } from '../../../../src-main/engine/task/grounding/ground';
import { readNumber } from '../../../../src-main/engine/task/numbers';
import { type GroundCondition, holds, type State, type Task } from '../../../../src-main/engine/task/task';
import { satisfies } from '../../../../src-main/engine/task/transition';
import { explicitSpace } from '../../support/explicit-space';
import { taskOf, textOf } from '../../support/pddl-text';
import { randomTask } from '../../support/random-task';

const SEEDS = Number(process.env.SEEDS ?? 150);

/** The goal of being exactly in `state`, as an alibi's is. */
function exactly(task: Task, state: State): GroundCondition {
  const facts = [...Array(task.declaredFactCount).keys()];
  return {
    positive: facts.filter((fact) => holds(state, fact)),
    negative: facts.filter((fact) => !holds(state, fact)),
    comparisons: [...task.numbers.keys()]
      .filter((index) => !Number.isNaN(readNumber(task, state, index)))
      .map((index) => ({
        comparator: '=',
        left: { kind: 'variable', index },
        right: { kind: 'constant', value: readNumber(task, state, index) },
        negated: false,
      })),
  };
}

/** Random tasks with some actions left out, costs of their own, and both the problem's goal and another. */
function* cases() {
  for (let seed = 1; seed <= SEEDS; seed++) {
    const { domain, problem } = randomTask(seed);
    const task = ground(domain, problem);
    const allowed = Uint8Array.from(task.actions, (_, action) => Number((action + seed) % 5 > 0));
    const actions = [...task.actions.keys()].filter((action) => allowed[action]);
    const costs = task.actions.map((_, action) => [0, 1, 3, 0.75, 2000][(action * action + seed) % 5]);
    const space = explicitSpace(task, actions);
    if (!space) continue;
    for (const goal of [task.goal, exactly(task, space.states.at(-1) as State)]) {
      if (goal) yield { seed, task, allowed, actions, costs, space, goal };
    }
  }
}

test('in every state, h-max is at most LM-cut is at most the true cost, and no dead end is claimed wrongly', () => {
  const faults: string[] = [];
  let informed = 0;
  for (const { seed, task, actions, costs, space, goal } of cases()) {
    const estimator = new ActionSet(task, actions).estimatorFor(goal);
    const heuristics = HEURISTICS.map((name) => estimator.heuristic(name, costs));
    for (const [at, distance] of space.distances(goal, costs).entries()) {
      const state = space.states[at];
      const h = Object.fromEntries(HEURISTICS.map((name, index) => [name, heuristics[index].estimate(state)]));
      const isDead = Object.values(h).includes(Infinity) || estimator.unreachable(state);
      if (h.lmcut > h.hmax) informed++;
      if (h.hmax > h.lmcut || h.lmcut > distance || (isDead && distance < Infinity)) {
        faults.push(`seed ${seed} state ${at}: ${JSON.stringify(h)} against ${distance}`);
      }
    }
  }
  expect(faults.slice(0, 5)).toEqual([]);
  expect(informed).toBeGreaterThan(20);
});

test('under a depth limit, with a mask and costs, every search finds a plan where one exists', () => {
  const faults: string[] = [];
  for (const { seed, task, allowed, costs, space, goal } of cases()) {
    const planner = new Planner(task);
    const [anyLength] = space.distances(goal, costs);
    for (const depthLimit of [0, 1, 2, 3]) {
      const [least] = space.distances(goal, costs, depthLimit);
      for (const algorithm of ALGORITHMS) {
        const optimal = algorithm === 'astar';
        const outcome = planner.search({ goal, allowed, costs, depthLimit, algorithm, optimal });
        const isRight =
          outcome.status === 'solved'
            ? outcome.plan.length <= depthLimit &&
              outcome.plan.every((action) => allowed[action]) &&
              satisfies(task, outcome.end, goal) &&
              (!optimal || outcome.cost === least)
            : (outcome.status === 'limit' ? least : anyLength) === Infinity;
        if (!isRight) faults.push(`seed ${seed} ${algorithm} to depth ${depthLimit}: ${outcome.status}`);
      }
    }
  }
  expect(faults.slice(0, 5)).toEqual([]);
});

/** The equations of Bonet and Geffner, iterated to their fixed point. */
function byDefinition(task: Task, state: State, combine: (costs: number[]) => number) {
  const costs = [...task.facts.keys()].map((fact) => [
    holds(state, fact) ? 0 : Infinity,
    holds(state, fact) ? Infinity : 0,
  ]);
  const costOf = ({ positive, negative }: GroundCondition) =>
    combine([...positive.map((fact) => costs[fact][0]), ...negative.map((fact) => costs[fact][1])]);
  for (let before = ''; before !== costs.join(); ) {
    before = costs.join();
    for (const { precondition, adds, deletes } of task.actions) {
      for (const fact of adds) costs[fact][0] = Math.min(costs[fact][0], costOf(precondition) + 1);
      for (const fact of deletes) costs[fact][1] = Math.min(costs[fact][1], costOf(precondition) + 1);
    }
  }
  return costOf;
}

test('h-max and h-add equal their definitions on the rovers, and FF lies between them', () => {
  const folder = 'resources/examples/rovers';
  const { domain, problem } = taskOf(textOf(folder, 'level-3.pddl'), textOf(folder, 'problem.pddl'));
  const task = ground(domain, problem);
  const actionSet = new ActionSet(task, [...task.actions.keys()]);
  const max = byDefinition(task, task.initial, (costs) => Math.max(0, ...costs));
  const sum = byDefinition(task, task.initial, (costs) => costs.reduce((a, b) => a + b, 0));
  for (let fact = 0; fact + 9 < task.facts.length; fact++) {
    const goal = { positive: [fact, fact + 9], negative: [fact + 4], comparisons: [] };
    const estimator = actionSet.estimatorFor(goal);
    if (estimator.unreachable(task.initial)) {
      expect(max(goal)).toBe(Infinity);
      continue;
    }
    const [hmax, ff, hadd] = (['hmax', 'ff', 'hadd'] as const).map((name) =>
      estimator.heuristic(name, 'steps').estimate(task.initial),
    );
    expect([hmax, hadd]).toEqual([max(goal), sum(goal)]);
    expect(hmax <= ff && ff <= hadd).toBe(true);
  }
});
