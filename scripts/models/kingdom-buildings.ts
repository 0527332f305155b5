import { box, drum, moved, type Piece, ridge, rolled } from './solids';

export const [TIMBER, WOOD, STONE, THATCH] = ['#5b4130', '#97693f', '#a9a59b', '#c9a55c'];
const [PLASTER, OCHRE, TILE, SLATE, PANE, COBBLE] = ['#f1e6cf', '#e9c98f', '#c0583c', '#5f7189', '#3a4656', '#c2b49a'];
const SIDES = [-1, 1];

/** Its door faces +z. */
export function house(width: number, depth: number, storeys: number, wall: string, roof: string): Piece[] {
  const [eaves, pitch] = [storeys * 2.5 + 0.3, depth * 0.62];
  const windows = Array.from({ length: storeys }, (_, storey) =>
    SIDES.map((side) => box(PANE, [0.8, 0.8, depth + 0.12], [side * width * 0.29, 1.2 + storey * 2.5, 0])),
  );
  return [
    box(wall, [width, eaves, depth]),
    ridge(wall, [width + 0.85, pitch * 0.72, depth * 0.8], [0, eaves, 0]),
    ridge(roof, [width + 0.8, pitch, depth + 1.1], [0, eaves - 0.2, 0]),
    box(TIMBER, [1, 1.9, 0.16], [0, 0, depth / 2]),
    box(STONE, [0.7, pitch * 0.9, 0.7], [width * 0.27, eaves + pitch * 0.3, -depth * 0.12]),
    ...windows.flat(),
    ...(storeys > 1 ? [box(TIMBER, [width + 0.16, 0.22, depth + 0.16], [0, 2.5, 0])] : []),
  ];
}

function stall(awning: string): Piece[] {
  return [
    box(WOOD, [2.8, 0.9, 1.4]),
    box('#dba158', [2.2, 0.3, 0.8], [0, 0.9, 0]),
    ...SIDES.map((side) => box(TIMBER, [0.14, 2.3, 0.14], [side * 1.4, 0, 0])),
    ...[-1, 0, 1].map((stripe) => ridge(stripe ? awning : PLASTER, [1.1, 0.8, 2.4], [stripe * 1.1, 2.2, 0])),
  ];
}

function tower(radius: number, height: number, roof: string): Piece[] {
  return [
    drum(STONE, [radius, radius * 0.9, height], 8),
    drum(roof, [radius * 1.25, 0, radius * 2.2], 8, [0, height, 0]),
  ];
}

function sail(degrees: number): Piece[] {
  return rolled([box(TIMBER, [0.22, 6.6, 0.2]), box('#fbf6e8', [1.5, 4.9, 0.08], [0.85, 1.6, 0])], degrees);
}

export const BUILDINGS: Record<string, () => Piece[]> = {
  cottage: () => house(6, 4.4, 1, PLASTER, THATCH),
  house: () => house(5.6, 4.8, 2, PLASTER, TILE),
  barn: () => house(7, 4.6, 1, OCHRE, TILE),
  cottages: () => [
    ...moved(house(5.6, 4, 1, PLASTER, THATCH), -4, 1, 70),
    ...moved(house(5.4, 4.2, 2, PLASTER, TILE), 0.5, -4),
    ...moved(house(5.6, 4, 1, OCHRE, THATCH), 4.2, 2, -75),
  ],
  chapel: () => [
    ...moved(house(9, 5.4, 2, '#d8d2c3', SLATE), 0, -1.5, 90),
    box('#d8d2c3', [3.4, 12, 3.4], [0, 0, 4]),
    box(PANE, [0.9, 1.6, 3.5], [0, 9, 4]),
    box(PANE, [3.5, 1.6, 0.9], [0, 9, 4]),
    ...moved([drum(SLATE, [2.8, 0, 6.5], 4, [0, 12, 0])], 0, 4, 45),
  ],
  mill: () => [
    drum(STONE, [3.9, 3.7, 2], 8),
    drum(PLASTER, [3.5, 2.3, 8.4], 8, [0, 2, 0]),
    drum(TILE, [2.9, 0, 3.2], 8, [0, 10.4, 0]),
    box(TIMBER, [1.3, 2.2, 0.6], [0, 0, 3.7]),
    box(PANE, [0.8, 1, 0.5], [0, 5, 2.9]),
    box(TIMBER, [0.6, 0.6, 2.2], [0, 9.5, 2.9]),
    ...moved([35, 125, 215, 305].flatMap(sail), 0, 3.9, 0, 9.8),
  ],
  bakery: () => [
    ...house(7.5, 5.6, 2, OCHRE, TILE),
    drum('#b4684a', [2, 1.2, 2.4], 7, [4.7, 0, 0]),
    box('#b4684a', [1, 9.4, 1], [4.5, 0, 0]),
    ridge('#f4efe2', [6, 0.6, 2.6], [0, 2.2, 2.9]),
  ],
  inn: () => [
    ...house(10, 6, 3, PLASTER, SLATE),
    ...moved(house(6, 4.6, 2, PLASTER, SLATE), -3.4, 3, 90),
    box(TIMBER, [0.14, 0.14, 1.8], [3.4, 3.9, 3.8]),
    box('#d9a62e', [0.12, 1, 1.1], [3.4, 2.8, 4.1]),
    ...[2, 3.2].map((x) => drum(WOOD, [0.5, 0.5, 1.1], 6, [x, 0, 4.2])),
  ],
  smithy: () => [
    ...house(5.6, 4.4, 1, STONE, SLATE),
    box('#6f6b64', [1.3, 7, 1.3], [-3.2, 0, -0.6]),
    box('#e2622f', [0.8, 0.7, 0.1], [-3.2, 0.5, 0.05]),
    drum(WOOD, [0.45, 0.45, 0.6], 6, [-2.4, 0, 3.2]),
    box(PANE, [1.1, 0.35, 0.4], [-2.4, 0.6, 3.2]),
  ],
  market: () => [
    drum(COBBLE, [10, 10, 0.12], 14),
    drum(STONE, [1.5, 1.5, 0.8], 8),
    drum('#6fb0d0', [1.15, 1.15, 0.86], 8),
    drum(STONE, [0.3, 0.2, 3], 5),
    ...['#cf4b40', '#3f7fb8', '#e0a52f', '#4d9a5b'].flatMap((awning, at) =>
      moved(moved(stall(awning), 0, -7.6), 0, 0, 45 + at * 90),
    ),
  ],
  gate: () => [
    ...SIDES.flatMap((side) => moved(tower(2, 8, SLATE), side * 4.2, 0)),
    box(STONE, [6, 2.4, 2.2], [0, 4.4, 0]),
    ...[-1.6, 0, 1.6].map((x) => box(STONE, [0.9, 0.7, 2.2], [x, 6.8, 0])),
    box('#cf4b40', [1.3, 1.9, 2.3], [0, 4.5, 0]),
  ],
  corner: () => [drum(COBBLE, [2.8, 2.8, 0.1], 9)],
};
