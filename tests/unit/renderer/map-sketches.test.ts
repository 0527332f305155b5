import { parse } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { Random } from '../../../src-main/engine/base/random';
import { withJsonValue } from '../../../src-main/engine/project/json-edit';
import { loadAs } from '../../../src-main/engine/regions/map-kinds/load';
import { trafficKind } from '../../../src-main/engine/regions/traffic/kind';
import { UnitTerrain } from '../../../src-main/engine/regions/units/terrain/terrain';
import { wayText, whereText } from '../../../src-main/engine/regions/units/views/whereabouts';
import { readDesign } from '../../../src-main/engine/tools/design/design';
import { addObstacle, obstacleGripAt, rectangleOf } from '../../../src-renderer/panels/map/editor/obstacle-edits';
import { addRoad, lineOf, roadGripAt } from '../../../src-renderer/panels/map/editor/road-edits';
import { afterChanges, gapBetween, meetingOf } from '../../../src-renderer/panels/map/editor/sketch';

const TOWN = `{
  "format": 1, "kind": "traffic", "cars": 2,
  "junctions": { "gate": [0, 0], "mill": [200, 100] },
  "roads": [
    // The old way
    { "from": "gate", "to": "mill", "name": "High Street", "via": [[100, 0], [200, 0]], "lanes": 2 }
  ]
}`;
const sourceOf = (text) => ({ files: { 'alibi.json': text } });
const cityOf = (text) => readDesign(sourceOf(text)).city;
const edited = (text, changes) =>
  changes.reduce((before, { path, value, insert }) => withJsonValue(before, path, value, insert), text);

test('a road across another splits it, and the file keeps its comment', () => {
  const text = edited(TOWN, addRoad(cityOf(TOWN), [150, -50], [150, 50], { lanes: 1, oneWay: false }));
  expect(text).toContain(
    '// The old way\n    { "from": "gate", "to": "j2", "name": "High Street", "via": [[100, 0]], "lanes": 2 },\n',
  );
  expect(parse(text).junctions).toMatchObject({ j1: [150, -50], j2: [150, 0], j3: [150, 50] });
  expect(parse(text).roads.slice(1)).toEqual([
    { from: 'j2', to: 'mill', name: 'High Street', via: [[200, 0]], lanes: 2 },
    { from: 'j1', to: 'j2' },
    { from: 'j2', to: 'j3' },
  ]);
  const without = edited(text, roadGripAt(cityOf(text), [150, 30], 5).removed());
  expect(Object.keys(parse(without).junctions)).toEqual(['gate', 'mill', 'j1', 'j2']);
  expect(parse(edited(text, roadGripAt(cityOf(text), [150, 0], 5).removed()))).toMatchObject({
    junctions: {},
    roads: [],
  });
});

test('roads drawn at random load, are shown as they are written, and cross only at junctions', () => {
  for (const seed of [1, 2, 3, 4, 5]) {
    const random = new Random(seed);
    let text = TOWN;
    for (let count = 0; count < 8; count++) {
      const city = cityOf(text);
      const known = Object.values(city.junctions);
      const changes = addRoad(
        city,
        known[random.below(known.length)],
        [random.below(7) * 50, random.below(7) * 50 - 100],
        {},
      );
      text = edited(text, changes);
      const lines = (list) => list.roads.map((road) => lineOf(list, road));
      expect(lines(cityOf(text))).toEqual(lines(afterChanges(city, changes)));
    }
    const city = cityOf(text);
    const segments = city.roads.flatMap((road, index) =>
      lineOf(city, road)
        .map((to, at, line) => [index, line[at - 1], to])
        .slice(1),
    );
    for (const [one, a, b] of segments)
      for (const [other, c, d] of segments) {
        const at = one < other && meetingOf(a, b, c, d);
        if (at) expect(Math.min(...Object.values(city.junctions).map((each) => gapBetween(each, at)))).toBeLessThan(10);
      }
    expect(loadAs(trafficKind, sourceOf(text)).scenario).toBeDefined();
  }
});

test('an obstacle is moved and reshaped, but never made to cross itself', () => {
  const obstacles = [{ role: 'wall', corners: rectangleOf([0, 0], [10, 10]) }];
  const after = (changes) => afterChanges({ obstacles }, changes).obstacles[0]?.corners.join(' ');
  const grip = (spot, selected = 0) => obstacleGripAt(obstacles, selected, spot, 1);
  expect(after(grip([5, 5]).moved([5, 5], [6, 7]))).toBe('1,2 11,2 11,12 1,12');
  expect(after(grip([5, 0]).moved([5, 0], [5, -4]))).toBe('0,0 5,-4 10,0 10,10 0,10');
  expect(after(grip([10, 10]).removed())).toBe('0,0 10,0 0,10');
  expect(after(grip([5, 5]).removed())).toBeUndefined();
  expect(grip([20, 5])).toBeUndefined();
  expect(() => grip([0, 0]).moved([0, 0], [15, 5])).toThrow('must not cross itself');
  expect(() => addObstacle([], 'rock', rectangleOf([0, 0], [9, 0]))).toThrow('enclose some ground');
});

test('a unit is placed by the nearest named obstacle, or else by the compass', () => {
  const terrain = new UnitTerrain([200, 150], 0.5, [{ name: 'Mill', corners: rectangleOf([40, 40], [50, 50]) }]);
  expect(
    [
      [52, 45],
      [70, 45],
      [30, 30],
      [190, 140],
      [100, 75],
    ].map((at) => whereText(terrain, at)),
  ).toEqual([
    'by the Mill',
    '20 m east of the Mill',
    '14 m north-west of the Mill',
    'in the south-east',
    'in the middle',
  ]);
  expect(wayText([0, 0], [-30, 40])).toBe('50 m south-west');
});
