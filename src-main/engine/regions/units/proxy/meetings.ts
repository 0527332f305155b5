import { NONE } from '../../../base/events/event-queue';
import { TOO_CLOSE } from '../state/setup';
import type { UnitsState } from '../state/state';
import { VISIT } from '../state/visits';
import type { RouteStretch } from './stretch';

const { ENTRY, EXIT, STAMP, STRIDE, UNIT, VX, VY, X, Y } = VISIT;

/** A longer delay halts the unit where it meets the other. Shorter ones add up until its next event. */
const HALT_SECONDS = 1;
/** A delay shorter than this is left out of the journal, which then reaches further back. */
const NOTED_SECONDS = 0.1;
const MAX_MEETINGS = 32;

/** Where a new visit crosses the others of its cell in space and time. The unit that planned later gives way. */
export class Meetings {
  private count = 0;
  private readonly times = new Float64Array(MAX_MEETINGS);
  private readonly others = new Int32Array(MAX_MEETINGS);
  private readonly reach: number;

  constructor(
    private readonly state: UnitsState,
    private readonly stretch: RouteStretch,
  ) {
    this.reach = TOO_CLOSE * state.setup.settings.radius;
  }

  /** Finds the meetings on one leg of the stretch, and returns how many there are. */
  find(id: number, leg: number): number {
    const { visits, units, now } = this.state;
    const { legs, cells } = this.stretch;
    const { pool } = visits;
    const { reach } = this;
    const own = leg * STRIDE;
    const entry = legs[own + ENTRY];
    this.count = 0;
    for (let index = visits.sift(cells[leg], legs, own, now) - 1; index >= 0; index--) {
      const at = visits.sifted[index];
      const comes = pool[at + ENTRY];
      const leaves = pool[at + EXIT];
      const closeX = legs[own + VX] - pool[at + VX];
      const closeY = legs[own + VY] - pool[at + VY];
      const dx = pool[at + X] + pool[at + VX] * (entry - comes) - legs[own + X];
      const dy = pool[at + Y] + pool[at + VY] * (entry - comes) - legs[own + Y];
      const wait = Math.max(comes - entry, 0);
      const gapX = dx - closeX * wait;
      const gapY = dy - closeY * wait;
      // This repeats `timeToTouch`, because calling it would allocate.
      const gap = gapX * gapX + gapY * gapY - reach * reach;
      const closing = gapX * closeX + gapY * closeY;
      const discriminant = closing * closing - (closeX * closeX + closeY * closeY) * gap;
      if (gap > 0 && (closing <= 0 || discriminant <= 0)) continue;
      const time = entry + wait + (gap > 0 ? gap / (closing + Math.sqrt(discriminant)) : 0);
      if (time >= legs[own + EXIT] || time >= leaves) continue;
      const other = pool[at + UNIT] | 0;
      if (other !== id && units.stamp[other] === pool[at + STAMP]) this.add(time, other);
    }
    return this.count;
  }

  /** Turns the meetings that were found into delays. A long one ends the stretch. */
  resolve(id: number, leg: number, isSteered: boolean): void {
    const { state, stretch } = this;
    const { legs } = stretch;
    const own = leg * STRIDE;
    const { units, totals, journal } = state;
    const { delaysPerMeeting } = state.setup.calibration;
    const { quantiles } = state.setup;
    for (let index = 0; index < this.count; index++) {
      const other = this.others[index];
      const time = this.times[index];
      if (other === units.other[id]) continue;
      units.other[id] = other;
      totals.meetings++;
      state.log.record(state.now, id, stretch.cells[leg], NONE);
      const atX = legs[own + X] + legs[own + VX] * (time - legs[own + ENTRY]);
      const atY = legs[own + Y] + legs[own + VY] * (time - legs[own + ENTRY]);
      state.jams.addMeeting(atX, atY, time);
      const { random } = state;
      const delays = isSteered ? 0 : Math.floor(delaysPerMeeting + random.next());
      let seconds = 0;
      for (let drawn = 0; drawn < delays; drawn++) seconds += quantiles[random.below(quantiles.length)];
      units.owed[id] += seconds;
      totals.delays += delays;
      totals.delaySeconds += seconds;
      const halts = seconds >= HALT_SECONDS;
      if (seconds < NOTED_SECONDS && !isSteered) continue;
      journal.record(id, halts ? 'waits' : 'goes round', true, time, atX, atY, other, seconds);
      if (!halts) continue;
      stretch.halt(id, leg, time);
      return;
    }
  }

  /** Adds a meeting, keeping them in order of time. */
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
