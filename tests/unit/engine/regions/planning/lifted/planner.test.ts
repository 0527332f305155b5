/** The planner against breadth-first search, and the reasons that it gives. */

import { describe, expect, it } from 'vitest';
import { Interpreter } from '../../../../../../src-main/engine/pddl/interpreter/interpreter';
import type { NamedState } from '../../../../../../src-main/engine/pddl/interpreter/named-state';
import { callText } from '../../../../../../src-main/engine/pddl/model';
import { agentsOf } from '../../../../../../src-main/engine/project/agents';
import { levelCondition } from '../../../../../../src-main/engine/project/embedded-pddl';
import type { Project } from '../../../../../../src-main/engine/project/project';
import type { ProjectSource } from '../../../../../../src-main/engine/project/source/source';
import type { GroundedSimulation } from '../../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { restoreRun } from '../../../../../../src-main/engine/regions/planning/grounded/restore';
import { historyFile } from '../../../../../../src-main/engine/regions/planning/inspection/history-file';
import { Simulator } from '../../../../../../src-main/engine/regions/planning/lifted/simulator';
import { Table } from '../../../../../../src-main/engine/regions/planning/lifted/state/table';
import { openSimulation } from '../../../../../../src-main/engine/regions/planning/open-simulation';
import { stateText } from '../../../../support/brute-force';
import { obstacleCourse } from '../../../../support/obstacle-course';
import { randomGame } from '../../../../support/random-game';
import { randomLife, seeds } from '../../../../support/random-life';
import { readSavedSimulation } from '../../../../support/running';
import { action, projectOf, sourceOf, withSettings, worldOf } from '../../../../support/worlds';

/** The length of the agent's shortest plan for the project's one goal: Infinity without one, and nothing past 300 states. */
function shortestPlan(project: Project, agent: string): number | undefined {
  const { domain, problem } = project.levels[0];
  const interpreter = new Interpreter(domain, problem);
  const agents = agentsOf(project);
  const clocks = ['clock', 'time-of-day'].map((name) => ({ fluent: { name, terms: [] }, value: 0 }));
  const isOwn = ({ name, terms }) => {
    const action = domain.actions.find((each) => each.name === name);
    return (action?.agents.length ? terms[0] : terms.find((term) => agents.has(term))) === agent;
  };
  const seen = new Set<string>();
  let layer: NamedState[] = [interpreter.state({ ...problem, values: [...problem.values, ...clocks] })];
  for (let length = 0; layer.length > 0; length++) {
    const { condition } = project.life.goals[0].goal;
    if (layer.some((state) => interpreter.holds(state, condition, new Map([['?self', agent]])))) return length;
    if (seen.size > 300) return undefined;
    layer = layer
      .flatMap((state) =>
        interpreter
          .applicableActions(state)
          .filter(isOwn)
          .map((call) => interpreter.apply(state, call)),
      )
      .flatMap((outcome) => (outcome.applicable ? outcome.state : []))
      .filter((state) => seen.size < seen.add(stateText(state)).size);
  }
  return Number.POSITIVE_INFINITY;
}

/** The world with some goals, and with nothing that happens for any other reason. */
function stillWorld(source: ProjectSource, ...goals: object[]) {
  const weights = Object.fromEntries(projectOf(source).levels[0].domain.actions.map(({ name }) => [name, 0]));
  const clock = JSON.parse(source.files['alibi.json']).clock && { daySeconds: 1e9 };
  return projectOf(withSettings(source, { goals, weights, clock, rules: [], lifetimes: {}, durations: {}, pools: {} }));
}

function expectShortest(project: Project, agent: string) {
  const shortest = shortestPlan(project, agent);
  if (shortest === undefined) return;
  const simulator = new Simulator(project);
  simulator.runTo(40);
  const { goal } = project.life.goals[0];
  const isMet = simulator.stateAt().holds(goal.condition, new Map([['?self', agent]]));
  const why = `${agent} for ${goal.text}: ${simulator.failedGoals()[0]?.reason}`;
  expect(isMet, why).toBe(Number.isFinite(shortest));
  // The way to what steps leave behind is only estimated.
  if (isMet && !/\((seen|inside|track) /.test(goal.text)) expect(simulator.acts(0, 40), why).toHaveLength(shortest);
  expect(simulator.failedGoals()).toHaveLength(isMet ? 0 : 1);
}

describe('an agent reaches a goal by a shortest plan, exactly where there is a plan', () => {
  it.each(seeds(40))('on random world %i', (seed) => {
    const { source, goals } = randomLife(seed);
    if (JSON.parse(source.files['alibi.json']).clock) return;
    for (const goal of goals(false)) expectShortest(stillWorld(source, goal), goal.agents);
  });

  it.each(seeds(10))('on random game %i', (seed) => {
    const { plain, goal } = randomGame(seed, { people: 2 });
    for (let round = 0; round < 3; round++) expectShortest(stillWorld(plain, { agents: 'p0', goal: goal() }), 'p0');
  });
});

describe('an agent gets through an obstacle course exactly where there is a way', () => {
  it.each(seeds(60))('on course %i', (seed) => {
    const { source, goal } = obstacleCourse(seed);
    const project = stillWorld(source, { agents: 'ann', goal });
    const shortest = shortestPlan(project, 'ann');
    if (shortest === undefined) return;
    const simulator = new Simulator(project);
    simulator.runTo(200);
    const isMet = simulator.stateAt().holds(project.life.goals[0].goal.condition, new Map([['?self', 'ann']]));
    expect(isMet, simulator.failedGoals()[0]?.reason).toBe(Number.isFinite(shortest));
  });
});

describe('an agent whose goal was out of reach', () => {
  /** After each change the agents come to rest, and a branch, in which they think anew, finds nothing more to do. */
  function expectNothingLeft(project: Project, change: () => string) {
    const simulator = new Simulator(project);
    for (let round = 0; round < 8; round++) {
      const effect = change();
      simulator.change({ kind: 'set', effect });
      simulator.runTo(simulator.turn + 300);
      const { turn } = simulator;
      if (simulator.acts(turn - 150, turn).length > 0) return;
      const branch = simulator.fork({ seed: 99 });
      branch.runTo(turn + 3);
      const why = `after ${effect}: ${JSON.stringify(simulator.failedGoals().map(({ goal, reason }) => [goal, reason]))}`;
      expect(
        branch
          .acts(turn, turn + 3)
          .map(({ call }) => callText(call))
          .join(),
        why,
      ).toBe('');
    }
  }

  it.each(seeds(20))('takes it up when that changes, on random world %i', (seed) => {
    const { source, goals, change } = randomLife(seed);
    expectNothingLeft(stillWorld(source, ...goals(true)), change);
  });

  it.each(seeds(10))('takes it up when that changes, on random game %i', (seed) => {
    const { plain, goal, change } = randomGame(seed);
    expectNothingLeft(stillWorld(plain, ...[0, 1, 2].map(() => ({ agents: 'person', goal: goal() }))), change);
  });
});

/** A row of places from t0, whose last is locked, and an island. Ore is dug at t1 and smelted at t3, and nobody can make gold. */
function mine(goals: string[], people = 1, length = 6, levels = 1) {
  const places = Array.from({ length }, (_, index) => `t${index}`);
  const names = Array.from({ length: people }, (_, index) => `p${index}`);
  const domain = `(:types person place) (:constants t1 t3 - place)
    (:predicates (at ?p - person ?x - place) (way ?x ?y - place) (locked ?x - place) (swept ?x - place) (gold ?p - person)
      (clean ?p - person) (lit ?x - place))
    (:functions (ore ?p - person) (iron ?p - person) (odd ?p - person))
    ${action('walk', '(at ?p ?x) (way ?x ?y) (not (locked ?y))', '(not (at ?p ?x)) (at ?p ?y)', '?x ?y - place')}
    ${action('dig', '(at ?p t1)', '(increase (ore ?p) 1) (not (clean ?p))')}
    ${action('smelt', '(at ?p t3) (>= (ore ?p) 2)', '(decrease (ore ?p) 2) (increase (iron ?p) 1)')}
    ${action('count', '', '(increase (odd ?p) 2)')}
    ${action('uncount', '', '(decrease (odd ?p) 2)')}
    ${action('light', '(at ?p ?x)', '(lit ?x)', '?x - place')}
    ${action('sweep', '(at ?p ?x)', '(swept ?x) (not (lit ?x))', '?x - place')}`;
  const problem = `(:objects ${names.join(' ')} - person island ${places.filter((each) => !['t1', 't3'].includes(each)).join(' ')} - place)
    (:init (locked island) (locked ${places.at(-1)}) ${places
      .slice(1)
      .map((to, at) => `(way t${at} ${to}) (way ${to} t${at})`)
      .join(' ')}
      ${names.map((each) => `(at ${each} t0) (clean ${each}) (= (ore ${each}) 0) (= (iron ${each}) 0) (= (odd ${each}) 1)`).join(' ')})`;
  const weights = { walk: 0.2, dig: 0, smelt: 0, count: 0, uncount: 0, light: 0, sweep: 0 };
  return sourceOf(Array(levels).fill(domain), problem, {
    goals: goals.map((goal) => ({ agents: 'person', goal })),
    weights,
    lifetimes: { locked: 1e6 },
  });
}

describe('a goal that fails', () => {
  it.each([
    [['(gold ?self)'], 'none of its own actions brings about (gold ?self)'],
    [['(at ?self t0)', '(at ?self t2)'], 'it contradicts the earlier goal (at ?self t0)'],
    [['(<= (ore ?self) 1)', '(>= (ore ?self) 3)'], 'it contradicts the earlier goal (<= (ore ?self) 1)'],
    [['(clean ?self)', '(>= (iron ?self) 1)'], 'keeps the earlier goal (clean ?self)'],
    [['(at ?self t5)'], 'it cannot "walk" from t4 to t5'],
    [['(at ?self island)'], 'no way leads from t0 to a place where it could be met'],
    [['(and (at ?self t1) (at ?self t3))'], 'there is no place where it could be met'],
    [['(= (odd ?self) 0)'], 'no plan was found among'],
  ])('is reported with its reason: %j', (goals, reason) => {
    const simulator = new Simulator(projectOf(mine(goals)));
    simulator.runTo(5);
    expect(simulator.failedGoals()).toMatchObject([{ agent: 'p0', index: goals.length - 1 }]);
    expect(simulator.failedGoals()[0].reason).toContain(reason);
  });

  it('goes on exactly in a searched level that is saved while agents wait to try again', () => {
    const source = mine(['(= (odd ?self) 0)', '(gold ?self)', '(>= (iron ?self) 2)'], 3, 6, 2);
    const [straight, first] = [worldOf(source), worldOf(source)];
    first.runTo(4);
    expect(first.intent.setbacks.size).toBeGreaterThan(0);
    const second = restoreRun(projectOf(source), readSavedSimulation(JSON.stringify(first.save())))
      .simulation as GroundedSimulation;
    for (const world of [straight, second]) world.runTo(150);
    expect(second.intent.setbacks).toEqual(straight.intent.setbacks);
    expect(second.failedGoals()).toEqual(straight.failedGoals());
    expect(historyFile(second.history)).toEqual(historyFile(straight.history));
  });
});

it('an agent fetches in one go what it could fetch one load at a time', () => {
  const simulator = new Simulator(projectOf(mine(['(>= (iron ?self) 12)'])));
  simulator.runTo(45);
  expect(simulator.stateAt().changing().get('(iron p0)')).toBe(12);
  const names = simulator.acts(0, 45).map(({ call }) => call.name);
  expect(names.slice(0, names.lastIndexOf('smelt')).filter((name) => name === 'walk')).toHaveLength(3);
});

describe('an agent keeps its earlier goals', () => {
  it('and mends one that the way to a later goal undoes', () => {
    const simulator = new Simulator(projectOf(mine(['(lit t0)', '(swept t0)'])));
    simulator.runTo(3);
    expect(simulator.acts(0, 3).map(({ call }) => call.name)).toEqual(['light', 'sweep', 'light']);
  });
});

/** About twenty milliseconds' worth. */
const MOST_WRITES = 400_000;

/** The most writes to the state, trials included, that any one turn takes. */
function mostWrites(world: { runTo(turn: number): void }, turns: number) {
  const { set } = Table.prototype;
  let [writes, most] = [0, 0];
  Table.prototype.set = function (cell, value) {
    writes++;
    set.call(this, cell, value);
  };
  try {
    for (let turn = 1; turn <= turns; turn++, writes = 0) {
      world.runTo(turn);
      most = Math.max(most, writes);
    }
  } finally {
    Table.prototype.set = set;
  }
  return most;
}

describe.each([
  ['is out of reach', ['(and (gold ?self) (>= (iron ?self) 3))']],
  ['contradicts an earlier one in a way that only a search shows', ['(clean ?self)', '(>= (iron ?self) 9)']],
  ['is never met by an endless search', ['(= (odd ?self) 0)']],
  ['is disjunctive', ['(or (gold ?self) (at ?self t29) (and (>= (iron ?self) 4) (swept t9)))']],
  ['is quantified', ['(forall (?x - place) (imply (not (locked ?x)) (and (swept ?x) (lit ?x))))']],
  ['is quantified and lacks one part', ['(forall (?x - place) (and (swept ?x) (lit ?x)))']],
  ['needs a long numeric plan', ['(>= (iron ?self) 5000)']],
])('no turn of 40 agents stalls on a goal that %s', (_, goals) => {
  it('in the simulator', () => {
    expect(mostWrites(new Simulator(projectOf(mine(goals, 40, 30))), 10)).toBeLessThan(MOST_WRITES);
  });

  it('in a searched level', () => {
    expect(mostWrites(worldOf(mine(goals, 40, 30, 2)), 10)).toBeLessThan(MOST_WRITES);
  });
});

describe.each([1, 2])('with %i levels, all agents meet a goal that takes hundreds of steps', (levels) => {
  it.each([
    '(>= (iron ?self) 150)',
    '(>= (odd ?self) 1001)',
    '(forall (?x - place) (imply (not (locked ?x)) (and (swept ?x) (lit ?x))))',
    '(or (gold ?self) (at ?self t29) (and (>= (iron ?self) 30) (swept t9)))',
  ])('%s', (goal) => {
    const source = mine([goal], 3, 30, levels);
    const world = openSimulation(projectOf(source));
    world.runTo(1200);
    const met = levelCondition(`(forall (?self - person) ${goal})`, world.project.levels).value;
    expect(world.present().holds(met), world.failedGoals()[0]?.reason).toBe(true);
  });
});

it('counts the steps that a search tries out as work, so that a long map stalls no turn', () => {
  const { files } = mine(['(and (= (odd ?self) 0) (forall (?x - place) (imply (not (locked ?x)) (lit ?x))))'], 3, 600);
  const domain = (files['level-1.pddl'] as string).replace(
    '(at ?p ?y)',
    '(at ?p ?y) (increase (odd ?p) 2) (not (lit ?x))',
  );
  const simulator = new Simulator(projectOf({ files: { ...files, 'level-1.pddl': domain } }));
  expect(mostWrites(simulator, 3)).toBeLessThan(MOST_WRITES);
});

describe('in a searched level, a plan that is too long to be found whole', () => {
  it('is followed stretch by stretch, also across a save', () => {
    const source = mine(['(>= (odd ?self) 9001)'], 1, 6, 2);
    const [straight, first] = [0, 1].map(() => openSimulation(projectOf(source)));
    first.runTo(50);
    const second = restoreRun(projectOf(source), readSavedSimulation(JSON.stringify(first.save()))).simulation;
    for (const world of [straight, second]) {
      world.runTo(4500);
      expect(world.present().changing().get('(odd p0)')).toBe(9001);
      expect(world.failedGoals()).toEqual([]);
    }
  });
});
