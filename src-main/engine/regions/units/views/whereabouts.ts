import type { Point } from '../../observer';
import { norm, squaredGapToSegment } from '../terrain/geometry';
import type { UnitTerrain } from '../terrain/terrain';

/** By thirds of the map, row by row from the top left. North is up. */
const COMPASS = ['north-west', 'north', 'north-east', 'west', 'middle', 'east', 'south-west', 'south', 'south-east'];
/** A named obstacle is a landmark within this share of the map's longer side, and a unit is by it within `BY_RADII`. */
const LANDMARK_REACH = 0.2;
const BY_RADII = 10;

/** Says where a point is, as in "by the Mill", "20 m east of the Mill" or "in the north-west". */
export function whereText({ obstacles, boxes, size, radius }: UnitTerrain, at: Point): string {
  const named = obstacles.flatMap(({ name, corners }, index) => {
    if (!name) return [];
    const gaps = corners.map((from, next) =>
      squaredGapToSegment(...at, ...from, ...corners[(next + 1) % corners.length]),
    );
    return [{ name, box: boxes[index], metres: Math.sqrt(Math.min(...gaps)) }];
  });
  const nearest = named.sort((one, other) => one.metres - other.metres).at(0);
  if (nearest && nearest.metres <= Math.max(BY_RADII * radius, LANDMARK_REACH * Math.max(...size))) {
    const { name, box, metres } = nearest;
    const landmark = /^the /i.test(name) ? name : `the ${name}`;
    const edge: Point = [
      Math.max(box.min[0], Math.min(box.max[0], at[0])),
      Math.max(box.min[1], Math.min(box.max[1], at[1])),
    ];
    const way = bearing(edge, at);
    return metres <= BY_RADII * radius || !way ? `by ${landmark}` : `${Math.round(metres)} m ${way} of ${landmark}`;
  }
  const [column, row] = at.map((metres, axis) => Math.max(0, Math.min(2, Math.floor((3 * metres) / size[axis]))));
  return `in the ${COMPASS[row * 3 + column]}`;
}

/** Says how far and which way one point lies from another, as in "35 m north-east". */
export function wayText(from: Point, to: Point): string {
  const metres = Math.round(norm(to[0] - from[0], to[1] - from[1]));
  return metres > 0 ? `${metres} m ${bearing(from, to)}` : 'less than a metre';
}

/** The nearest of the eight points of the compass. Two equal points have none. */
function bearing(from: Point, to: Point): string | undefined {
  const [x, y] = [to[0] - from[0], to[1] - from[1]];
  const side = (own: number, other: number): number =>
    Math.abs(own) > Math.abs(other) * (Math.SQRT2 - 1) ? Math.sign(own) : 0;
  return x === 0 && y === 0 ? undefined : COMPASS[(side(y, x) + 1) * 3 + side(x, y) + 1];
}
