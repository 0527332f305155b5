import { STONE, THATCH, TIMBER, WOOD } from './kingdom-buildings';
import { person } from './people';
import type { Puppet } from './puppet';
import { box, drum, lump, moved, type Piece, ridge, rolled } from './solids';

function field(soil: string, crop: string, height: number): Piece[] {
  const rows = [-3, -2, -1, 0, 1, 2, 3].map((row) => ridge(crop, [23, height, 2.2], [0, 0.1, row * 2.45]));
  return [box(soil, [24, 0.14, 18]), ...rows];
}

function broadleaf(leaves: string, paler: string): Piece[] {
  return [
    drum(TIMBER, [0.45, 0.35, 2.6], 3),
    lump(leaves, [6.4, 6.2, 6.4], [0, 1.6, 0]),
    lump(paler, [3.8, 3.6, 3.8], [1.6, 4.6, 0.7]),
  ];
}

export function wheel(x: number, z: number): Piece[] {
  return moved(rolled([drum(TIMBER, [0.65, 0.65, 0.16], 8, [0, -0.08, 0])], 90), x, z, 0, 0.65);
}

export const OUTDOORS: Record<string, () => Piece[] | Puppet> = {
  wheat: () => field('#c9a24a', '#e8c55a', 0.9),
  greens: () => field('#8f7248', '#86ad4a', 0.7),
  fallow: () => field('#94704a', '#a9835a', 0.45),
  oak: () => broadleaf('#4f8a3e', '#69a348'),
  beech: () => broadleaf('#7fa63f', '#a3bb4c'),
  maple: () => broadleaf('#cf8a35', '#e0a943'),
  pine: () => [
    drum(TIMBER, [0.4, 0.3, 1.6], 3),
    drum('#2f6a48', [2.9, 0, 5.6], 5, [0, 1.3, 0]),
    drum('#3b7c52', [2.1, 0, 5], 5, [0, 4.6, 0]),
  ],
  boulder: () => [lump(STONE, [5, 3.4, 4], [0, -0.6, 0]), lump('#94918a', [2.6, 2, 2.6], [2.2, -0.4, 1])],
  haystack: () => [drum(THATCH, [1.5, 1.7, 1.5], 6), drum('#dcbb6a', [1.8, 0, 1.7], 6, [0, 1.5, 0])],
  villager: () => person(drum('#6b4a32', [0.23, 0, 0.2], 4, [0, 1.62, 0])),
  farmer: () => person(drum('#ecd587', [0.4, 0, 0.24], 6, [0, 1.6, 0])),
  cook: () => person(drum('#ffffff', [0.19, 0.27, 0.3], 4, [0, 1.62, 0])),
  cart: () => [
    box(WOOD, [1.7, 0.6, 3], [0, 0.7, -1.3]),
    ...moved(rolled([drum('#f6efdc', [1, 1, 2.8], 7, [0, -1.4, 0])], 90), 0, -1.3, 90, 1.7),
    ...[-0.95, 0.95].flatMap((x) => [...wheel(x, -0.4), ...wheel(x, -2.2)]),
    box('#7a4f31', [0.6, 0.7, 1.6], [0, 0.8, 1.6]),
    box('#7a4f31', [0.3, 0.8, 0.4], [0, 1.3, 2.3]),
    box('#7a4f31', [0.3, 0.3, 0.7], [0, 1.85, 2.6]),
    ...[1, 2.2].map((z) => box(TIMBER, [0.5, 0.8, 0.18], [0, 0, z])),
  ],
};
