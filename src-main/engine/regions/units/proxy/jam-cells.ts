import { NONE } from '../../../base/events/event-queue';
import { TICK_SECONDS } from '../state/setup';
import type { UnitsState } from '../state/state';
import { makeAccurate } from '../state/view';

/** The ticks between two searches for jams. */
export const JAM_TICKS = 20;
/** The cells within so many radii of a jam are accurate. */
const MARGIN = 8;
/**
 * A jam goes on while one unit gives way in a narrow place, or so many in one patch of open ground. It takes more where
 * the proxy's delays stand for the jams on open ground.
 */
const OPEN_YIELDING = 5;
const CALIBRATED_YIELDING = 8;

/**
 * Makes the cells accurate in which a jam begins or goes on, as how long it lasts depends on who stands where. Returns
 * those that were hidden until now.
 */
export function watchJams(state: UnitsState): number[] {
  const { jams, tick, units, setup } = state;
  const fresh: number[] = [];
  const cover = (x: number, y: number, until: number): void => {
    for (const cell of setup.cells.cellsAround(x, y, MARGIN * setup.settings.radius)) {
      if (makeAccurate(state, cell, until)) fresh.push(cell);
    }
  };
  for (const { x, y, from, until } of jams.coming) if (from <= tick) cover(x, y, Math.max(until, tick + 2 * JAM_TICKS));
  jams.coming = jams.coming.filter(({ from }) => from > tick);

  const until = tick + JAM_TICKS + Math.ceil(jams.spanSeconds / TICK_SECONDS);
  const enough = jams.runsOpenJams ? OPEN_YIELDING : CALIBRATED_YIELDING;
  const yielding = new Map<number, number>();
  for (const id of state.movers) {
    if (units.other[id] === NONE) continue;
    const patch = jams.patches.cellAt(units.x[id], units.y[id]);
    const count = (yielding.get(patch) ?? 0) + 1;
    yielding.set(patch, count);
    if (count === enough || (count === 1 && jams.isNarrow(units.x[id], units.y[id])))
      cover(units.x[id], units.y[id], until);
  }
  return fresh;
}
