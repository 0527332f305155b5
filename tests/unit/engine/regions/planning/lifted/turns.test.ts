/** The turns of the lifted core against the interpreter and the ground chooser, on random worlds. */
import { describe, expect, it } from 'vitest';
import { type Call, callFromText, callText } from '../../../../../../src-main/engine/pddl/model';
import { bindParameters } from '../../../../../../src-main/engine/pddl/substitute';
import type { ProjectSource } from '../../../../../../src-main/engine/project/source/source';
import { turnOf } from '../../../../../../src-main/engine/regions/planning/grounded/choosing/dictation';
import { modelOf } from '../../../../../../src-main/engine/regions/planning/lifted/model/model';
import { Simulator } from '../../../../../../src-main/engine/regions/planning/lifted/simulator';
import { factsByText } from '../../../../../../src-main/engine/regions/planning/site/site-state';
import { Dice } from '../../../../support/dice';
import { PlainLevel } from '../../../../support/history-oracle';
import { faultsIn } from '../../../../support/lifted-runs';
import { randomGame } from '../../../../support/random-game';
import { randomLife, seeds } from '../../../../support/random-life';
import { action, level, projectOf, sourceOf, withSettings, worldOf } from '../../../../support/worlds';

const texts = (calls) => calls.map(callText).sort();
/** The facts and numbers that only one of two states has, leaving out those of some names. */
function differences(first, second, ignored: Iterable<string> = ['total-cost']) {
  const names = new Set(ignored);
  const [ours, theirs] = [first, second].map((state) =>
    Array.from(factsByText(state), ([text, value]) => (names.has(callFromText(text).name) ? '' : `${text} ${value}`)),
  );
  return [
    ...ours.filter((line) => line && !theirs.includes(line)).map((line) => `+${line}`),
    ...theirs.filter((line) => line && !ours.includes(line)).map((line) => `-${line}`),
  ].join();
}

/** Checks each state's calls and derived facts, and each turn's outcome in every order. Gives the actions that ran. */
function expectInterpreted(source: ProjectSource, seed: number, turns: number, change?: () => string) {
  const project = projectOf(source);
  const simulator = new Simulator(project, { seed });
  const plain = new PlainLevel(project.levels[0]);
  const derived = new Set(plain.level.domain.rules.map(({ name }) => name));
  for (let turn = 0; turn < turns; turn++) {
    if (change && turn % 3 === 2) simulator.change({ kind: 'set', effect: change() });
    const snapshot = simulator.stateAt().snapshot();
    const state = plain.interpreter.state({
      ...snapshot,
      facts: snapshot.facts.filter(({ name }) => !derived.has(name)),
    });
    const { absent } = simulator;
    expect(texts(snapshot.facts), `facts of turn ${turn}`).toEqual(texts(state.facts()));
    expect(
      texts(
        simulator
          .stateAt()
          .applicable()
          .acts.map(({ call }) => call),
      ),
      `calls of turn ${turn}`,
    ).toEqual(
      texts(plain.interpreter.applicableActions(state).filter(({ terms }) => !terms.some((term) => absent.has(term)))),
    );
    simulator.runTo(turn + 1);
    const calls = simulator.acts(turn, turn + 1).map(({ call }) => call);
    const after = plain.afterTurn(state, calls);
    expect(after, `every order of ${texts(calls)} in turn ${turn}`).toBeDefined();
    const reached = simulator.stateAt({ turn: turn + 1, changes: 0 }).snapshot();
    const wanted = { facts: after?.facts(), values: after?.values() };
    const ignored = [...derived, 'total-cost', 'clock', 'time-of-day'];
    expect(differences(reached, wanted, ignored), `outcome of turn ${turn}`).toBe('');
    expect(simulator.stateAt({ turn: turn + 1, changes: 99 }).changing()).toEqual(simulator.stateAt().changing());
  }
  return simulator.acts(0, turns).map(({ call }) => call.name);
}

/** Where nobody likes to idle, whoever does has no call that fits the turn. So nobody has slept through a change. */
function expectNobodyAsleep(source: ProjectSource, seed: number, turns: number, change?: () => string) {
  const project = projectOf(withSettings(source, { idleWeight: 0, goals: [] }));
  const [simulator, shadow] = [0, 1].map(() => new Simulator(project, { seed }));
  const { domain } = project.levels[0];
  const weightOf = ({ name, terms }: Call) => {
    const binding = bindParameters(domain.actions.find((each) => each.name === name)?.parameters ?? [], terms);
    const weights = project.life.habits[0].weights.get(name) ?? [];
    return weights.find(({ when }) => !when || shadow.stateAt().holds(when.condition, binding))?.weight ?? 1;
  };
  for (let turn = 0; turn < turns; turn++) {
    const effect = turn % 7 === 6 ? change?.() : undefined;
    for (const run of effect ? [simulator, shadow] : []) run.change({ kind: 'set', effect });
    simulator.runTo(turn + 1);
    const acts = simulator.acts(turn, turn + 1);
    const calls = acts.map(({ call }) => call);
    const missed = shadow
      .stateAt()
      .applicable()
      .acts.filter(({ agent }) => !acts.some((act) => act.agent === agent))
      .map(({ call }) => call)
      .filter((call) => weightOf(call) > 0 && !shadow.faultOf([...calls, call]));
    expect(texts(missed).join(), `beside ${texts(calls)} in turn ${turn}`).toBe('');
    expect(calls.filter((call) => weightOf(call) === 0)).toEqual([]);
    shadow.step(acts);
  }
  expect(faultsIn(source, simulator)[0]).toBeUndefined();
}

describe('a run agrees with the interpreter', () => {
  it.each(seeds(50))('on random world %i', (seed) => {
    const { source, goals, change } = randomLife(seed);
    expectInterpreted(withSettings(source, { goals: seed % 2 ? goals(true) : [] }), seed, 12, change);
  });

  it.each(seeds(6))('on random game %i', (seed) => {
    expectInterpreted(randomGame(seed).plain, seed, 25);
  });

  it.each(seeds(3))('on random game %i, where its tables are too large to be dense', (seed) => {
    const { files } = randomGame(seed, { only: ['memory', 'tracks', 'shoving', 'witnesses'] }).plain;
    const spare = Array.from({ length: 110 }, (_, index) => `spare-${index}`).join(' ');
    const source = {
      files: {
        ...files,
        'problem.pddl': files['problem.pddl'].replace('(:objects', `(:objects ${spare} - place`),
        'game.pddl': files['game.pddl']
          .replace('(:predicates', '(:predicates (went ?p - person ?x ?y ?z - place)')
          .replace('(:functions', '(:functions (toll ?x ?y ?z - place)')
          .replace('(track ?y)', '(track ?y) (went ?p ?x ?y ?x) (assign (toll ?x ?y ?x) 2)')
          .replace(
            '(:action',
            `(:action recall :parameters (?p ?o - person ?x ?y - place)
              :precondition (and (went ?o ?x ?y ?x) (seen ?p ?x) (> (toll ?x ?y ?x) 0))
              :effect (and (not (went ?o ?x ?y ?x)) (decrease (toll ?x ?y ?x) 1))) (:action`,
          ),
      },
    };
    const { layouts } = modelOf(projectOf(source)).vocabulary;
    expect(layouts.filter(({ isDense }) => !isDense).map(({ name }) => name)).toEqual(['went', 'toll']);
    expect(expectInterpreted(source, seed, 12)).toContain('recall');
    expectNobodyAsleep(source, seed, 30);
  });
});

describe('nobody sleeps through a change', () => {
  it.each(seeds(60))('on random world %i', (seed) => {
    const { source, change } = randomLife(seed);
    expectNobodyAsleep(source, seed, 30, change);
  });

  it.each(seeds(10))('on random game %i', (seed) => {
    const { plain, change } = randomGame(seed);
    expectNobodyAsleep(plain, seed, 100, change);
  });

  it.each(seeds(9))('that bears on the goals that it keeps, on random world or game %i', (seed) => {
    const { source, goals } = randomLife(seed);
    const project = projectOf(seed % 3 ? withSettings(source, { goals: goals(true) }) : randomGame(seed).plain);
    const simulator = new Simulator(project, { seed });
    for (let turn = 1; turn < 40; turn++) {
      simulator.runTo(turn);
      // A branch with another seed thinks anew. The weights of each agent's choices are in what is saved of its mind.
      const [ours, fresh] = [simulator.fork(), simulator.fork({ seed: seed + 1 })].map((run) => {
        run.propose();
        return JSON.parse(run.save().minds.text).agents;
      });
      for (const [lane, agent] of simulator.agents.entries()) {
        const isFree = simulator.busyUntil(agent) <= turn && !simulator.absent.has(agent);
        if (isFree && !ours[lane].plan && !fresh[lane].plan)
          expect(`${ours[lane].weights}`, `${agent} in turn ${turn}`).toBe(`${fresh[lane].weights}`);
      }
    }
  });

  it.each(seeds(4))('in crowd %i', (seed) => {
    const actions = [
      action(
        'greet',
        '(at ?p ?x) (at ?o ?x) (not (= ?p ?o)) (glad ?o) (not (tired ?p))',
        '(tired ?p)',
        '?o - person ?x - place',
      ),
      action('smile', '(not (glad ?p)) (sunny)', '(glad ?p)'),
    ];
    const people = Array.from({ length: 12 + 3 * seed }, (_, index) => `p${index}`);
    const source = sourceOf(
      [
        `(:types person place) (:predicates (at ?p - person ?x - place) (glad ?p - person) (tired ?p - person) (sunny)) ${actions.join(' ')}`,
      ],
      `(:objects ${people.join(' ')} - person inn - place) (:init ${people.map((each) => `(at ${each} inn)`).join(' ')})`,
      { lifetimes: { glad: 3, tired: 2, sunny: 1 }, rules: [{ name: 'Sun', every: 17, do: '(sunny)' }] },
    );
    const dice = new Dice(seed);
    expectNobodyAsleep(source, seed, 50, () => `(glad ${dice.pick(people)})`);
  });
});

describe('the ground world takes the same turns, and can add nothing to them', () => {
  it.each(seeds(10))('on random game %i', (seed) => {
    const source = withSettings(randomGame(seed).plain, { idleWeight: 0, goals: [] });
    const ground = worldOf(source);
    const simulator = new Simulator(projectOf(source), { seed });
    simulator.runTo(100);
    for (let turn = 0; turn < simulator.turn; turn++) {
      const calls = simulator.acts(turn, turn + 1).map(({ call }) => call);
      const actions = turnOf(ground, calls);
      expect(texts(ground.choose(actions)), `turn ${turn}`).toEqual(texts(calls));
      ground.step(actions);
      const now = simulator.stateAt({ turn: turn + 1 }).snapshot();
      expect(differences(now, ground.present().snapshot()), `after turn ${turn}`).toBe('');
    }
    expect(simulator.counters()).toEqual(ground.counters());
  });
});

describe('a turn', () => {
  const people = '(:objects a b c d e - person)';

  it('lets a shop serve several buyers, and never more than it has stock for', () => {
    const buy = action('buy', '(>= (stock) 1)', '(decrease (stock) 1)');
    const source = sourceOf([level('(p)', '(:functions (stock))', buy)], `${people} (:init (= (stock) 8))`, {
      idleWeight: 0,
    });
    const simulator = new Simulator(projectOf(source));
    simulator.runTo(3);
    expect([0, 1, 2].map((turn) => simulator.acts(turn, turn + 1).length)).toEqual([5, 3, 0]);
  });

  it('takes a fact that an action deletes and adds for added, so that several can do that at once', () => {
    const ring = action('ring', '', '(not (rung)) (rung)');
    const simulator = new Simulator(
      projectOf(sourceOf([level('(rung)', ring)], `${people} (:init)`, { idleWeight: 0 })),
    );
    simulator.runTo(1);
    expect(simulator.acts(0, 1)).toHaveLength(5);
  });
});

it('runs a world whose names mean something in JavaScript as it runs any other', () => {
  const { files } = randomGame(1, { only: ['locks', 'stamina', 'tracks', 'rooms'] }).source;
  const names = {
    walk: 'constructor',
    fed: 'return',
    stamina: 'self',
    t0: 'machine',
    p0: 'valueof',
    buy: 'prototype',
    way: '__proto__',
    p1: 'this',
  };
  const renamed = (text: string) => text.replace(/\w+/g, (word) => (Object.hasOwn(names, word) ? names[word] : word));
  const [plain, odd] = [(text: string) => text, renamed].map((rename) => {
    const source = {
      files: Object.fromEntries(Object.entries(files).map(([path, text]) => [path, rename(text as string)])),
    };
    const rules = [{ name: '"`\'); throw new Error(); // $' + '{0}', every: 20, do: rename('(fed p0)') }];
    const simulator = new Simulator(projectOf(withSettings(source, { rules })));
    simulator.useErrands(true);
    simulator.runTo(200);
    return simulator.acts(0, 200).map(({ call }) => callText(call));
  });
  expect(plain.length).toBeGreaterThan(100);
  expect(odd).toEqual(plain.map(renamed));
});
