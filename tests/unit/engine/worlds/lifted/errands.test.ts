import { describe, expect, it } from 'vitest';
import type { ProjectSource } from '../../../../../src-main/engine/project/source';
import { Simulator } from '../../../../../src-main/engine/worlds/lifted/simulator';
import { Dice } from '../../../support/dice';
import { meddle, faultsIn } from '../../../support/lifted-runs';
import { randomGame } from '../../../support/random-game';
import { seeds } from '../../../support/random-life';
import { projectOf } from '../../../support/worlds';

/** Runs with meddling, and checks the past against the replayer and against what was seen at the time. */
function expectOnePast(source: ProjectSource, seed: number, rounds: number, stride: number, change?: () => string) {
  const dice = new Dice(seed);
  const project = projectOf(source);
  const simulator = new Simulator(project, { seed, logBytes: Number.POSITIVE_INFINITY });
  const seen = Array.from({ length: rounds }, () => {
    meddle(simulator, project, dice, change);
    const from = simulator.turn;
    simulator.runTo(from + 1 + dice.below(stride));
    const to = simulator.turn;
    const acts = simulator.acts(from, to);
    const changes = simulator.changes(to - 1, to).filter(({ after }) => after.turn === to).length;
    return { from, to, changes, acts, errands: simulator.errands(from, to), state: simulator.stateAt().changing() };
  });
  expect(faultsIn(source, simulator)[0]).toBeUndefined();
  while (seen.length > 0) {
    const [{ from, to, changes, acts, errands, state }] = seen.splice(dice.below(seen.length), 1);
    expect(simulator.acts(from, to), `acts from ${from}`).toEqual(acts);
    expect(simulator.errands(from, to), `errands from ${from}`).toEqual(errands);
    expect(simulator.stateAt({ turn: to, changes }).changing(), `state at ${to}`).toEqual(state);
  }
}

describe('the past of a run with errands is valid, and never changes', () => {
  it.each(seeds(40))('on random game %i', (seed) => {
    const { source, change } = randomGame(seed);
    expectOnePast(source, seed, 20, 25, change);
  });
});
