import { NONE } from '../events/event-queue';
import { timeToTouch } from './geometry';
import { draw } from './mixture';
import type { State } from './state';
import { ENTRY, EXIT, STAMP, STRIDE, UNIT, VX, VY, X, Y } from './visits';
import { TOO_CLOSE } from './world';

/** A longer delay halts the unit where it meets the other. Shorter ones add up until its next event. */
const HALT_SECONDS = 0.5;
const MAX_MEETINGS = 32;

/** Where a new visit crosses the others of its cell in space and time. The unit that planned later gives way. */
export class Meetings {
  private count = 0;
  private readonly times = new Float64Array(MAX_MEETINGS);
  private readonly others = new Int32Array(MAX_MEETINGS);
  private readonly reach: number;

  constructor(private readonly state: State) {
    this.reach = TOO_CLOSE * state.world.settings.radius;
  }

  /** Of a unit that is at (x + vx t, y + vy t) from `entry` to `exit`. Gives their number. */
  find(id: number, cell: number, entry: number, exit: number, x: number, y: number, vx: number, vy: number): number {
    const { visits, units, now } = this.state;
    const { pool } = visits;
    const { reach } = this;
    this.count = 0;
    for (let at = visits.end(cell) - STRIDE, start = visits.start(cell); at >= start; at -= STRIDE) {
      const leaves = pool[at + EXIT];
      if (leaves <= entry) {
        if (leaves < now) visits.drop(cell, at);
        continue;
      }
      const comes = pool[at + ENTRY];
      if (comes >= exit) continue;
      const from = Math.max(comes, entry);
      const closeX = vx - pool[at + VX];
      const closeY = vy - pool[at + VY];
      const dx = pool[at + X] - x - closeX * from;
      const dy = pool[at + Y] - y - closeY * from;
      const time = dx * dx + dy * dy < reach * reach ? from : from + timeToTouch(dx, dy, closeX, closeY, reach);
      if (time >= exit || time >= leaves) continue;
      const other = pool[at + UNIT];
      if (other !== id && units.stamp[other] === pool[at + STAMP]) this.add(time, other);
    }
    return this.count;
  }

  /** Turns the meetings that were found into delays. Gives the time at which the unit halts, or Infinity. */
  resolve(id: number, cell: number, x: number, y: number, vx: number, vy: number, isSteered: boolean): number {
    const { state } = this;
    const { units, totals, journal } = state;
    const { mixture, delaysPerMeeting } = state.world.calibration;
    for (let index = 0; index < this.count; index++) {
      const other = this.others[index];
      const time = this.times[index];
      if (other === units.other[id]) continue;
      units.other[id] = other;
      totals.meetings++;
      state.log.record(state.now, id, cell, NONE);
      const random = state.chance();
      const delays = isSteered ? 0 : Math.floor(delaysPerMeeting + random.next());
      let seconds = 0;
      for (let drawn = 0; drawn < delays; drawn++) seconds += Math.max(draw(mixture, random), 0);
      units.owed[id] += seconds;
      totals.delays += delays;
      totals.delaySeconds += seconds;
      const halts = seconds >= HALT_SECONDS;
      journal.record(id, halts ? 'waits' : 'goes round', true, time, x + vx * time, y + vy * time, other, seconds);
      if (halts) return time;
    }
    return Infinity;
  }

  /** Keeps them in order of time. */
  private add(time: number, other: number): void {
    const { times, others } = this;
    if (this.count === MAX_MEETINGS) return;
    let index = this.count++;
    for (; index > 0 && times[index - 1] > time; index--) {
      times[index] = times[index - 1];
      others[index] = others[index - 1];
    }
    times[index] = time;
    others[index] = other;
  }
}
