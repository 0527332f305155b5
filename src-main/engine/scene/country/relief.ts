import { square } from '../../base/maths';
import { Random } from '../../base/random';
import { boundsOf, distance } from '../arrangement';
import type { GroundPoint, Relief, ScenePoint } from '../scene';

/** The number of cells along the longer side. */
const CELLS = 190;
const WATER = -1.5;
/** The land reaches this share of the sites' spread beyond them, and rises to mountains there. */
const MARGIN = 0.12;

export interface Plateau {
  centre: GroundPoint;
  radius: number;
}

/** Hills of about that height and lakes, level on each plateau and low along the roads. */
export function shapeRelief(plateaus: Plateau[], roads: GroundPoint[][], hills: number): Relief {
  const { centre, width, depth } = boundsOf(plateaus.map((plateau) => plateau.centre));
  const widest = plateaus.reduce((most, { radius }) => Math.max(most, radius), 0);
  const margin = Math.max(width, depth) * MARGIN + widest * 3;
  const cell = (Math.max(width, depth) + 2 * margin) / CELLS;
  const [columns, rows] = [width, depth].map((side) => Math.ceil((side + 2 * margin) / cell) + 1);
  const corner: GroundPoint = [centre[0] - ((columns - 1) * cell) / 2, centre[1] - ((rows - 1) * cell) / 2];
  const relief = { corner, cell, columns, rows, heights: new Float32Array(columns * rows), water: WATER };
  const fromSites = distancesFrom(relief, plateaus);
  const fromRoads = distancesFrom(
    relief,
    roads.flatMap((points) => points.flatMap((point, at) => (at % 2 ? [] : [{ centre: point, radius: 0 }]))),
  );
  relief.heights = relief.heights.map((_, at) => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    const inland = (Math.min(column, row, columns - 1 - column, rows - 1 - row) * cell) / margin;
    const rolling =
      noise(column / 11, row / 11, 1) + noise(column / 4, row / 4, 2) * 0.55 + noise(column, row, 3) * 0.1;
    const peaks = ramp(inland, 0.8, 0.3) * ramp(inland, 0, 0.2) * (1.5 + 4 * square(noise(column / 5, row / 5, 4)));
    const height = hills * ((rolling - 0.58) * 1.5 + peaks * (0.85 + 0.3 * noise(column, row, 5)));
    const wildness = ramp(fromRoads[at], cell, cell * 3);
    // A cell that touches a plateau has all its corners within a diagonal of it.
    const rise = ramp(fromSites[at], cell * Math.SQRT2, cell * 3.2);
    return rise * (height > 0 ? height * (0.3 + 0.7 * wildness) : height * wildness);
  });
  return relief;
}

/** Each cell is two triangles, split from its first corner to its last. */
export function heightAt({ corner, cell, columns, rows, heights }: Relief, [x, z]: GroundPoint): number {
  const [across, down] = [(x - corner[0]) / cell, (z - corner[1]) / cell];
  if (!(across >= 0 && down >= 0 && across < columns - 1 && down < rows - 1)) return -Infinity;
  const [first, u, v] = [Math.floor(down) * columns + Math.floor(across), across % 1, down % 1];
  const [start, side, end] = [
    heights[first],
    heights[u > v ? first + 1 : first + columns],
    heights[first + columns + 1],
  ];
  return start + (side - start) * Math.max(u, v) + (end - side) * Math.min(u, v);
}

export function draped(relief: Relief, point: GroundPoint): ScenePoint {
  return [point[0], Math.max(relief.water, heightAt(relief, point)), point[1]];
}

/** For each corner of a cell, returns the metres to the nearest disc. This is exact up to four cells away. */
function distancesFrom({ corner, cell, columns, rows }: Relief, discs: Plateau[]): Float32Array {
  const distances = new Float32Array(columns * rows).fill(Infinity);
  for (const { centre, radius } of discs) {
    const reach = radius / cell + 4;
    const [across, down] = [(centre[0] - corner[0]) / cell, (centre[1] - corner[1]) / cell];
    for (let row = Math.max(0, Math.floor(down - reach)); row < Math.min(rows, down + reach); row++) {
      for (let column = Math.max(0, Math.floor(across - reach)); column < Math.min(columns, across + reach); column++) {
        const at = row * columns + column;
        distances[at] = Math.min(distances[at], distance([across, down], [column, row]) * cell - radius);
      }
    }
  }
  return distances;
}

/** From 0 at `from` smoothly to 1 at `to`. */
function ramp(value: number, from: number, to: number): number {
  const share = Math.max(0, Math.min(1, (value - from) / (to - from)));
  return share * share * (3 - 2 * share);
}

/** Value noise from 0 to 1. */
function noise(x: number, z: number, layer: number): number {
  const at = (right: number, down: number): number =>
    new Random(layer, Math.floor(x) + right, Math.floor(z) + down).next();
  const [u, v] = [ramp(x % 1, 0, 1), ramp(z % 1, 0, 1)];
  return (at(0, 0) * (1 - u) + at(1, 0) * u) * (1 - v) + (at(0, 1) * (1 - u) + at(1, 1) * u) * v;
}
