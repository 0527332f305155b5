/** The turns of the lifted core against the interpreter and the ground chooser, on random worlds. */
import { describe, expect, it } from 'vitest';
import { callText } from '../../../../../src-main/engine/pddl/model';
import type { ProjectSource } from '../../../../../src-main/engine/project/source';
import { Simulator } from '../../../../../src-main/engine/worlds/lifted/simulator';
import { turnOf } from '../../../../../src-main/engine/worlds/planning/dictation';
import { factsByText } from '../../../../../src-main/engine/worlds/planning/site-state';
import { PlainLevel } from '../../../support/history-oracle';
import { randomGame } from '../../../support/random-game';
import { randomLife, seeds } from '../../../support/random-life';
import { projectOf, withSettings, worldOf } from '../../../support/worlds';

const texts = (calls) => calls.map(callText).sort();
const withoutClocks = (facts: Map<string, number | true>) =>
  new Map([...facts].filter(([text]) => !['(clock)', '(time-of-day)', '(total-cost)'].includes(text)));
const stateOf = (state) => withoutClocks(factsByText({ facts: state.facts(), values: state.values() }));

/** Checks each state's calls and derived facts, and each turn's outcome in every order. Gives the number of acts. */
function expectInterpreted(source: ProjectSource, seed: number, turns: number) {
  const project = projectOf(source);
  const simulator = new Simulator(project, { seed });
  const plain = new PlainLevel(project.levels[0]);
  const derived = new Set(plain.level.domain.rules.map(({ name }) => name));
  let count = 0;
  for (let turn = 0; turn < turns; turn++) {
    const snapshot = simulator.stateAt().snapshot();
    const state = plain.interpreter.state({ ...snapshot, facts: snapshot.facts.filter(({ name }) => !derived.has(name)) });
    const { absent } = simulator;
    expect(texts(snapshot.facts), `facts of turn ${turn}`).toEqual(texts(state.facts()));
    expect(texts(simulator.stateAt().applicable().acts.map(({ call }) => call)), `calls of turn ${turn}`).toEqual(
      texts(plain.interpreter.applicableActions(state).filter(({ terms }) => !terms.some((term) => absent.has(term)))),
    );
    simulator.runTo(turn + 1);
    const calls = simulator.acts(turn, turn + 1).map(({ call }) => call);
    const after = plain.afterTurn(state, calls);
    expect(after, `every order of ${texts(calls)} in turn ${turn}`).toBeDefined();
    const reached = simulator.stateAt({ turn: turn + 1, changes: 0 }).snapshot();
    expect(withoutClocks(factsByText(reached)), `outcome of turn ${turn}`).toEqual(stateOf(after));
    expect(simulator.stateAt({ turn: turn + 1, changes: 99 }).changing()).toEqual(simulator.stateAt().changing());
    count += calls.length;
  }
  return count;
}

/** Where nobody likes to idle, whoever does has no call that fits the turn. So nobody has slept through a change. */
function expectNobodyAsleep(source: ProjectSource, seed: number, turns: number) {
  const eager = withSettings(source, { idleWeight: 0, goals: [] });
  const ground = worldOf(eager);
  const simulator = new Simulator(projectOf(eager), { seed });
  simulator.runTo(turns);
  for (let turn = 0; turn < turns; turn++) {
    const calls = simulator.acts(turn, turn + 1).map(({ call }) => call);
    expect(ground.faultOf(calls), `turn ${turn}`).toBeUndefined();
    const actions = turnOf(ground, calls);
    const fuller = ground.choose(actions).filter((action) => !actions.includes(action));
    expect(texts(fuller), `beside ${texts(calls)} in turn ${turn}`).toEqual([]);
    ground.step(actions);
    const now = simulator.stateAt({ turn: turn + 1 }).snapshot();
    expect(withoutClocks(factsByText(now)), `after turn ${turn}`).toEqual(
      withoutClocks(factsByText(ground.present().snapshot())),
    );
  }
  expect(simulator.counters()).toEqual(ground.counters());
}

describe('a run agrees with the interpreter', () => {
  it.each(seeds(60))('on random world %i', (seed) => {
    const { source, goals } = randomLife(seed);
    expectInterpreted(withSettings(source, { goals: seed % 2 ? goals(true) : [] }), seed, 12);
  });

  it.each(seeds(10))('on random game %i', (seed) => {
    expectInterpreted(randomGame(seed).plain, seed, 30);
  });
});

describe('the ground world takes the same turns, and can add nothing to them', () => {
  it.each(seeds(80))('on random world %i', (seed) => expectNobodyAsleep(randomLife(seed).source, seed, 30));
  it.each(seeds(15))('on random game %i', (seed) => expectNobodyAsleep(randomGame(seed).plain, seed, 100));
});
