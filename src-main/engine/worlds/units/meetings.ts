import { NONE } from '../events/event-queue';
import { timeToTouch } from './geometry';
import { draw } from './mixture';
import type { State } from './state';
import { VISIT } from './visits';
import { TOO_CLOSE } from './world';

const { ENTRY, EXIT, STAMP, UNIT, VX, VY, X, Y } = VISIT;

/** A longer delay halts the unit where it meets the other. Shorter ones add up until its next event. */
const HALT_SECONDS = 1;
/** A shorter one is left out of the journal, which then reaches further back. */
const NOTED_SECONDS = 0.1;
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

  /** Of a unit that leaves (x, y) at `entry` and moves until `exit`. Gives their number. */
  find(id: number, cell: number, entry: number, exit: number, x: number, y: number, vx: number, vy: number): number {
    const { visits, units } = this.state;
    const { pool } = visits;
    const { reach } = this;
    this.count = 0;
    for (let index = visits.sift(cell, entry, exit, x, y, vx, vy, reach) - 1; index >= 0; index--) {
      const at = visits.sifted[index];
      const comes = pool[at + ENTRY];
      const leaves = pool[at + EXIT];
      const closeX = vx - pool[at + VX];
      const closeY = vy - pool[at + VY];
      const dx = pool[at + X] + pool[at + VX] * (entry - comes) - x;
      const dy = pool[at + Y] + pool[at + VY] * (entry - comes) - y;
      const wait = Math.max(comes - entry, 0);
      const gapX = dx - closeX * wait;
      const gapY = dy - closeY * wait;
      const isWithin = gapX * gapX + gapY * gapY < reach * reach;
      const time = entry + wait + (isWithin ? 0 : timeToTouch(gapX, gapY, closeX, closeY, reach));
      if (time >= exit || time >= leaves) continue;
      const other = pool[at + UNIT] | 0;
      if (other !== id && units.stamp[other] === pool[at + STAMP]) this.add(time, other);
    }
    return this.count;
  }

  /** Turns the meetings that were found into delays. Gives the time at which the unit halts, or Infinity. */
  resolve(
    id: number,
    cell: number,
    entry: number,
    x: number,
    y: number,
    vx: number,
    vy: number,
    isSteered: boolean,
  ): number {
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
      const { random } = state;
      const delays = isSteered ? 0 : Math.floor(delaysPerMeeting + random.next());
      let seconds = 0;
      for (let drawn = 0; drawn < delays; drawn++) seconds += Math.max(draw(mixture, random), 0);
      units.owed[id] += seconds;
      totals.delays += delays;
      totals.delaySeconds += seconds;
      const halts = seconds >= HALT_SECONDS;
      if (seconds < NOTED_SECONDS && !isSteered) continue;
      const atX = x + vx * (time - entry);
      const atY = y + vy * (time - entry);
      journal.record(id, halts ? 'waits' : 'goes round', true, time, atX, atY, other, seconds);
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
