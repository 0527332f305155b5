import { expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { JAM_WORLDS } from '../../../support/jam-worlds';
import { area, runFor, start, unitsWorld } from '../../../support/units';

it('keeps units at a gap as long unseen as seen, and gives the ground back to the proxy afterwards', () => {
  const [seen, hidden] = ['full', 'adaptive'].map((mode) => runFor(start(JAM_WORLDS['a gap'], mode), 100));
  const [seenLoss, hiddenLoss] = [seen, hidden].map((run) => run.outcome().counters['seconds of delay']);
  expect(seenLoss).toBeGreaterThan(120 * 20);
  expect(Math.abs(hiddenLoss / seenLoss - 1)).toBeLessThan(0.2);
  expect(hidden.census()[1]).toBeGreaterThan(20);
  expect(runFor(hidden, 200).census()[0]).toBeGreaterThan(100);
});

it('leaves open ground with few units to the proxy', () => {
  let accurate = 0;
  const simulation = start({ groups: [{ name: 'a', units: 40 }] });
  runFor(simulation, 60, undefined, () => (accurate += simulation.state.movers.length));
  expect(accurate).toBe(0);
});

it('foresees the same jams after a fork', () => {
  const plain = runFor(start(JAM_WORLDS['a gap']), 2);
  expect(plain.state.jams.coming).not.toEqual([]);
  const fork = plain.fork();
  expect(runFor(fork, 25).frame()).toEqual(runFor(plain, 25).frame());
});

it('looks at fewer neighbours for a hidden rally than for a seen one', () => {
  const groups = [{ name: 'a', units: 750, from: area(50, 50, 150, 150), to: [area(95, 95, 105, 105)], repeat: false }];
  const [seen, hidden] = ['full', 'adaptive'].map((mode) => {
    const simulation = start({ size: [200, 200], groups }, mode);
    const { occupancy } = simulation.state;
    const gather = occupancy.gather.bind(occupancy);
    let work = 0;
    occupancy.gather = (...sides) => {
      const found = gather(...sides);
      work += 1 + found;
      return found;
    };
    return { arrivals: runFor(simulation, 15).outcome().counters.arrivals, work };
  });
  expect(hidden.work).toBeLessThan(0.8 * seen.work);
  expect(hidden.arrivals).toBeLessThan(1.5 * seen.arrivals);
});

it('starts among ten times the rocks with at most ten times the tests for a clear line', () => {
  const [few, many] = [50, 500].map((count) => {
    const scenario = unitsWorld({
      size: [1000, 1000],
      rocks: { count, radius: [3, 5] },
      groups: [{ name: 'a', units: 10 }],
    });
    const isClear = scenario.terrain.isClear.bind(scenario.terrain);
    let tests = 0;
    scenario.terrain.isClear = (...line) => ++tests > 0 && isClear(...line);
    expect(runFor(scenario.start({ seed: 1, mode: 'full', job: UNWATCHED }), 1).outcome().counters.moving).toBe(10);
    return tests;
  });
  expect(many).toBeLessThan(10 * few);
});
