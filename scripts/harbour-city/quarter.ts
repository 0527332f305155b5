/** Lays out one quarter of the harbour city: blocks of houses between streets, two squares, and the quay. */

import type { Random } from '../../src-main/engine/base/random';

export const CELL_SIZE = 2;
export const [COLUMNS, ROWS] = [226, 162];
const [QUAY_ROWS, WATER_ROWS] = [9, 8];
const [DOORS, DOOR_CELLS] = [60, 2];
const STALLS_OF_A_KIND = 3;

export type Area = [left: number, top: number, right: number, bottom: number];
type Band = [first: number, last: number];

export interface Quarter {
  map: string;
  /** The cells in front of each house door, in a random order. */
  doors: Area[];
  gate: Area;
  market: Area;
  green: Area;
  quay: Area;
  water: Area;
  /** The cells of the stalls: two kinds on the market, and one on the green. */
  stalls: [column: number, row: number][][];
  /** The corners of a round through the streets, in metres. */
  round: [x: number, y: number][];
}

export function quarterOf(random: Random): Quarter {
  const quayTop = ROWS - WATER_ROWS - QUAY_ROWS;
  const [across, down] = [blocksAlong(COLUMNS, 9, random), blocksAlong(quayTop + 5, 6, random)];
  const cells = Array.from({ length: ROWS }, () => new Array<string>(COLUMNS).fill('.'));
  const build = ([left, top, right, bottom]: Area): void => {
    for (let row = top; row <= bottom; row++) cells[row].fill('#', left, right + 1);
  };
  const blockAt = (column: number, row: number): Area => [
    across[column][0],
    down[row][0],
    across[column][1],
    down[row][1],
  ];
  const [marketAt, greenAt] = [
    [2 + random.below(2), 4],
    [5 + random.below(2), 2],
  ];
  const doors: Area[] = [];
  for (const column of across.keys())
    for (const row of down.keys()) {
      if ([marketAt, greenAt].some(([x, y]) => x === column && y === row)) continue;
      const [left, top, right, bottom] = blockAt(column, row);
      build([left, top, right, bottom]);
      for (const doorRow of [top - 1, bottom + 1]) {
        const first = left + 2 + random.below(right - left - DOOR_CELLS - 3);
        doors.push([first, doorRow, first + DOOR_CELLS - 1, doorRow]);
      }
    }
  const water: Area = [0, ROWS - WATER_ROWS, COLUMNS - 1, ROWS - 1];
  build(water);

  const [market, green] = [marketAt, greenAt].map(([column, row]) => blockAt(column, row));
  const rowOfStalls = ([left, , right]: Area, row: number): [number, number][] =>
    Array.from({ length: STALLS_OF_A_KIND }, (_, at) => [
      Math.round(left + ((right - left) * (at + 0.5)) / STALLS_OF_A_KIND),
      row,
    ]);
  const middleOfStreet = (blocks: Band[], after: number): number =>
    ((blocks[after][1] + 1 + blocks[after + 1][0]) / 2) * CELL_SIZE;
  const [west, east] = [1, 6].map((after) => middleOfStreet(across, after));
  const [north, south] = [middleOfStreet(down, 2), (quayTop + QUAY_ROWS / 2) * CELL_SIZE];
  return {
    map: `${cells.map((row) => row.join('')).join('\n')}\n`,
    doors: random.shuffled(doors).slice(0, DOORS),
    gate: [COLUMNS / 2 - 3, 0, COLUMNS / 2 + 2, 1],
    market: [market[0], market[1] + 4, market[2], market[3] - 4],
    green: [green[0], green[1] + 4, green[2], green[3]],
    quay: [20, ROWS - WATER_ROWS - 2, COLUMNS - 21, ROWS - WATER_ROWS - 1],
    water,
    stalls: [rowOfStalls(market, market[1] + 1), rowOfStalls(market, market[3] - 1), rowOfStalls(green, green[1] + 1)],
    round: [
      [west, north],
      [east, north],
      [east, south],
      [west, south],
    ],
  };
}

/** Divides a length of cells among blocks of uneven size, with a street between each two and at both ends. */
function blocksAlong(length: number, count: number, random: Random): Band[] {
  const streets = Array.from({ length: count + 1 }, (_, at) => (at % count === 0 ? 5 : 6 + random.below(3)));
  const weights = Array.from({ length: count }, () => 1 + 0.35 * random.next());
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const unit = (length - sum(streets)) / sum(weights);
  return weights.map((_, at) => {
    const start = sum(streets.slice(0, at + 1));
    return [
      start + Math.round(unit * sum(weights.slice(0, at))),
      start + Math.round(unit * sum(weights.slice(0, at + 1))) - 1,
    ];
  });
}
