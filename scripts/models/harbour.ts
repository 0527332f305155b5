import { ExtrudeGeometry, Shape, SplineCurve, Vector2 } from 'three';
import { BUILDINGS, house, STONE, THATCH, TIMBER, WOOD } from './kingdom-buildings';
import { OUTDOORS } from './kingdom-outdoors';
import { angler, hat, person } from './people';
import type { Puppet } from './puppet';
import { box, drum, lump, moved, type Piece, ridge } from './solids';

const [WHITEWASH, SLATE, SAND, COBBLE, CRAG, RED] = ['#f4efe4', '#5f7189', '#e6d3a0', '#c2b49a', '#8b8a88', '#cf4b40'];
const SIDES = [-1, 1];

/** The edge of the grass, as x and z in the scene's metres. The harbour is the bay on its southern side. */
const COAST = [
  [4, 13],
  [13, 13],
  [22, 15],
  [30, 22],
  [37, 20],
  [40, 6],
  [44, -14],
  [36, -38],
  [16, -50],
  [-10, -52],
  [-32, -42],
  [-42, -20],
  [-38, 2],
  [-30, 16],
  [-22, 21],
  [-15, 16],
  [-8, 14],
];
const BEACH = [
  [-3, 14],
  [-3.5, 19],
  [-8, 23.5],
  [-15, 23.5],
  [-20, 18],
  [-12, 10],
];

/** A flat sheet with a rounded outline. `growth` widens it about the middle of the island. */
function sheet(paint: string, outline: number[][], height: number, growth = 1): Piece {
  const points = outline.map(([x, z]) => new Vector2(x * growth, 15 - (z + 15) * growth));
  const shape = new Shape(new SplineCurve([...points, points[0]]).getPoints(points.length * 3));
  return [new ExtrudeGeometry(shape, { depth: height, bevelEnabled: false }).rotateX(-Math.PI / 2), paint];
}

function cask(x: number, z: number, y = 0): Piece[] {
  return [drum(WOOD, [0.45, 0.45, 1], 7, [x, y, z]), drum(TIMBER, [0.47, 0.47, 0.14], 7, [x, y + 0.43, z])];
}

/** Its bow points along +z. */
function hull(paint: string, width: number, length: number, height: number): Piece[] {
  const stretched = ([solid, own]: Piece): Piece => [solid.scale(width, 1, length), own];
  return [drum(paint, [0.36, 0.5, height], 6), drum('#d2ac74', [0.42, 0.42, height + 0.03], 6)].map(stretched);
}

export const HARBOUR: Record<string, () => Piece[] | Puppet> = {
  // The outermost water is round, so that the model's middle is the scene's.
  island: () => [
    drum('#4f9cc4', [78, 78, 0.01], 28),
    sheet('#63b2cf', COAST, 0.025, 1.36),
    sheet('#8ccfd6', COAST, 0.04, 1.18),
    sheet(SAND, COAST, 0.055, 1.06),
    sheet(SAND, BEACH, 0.055),
    sheet('#86ad58', COAST, 0.075),
  ],
  square: () => [
    drum(COBBLE, [6, 6, 0.13], 14),
    drum(STONE, [0.8, 0.8, 0.7], 8, [-2.2, 0, -3.8]),
    drum('#6fb0d0', [0.6, 0.6, 0.74], 8, [-2.2, 0, -3.8]),
    ...SIDES.map((side) => box(TIMBER, [0.12, 1.7, 0.12], [-2.2 + side * 0.7, 0, -3.8])),
    ridge(SLATE, [1.9, 0.55, 1.5], [-2.2, 1.7, -3.8]),
  ],
  dock: () => [
    ...[-4, -3, -2, -1, 0, 1, 2, 3, 4].map((at) => box(at % 2 ? WOOD : '#a87a4c', [8, 0.16, 0.64], [0, 0, at * 0.68])),
    ...SIDES.flatMap((x) => SIDES.map((z) => drum(TIMBER, [0.18, 0.18, 0.9], 5, [x * 3.8, 0, z * 2.9]))),
    ...cask(3.2, -1.6),
    box('#b08a58', [0.9, 0.9, 0.9], [3.2, 0.1, -0.4]),
  ],
  pier: () => [
    ...Array.from({ length: 14 }, (_, at) => box(at % 2 ? WOOD : '#a87a4c', [2.4, 0.16, 0.64], [0, 0, at * 0.68])),
    ...SIDES.flatMap((x) => [2, 5.4, 8.8].map((z) => drum(TIMBER, [0.16, 0.16, 0.9], 5, [x * 1.2, 0, z]))),
  ],
  cove: () => [
    drum(SAND, [4.4, 4.4, 0.12], 10),
    lump(CRAG, [2.4, 1.5, 2], [-3, 0, -0.6]),
    ...cask(-2, 1.8),
    ...cask(-1.1, 2.4),
    ...moved(hull('#3d4a5c', 1.4, 3.4, 0.5), 2, 2.4, 50),
  ],
  bakery: BUILDINGS.bakery,
  cottages: BUILDINGS.cottages,
  tavern: BUILDINGS.inn,
  cottage: () => house(6, 4.4, 1, WHITEWASH, THATCH),
  house: () => house(5.6, 4.8, 2, '#cfe0e6', SLATE),
  shop: () => [
    ...house(7.4, 5.2, 2, '#9cc3b4', SLATE),
    ...[-2, -1, 0, 1, 2].map((at) => ridge(at % 2 ? WHITEWASH : RED, [1.3, 0.7, 3], [at * 1.3, 2.2, 2.7])),
    ...SIDES.map((side) => box('#b08a58', [1.4, 0.8, 0.9], [side * 2.3, 0, 3.3])),
  ],
  guardhouse: () => [
    ...house(6.4, 5, 1, STONE, SLATE),
    box('#97938a', [3.4, 8, 3.4], [-3.8, 0, 0]),
    ...SIDES.flatMap((x) => SIDES.map((z) => box('#97938a', [1, 0.8, 1], [-3.8 + x * 1.2, 8, z * 1.2]))),
    box('#3a4656', [0.6, 1.3, 3.5], [-3.8, 5, 0]),
    box(TIMBER, [0.12, 3, 0.12], [-3.8, 8, 0]),
    box('#3f74c4', [1.7, 1, 0.08], [-2.9, 9.9, 0]),
  ],
  lighthouse: () => [
    lump(CRAG, [8, 2.4, 7]),
    ...[0, 1, 2, 3].map((at) =>
      drum(at % 2 ? RED : WHITEWASH, [2.2 - at * 0.22, 1.98 - at * 0.22, 2.6], 8, [0, 1.2 + at * 2.6, 0]),
    ),
    drum('#3a4656', [1.9, 1.9, 0.25], 8, [0, 11.6, 0]),
    drum('#ffe58a', [1, 1, 1.4], 8, [0, 11.85, 0]),
    drum(RED, [1.5, 0, 1.4], 8, [0, 13.25, 0]),
  ],
  sloop: () => [
    ...hull('#35506e', 3.2, 9, 1.1),
    drum(TIMBER, [0.13, 0.09, 8], 5, [0, 1, 0.4]),
    ridge('#fbf6e8', [0.08, 6.6, 5.6], [0, 2.1, 0.4]),
    box(RED, [0.06, 0.45, 1.1], [0, 8.6, -0.15]),
    box(WOOD, [1.4, 0.6, 1.3], [0, 1.1, -2.4]),
  ],
  dinghy: () => [...hull(RED, 1.6, 3.8, 0.55), box(TIMBER, [1.3, 0.08, 0.35], [0, 0.58, 0])],
  oak: OUTDOORS.oak,
  pine: OUTDOORS.pine,
  boulder: OUTDOORS.boulder,
  wheat: OUTDOORS.wheat,
  villager: () => angler(person(drum('#ecd587', [0.38, 0, 0.24], 6, [0, 1.6, 0]))),
  cook: OUTDOORS.cook,
  guard: () =>
    person(drum('#b9c0c9', [0.3, 0.2, 0.08], 6, [0, 1.58, 0]), drum('#b9c0c9', [0.21, 0, 0.34], 6, [0, 1.66, 0])),
  smuggler: () =>
    person(drum('#2a2a30', [0.36, 0.42, 0.16], 3, [0, 1.62, 0]), box('#2a2a30', [0.34, 0.12, 0.3], [0, 1.33, 0.04])),
  sailor: () => person(drum('#ffffff', [0.21, 0.25, 0.12], 6, [0, 1.64, 0])),
  inspector: () => person(...hat('#2a2a30', 0.3, 0.4)),
};
