/** The handover: roofless rooms in a garden, low enough for people to stand in them. */

import { WOOD } from './kingdom-buildings';
import { OUTDOORS } from './kingdom-outdoors';
import { hat, person } from './people';
import type { Puppet } from './puppet';
import { box, drum, lump, moved, type Piece } from './solids';

const [PLASTER, BOARDS, CLAY, LEAVES] = ['#f1e6cf', '#d2ab74', '#c0583c', '#4f8a3e'];

/** The two walls that meet in one corner of a room. Four of these leave a doorway in each side. */
function corner(): Piece[] {
  return [
    box(PLASTER, [2.2, 0.7, 0.3], [2.4, 0, 3.35]),
    box(PLASTER, [0.3, 0.7, 2.2], [3.35, 0, 2.4]),
    box(WOOD, [0.5, 1, 0.5], [3.35, 0, 3.35]),
  ];
}

export const HANDOVER: Record<string, () => Piece[] | Puppet> = {
  room: () => [
    box(BOARDS, [7, 0.14, 7]),
    box('tint', [3.8, 0.16, 3.8]),
    ...[0, 90, 180, 270].flatMap((degrees) => moved(corner(), 0, 0, degrees)),
    box(WOOD, [1.5, 0.6, 0.7], [-2.3, 0, -2.75]),
    drum(CLAY, [0.3, 0.4, 0.4], 6, [2.6, 0, -2.6]),
    lump(LEAVES, [1.1, 0.8, 1.1], [2.6, 0.3, -2.6]),
  ],
  person: () => person(...hat('#5b4130', 0.3, 0.16)),
  oak: OUTDOORS.oak,
  maple: OUTDOORS.maple,
};
