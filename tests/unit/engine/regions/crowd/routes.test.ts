import { expect, test } from 'vitest';
import { readTextMap } from '../../../../../src-main/engine/regions/crowd/maps/text-map';
import { findPath } from '../../../../../src-main/engine/regions/crowd/routes/astar';
import { Field } from '../../../../../src-main/engine/regions/crowd/routes/field';
import { Guide } from '../../../../../src-main/engine/regions/crowd/routes/guide';
import { AVOID_COST, CrowdTerrain } from '../../../../../src-main/engine/regions/crowd/routes/terrain';
import { openGround, randomMap } from '../../../support/crowds';
import { Dice } from '../../../support/dice';
import { HAS_MOVING_AI, movingAiErrors } from '../../../support/movingai';

const terrainOf = (map: string[]) => new CrowdTerrain(readTextMap(map.join('\n')));

/** The cheapest cost from each cell to the top left one, by relaxing until nothing changes. */
function relaxed(map: string[]): number[] {
  const costs = map.map((line) => [...line].map(() => Infinity));
  const isOpen = (column: number, row: number) => '.~'.includes(map[row]?.[column] ?? '#');
  costs[0][0] = 0;
  for (let changed = true; changed; ) {
    changed = false;
    for (const [row, line] of costs.entries()) {
      for (let index = 0; index < 9 * line.length; index++) {
        const column = Math.floor(index / 9);
        const [x, y] = [column + (index % 3) - 1, row + (Math.floor(index / 3) % 3) - 1];
        if (![isOpen(column, row), isOpen(x, y), isOpen(x, row), isOpen(column, y)].every(Boolean)) continue;
        const cost = costs[y][x] + Math.hypot(x - column, y - row) + (map[y][x] === '~' ? AVOID_COST : 0);
        if (cost < line[column] - 1e-9) [line[column], changed] = [cost, true];
      }
    }
  }
  return costs.flat();
}

test.skipIf(!HAS_MOVING_AI)(
  'A* matches all 1,670 optimal lengths of MovingAI (skipped without ../shared)',
  () => {
    const errors = movingAiErrors();
    expect(errors).toHaveLength(1670);
    expect(Math.max(...errors)).toBeLessThan(1e-6);
  },
  60_000,
);

test('A* and the fields find the cheapest ways, around avoid cells where they can', () => {
  for (let seed = 0; seed < 25; seed++) {
    const map = randomMap(new Dice(seed), 10, 8, 15).map((line, row) => (row === 0 ? `.${line.slice(1)}` : line));
    const terrain = terrainOf(map);
    const field = new Field(terrain, [[0, 0, 0, 0]]);
    const costOf = (cells: number[]) =>
      cells.slice(1).reduce((sum, cell, index) => {
        const step = [1, 10].includes(Math.abs(cell - cells[index])) ? 1 : Math.SQRT2;
        return sum + step + (map.join('')[cell] === '~' ? AVOID_COST : 0);
      }, 0);
    for (const [cell, cost] of relaxed(map).entries()) {
      const path = findPath(terrain, cell, field.areas);
      expect([path !== undefined, field.costs[cell] < Infinity]).toEqual([cost < Infinity, cost < Infinity]);
      if (!path) continue;
      expect(costOf(path.cells)).toBeCloseTo(cost, 6);
      expect(costOf(field.wayFrom(cell))).toBeCloseTo(cost, 1);
      expect(field.lengths[cell]).toBeCloseTo(path.length, 2);
    }
  }
});

test('a guide leads from waypoint to waypoint, and from anywhere else by as many moves as the freedom', () => {
  const field = new Field(terrainOf(openGround(10, 5)), [[9, 0, 9, 4]]);
  const guide = new Guide(field, 3, [23, 26, 29]);
  expect([20, 22, 23, 28].map((cell) => guide.aimFrom(cell))).toEqual([23, 23, 26, 29]);
  expect([1, 41, 48].map((cell) => guide.aimFrom(cell))).toEqual([4, 44, 49]);
});
