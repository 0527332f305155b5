import { describe, expect, it } from 'vitest';
import type { NamedState } from '../../../../../src-main/engine/pddl/interpreter/named-state';
import { callFromText } from '../../../../../src-main/engine/pddl/model';
import type { Project } from '../../../../../src-main/engine/project/project';
import { GroundedSimulation } from '../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { interfere } from '../../../../../src-main/engine/regions/planning/grounded/level/footprint';
import { historyFile, type TurnRecord } from '../../../../../src-main/engine/regions/planning/inspection/history-file';
import { stateText } from '../../../support/brute-force';
import { Dice } from '../../../support/dice';
import { expectConsistent, PlainLevel } from '../../../support/history-oracle';
import { randomWorld } from '../../../support/random-world';
import { example, runSchedule, withSettings, worldOf } from '../../../support/worlds';

/** By brute force on two levels: whether each turn can have an alibi of its own, and whether all together can. */
function whatCanBeExplained(project: Project, turns: TurnRecord[]) {
  const [coarse, fine] = project.levels.map((level) => new PlainLevel(level));
  const successors = new Map<string, [string, NamedState][]>();
  const reachable = (from: [string, NamedState][]) => {
    const states = new Map(from);
    for (const [key, state] of states) {
      if (!successors.has(key)) {
        const next = fine.interpreter
          .applicableActions(state)
          .map((call) => fine.afterTurn(state, [call]) as NamedState);
        successors.set(
          key,
          next.map((each) => [stateText(each), each]),
        );
      }
      for (const [nextKey, next] of successors.get(key) ?? []) if (!states.has(nextKey)) states.set(nextKey, next);
    }
    return [...states];
  };
  const agreeing = (states: [string, NamedState][]) =>
    states.filter(([, state]) => stateText(coarse.projectionOf(state)) === stateText(coarse.state));
  const start: [string, NamedState][] = [[stateText(fine.state), fine.state]];
  let candidates = start;
  for (const { actions } of turns) {
    coarse.state = coarse.afterTurn(coarse.state, actions.map(callFromText)) as NamedState;
    candidates = agreeing(reachable(candidates));
  }
  return { oneByOne: candidates.length > 0, together: agreeing(reachable(start)).length > 0 };
}

describe('refinement of small random worlds', () => {
  it.each(['best-first', 'breadth-first'])(
    'by %s search succeeds, merges and fails just where brute force does',
    (search) => {
      const seen = { searched: 0, helped: 0, merged: 0, failed: 0 };
      for (let seed = 1; seed <= 250; seed++) {
        const world = worldOf(withSettings(randomWorld(seed), { refinement: { search } }), seed);
        const failure = runSchedule(world, '1:5,2:0');
        const { turns } = historyFile(world.history);
        const { oneByOne, together } = whatCanBeExplained(world.project, turns);
        expect(failure === undefined, `seed ${seed}`).toBe(together);
        if (failure) {
          expect(failure.proved && failure.obstacles.length > 0, `seed ${seed}`).toBe(true);
          seen.failed++;
          continue;
        }
        expectConsistent(world.project, turns);
        expect(
          turns.some(({ covers }) => covers),
          `seed ${seed}`,
        ).toBe(!oneByOne);
        const actors = (actions: string[]) => actions.map((action) => callFromText(action).terms[0]);
        for (const { actions, alibi = [], covers } of turns) {
          const steps = alibi.flatMap((turn) => turn.actions);
          if (covers) seen.merged++;
          else if (actors(steps).some((agent) => !actors(actions).includes(agent))) seen.helped++;
          else if (steps.length > actions.length) seen.searched++;
        }
      }
      for (const count of Object.values(seen)) expect(count).toBeGreaterThan(3);
    },
  );

  it('keeps a consistent history through four levels in any order', () => {
    let finished = 0;
    for (let seed = 1; seed <= 150; seed++) {
      const dice = new Dice(seed);
      const world = worldOf(randomWorld(seed, 4), seed);
      if (!runSchedule(world, dice.several(3, 6, () => `${1 + dice.below(4)}:${dice.below(4)}`).join(','))) finished++;
      expectConsistent(world.project, historyFile(world.history).turns);
    }
    expect(finished).toBeGreaterThan(75);
  });
});

describe('turns', () => {
  it("join only actions that the paper's permutation rule joins, and nearly all of those", () => {
    const pairs = { both: 0, paperOnly: 0, neither: 0 };
    for (let seed = 1; seed <= 150; seed++) {
      const world = worldOf(randomWorld(seed), seed);
      runSchedule(world, '2:3');
      const level = world.running;
      const plain = new PlainLevel(level.level);
      const state = plain.interpreter.state(level.snapshot(world.state));
      const actions = level.applicable(world.state);
      for (const first of actions.filter((action) => level.agentOf(action) === 'ann')) {
        for (const second of actions.filter((action) => level.agentOf(action) === 'bob')) {
          const commute = plain.afterTurn(state, [first, second]) !== undefined;
          const joined = !interfere(level.footprints.of(first), level.footprints.of(second));
          expect(commute || !joined, `seed ${seed}`).toBe(true);
          pairs[joined ? 'both' : commute ? 'paperOnly' : 'neither']++;
        }
      }
    }
    expect(pairs.neither).toBeGreaterThan(100);
    // The paper also joins a write with a read that it happens to leave true in this state.
    expect(pairs.paperOnly).toBeLessThan(pairs.both / 5);
  });
});

describe('the examples', () => {
  it.each([
    ['rovers', '1:20,3:3,2:4,1:6,2:0,1:2,3:2'],
    ['handover', '1:6,2:3,1:4,2:0'],
  ])('%s has an alibi for every turn of every seed, none shared', (name, schedule) => {
    const { ground } = worldOf(example(name));
    let actions = 0;
    for (let seed = 0; seed < 8; seed++) {
      const world = new GroundedSimulation(ground, { seed });
      expect(runSchedule(world, schedule)).toBeUndefined();
      const { turns } = historyFile(world.history);
      expectConsistent(world.project, turns);
      expect(JSON.stringify(turns)).not.toContain('covers');
      actions += turns.flatMap((turn) => turn.actions).length / turns.length;
    }
    expect(actions / 8).toBeGreaterThan(0.3);
  });

  it('runs the same for one seed and differently for another', () => {
    const run = (seed: number) => {
      const world = worldOf(example('rovers'), seed);
      runSchedule(world, '1:10,3:3');
      return historyFile(world.history);
    };
    expect(run(7)).toEqual(run(7));
    expect(run(7)).not.toEqual(run(8));
  });
});
