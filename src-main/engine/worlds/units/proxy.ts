import { NONE } from '../events/event-queue';
import { parkedOnLine } from './detour';
import { norm } from './geometry';
import { Meetings } from './meetings';
import { hasRoom } from './room';
import { pointAlong } from './route';
import { ENTER, HIDDEN, REINSERT, REPLAN, STOP, type State } from './state';
import { pastBefore, VISIT } from './visits';
import { TICK_SECONDS } from './world';

const { ENTRY, EXIT, STAMP, STRIDE, UNIT, VX, VY, X, Y } = VISIT;

/** A visit ends this far inside the next cell, in metres, so that no point lies on a border. */
const OVERSTEP = 1e-6;

/** Moves hidden units from event to event, along their routes. */
export class ProxyModel {
  /** Keeps the compiler from dropping the reads of `prefetch`. */
  fetched = 0;
  private readonly meetings: Meetings;

  constructor(private readonly state: State) {
    this.meetings = new Meetings(state);
  }

  /** The unit has its exact place, and a route. */
  adopt(id: number): void {
    const { units, occupancy, now } = this.state;
    occupancy.remove(id);
    units.status[id] = HIDDEN;
    units.knownX[id] = units.x[id];
    units.knownY[id] = units.y[id];
    units.knownAt[id] = now;
  }

  /** Reads what the events of some units will need, in short loops, so that the waits for memory overlap. */
  prefetch(ids: Int32Array, count: number): void {
    const { routes, units } = this.state;
    const { x, y, leavesAt, stretch, speed, owed, next, other, stamp } = units;
    let sum = 0;
    for (let index = 0; index < count; index++) {
      const id = ids[index];
      sum += x[id] + y[id] + leavesAt[id] + stretch[id] + speed[id] + owed[id] + next[id] + other[id] + stamp[id];
    }
    for (let index = 0; index < count; index++) sum += routes[ids[index]].length;
    for (let index = 0; index < count; index++) sum += routes[ids[index]][next[ids[index]]];
    this.fetched = sum;
  }

  /**
   * Enters a unit's way in the cells, up to the interaction horizon, and schedules the event at which that stretch
   * ends. It sets off once it has stood for the delay that it owes.
   */
  insert(id: number): void {
    const { state, meetings } = this;
    const { units, visits, accurateUntil, parkedIn, now } = state;
    const { cells, settings } = state.world;
    const route = state.routes[id];
    const speed = units.speed[id];
    const isSteered = state.appointments.size > 0 && state.appointments.has(id);
    const leavesAt = now + (isSteered ? this.holdBack(id) : units.owed[id]);
    const horizon = settings.interactionHorizon * speed;
    units.owed[id] = 0;
    let x = units.x[id];
    let y = units.y[id];
    let gone = 0;
    let event = NONE;
    for (let next = units.next[id]; event === NONE; next += 2) {
      let left = norm(route[next] - x, route[next + 1] - y);
      const aheadX = left > 0 ? (route[next] - x) / left : 1;
      const aheadY = left > 0 ? (route[next + 1] - y) / left : 0;
      do {
        const column = cells.column(x);
        const row = cells.row(y);
        const cell = row * cells.columns + column;
        if (accurateUntil[cell] > 0 && gone > 0) {
          event = ENTER;
          break;
        }
        const toSide = Math.abs(((aheadX > 0 ? column + 1 : column) * cells.side - x) / aheadX);
        const toTop = Math.abs(((aheadY > 0 ? row + 1 : row) * cells.side - y) / aheadY);
        let metres = left;
        if (toSide < metres) metres = toSide + OVERSTEP;
        if (toTop < metres) metres = toTop + OVERSTEP;
        if (metres > left) metres = left;
        if (gone + metres >= horizon) {
          metres = horizon - gone;
          event = REINSERT;
        }
        const hit = parkedIn[cell] > 0 && parkedOnLine(state, x, y, x + metres * aheadX, y + metres * aheadY);
        if (hit) {
          metres = Math.max(hit.metres - settings.planAhead * speed, 0);
          event = REPLAN;
        }
        const entry = leavesAt + gone / speed;
        const vx = speed * aheadX;
        const vy = speed * aheadY;
        let exit = entry + metres / speed;
        if (meetings.find(id, cell, entry, exit, x, y, vx, vy) > 0) {
          const halt = meetings.resolve(id, cell, entry, x, y, vx, vy, isSteered);
          if (halt < exit) {
            exit = halt;
            metres = (halt - entry) * speed;
            event = REINSERT;
          }
        }
        const at = visits.add(cell, now);
        const { pool } = visits;
        pool[at + ENTRY] = entry;
        pool[at + EXIT] = exit;
        pool[at + X] = x;
        pool[at + Y] = y;
        pool[at + VX] = vx;
        pool[at + VY] = vy;
        pool[at + UNIT] = id;
        pool[at + STAMP] = units.stamp[id];
        x += metres * aheadX;
        y += metres * aheadY;
        gone += metres;
        left -= metres;
      } while (left > 0 && event === NONE);
      if (event === NONE && next + 2 === route.length) event = units.owed[id] > 0 ? REINSERT : STOP;
    }
    units.leavesAt[id] = leavesAt;
    units.stretch[id] = gone;
    state.schedule(id, event, Math.max(leavesAt + gone / speed, now + TICK_SECONDS));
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

  /** Withdraws a unit that is to get an exact place. Where its own is taken, it has not come quite so far. */
  withdrawToRoom(id: number): void {
    const { state } = this;
    const way = state.wayOf(id);
    const { radius } = state.world.settings;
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
    const stretch = state.world.settings.interactionHorizon * speed;
    if (left <= leftAtView) state.appointments.delete(id);
    if (left <= leftAtView || spare < 0.01) return 0;
    const seconds = (spare * stretch) / Math.max(left - leftAtCells - speed, stretch);
    state.note(id, 'is held back', NONE, seconds);
    return seconds;
  }
}

/** How far along its stretch a hidden unit is. */
export function metresGone({ units, now }: State, id: number): number {
  return Math.min(Math.max(now + 1e-7 - units.leavesAt[id], 0) * units.speed[id], units.stretch[id]);
}
