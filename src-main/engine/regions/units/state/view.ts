import type { ViewCone } from '../../map/view-cone';
import { norm } from '../terrain/geometry';
import { TICK_SECONDS } from './setup';
import type { UnitsState } from './state';

/** How long a cell stays accurate after the observer last saw it. */
export const LINGER_SECONDS = 2;
/** Cells this many radii from the view are accurate too, so that units change models out of sight. */
const MARGIN = 3;

/** The cells are worked out anew after so many ticks, or once the view has moved by a radius. */
const WATCH_TICKS = 8;

/** Whether the cells that were found for the view `watched` still do, thanks to their margin. */
export function isStillWatched({ tick, setup }: UnitsState, watched: ViewCone, cone: ViewCone): boolean {
  if (tick % WATCH_TICKS === 0 || cone.range !== watched.range || cone.halfAngle !== watched.halfAngle) return false;
  const swing = cone.range * norm(cone.aheadX - watched.aheadX, cone.aheadY - watched.aheadY);
  return norm(cone.x - watched.x, cone.y - watched.y) + swing < setup.settings.radius;
}

/**
 * Makes the cells in view accurate, and those long out of view hidden. Returns the cells that were hidden until now.
 */
export function watchCells(state: UnitsState, cone: ViewCone | undefined): number[] {
  const { accurateUntil, tick } = state;
  const { cells, settings } = state.setup;
  const fresh: number[] = [];
  if (cone) {
    const half = cells.side / 2;
    const margin = MARGIN * settings.radius;
    for (const cell of cells.cellsAround(cone.x, cone.y, cone.range + margin)) {
      if (!touchesSquare(cone, cells.left(cell) + half, cells.top(cell) + half, half, margin)) continue;
      if (makeAccurate(state, cell, tick + LINGER_SECONDS / TICK_SECONDS)) fresh.push(cell);
    }
  }
  let kept = 0;
  for (const cell of state.accurateCells) {
    if (accurateUntil[cell] > tick) state.accurateCells[kept++] = cell;
    else accurateUntil[cell] = 0;
  }
  state.accurateCells.length = kept;
  return fresh;
}

/** Keeps a cell accurate at least until a tick. Returns whether it was hidden until now. */
export function makeAccurate({ accurateUntil, accurateCells }: UnitsState, cell: number, until: number): boolean {
  const isFresh = accurateUntil[cell] === 0;
  if (isFresh) accurateCells.push(cell);
  accurateUntil[cell] = Math.max(accurateUntil[cell], until);
  return isFresh;
}

/** This test errs toward yes, by less than half the margin. */
function touchesSquare(cone: ViewCone, x: number, y: number, half: number, margin: number): boolean {
  const gap = cone.distanceTo(x, y) - margin;
  if (gap > half * Math.SQRT2) return false;
  if (gap <= half || half <= margin) return true;
  const quarter = half / 2;
  return (
    touchesSquare(cone, x - quarter, y - quarter, quarter, margin) ||
    touchesSquare(cone, x + quarter, y - quarter, quarter, margin) ||
    touchesSquare(cone, x - quarter, y + quarter, quarter, margin) ||
    touchesSquare(cone, x + quarter, y + quarter, quarter, margin)
  );
}

export function unitsInView({ occupancy, units }: UnitsState, cone: ViewCone): number {
  let seen = 0;
  for (let index = occupancy.gatherAround(cone.x, cone.y, cone.range) - 1; index >= 0; index--) {
    if (cone.touches(units.x[occupancy.found[index]], units.y[occupancy.found[index]])) seen++;
  }
  return seen;
}
