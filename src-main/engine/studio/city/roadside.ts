/** Sets the buildings of a road network back behind a pavement. On a map of their own they stand at the kerb, and overlap. */

import type { Bounds, Scenery, Shapes } from '../../regions/map/views';
import type { Point } from '../../regions/observer';
import { directionOf, distanceBetween, moved, overlap as polygonsOverlap } from '../../regions/traffic/city/polyline';
import { boundsOf, overlap } from './bounds';
import type { Lot } from './views';

/** All in metres. The houses keep `clearance` away from a crowd map, which leaves its gates open. */
const SIZES = { pavement: 2.5, clearance: 10, leastSide: 4, bucket: 50 };

/** `pavements` are the whole plots, also those that get no house. */
export function roadsideOf(solids: Scenery['solids'], crowds: Bounds[]): { lots: Lot[]; pavements: Point[][] } {
  const plots = solids.flatMap(({ shapes, height }) => polygonsOf(shapes).map((corners) => ({ corners, height })));
  const built = new Map<string, Point[][]>();
  const lots: Lot[] = [];
  for (const { corners: plot, height } of plots) {
    const corners = setBack(plot);
    if (!corners || crowds.some((map) => overlap(boundsOf(corners, SIZES.clearance), map))) continue;
    const buckets = bucketsOf(boundsOf(corners));
    if (buckets.some((key) => built.get(key)?.some((other) => polygonsOverlap(corners, other, 0)))) continue;
    for (const key of buckets) built.set(key, [...(built.get(key) ?? []), corners]);
    lots.push({ corners, height });
  }
  return { lots, pavements: plots.map(({ corners }) => corners) };
}

/** A rectangle without a strip along each side, if enough is left of it. */
function setBack(plot: Point[]): Point[] | undefined {
  const after = (index: number, steps: number): Point => plot[(index + steps) % plot.length];
  if (plot.some((corner, index) => distanceBetween(corner, after(index, 1)) < SIZES.leastSide + 2 * SIZES.pavement))
    return undefined;
  return plot.map((corner, index) =>
    [1, plot.length - 1].reduce(
      (at, steps) => moved(at, directionOf(corner, after(index, steps)), SIZES.pavement),
      corner,
    ),
  );
}

function bucketsOf({ min, max }: Bounds): string[] {
  const [[left, top], [right, bottom]] = [min, max].map((at) => at.map((metres) => Math.floor(metres / SIZES.bucket)));
  const keys: string[] = [];
  for (let row = top; row <= bottom; row++)
    for (let column = left; column <= right; column++) keys.push(`${column} ${row}`);
  return keys;
}

function polygonsOf({ points, starts }: Shapes): Point[][] {
  return Array.from(starts.subarray(1), (end, shape) =>
    Array.from({ length: end - starts[shape] }, (_, corner): Point => {
      const at = 2 * (starts[shape] + corner);
      return [points[at], points[at + 1]];
    }),
  );
}
