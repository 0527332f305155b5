import { house, STONE, TIMBER, WOOD } from './kingdom-buildings';
import { OUTDOORS, wheel } from './kingdom-outdoors';
import { hat, person } from './people';
import type { Puppet } from './puppet';
import { box, drum, lump, moved, type Piece, ridge } from './solids';

const [DUST, ROCK, DARK, TIN, WHITEWASH] = ['#b8966a', '#b9714a', '#2e2622', '#8b8f92', '#efe8d8'];
const SIDES = [-1, 1];

/** A false front with a sign, over a porch that faces +z. */
function storefront(width: number, storeys: number, wall: string): Piece[] {
  const height = storeys * 2.6 + 0.4;
  const windows = Array.from({ length: storeys }, (_, storey) =>
    SIDES.map((side) => box(DARK, [0.9, 1, 0.1], [side * width * 0.3, 1 + storey * 2.6, 1.85])),
  );
  return [
    box(wall, [width - 0.4, height, 4.6], [0, 0, -0.6]),
    box(TIN, [width - 0.2, 0.15, 4.7], [0, height, -0.7]),
    box(wall, [width, height + 1.5, 0.25], [0, 0, 1.7]),
    box(WHITEWASH, [width * 0.65, 0.7, 0.1], [0, height + 0.4, 1.85]),
    box(DARK, [1.1, 2, 0.1], [0, 0, 1.85]),
    box(WOOD, [width, 0.15, 1.4], [0, 2.4, 2.5]),
    ...SIDES.map((side) => box(TIMBER, [0.16, 2.4, 0.16], [side * (width / 2 - 0.15), 0, 3.05])),
    ...windows.flat(),
  ];
}

function cross(x: number, z: number, foot = 0): Piece[] {
  return [box(WHITEWASH, [0.18, 1.3, 0.18], [x, foot, z]), box(WHITEWASH, [0.8, 0.18, 0.18], [x, foot + 0.8, z])];
}

/** One side of a square pen that is 9 metres wide. */
function fence(): Piece[] {
  return [
    ...[-4.5, -1.5, 1.5].map((x) => box(TIMBER, [0.2, 1.4, 0.2], [x, 0, 4.5])),
    ...[0.5, 1.05].map((y) => box(WOOD, [9, 0.14, 0.1], [0, y, 4.5])),
  ];
}

function horse(coat: string): Piece[] {
  return [
    box(coat, [0.7, 0.8, 2], [0, 1, 0]),
    box(coat, [0.35, 1, 0.5], [0, 1.5, 0.9]),
    box(coat, [0.35, 0.35, 0.85], [0, 2.2, 1.25]),
    ...SIDES.flatMap((x) => SIDES.map((z) => box(DARK, [0.18, 1, 0.18], [x * 0.24, 0, z * 0.8]))),
  ];
}

export const DRY_GULCH: Record<string, () => Piece[] | Puppet> = {
  drift: () => [drum('#ecca92', [7, 7, 0.02], 7), drum('#ecca92', [4.5, 4.5, 0.02], 6, [6, 0, 3])],
  scrub: () => [lump('#9a9a58', [1.5, 1, 1.5]), lump('#b0a862', [1, 0.7, 1], [0.8, 0, 0.3])],
  mesa: () => [
    drum('#cf9a66', [24, 16, 6], 8),
    drum(ROCK, [15.5, 14.5, 5], 8, [0, 6, 0]),
    drum('#d59a6a', [14.5, 14.2, 1.5], 8, [0, 11, 0]),
    drum('#a96240', [14.2, 13, 4], 8, [0, 12.5, 0]),
  ],
  'water-tower': () => [
    ...SIDES.flatMap((x) => SIDES.map((z) => box(TIMBER, [0.25, 5, 0.25], [x * 1.3, 0, z * 1.3]))),
    box(TIMBER, [3, 0.2, 3], [0, 2.4, 0]),
    drum(WOOD, [2.1, 2.1, 3], 9, [0, 5, 0]),
    ...[5.6, 7.2].map((y) => drum(DARK, [2.15, 2.15, 0.14], 9, [0, y, 0])),
    drum(TIN, [2.4, 0, 1.2], 9, [0, 8, 0]),
  ],
  wagon: OUTDOORS.cart,
  corral: () => [
    ...[0, 90, 180, 270].flatMap((degrees) => moved(fence(), 0, 0, degrees)),
    ...moved(horse('#7a4f31'), -1.4, 0.6, 30),
    ...moved(horse(WHITEWASH), 1.6, -0.8, 250),
  ],
  railway: () => [
    ...SIDES.map((side) => box('#5c5f66', [0.12, 0.2, 15], [side * 0.55, 0, 0])),
    ...Array.from({ length: 12 }, (_, at) => box(TIMBER, [1.7, 0.1, 0.3], [0, 0, at * 1.25 - 6.9])),
    ...moved([drum('#4a4f57', [0.8, 1.15, 1], 4, [0, 0.6, 0])], 0, 2, 45),
    lump('#e0b84a', [1.4, 0.9, 1.4], [0, 1.2, 2]),
    ...SIDES.flatMap((side) => wheel(side * 0.7, 2)),
  ],
  freight: () => [
    box('#b08a58', [1.2, 1.2, 1.2]),
    box(WOOD, [0.9, 0.9, 0.9], [0.1, 1.2, 0]),
    ...[-1.3, 1.3].map((x) => drum(WOOD, [0.5, 0.5, 1.1], 7, [x, 0, 0.3])),
  ],
  street: () => [drum(DUST, [4, 4, 0.16], 10)],
  creek: () => [drum('#8fa05a', [5, 5, 0.14], 9), drum('#6fb0d0', [3.6, 3.6, 0.2], 7)],
  shop: () => storefront(6, 1, 'tint'),
  saloon: () => storefront(8, 2, 'tint'),
  cabin: () => house(4.6, 3.6, 1, WOOD, TIN),
  barn: () => house(7, 4.6, 1, 'tint', TIN),
  vault: () => [box(STONE, [4, 3, 4]), box('#4a4f57', [1.8, 2.2, 0.2], [0, 0, 2])],
  church: () => [
    ...moved(house(7, 4.6, 1, WHITEWASH, TIN), 0, -1, 90),
    box(WHITEWASH, [2.2, 6.5, 2.2], [0, 0, 2.6]),
    box(DARK, [1, 2, 0.1], [0, 0, 3.7]),
    ...moved([drum(TIN, [1.9, 0, 2.6], 4, [0, 6.5, 0])], 0, 2.6, 45),
    ...cross(0, 2.6, 9),
  ],
  graveyard: () => [box(DUST, [8, 0.14, 7]), ...[-2.6, 0, 2.6].flatMap((x) => SIDES.flatMap((z) => cross(x, z * 2.2)))],
  pithead: () => [
    ...SIDES.flatMap((x) => SIDES.map((z) => box(TIMBER, [0.3, 7, 0.3], [x * 1.5, 0, z * 1.5]))),
    box(WOOD, [3.8, 0.25, 3.8], [0, 3.4, 0]),
    ridge(TIN, [4.4, 1.5, 4.4], [0, 7, 0]),
    box(DARK, [2.6, 0.2, 2.6]),
  ],
  adit: () => [
    lump(ROCK, [9, 8, 7], [0, -1.6, -0.8]),
    box(DARK, [2, 2.4, 2], [0, 0, 1.8]),
    box(WOOD, [3, 0.35, 2.2], [0, 2.4, 1.9]),
    ...SIDES.map((side) => box(WOOD, [0.3, 2.4, 2.1], [side * 1.15, 0, 1.9])),
  ],
  tent: () => [...moved([ridge('#e6dcc0', [4.6, 2.8, 4])], 0, 0, 90), drum('#e2622f', [0.5, 0, 0.8], 5, [2, 0, 2.6])],
  butte: () => [drum('#c98a5c', [8, 5, 3.5], 7), drum(ROCK, [5, 4.2, 6], 7, [0, 3.5, 0])],
  boulder: () => [lump(ROCK, [2.6, 2, 2.2], [0, -0.4, 0])],
  cactus: () => [
    drum('#5d8f4e', [0.35, 0.3, 3.4], 5),
    box('#5d8f4e', [1.9, 0.35, 0.35], [0, 1.3, 0]),
    ...SIDES.map((side) => drum('#5d8f4e', [0.22, 0.2, 1.2 + side * 0.25], 5, [side * 0.85, 1.4, 0])),
  ],
  settler: () => person(...hat(TIMBER, 0.42, 0.24)),
  miner: () =>
    person(drum('#e0b84a', [0.26, 0.14, 0.22], 6, [0, 1.62, 0]), box('#fff6c8', [0.1, 0.1, 0.1], [0, 1.66, 0.22])),
  lawman: () => person(...hat(WHITEWASH, 0.42, 0.28)),
  outlaw: () => person(...hat(DARK, 0.42, 0.24), box(DARK, [0.34, 0.14, 0.3], [0, 1.33, 0.04])),
};
