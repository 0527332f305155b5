/** The shapes of houses, doors, stalls and boats. What varies among them follows from where they stand. */
import { Color } from 'three';
import type { Bounds } from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { Lot, Stand, Townscape } from '../../../../src-main/engine/studio/city/views';
import { beside, lit, luckAt, type Masonry, pickAt } from './masonry';

const WALLS = ['#f3e3c3', '#e9b872', '#d98b6a', '#f5f0e6', '#a9c4cf', '#c9d3ae', '#e6b9a8', '#c2765c', '#f0d58c'];
const ROOFS = ['#b5573c', '#c56f48', '#9c4a38', '#66707d', '#a8603f', '#7d5a4c'];
const PAINTS = ['#2f6b5a', '#a83a32', '#2f5688', '#d19a2e'];
const [STONE, TIMBER, CANVAS] = ['#b9b2a4', '#8a6444', '#faf5e8'];
/** All in metres. A lot that is thinner than `thinnest` holds a wall and no house. */
const HOUSE = { storey: 3, bay: 2.8, plinth: 0.45, eaves: 0.3, thinnest: 3, wall: 3.1, highestRoof: 3.6 };
/** Boats lie so many metres apart, in water that is at least so wide. */
const MOORING = { apart: 17, leastWidth: 10 };

export function buildHouse(masonry: Masonry, { corners, height }: Lot): void {
  const outline = longSideFirst(corners);
  const [a, b, c, d] = outline;
  const depth = metresBetween(b, c);
  if (depth < HOUSE.thinnest) {
    masonry.prism(outline, 0, HOUSE.wall, new Color(STONE));
    return;
  }
  const storeys = height === undefined ? pickAt([2, 2, 3, 3, 3, 4], a, 0) : Math.round(height / HOUSE.storey);
  const top = HOUSE.plinth + Math.min(storeys, Math.ceil(depth / 2.5)) * HOUSE.storey;
  const [wall, roof] = [new Color(pickAt(WALLS, a, 1)), new Color(pickAt(ROOFS, a, 2))];
  for (const [index, from] of outline.entries()) {
    const to = outline[(index + 1) % outline.length];
    const bays = Math.max(Math.round(metresBetween(from, to) / HOUSE.bay), 1);
    masonry.wall(from, to, 0, HOUSE.plinth, new Color(STONE).multiplyScalar(0.7));
    masonry.wall(from, to, HOUSE.plinth, top, wall, [bays, (top - HOUSE.plinth) / HOUSE.storey]);
  }
  const ridge = top + Math.min(depth * (0.28 + 0.14 * luckAt(a, 3)), HOUSE.highestRoof);
  const [start, end] = [partWay(a, d, 0.5), partWay(b, c, 0.5)];
  const eaves = (at: Point, middle: Point): [Point, number] => [
    partWay(middle, at, 1 + (2 * HOUSE.eaves) / depth),
    top - ((ridge - top) * 2 * HOUSE.eaves) / depth,
  ];
  masonry.face(
    [
      [b, top],
      [c, top],
      [end, ridge],
    ],
    lit(wall, b, c),
  );
  masonry.face(
    [
      [d, top],
      [a, top],
      [start, ridge],
    ],
    lit(wall, d, a),
  );
  masonry.face([eaves(a, start), eaves(b, end), [end, ridge], [start, ridge]], lit(roof, a, b));
  masonry.face([eaves(c, end), eaves(d, start), [start, ridge], [end, ridge]], lit(roof, c, d));
  if (height !== undefined || luckAt(a, 4) < 0.4) return;
  const chimney = { at: partWay(start, end, 0.2 + 0.6 * luckAt(a, 5)), heading: 0 };
  masonry.box(chimney, [-0.35, 0.35], [-0.35, 0.35], [ridge - 0.6, ridge + 0.9], '#96604c');
}

export function buildDoor(masonry: Masonry, door: Townscape['doors'][number]): void {
  const half = door.width / 2;
  const paint = pickAt(PAINTS, door.at, 0);
  masonry.box(door, [0, 0.1], [-half - 0.3, half + 0.3], [0, 2.85], CANVAS);
  for (const leaf of [
    [-half, -0.02],
    [0.02, half],
  ] as Point[])
    masonry.box(door, [0, 0.14], leaf, [0, 2.45], paint);
  masonry.box(door, [0, 0.8], [-half - 0.45, half + 0.45], [2.85, 3], paint);
}

/** People are served on the stall's own cell, so its counter stands behind that. */
export function buildStall(masonry: Masonry, stall: Townscape['stalls'][number]): void {
  const paint = PAINTS[(stall.station + 2) % PAINTS.length];
  masonry.box(stall, [-1.2, -0.5], [-1.3, 1.3], [0, 0.9], TIMBER);
  for (const [index, goods] of ['#e0a040', '#c8503c', '#8fb050'].entries())
    masonry.box(stall, [-1.1, -0.6], [index * 0.8 - 1.1, index * 0.8 - 0.5], [0.9, 1.05], goods);
  for (const side of [-1.3, 1.3]) masonry.box(stall, [-0.58, -0.5], [side - 0.04, side + 0.04], [0, 2.55], TIMBER);
  for (let stripe = 0; stripe < 7; stripe++) {
    const [left, right] = [stripe * 0.44 - 1.54, stripe * 0.44 - 1.1];
    const colour = new Color(stripe % 2 ? CANVAS : paint);
    const [from, to] = [beside(stall, 0.7, left), beside(stall, 0.7, right)];
    masonry.face(
      [
        [beside(stall, -1.3, left), 2.8],
        [beside(stall, -1.3, right), 2.8],
        [to, 2.3],
        [from, 2.3],
      ],
      colour,
    );
    masonry.wall(from, to, 2.08, 2.3, colour);
  }
}

/** Where boats lie along the middle of a basin. */
export function mooringsIn({ min, max }: Bounds): Stand[] {
  const along = max[0] - min[0] >= max[1] - min[1] ? 0 : 1;
  const width = max[1 - along] - min[1 - along];
  const count = width < MOORING.leastWidth ? 0 : Math.floor((max[along] - min[along]) / MOORING.apart);
  return Array.from({ length: count }, (_, index): Stand => {
    const at: Point = [...min];
    at[along] += (index + 0.5) * MOORING.apart;
    at[1 - along] += width * (0.25 + 0.5 * luckAt(at, 0));
    return { at, heading: along * 90 + pickAt([0, 180], at, 1) + 24 * (luckAt(at, 2) - 0.5) };
  }).filter(({ at }) => luckAt(at, 3) < 0.75);
}

export function buildBoat(masonry: Masonry, boat: Stand): void {
  const hull = [
    [-4, -1.1],
    [1.8, -1.4],
    [4.6, 0],
    [1.8, 1.4],
    [-4, 1.1],
  ].map(([ahead, right]) => beside(boat, ahead, right));
  masonry.prism(hull, 0, 0.75, new Color(pickAt(PAINTS, boat.at, 4)));
  masonry.prism(hull, 0.75, 0.9, new Color('#dcc7a0'));
  masonry.box(boat, [0.5, 0.66], [-0.08, 0.08], [0.9, 8], TIMBER);
  if (luckAt(boat.at, 5) < 0.4) masonry.box(boat, [-2.8, -0.6], [-0.8, 0.8], [0.9, 2.3], CANVAS);
  else
    masonry.face(
      [
        [beside(boat, 0.5, 0), 1.6],
        [beside(boat, -3.6, 0.5), 1.7],
        [beside(boat, 0.5, 0), 7.8],
      ],
      new Color(CANVAS),
    );
}

/** The same four corners, clockwise on the map, and with a long side first. */
function longSideFirst(corners: Point[]): Point[] {
  const [a, b, c] = corners;
  const isClockwise = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]) > 0;
  const [first, ...rest] = isClockwise ? corners : corners.toReversed();
  return metresBetween(first, rest[0]) >= metresBetween(rest[0], rest[1]) ? [first, ...rest] : [...rest, first];
}

function metresBetween(from: Point, to: Point): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

function partWay(from: Point, to: Point, share: number): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}
