import { BUILDINGS, STONE, TIMBER, WOOD } from './kingdom-buildings';
import { OUTDOORS } from './kingdom-outdoors';
import type { Puppet } from './puppet';
import { box, drum, lump, moved, type Piece, ridge, rolled } from './solids';

/**
 * The tiles of the colony's problem, and what stands between them: # wall, T tree, ^ rock, ~ water, . road, f field,
 * w woodlot, q quarry, s stockpile, k kitchen, y yard, h hut, m worksite, b bed, e table, O well, N noticeboard.
 */
const MAP = `
########################.#########################
#fffffffff~~~~~~~~~~~~~~.TT#####T#####T^^^^^^^^^^#
#fffffffff~~###########T.TT#bbb#T#bbb#T^^^qqqqq^^#
#fffffffff~~#kkkk#kkkk#T.TT#bbb#T#bbb#T^^qqqqqqq^#
#####.#####~#kkkk.keek#T.TT#hhh#T#hhh#T^^qqq^qqq^#
#fffffffff#~#kkkk#keek#T.TT##.##T##.##T^^qqq^qqq^#
#fffffffff#~#kkkk#kkkk#T.TTyyyyyyyyyyyT^^^qqqqq^^#
#fffffffff#~########.##T.TTyyyyyyyyyOyT^^^^^.^^^^#
########.##~~~TTTTTT.TTT.TTyyNyyyyyyyyT^^^^^.^^^^#
#TTTTTTT.TT~~TTTTTTT.TTT.TT####.######TTTTTT.TTTT#
..................................................
#T.............................................TT#
#TTTTTTT.TT~~TT.TTTTT.TT.TTTTT.TTTTTTTTTTTTTT.TTT#
#TTwwTwwwwT~~##.##T##.##.TT###.######TTTT####.####
#TwwwwwTwwT~~#hhh#T#hhh#.TT#ssssssss#TTTT#mmmmmmm#
#TwwTwwwwwT~~#bbb#T#bbb#.TT#ssssssss#TTTT#mmmmmmm#
#TwwwwTwwTT~~#bbb#T#bbb#.TT#ssssssss#TTTT#mmmmmmm#
#TTwwwwwwwT~~#####T#####.TT#ssssssss#TTTT#mmmmmmm#
#TwwwTwwwTT~~~TTTTTTTTTT.TT#ssssssss#TTTT#mmmmmmm#
#TTTTTTTTTTT~~~TTTTTTTTT.TT##########TTTT#########
########################.#########################`
  .trim()
  .split('\n');

const TILE_METRES = 2;

/** By the signs that have it, the colour and height of the ground. Floors lie just above the tiles that the preview draws. */
const GROUNDS: [signs: string, paint: string, height: number][] = [
  ['#', '#86ad58', 0.1],
  ['.', '#c2b08c', 0.04],
  ['T^', '#79a352', 0.1],
  ['~', '#6fb0d0', 0.06],
  ['f', '#a9834a', 0.12],
  ['w', '#5f8444', 0.12],
  ['q', '#bdb8ad', 0.12],
  ['s', '#b08a58', 0.12],
  ['ke', '#c9785a', 0.12],
  ['yON', '#8fbc5f', 0.12],
  ['hb', WOOD, 0.12],
  ['m', '#b5ab98', 0.12],
];

/** A share from 0 to 1 that depends only on the spot. */
function chanceAt(x: number, z: number): number {
  return (((x + 60) * 37 + (z + 60) * 91 + (x + 60) * (z + 60) * 13) % 101) / 101;
}

/** The trees within the walls are low, so that they hide nobody. */
function tree(x: number, z: number): Piece[] {
  const [kind, height] = [chanceAt(x, z), 1.6 + 1.4 * chanceAt(z, x)];
  if (kind < 0.4) return [drum(kind < 0.2 ? '#2f6a48' : '#3b7c52', [1, 0, height + 0.8], 5, [x, 0.1, z])];
  if (kind > 0.85) return [];
  return [lump(kind < 0.6 ? '#4f8a3e' : kind < 0.78 ? '#7fa63f' : '#cf8a35', [2.2, height, 2.2], [x, 0.1, z])];
}

/** A wall runs from the middle of its tile toward each neighbour that is a wall too. The outer one is of stone. */
function wall(column: number, row: number, x: number, z: number): Piece[] {
  const isOuter = row === 0 || column === 0 || row === MAP.length - 1 || column === MAP[0].length - 1;
  const [paint, width, height] = isOuter ? [STONE, 1.2, 1.7] : ['#f1e6cf', 0.5, 1.3];
  const post = box(
    isOuter ? '#97938a' : TIMBER,
    [width + 0.1, height + (isOuter ? 0.5 : 0.15), width + 0.1],
    [x, 0, z],
  );
  return [
    post,
    ...(MAP[row][column + 1] === '#' ? [box(paint, [TILE_METRES, height, width], [x + 1, 0, z])] : []),
    ...(MAP[row + 1]?.[column] === '#' ? [box(paint, [width, height, TILE_METRES], [x, 0, z + 1])] : []),
  ];
}

function logPile(x: number, z: number): Piece[] {
  const logs = [
    [-0.3, 0.4],
    [0.3, 0.4],
    [0, 0.9],
  ];
  return logs.flatMap(([aside, y]) =>
    moved(rolled([drum('#8a5f3a', [0.3, 0.3, 3], 6, [0, -1.5, 0])], 90), x, z + aside, 0, y),
  );
}

/** What belongs to no one tile: the towers, the roads out, the stores, the hearth and the masons' work. */
function landmarks(): Piece[] {
  const tower = (x: number, z: number): Piece[] => [
    drum(STONE, [1.7, 1.5, 4], 8, [x, 0, z]),
    drum('#c0583c', [2.1, 0, 2.6], 8, [x, 4, z]),
  ];
  return [
    ...[-1, 1].flatMap((x) => [-1, 1].flatMap((z) => tower(x * 49, z * 20))),
    box('#c2b08c', [280, 0.03, 2.4]),
    box('#c2b08c', [2.4, 0.03, 240], [-1, 0, 0]),
    ...logPile(9, 16.6),
    ...logPile(13, 16.6),
    ...[17, 18, 19, 20].map((x) => lump('#d8c79c', [1, 1.2, 1], [x, 0.1, 16.6])),
    ...[9, 10.2, 11.4].map((z) => box('#dcd8cd', [0.9, 0.9, 1], [21.5, 0, z])),
    box('#6f6b64', [2.4, 1.5, 1], [-20, 0, -15.2]),
    box('#e2622f', [1.2, 0.7, 0.1], [-20, 0.3, -14.7]),
    box('#6f6b64', [1, 3.4, 0.9], [-20, 0, -15.3]),
    ...[0, 1, 2, 3].map((course) =>
      box(course % 2 ? '#dcd8cd' : '#c9c4b6', [12 - course * 2.6, 0.7, 0.8], [41 + course, course * 0.7, 16.8]),
    ),
    ...[37, 41, 45].map((x) => box(WOOD, [0.14, 3.6, 0.14], [x, 0, 17.4])),
    box(WOOD, [8.6, 0.12, 0.7], [41, 2.9, 17.4]),
  ];
}

const FURNITURE: Record<string, (x: number, z: number) => Piece[]> = {
  T: tree,
  '^': (x, z) => [lump(chanceAt(x, z) < 0.5 ? '#94918a' : STONE, [2.8, 1.4 + 2.2 * chanceAt(z, x), 2.8], [x, 0, z])],
  f: (x, z) => [-0.5, 0.5].map((row) => ridge('#e8c55a', [1.9, 0.55, 0.7], [x, 0.1, z + row])),
  w: (x, z) => (chanceAt(x, z) < 0.3 ? [drum('#c9a26a', [0.3, 0.26, 0.45], 5, [x + 0.7, 0, z + 0.7])] : []),
  q: (x, z) => (chanceAt(x, z) < 0.3 ? [box('#dcd8cd', [0.7, 0.6, 0.6], [x + 0.65, 0, z - 0.65])] : []),
  b: (x, z) => [box('#b8574a', [1.1, 0.4, 1.7], [x, 0, z]), box('#f1e6cf', [0.9, 0.5, 0.45], [x, 0, z - 0.6])],
  e: (x, z) => [box(TIMBER, [1.8, 0.7, 0.6], [x, 0, z - 0.7])],
  O: (x, z) => [
    drum(STONE, [0.6, 0.6, 0.8], 7, [x + 0.6, 0, z - 0.6]),
    drum('#6fb0d0', [0.4, 0.4, 0.84], 7, [x + 0.6, 0, z - 0.6]),
  ],
  N: (x, z) => [box(TIMBER, [0.15, 1, 0.15], [x, 0, z - 0.8]), box('#f1e6cf', [1.4, 0.9, 0.15], [x, 1, z - 0.8])],
};

function piecesOfRow(row: string, rowNumber: number): Piece[] {
  const z = (rowNumber - (MAP.length - 1) / 2) * TILE_METRES;
  const xOf = (column: number): number => (column - (row.length - 1) / 2) * TILE_METRES;
  const grounds = GROUNDS.flatMap(([signs, paint, height]) =>
    [...row.matchAll(new RegExp(`[${signs}]+`, 'g'))].map(({ 0: { length }, index }) =>
      box(paint, [length * TILE_METRES, height, TILE_METRES], [xOf(index + (length - 1) / 2), 0, z]),
    ),
  );
  return [
    ...grounds,
    ...[...row].flatMap((sign, column) =>
      sign === '#' ? wall(column, rowNumber, xOf(column), z) : (FURNITURE[sign]?.(xOf(column), z) ?? []),
    ),
  ];
}

export const COLONY: Record<string, () => Piece[] | Puppet> = {
  thornwick: () => [...MAP.flatMap(piecesOfRow), ...landmarks()],
  gate: BUILDINGS.gate,
  mill: BUILDINGS.mill,
  oak: OUTDOORS.oak,
  maple: OUTDOORS.maple,
  pine: OUTDOORS.pine,
  wheat: OUTDOORS.wheat,
  greens: OUTDOORS.greens,
  haystack: OUTDOORS.haystack,
  villager: OUTDOORS.villager,
  farmer: OUTDOORS.farmer,
  cook: OUTDOORS.cook,
};
