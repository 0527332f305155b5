import { expect, test } from 'vitest';
import { modesText } from '../../../../../../src-main/cli/reports/comparison-text';
import { UNWATCHED } from '../../../../../../src-main/engine/base/job';
import { MapDefinition } from '../../../../../../src-main/engine/regions/map/map-definition';
import { compareModes } from '../../../../../../src-main/engine/tools/compare/compare-modes';
import {
  FITTED_LAYOUTS,
  floorPlan,
  meanTravelTime,
  OTHER_LAYOUTS,
  scenarioOf,
} from '../../../../support/crowd-layouts';
import { loadCrowd } from '../../../../support/crowds';

const LAYOUTS = { ...FITTED_LAYOUTS, ...OTHER_LAYOUTS };
const eye = (x, y, range) => ({ at: [x, y], range, heading: 0, fieldOfView: 360 });

test.each([
  ['dense corridor', 0.1],
  ['counterflow', 0.1],
  ['slow people at a door', 0.1],
  ['two-way door of 1 m', 0.15],
])('hidden people take as long as seen ones: %s', (name, tolerance) => {
  const scenario = scenarioOf(LAYOUTS[name]);
  const [hidden, seen] = (['adaptive', 'full'] as const).map((mode) => meanTravelTime(scenario, mode, 400, 1));
  expect(Math.abs(hidden / seen - 1)).toBeLessThan(tolerance);
});

test('glances at a door neither stop its queue nor let it through', () => {
  const scenario = scenarioOf(LAYOUTS['door of 1 m']);
  const glanced = meanTravelTime(scenario, 'adaptive', 400, 1, (time) => (time % 6 < 1 ? eye(9, 5, 5) : undefined));
  expect(Math.abs(glanced / meanTravelTime(scenario, 'adaptive', 400, 1) - 1)).toBeLessThan(0.15);
});

test('the error of a comparison is that of its worst measure', () => {
  const layout = LAYOUTS['door of 0.5 m'];
  const scenario = scenarioOf({ ...layout, settings: { ...layout.settings, aggregation: { footprint: 0 } } });
  const options = { seconds: 100, seeds: 1, job: UNWATCHED, now: () => 0, isUntimed: true };
  const comparison = compareModes(new MapDefinition(scenario), options);
  const { full, adaptive } = comparison.counters.find(({ name }) => name === 'mean travel time');
  expect(comparison.measures.map(({ name }) => name)).toEqual(['mean travel time', 'dissimilarity', 'arrived']);
  expect(comparison.error).toBeCloseTo(1 - adaptive.mean / full.mean);
  expect(modesText(comparison)).toMatch(/error \d+\.\d% in mean travel time \(signed/);
});

const STREET = floorPlan(600, 20);
const groups = [{ name: 'all', agents: 600, from: [0, 0, 300, 19], to: [599, 0, 599, 19], mode: 'astar' }];
const start = () => loadCrowd(STREET, { groups }).scenario.start({ seed: 1, mode: 'adaptive', job: UNWATCHED });

test('on open ground, a hidden person looks up its way less than once in five seconds', () => {
  const simulation = start();
  const { navigation } = simulation.crowd;
  const guideOf = navigation.guideOf.bind(navigation);
  let lookUps = 0;
  while (simulation.time < 30) simulation.advance(undefined);
  navigation.guideOf = (person, cell) => {
    lookUps++;
    return guideOf(person, cell);
  };
  while (simulation.time < 90) simulation.advance(undefined);
  expect(lookUps).toSatisfy((count) => count > 0 && count < (600 * 60) / 5);
});
