/** What keeps the walker from going somewhere, and from seeing something. */
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { CitySetup } from '../../../../src-main/engine/studio/city/views';
import { contains } from '../../../run/map/bounds';

type Ground = Pick<CitySetup, 'maps' | 'townscape'>;

const [OPEN, LOW, HIGH] = [0, 1, 2];
/** The walker keeps this many metres from a wall, so that its eyes never look into one. */
const RADIUS = 0.45;
/** Steps and lines of sight are tested at points that lie this many metres apart. */
const STRIDE = 0.2;

/** Tells what stands at a point, as a cell of a floor does. */
function obstacleAt({ maps, townscape }: Ground, at: Point): number {
  for (const { floor, origin } of maps) {
    if (!floor) continue;
    const [column, row] = [0, 1].map((axis) => Math.floor((at[axis] - origin[axis]) / floor.cellSize));
    if (column >= 0 && row >= 0 && column < floor.columns && row < floor.rows)
      return floor.cells[row * floor.columns + column];
  }
  if (townscape.lots.some(({ corners }) => isInside(corners, at))) return HIGH;
  return townscape.waters.some((water) => contains(water, { min: at, max: at })) ? LOW : OPEN;
}

/** The polygon must be convex. */
function isInside(corners: Point[], [x, y]: Point): boolean {
  let side = 0;
  for (let index = 0, last = corners.length - 1; index < corners.length; last = index++) {
    const [from, to] = [corners[last], corners[index]];
    const own = Math.sign((to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]));
    if (own * side < 0) return false;
    side ||= own;
  }
  return true;
}

export function hasRoomAt(ground: Ground, [x, y]: Point): boolean {
  return [-RADIUS, RADIUS].every((across) =>
    [-RADIUS, RADIUS].every((down) => obstacleAt(ground, [x + across, y + down]) === OPEN),
  );
}

/** Where a step ends, which slides along any wall that it meets. Somebody who stands in a wall may walk out of it. */
export function stepTo(ground: Ground, from: Point, to: Point): Point {
  const strides = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / STRIDE);
  const [across, down] = [(to[0] - from[0]) / strides, (to[1] - from[1]) / strides];
  let at = from;
  for (let stride = 0; stride < strides; stride++) {
    const [x, y] = at;
    const ways: Point[] = [
      [x + across, y + down],
      [x + across, y],
      [x, y + down],
    ];
    const isTight = !hasRoomAt(ground, at);
    const mayEnter = (next: Point): boolean =>
      isTight ? obstacleAt(ground, at) !== OPEN || obstacleAt(ground, next) === OPEN : hasRoomAt(ground, next);
    at = ways.find(mayEnter) ?? at;
  }
  return at;
}

/** Only the walls of crowd maps count. */
export function isInSight({ maps, townscape }: Ground, from: Point, to: Point): boolean {
  const floors = { maps, townscape: { ...townscape, lots: [], waters: [] } };
  const points = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / (4 * STRIDE));
  for (let point = 1; point < points; point++) {
    const share = point / points;
    if (obstacleAt(floors, [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share]) === HIGH)
      return false;
  }
  return true;
}
