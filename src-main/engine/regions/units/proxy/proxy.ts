import { NONE } from '../../../base/events/event-queue';
import { TICK_SECONDS } from '../state/setup';
import { ENTER, HIDDEN, REINSERT, STOP, type UnitsState } from '../state/state';
import { pastBefore, VISIT } from '../state/visits';
import { norm } from '../terrain/geometry';
import { pointAlong } from '../terrain/route';
import { hasRoom } from '../ways/unit-placer';
import { Meetings } from './meetings';
import { RouteStretch } from './stretch';

const { ENTRY, EXIT, STAMP, STRIDE, UNIT } = VISIT;

/** Moves hidden units from event to event, along their routes. */
export class ProxyModel {
  /** Keeps the compiler from dropping the reads of `prefetch`. */
  fetched = 0;
  private readonly stretch: RouteStretch;
  private readonly meetings: Meetings;

  constructor(private readonly state: UnitsState) {
    this.stretch = new RouteStretch(state);
    this.meetings = new Meetings(state, this.stretch);
  }

  /** Takes over a unit, which must have its exact place and a route. */
  adopt(id: number): void {
    const { units, occupancy, claims, claimants, now } = this.state;
    occupancy.remove(id);
    units.status[id] = HIDDEN;
    units.knownX[id] = units.x[id];
    units.knownY[id] = units.y[id];
    units.knownAt[id] = now;
    claims.place(id);
    claimants.push(id);
  }

  /** Reads what the events of some units will need, in short loops, so that the waits for memory overlap. */
  prefetch(ids: Int32Array, count: number): void {
    const { routes, units, journal } = this.state;
    const { x, y, leavesAt, stretch, speed, owed, next, other, stamp } = units;
    let sum = 0;
    for (let index = 0; index < count; index++) {
      const id = ids[index];
      sum += x[id] + y[id] + leavesAt[id] + stretch[id] + speed[id] + owed[id] + next[id] + other[id] + stamp[id];
    }
    for (let index = 0; index < count; index++) sum += routes[ids[index]].length;
    for (let index = 0; index < count; index++) sum += routes[ids[index]][next[ids[index]]];
    for (let index = 0; index < count; index++) sum += journal.prefetch(ids[index]);
    this.fetched = sum;
  }

  /**
   * Enters a unit's way in the cells, up to the interaction horizon, and schedules the event at which that stretch
   * ends. It sets off once it has stood for the delay that it owes.
   */
  insert(id: number): void {
    const { state, meetings, stretch } = this;
    const { units, visits, now } = state;
    const isSteered = state.appointments.size > 0 && state.appointments.has(id);
    units.leavesAt[id] = now + (isSteered ? this.holdBack(id) : units.owed[id]);
    units.owed[id] = 0;
    stretch.trace(id);
    visits.prefetch(stretch.cells, stretch.count);
    for (let leg = 0; leg < stretch.count; leg++) {
      if (meetings.find(id, leg) > 0) meetings.resolve(id, leg, isSteered);
      visits.add(stretch.cells[leg], stretch.legs, leg * STRIDE);
    }
    units.stretch[id] = stretch.metres;
    const event = stretch.event === STOP && units.owed[id] > 0 ? REINSERT : stretch.event;
    state.schedule(id, event, Math.max(units.leavesAt[id] + stretch.metres / units.speed[id], now + TICK_SECONDS));
  }

  /** Makes a withdrawn unit stand for a tick. */
  postpone(id: number, event: number): void {
    const { units, now } = this.state;
    units.leavesAt[id] = now + TICK_SECONDS;
    units.stretch[id] = 0;
    this.state.schedule(id, event, now + TICK_SECONDS);
  }

  /** Takes a unit out of the cells and moves it to where it is now, or to `metres` along its stretch. */
  withdraw(id: number, metres = metresGone(this.state, id)): void {
    const { units, journal, now } = this.state;
    const { x, y, next } = units;
    const route = this.state.routes[id];
    const late = now - units.leavesAt[id] - units.stretch[id] / units.speed[id];
    if (late > -1e-6) units.owed[id] -= Math.min(late, TICK_SECONDS);
    else {
      journal.forgetAfter(id, now);
      units.owed[id] = Math.max(units.leavesAt[id] - now, 0);
    }
    units.stamp[id]++;
    for (let gone = 0; ; next[id] += 2) {
      const dx = route[next[id]] - x[id];
      const dy = route[next[id] + 1] - y[id];
      const length = norm(dx, dy);
      if (gone + length > metres + 1e-9) {
        x[id] += (dx * (metres - gone)) / length;
        y[id] += (dy * (metres - gone)) / length;
        return;
      }
      gone += length;
      x[id] = route[next[id]];
      y[id] = route[next[id] + 1];
      if (next[id] + 2 === route.length) return;
      journal.record(id, 'turns', true, Math.min(units.leavesAt[id] + gone / units.speed[id], now), x[id], y[id]);
    }
  }

  /** Withdraws a unit that is to get an exact place. If its own place is taken, it is put a little further back. */
  withdrawToRoom(id: number): void {
    const { state } = this;
    const way = state.wayOf(id);
    const { radius } = state.setup.settings;
    const gone = metresGone(state, id);
    let metres = gone;
    while (metres >= 0 && !hasRoom(state, id, pointAlong(way, metres))) metres -= radius / 2;
    this.withdraw(id, metres < 0 ? gone : metres);
  }

  /** Brings forward the events of the units that are in a cell that has become accurate, or are due in it. */
  expose(cell: number): void {
    const { state } = this;
    const { visits, units, queue, now } = state;
    const { pool } = visits;
    for (let at = visits.start(cell); at < visits.end(cell); at += STRIDE) {
      const id = pool[at + UNIT];
      if (pool[at + EXIT] < pastBefore(now) || units.stamp[id] !== pool[at + STAMP]) continue;
      const entry = pool[at + ENTRY] <= Math.fround(units.leavesAt[id]) ? now : Math.max(pool[at + ENTRY], now);
      if (entry < (queue.timeOf(id) - 1) * TICK_SECONDS + 1e-6) state.schedule(id, ENTER, entry);
    }
  }

  /** The share of a steered unit's spare time that falls to its next stretch. */
  private holdBack(id: number): number {
    const { state } = this;
    const { time, leftAtView, leftAtCells } = state.appointments.get(id) ?? { time: 0, leftAtView: 0, leftAtCells: 0 };
    const speed = state.units.speed[id];
    const left = state.metresLeft(id);
    const spare = time - state.now - (left - leftAtView) / speed;
    const stretch = state.setup.settings.interactionHorizon * speed;
    if (left <= leftAtView) state.appointments.delete(id);
    if (left <= leftAtView || spare < 0.01) return 0;
    const seconds = (spare * stretch) / Math.max(left - leftAtCells - speed, stretch);
    state.note(id, 'is held back', NONE, seconds);
    return seconds;
  }
}

/** How far along its stretch a hidden unit is. */
export function metresGone({ units, now }: UnitsState, id: number): number {
  return Math.min(Math.max(now + 1e-7 - units.leavesAt[id], 0) * units.speed[id], units.stretch[id]);
}
