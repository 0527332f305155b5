import { NONE } from '../../../base/events/event-queue';
import { TICK_SECONDS } from '../state/setup';
import { ENTER, REINSERT, REPLAN, STOP, type UnitsState } from '../state/state';
import { VISIT } from '../state/visits';
import { norm } from '../terrain/geometry';
import { parkedOnLine } from '../ways/detour';

const { ENTRY, EXIT, STAMP, STRIDE, UNIT, VX, VY, X, Y } = VISIT;

/** A visit ends this far inside the next cell, in metres, so that no point lies on a border. */
const OVERSTEP = 1e-6;
const MAX_LEGS = 256;

/** The next part of one hidden unit's route, cut into legs at its corners and at the borders of cells. */
export class RouteStretch {
  count = 0;
  /** The event that ends the stretch, and the metres after which it does. */
  event = NONE;
  metres = 0;
  readonly cells = new Int32Array(MAX_LEGS);
  /** The legs, laid out like visits. Methods take the index of a leg, because passing a float costs an allocation. */
  readonly legs = new Float64Array(MAX_LEGS * STRIDE);

  constructor(private readonly state: UnitsState) {}

  /**
   * Traces the stretch up to the goal, the interaction horizon, an accurate cell or the sight of a parked unit,
   * whichever is first.
   */
  trace(id: number): void {
    const { state, legs } = this;
    const { units, accurateUntil, parkedIn } = state;
    const { cells, settings } = state.setup;
    const route = state.routes[id];
    const speed = units.speed[id];
    const perMetre = 1 / speed;
    const leavesAt = units.leavesAt[id];
    const horizon = settings.interactionHorizon * speed;
    let x = units.x[id];
    let y = units.y[id];
    let gone = 0;
    let count = 0;
    let event = NONE;
    for (let next = units.next[id]; event === NONE; next += 2) {
      let left = norm(route[next] - x, route[next + 1] - y);
      const aheadX = left > 0 ? (route[next] - x) / left : 1;
      const aheadY = left > 0 ? (route[next + 1] - y) / left : 0;
      const perX = 1 / aheadX;
      const perY = 1 / aheadY;
      const farColumn = aheadX > 0 ? 1 : 0;
      const farRow = aheadY > 0 ? 1 : 0;
      do {
        const column = cells.column(x);
        const row = cells.row(y);
        const cell = row * cells.columns + column;
        if (accurateUntil[cell] > 0 && gone > 0) event = ENTER;
        else if (count === MAX_LEGS) event = REINSERT;
        if (event !== NONE) break;
        const toSide = Math.abs(((column + farColumn) * cells.side - x) * perX);
        const toTop = Math.abs(((row + farRow) * cells.side - y) * perY);
        let metres = left;
        if (toSide < metres) metres = toSide + OVERSTEP;
        if (toTop < metres) metres = toTop + OVERSTEP;
        if (metres > left) metres = left;
        if (gone + metres >= horizon) {
          metres = horizon - gone;
          event = REINSERT;
        }
        const hit =
          parkedIn[cell] > 0 &&
          parkedOnLine(
            state,
            x,
            y,
            x + metres * aheadX,
            y + metres * aheadY,
            ((leavesAt + gone * perMetre - settings.planAhead) / TICK_SECONDS) | 0,
          );
        if (hit) {
          metres = Math.max(hit.metres - settings.planAhead * speed, 0);
          event = REPLAN;
        }
        const at = count * STRIDE;
        this.cells[count++] = cell;
        legs[at + ENTRY] = leavesAt + gone * perMetre;
        legs[at + EXIT] = leavesAt + (gone + metres) * perMetre;
        legs[at + X] = x;
        legs[at + Y] = y;
        legs[at + VX] = speed * aheadX;
        legs[at + VY] = speed * aheadY;
        legs[at + UNIT] = id;
        legs[at + STAMP] = units.stamp[id];
        x += metres * aheadX;
        y += metres * aheadY;
        gone += metres;
        left -= metres;
      } while (left > 0 && event === NONE);
      if (event === NONE && next + 2 === route.length) event = STOP;
    }
    this.count = count;
    this.event = event;
    this.metres = gone;
  }

  /** Ends the stretch at a time within a leg. */
  halt(id: number, leg: number, time: number): void {
    const { leavesAt, speed } = this.state.units;
    this.legs[leg * STRIDE + EXIT] = time;
    this.count = leg + 1;
    this.event = REINSERT;
    this.metres = (time - leavesAt[id]) * speed[id];
  }
}
