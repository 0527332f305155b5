import { STONE, TIMBER, WOOD } from './kingdom-buildings';
import { OUTDOORS } from './kingdom-outdoors';
import { box, drum, lump, type Piece } from './solids';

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
  ['#', '#cbbfa6', 1.1],
  ['.', '#c2b08c', 0.04],
  ['T^', '#6f9a4c', 0.1],
  ['~', '#6fb0d0', 0.06],
  ['f', '#e0bf55', 0.12],
  ['w', '#5f8444', 0.12],
  ['q', '#bdb8ad', 0.12],
  ['s', '#b08a58', 0.12],
  ['ke', '#c9785a', 0.12],
  ['yON', '#8fbc5f', 0.12],
  ['hb', WOOD, 0.12],
  ['m', '#8f949c', 0.12],
];

const FURNITURE: Record<string, (x: number, z: number) => Piece[]> = {
  T: (x, z) => [drum((x + 3 * z) % 8 < 4 ? '#2f6a48' : '#3b7c52', [0.95, 0, 2.4], 5, [x, 0.1, z])],
  '^': (x, z) => [lump('#94918a', [2.6, 2.2, 2.6], [x, -0.5, z])],
  b: (x, z) => [box('#f1e6cf', [0.9, 0.3, 1.7], [x, 0, z])],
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
  return [...grounds, ...[...row].flatMap((sign, column) => FURNITURE[sign]?.(xOf(column), z) ?? [])];
}

export const COLONY: Record<string, () => Piece[]> = {
  thornwick: () => MAP.flatMap(piecesOfRow),
  villager: OUTDOORS.villager,
  farmer: OUTDOORS.farmer,
  cook: OUTDOORS.cook,
};
