import { house, STONE, TIMBER, WOOD } from './kingdom-buildings';
import { person } from './kingdom-outdoors';
import { box, drum, lump, moved, type Piece, ridge } from './solids';

const [SAND, DUST, ROCK, DARK, TIN, WHITEWASH] = ['#d9b982', '#b8966a', '#b9714a', '#2e2622', '#8b8f92', '#efe8d8'];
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

export const DRY_GULCH: Record<string, () => Piece[]> = {
  desert: () => [drum(SAND, [74, 74, 0.02], 40)],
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
  settler: () =>
    person(drum(TIMBER, [0.42, 0.42, 0.05], 6, [0, 1.62, 0]), drum(TIMBER, [0.2, 0.17, 0.24], 5, [0, 1.66, 0])),
};
