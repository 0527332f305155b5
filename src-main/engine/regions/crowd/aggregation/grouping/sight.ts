import type { ViewCone } from '../../../map/view-cone';
import { areaOf, type CellGrid, CLEAR, isWall, WALL } from '../../maps/grid';
import type { CrowdModel } from '../../model/model';

/** The metres up to which the distance to what can be seen is measured. */
export const SIGHT_DEPTH = 16;
const UNREACHED = 255;
const BLOCKED = 254;

/** The most cells of all the sights that are kept for one map. */
const MOST_KEPT_CELLS = 2 ** 21;

const opaqueGrids = new WeakMap<CrowdModel, CellGrid>();
/** For each map, the latest sights by their cell. All runs share them. */
const keptSights = new WeakMap<CrowdModel, Map<number, Sight>>();

/** The map with only those walls that hide what is behind them. */
export function opaqueGridOf(model: CrowdModel): CellGrid {
  const grid = opaqueGrids.get(model) ?? withoutLowWalls(model);
  opaqueGrids.set(model, grid);
  return grid;
}

/** Works out what the walls of a map hide. It holds no state of a run. */
export class SightLines {
  private readonly grid: CellGrid;
  private readonly cellSize: number;
  private readonly sights: Map<number, Sight>;
  private latest: Sight | undefined;

  constructor(model: CrowdModel) {
    this.grid = opaqueGridOf(model);
    this.sights = keptSights.get(model) ?? new Map();
    keptSights.set(model, this.sights);
    this.cellSize = model.settings.cellSize;
  }

  /**
   * Returns the same object for as long as the observer stays in one cell. From inside a wall or from off the map, the
   * observer looks over the roofs, and there is none.
   */
  from({ x, y, range }: ViewCone): Sight | undefined {
    const { grid, cellSize, latest, sights } = this;
    const column = Math.floor(x / cellSize);
    const row = Math.floor(y / cellSize);
    const reach = Math.ceil(range / cellSize) + 2;
    if (isWall(grid, column, row)) return undefined;
    if (latest?.column === column && latest.row === row && latest.reach === reach) return latest;
    const cell = row * grid.columns + column;
    const kept = sights.get(cell);
    this.latest = kept?.reach === reach ? kept : new Sight(grid, cellSize, column, row, reach);
    if (sights.size * Math.min(4 * reach * reach, grid.cells.length) > MOST_KEPT_CELLS) sights.clear();
    sights.set(cell, this.latest);
    return this.latest;
  }
}

/**
 * The cells that may be seen from anywhere in one cell, in any direction, up to `reach` cells away. It errs only toward
 * seeing too much. The work is put off until somebody asks.
 */
export class Sight {
  private readonly left: number;
  private readonly top: number;
  private readonly width: number;
  private readonly height: number;
  /** For each cell of a window with a rim of one cell, the moves from the nearest cell that may be seen. */
  private moves: Uint8Array | undefined;

  constructor(
    private readonly grid: CellGrid,
    private readonly cellSize: number,
    readonly column: number,
    readonly row: number,
    readonly reach: number,
  ) {
    this.left = Math.max(column - reach, 0) - 1;
    this.top = Math.max(row - reach, 0) - 1;
    this.width = Math.min(column + reach + 1, grid.columns) + 1 - this.left;
    this.height = Math.min(row + reach + 1, grid.rows) + 1 - this.top;
  }

  /** Whether a point, or with a `radius` any point that near to it, may be seen. */
  shows(x: number, y: number, radius = 0): boolean {
    const moves = this.movesAt(x, y);
    return moves === 0 || (moves - 1) * this.cellSize < radius;
  }

  /** Returns a lower bound on the metres that one must walk from a point to be seen. */
  distanceTo(x: number, y: number): number {
    return Math.min(Math.max(this.movesAt(x, y) - 1, 0) * this.cellSize, SIGHT_DEPTH);
  }

  /** A way may also lead out of the window and back in, so its edge counts as seen. */
  private movesAt(x: number, y: number): number {
    const column = Math.floor(x / this.cellSize);
    const row = Math.floor(y / this.cellSize);
    const toEdge = this.reach - Math.max(Math.abs(column - this.column), Math.abs(row - this.row));
    if (toEdge <= 0 || isWall(this.grid, column, row)) return 0;
    this.moves ??= this.measure();
    return Math.min(this.moves[(row - this.top) * this.width + column - this.left], toEdge);
  }

  private measure(): Uint8Array {
    const { grid, left, top, width, height } = this;
    const moves = new Uint8Array(width * height).fill(BLOCKED);
    for (let row = 1; row < height - 1; row++) {
      const first = (top + row) * grid.columns + left;
      for (let column = 1; column < width - 1; column++)
        if (grid.cells[first + column] !== WALL) moves[row * width + column] = UNREACHED;
    }
    const reached: number[] = [];
    for (const across of [1, -1]) for (const down of [1, -1]) this.lookInto(across, down, moves, reached);
    const deepest = Math.min(Math.ceil(SIGHT_DEPTH / this.cellSize), BLOCKED - 1);
    for (let next = 0; next < reached.length && moves[reached[next]] < deepest; next++) {
      const cell = reached[next];
      for (let first = cell - width - 1; first < cell + width; first += width) {
        for (let other = first; other < first + 3; other++) {
          if (moves[other] !== UNREACHED) continue;
          moves[other] = moves[cell] + 1;
          reached.push(other);
        }
      }
    }
    return moves;
  }

  /**
   * Marks the cells of one quadrant that may be seen. A ray's direction is written as dy / (dx + dy). Each cell lets
   * through the directions that come from its two nearer neighbours and can join it to the observer's cell.
   */
  private lookInto(across: number, down: number, moves: Uint8Array, reached: number[]): void {
    const { width, height } = this;
    const [eyeX, eyeY] = [this.column - this.left, this.row - this.top];
    const columns = across > 0 ? width - 1 - eyeX : eyeX;
    const rows = down > 0 ? height - 1 - eyeY : eyeY;
    const lows = new Array<number>(columns).fill(1.5);
    const highs = new Array<number>(columns).fill(-0.5);
    lows[0] = 0;
    highs[0] = 1;
    for (let dy = 0, last = 0; dy < rows && last >= 0; dy++) {
      const lastAbove = last;
      last = -1;
      for (let dx = 0, low = 1.5, high = -0.5; dx < columns && (dx <= lastAbove || low <= high); dx++) {
        const cell = (eyeY + dy * down) * width + eyeX + dx * across;
        low = Math.max(Math.min(low, lows[dx]), dy > 1 ? (dy - 1) / (dy + dx) : 0);
        high = Math.min(Math.max(high, highs[dx]), dx > 1 ? (dy + 1) / (dy + dx) : 1);
        if (moves[cell] === BLOCKED || low > high) {
          low = 1.5;
          high = -0.5;
        } else {
          last = dx;
          if (moves[cell] !== 0) reached.push(cell);
          moves[cell] = 0;
        }
        lows[dx] = low;
        highs[dx] = high;
      }
    }
  }
}

function withoutLowWalls({ grid, settings }: CrowdModel): CellGrid {
  const { lowWalls } = settings.aggregation;
  if (lowWalls.length === 0) return grid;
  const cells = grid.cells.slice();
  for (const [left, top, right, bottom] of lowWalls.map(areaOf)) {
    for (let row = top; row <= bottom; row++)
      cells.fill(CLEAR, row * grid.columns + left, row * grid.columns + right + 1);
  }
  return { ...grid, cells };
}
