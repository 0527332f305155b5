import { NONE } from '../../../base/events/event-queue';
import { TOO_CLOSE } from '../state/setup';
import { PARKED, type UnitsState } from '../state/state';
import { timeToTouch } from '../terrain/geometry';

/** The units that one unit could meet within the plan-ahead time: their places relative to it, and their velocities. */
export class Neighbours {
  count = 0;
  /** The square of the distance to the nearest, or to the edge of what was searched. */
  nearest = 0;
  anyParked = false;
  readonly ids: Int32Array;
  readonly x: Float64Array;
  readonly y: Float64Array;
  readonly vx: Float64Array;
  readonly vy: Float64Array;
  readonly reach: number;

  constructor(private readonly state: UnitsState) {
    this.ids = new Int32Array(state.count);
    [this.x, this.y, this.vx, this.vy] = [0, 1, 2, 3].map(() => new Float64Array(state.count));
    this.reach = TOO_CLOSE * state.setup.settings.radius;
  }

  /** Finds those that a unit could meet within some seconds. It searches mostly ahead, as those behind give way. */
  find(id: number, seconds: number): void {
    const { occupancy, units, topSpeed } = this.state;
    const { x, y, pace, aheadX, aheadY } = units;
    const lead = (seconds * units.speed[id]) / 2;
    const half = this.reach + lead + seconds * topSpeed;
    const found = occupancy.gatherAround(x[id] + lead * aheadX[id], y[id] + lead * aheadY[id], half);
    let nearest = (half - lead) * (half - lead);
    let count = 0;
    this.anyParked = false;
    for (let index = 0; index < found; index++) {
      const other = occupancy.found[index];
      if (other === id) continue;
      const dx = x[other] - x[id];
      const dy = y[other] - y[id];
      nearest = Math.min(nearest, dx * dx + dy * dy);
      if (units.status[other] === PARKED) this.anyParked = true;
      const isBehind = dx * aheadX[id] + dy * aheadY[id] < 0;
      this.ids[count] = other;
      this.x[count] = dx;
      this.y[count] = dy;
      this.vx[count] = isBehind ? 0 : pace[other] * aheadX[other];
      this.vy[count++] = isBehind ? 0 : pace[other] * aheadY[other];
    }
    this.count = count;
    this.nearest = nearest;
  }

  /**
   * Returns the index of the first neighbour that a move at this velocity would touch within some seconds, or `NONE`.
   */
  firstTouched(vx: number, vy: number, seconds: number): number {
    let first = NONE;
    let soonest = seconds;
    for (let index = 0; index < this.count; index++) {
      const time = timeToTouch(this.x[index], this.y[index], vx - this.vx[index], vy - this.vy[index], this.reach);
      if (time >= soonest) continue;
      soonest = time;
      first = index;
    }
    return first;
  }
}
