import { CLEAR, isWall, WALL } from '../../maps/grid';
import type { CrowdModel } from '../../model/model';
import type { Guide } from '../../routes/guide';
import { octile } from '../../routes/terrain';
import { type Passages, passagesOf } from './passages';

export const NO_MOUTH = -1;
/** A line that comes this near to the corner of a cell, as a share of its length, counts as touching the cell. */
const GRAZING = 1e-6;

/** Finds the next straight piece of a way, which is called a leg. The fields describe the one that was found last. */
export class LegFinder {
  /** The unit vector of the leg, and its length in metres. */
  aheadX = 0.5;
  aheadY = 0.5;
  metres = 0.5;
  /** The first passage that it enters, as twice its index, plus 1 against the axis. Then the metres up to there. */
  mouth = NO_MOUTH;
  toMouth = 0.5;
  private readonly passages: Passages;
  private readonly cellSize: number;
  private readonly columns: number;
  private readonly rows: number;

  constructor(model: CrowdModel) {
    this.passages = passagesOf(model);
    this.cellSize = model.settings.cellSize;
    this.columns = model.grid.columns;
    this.rows = model.grid.rows;
  }

  /**
   * Heads where a body would from a point, and goes on in that direction for up to `wanted` metres, while that is a
   * cheapest way. A leg touches no wall.
   */
  find(guide: Guide, atX: number, atY: number, wanted: number): void {
    const { columns, rows, cellSize } = this;
    const x = atX / cellSize;
    const y = atY / cellSize;
    const column = x | 0;
    const row = y | 0;
    const cell = row * columns + column;
    const aim = guide.aimFrom(cell);
    const dx = (aim % columns) - column;
    const dy = ((aim / columns) | 0) - row;
    const length = octile(dx, dy);
    for (let times = length > 0 ? (wanted / (length * cellSize)) | 0 : 0; times > 1; times >>= 1) {
      const endX = column + times * dx;
      const endY = row + times * dy;
      if (endX < 0 || endY < 0 || endX >= columns || endY >= rows) continue;
      if (!guide.field.isOnTheWay(cell, endY * columns + endX, times * length)) continue;
      if (this.trace(guide, x, y, times * dx, times * dy, true)) return;
    }
    if (guide.isWideFrom(cell) && this.trace(guide, x, y, dx, dy, false)) return;
    if (this.trace(guide, x, y, column + dx + 0.5 - x, row + dy + 0.5 - y, false)) return;
    const next = guide.field.next(cell);
    if (this.trace(guide, x, y, (next % columns) + 0.5 - x, ((next / columns) | 0) + 0.5 - y, false)) return;
    this.trace(guide, x, y, column + 0.5 - x, row + 0.5 - y, false);
  }

  /** Takes a line, given in metres, as the leg. Returns false unless it lies on clear ground and enters no passage. */
  take(guide: Guide, atX: number, atY: number, dx: number, dy: number): boolean {
    const { cellSize } = this;
    if (isWall(guide.field.terrain, Math.floor((atX + dx) / cellSize), Math.floor((atY + dy) / cellSize))) return false;
    return (
      this.trace(guide, atX / cellSize, atY / cellSize, dx / cellSize, dy / cellSize, true) && this.mouth === NO_MOUTH
    );
  }

  /** Takes a line, given in cells, as the leg. Returns false if it touches a wall, or if `isStrict` a cell to avoid. */
  private trace(guide: Guide, x: number, y: number, dx: number, dy: number, isStrict: boolean): boolean {
    const { columns, cellSize } = this;
    const { cells } = guide.field.terrain;
    const { all, byCell } = this.passages;
    const length = Math.sqrt(dx * dx + dy * dy) + 1e-12;
    this.aheadX = dx / length;
    this.aheadY = dy / length;
    this.metres = length * cellSize;
    this.mouth = NO_MOUTH;
    const stepX = dx > 0 ? 1 : -1;
    const stepY = dy > 0 ? columns : -columns;
    // These are the shares of the line that one cell takes, and those at which it next leaves a column and a row.
    const shareX = 1 / (Math.abs(dx) + 1e-12);
    const shareY = 1 / (Math.abs(dy) + 1e-12);
    let nextX = dx === 0 ? 2 : (dx > 0 ? (x | 0) + 1 - x : x - (x | 0)) * shareX;
    let nextY = dy === 0 ? 2 : (dy > 0 ? (y | 0) + 1 - y : y - (y | 0)) * shareY;
    let cell = (y | 0) * columns + (x | 0);
    const first = byCell[cell];
    while (nextX < 1 || nextY < 1) {
      const share = Math.min(nextX, nextY);
      if (Math.abs(nextX - nextY) < GRAZING && (cells[cell + stepX] === WALL || cells[cell + stepY] === WALL))
        return false;
      if (nextX < nextY) {
        cell += stepX;
        nextX += shareX;
      } else {
        cell += stepY;
        nextY += shareY;
      }
      if (cells[cell] !== CLEAR && (isStrict || cells[cell] === WALL)) return false;
      const passage = byCell[cell];
      if (passage === 0 || passage === first || this.mouth !== NO_MOUTH) continue;
      const along = all[passage - 1].isAlongX ? dx : dy;
      if (along === 0) continue;
      this.mouth = 2 * (passage - 1) + (along < 0 ? 1 : 0);
      this.toMouth = share * this.metres;
    }
    return true;
  }
}
