import { square } from '../../../base/maths';
import { isWithin } from '../../map/shapes';
import type { Bounds } from '../../map/views';
import type { Obstacle } from '../settings/schema';
import { boundsOf, encloses, norm, squaredGapToSegment } from './geometry';
import { UnitGrid } from './grid';

/** Where a disc of the units' radius can stand and move. Obstacles may overlap, and reach beyond the map. */
export class UnitTerrain {
  readonly boxes: Bounds[];
  private readonly grid: UnitGrid;
  // The edges that come within the radius of cell c are edges[starts[c]] up to edges[starts[c + 1]], as ax, ay, bx, by.
  private readonly starts: Int32Array;
  private readonly edges: Float64Array;

  constructor(
    readonly size: readonly [number, number],
    readonly radius: number,
    readonly obstacles: readonly Obstacle[],
  ) {
    this.boxes = obstacles.map(({ corners }) => boundsOf(corners));
    const edges = obstacles.flatMap(({ corners }) =>
      corners.map((from, index) => [...from, ...corners[(index + 1) % corners.length]]),
    );
    const grid = new UnitGrid(size, Math.max(Math.sqrt((size[0] * size[1]) / (edges.length + 1)), 4 * radius));
    const lists = Array.from({ length: grid.count }, (): number[] => []);
    const half = grid.side / 2;
    for (const [ax, ay, bx, by] of edges) {
      const [left, right] = [Math.min(ax, bx) - radius, Math.max(ax, bx) + radius];
      for (const cell of grid.cellsWithin(left, Math.min(ay, by) - radius, right, Math.max(ay, by) + radius)) {
        const gap = squaredGapToSegment(grid.left(cell) + half, grid.top(cell) + half, ax, ay, bx, by);
        if (gap <= square(half * Math.SQRT2 + radius)) lists[cell].push(ax, ay, bx, by);
      }
    }
    this.grid = grid;
    this.edges = Float64Array.from(lists.flat());
    this.starts = new Int32Array(grid.count + 1);
    for (const [cell, { length }] of lists.entries()) this.starts[cell + 1] = this.starts[cell] + length;
  }

  isOnMap(x: number, y: number): boolean {
    const { radius, size } = this;
    return x >= radius && y >= radius && x <= size[0] - radius && y <= size[1] - radius;
  }

  isFree(x: number, y: number): boolean {
    if (!this.isOnMap(x, y)) return false;
    const { edges, starts, radius, boxes } = this;
    const cell = this.grid.cellAt(x, y);
    for (let at = starts[cell]; at < starts[cell + 1]; at += 4) {
      if (squaredGapToSegment(x, y, edges[at], edges[at + 1], edges[at + 2], edges[at + 3]) < square(radius))
        return false;
    }
    for (let index = 0; index < boxes.length; index++) {
      if (isWithin(boxes[index], x, y) && encloses(this.obstacles[index].corners, x, y)) return false;
    }
    return true;
  }

  /** Whether a unit can go straight from a free point to another point. */
  isClear(ax: number, ay: number, bx: number, by: number): boolean {
    if (!this.isOnMap(bx, by)) return false;
    const { grid, starts, edges } = this;
    const radius = this.radius - 1e-7;
    const dx = bx - ax;
    const dy = by - ay;
    const band = radius * norm(dx, dy);
    const column = grid.column(ax);
    const row = grid.row(ay);
    let columnsLeft = Math.abs(grid.column(bx) - column);
    let rowsLeft = Math.abs(grid.row(by) - row);
    const perColumn = grid.side / Math.abs(dx);
    const perRow = grid.side / Math.abs(dy);
    let nextColumn = ((dx > 0 ? column + 1 : column) * grid.side - ax) / dx;
    let nextRow = ((dy > 0 ? row + 1 : row) * grid.side - ay) / dy;
    for (let cell = row * grid.columns + column; ; ) {
      for (let at = starts[cell], end = starts[cell + 1]; at < end; at += 4) {
        const cx = edges[at];
        const cy = edges[at + 1];
        const ex = edges[at + 2];
        const ey = edges[at + 3];
        const sideC = dx * (cy - ay) - dy * (cx - ax);
        const sideE = dx * (ey - ay) - dy * (ex - ax);
        if ((sideC > band && sideE > band) || (sideC < -band && sideE < -band)) continue;
        const sideA = (ex - cx) * (ay - cy) - (ey - cy) * (ax - cx);
        if (sideC * sideE < 0 && sideA * (sideA + sideC - sideE) < 0) return false;
        if (
          squaredGapToSegment(cx, cy, ax, ay, bx, by) < radius * radius ||
          squaredGapToSegment(ex, ey, ax, ay, bx, by) < radius * radius ||
          squaredGapToSegment(bx, by, cx, cy, ex, ey) < radius * radius
        ) {
          return false;
        }
      }
      if (columnsLeft > 0 && (rowsLeft === 0 || nextColumn < nextRow)) {
        cell += dx > 0 ? 1 : -1;
        nextColumn += perColumn;
        columnsLeft--;
      } else if (rowsLeft > 0) {
        cell += dy > 0 ? grid.columns : -grid.columns;
        nextRow += perRow;
        rowsLeft--;
      } else return true;
    }
  }
}
