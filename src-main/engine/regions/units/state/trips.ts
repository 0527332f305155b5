import { NONE } from '../../../base/events/event-queue';
import { Random } from '../../../base/random';
import { timeToTouch } from '../terrain/geometry';
import { wholeMap } from '../terrain/placement';
import type { UnitRoute } from '../terrain/route';
import { TICK_SECONDS, TOO_CLOSE } from './setup';
import { BLOCKED, DEPART, HIDDEN, PARKED, REPLAN, type UnitsState } from './state';
import { pastBefore, VISIT } from './visits';

const { ENTRY, EXIT, STAMP, STRIDE, UNIT, VX, VY, X, Y } = VISIT;

const GOAL_TRIES = 12;
const RETRY_SECONDS = 2;

/**
 * Returns the route of a unit's next trip. Its goals and rests depend only on the seed, so both models give it the same
 * ones.
 */
export function routeOfNextTrip(state: UnitsState, id: number): UnitRoute | undefined {
  const { terrain, router, settings } = state.setup;
  const { x, y, trips, group } = state.units;
  const { to } = settings.groups[group[id]];
  const [one, other] = to ? to[trips[id] % to.length] : wholeMap(terrain);
  const random = new Random(state.seed, id, trips[id]);
  for (let tries = 0; tries < GOAL_TRIES; tries++) {
    const goalX = one[0] + random.next() * (other[0] - one[0]);
    const goalY = one[1] + random.next() * (other[1] - one[1]);
    const route = terrain.isFree(goalX, goalY) ? router.shortest(x[id], y[id], goalX, goalY) : undefined;
    if (route) return route;
  }
  return undefined;
}

export function hasNextTrip(state: UnitsState, id: number): boolean {
  const { to, repeat } = state.setup.settings.groups[state.units.group[id]];
  return to?.length !== 0 && (repeat || state.units.trips[id] < (to?.length ?? 1));
}

export function setOut(state: UnitsState, id: number, route: UnitRoute): void {
  state.follow(id, route);
  state.units.setOutAt[id] = state.now;
  state.units.other[id] = NONE;
  state.barriers.delete(id);
  state.appointments.delete(id);
}

/** A unit that was ordered somewhere stays there. */
export function arrive(state: UnitsState, id: number): void {
  const { units, totals, now } = state;
  const isOnRounds = !units.ordered[id];
  if (isOnRounds && units.trips[id] === 0) units.firstArrival[id] = now;
  if (isOnRounds) restAfterTrip(state, id);
  park(state, id);
  state.note(id, 'arrives');
  totals.arrivals++;
  totals.travelSeconds += now - units.setOutAt[id];
}

export function restAfterTrip(state: UnitsState, id: number, atLeast = 0): void {
  const [least, most] = state.setup.settings.groups[state.units.group[id]].rest;
  const rest = least + new Random(state.seed, id, ~state.units.trips[id]++).next() * (most - least);
  if (hasNextTrip(state, id)) state.schedule(id, DEPART, state.now + Math.max(rest, atLeast, 0.1));
}

export function block(state: UnitsState, id: number, by: number): void {
  const isNews = state.units.status[id] !== BLOCKED;
  stand(state, id, BLOCKED);
  if (isNews) state.note(id, 'is blocked', by);
  state.units.other[id] = by;
  state.schedule(id, REPLAN, state.now + RETRY_SECONDS * (0.75 + state.random.next() / 2));
}

/** Hidden units whose plans run through the place, before the unit is due to leave it, plan again on seeing it. */
export function park(state: UnitsState, id: number): void {
  const { units, visits, queue, now } = state;
  const { pool } = visits;
  const { radius, planAhead } = state.setup.settings;
  const reach = TOO_CLOSE * radius;
  const leaves = queue.timeOf(id) * TICK_SECONDS;
  stand(state, id, PARKED);
  state.appointments.delete(id);
  for (const cell of state.setup.cells.cellsAround(units.x[id], units.y[id], reach)) {
    state.parkedIn[cell]++;
    for (let at = visits.start(cell); at < visits.end(cell); at += STRIDE) {
      if (pool[at + EXIT] < pastBefore(now)) continue;
      const dx = units.x[id] - pool[at + X];
      const dy = units.y[id] - pool[at + Y];
      const touches = pool[at + ENTRY] + timeToTouch(dx, dy, pool[at + VX], pool[at + VY], 1.01 * reach);
      const sees = Math.max(touches - planAhead, now);
      if (touches > pool[at + EXIT] || sees > leaves) continue;
      const other = pool[at + UNIT];
      if (units.stamp[other] !== pool[at + STAMP] || units.status[other] !== HIDDEN) continue;
      if (sees <= queue.timeOf(other) * TICK_SECONDS) state.schedule(other, REPLAN, sees);
    }
  }
}

/** The caller gives the unit its new status. */
export function unpark(state: UnitsState, id: number): void {
  const { units, setup } = state;
  for (const cell of setup.cells.cellsAround(units.x[id], units.y[id], TOO_CLOSE * setup.settings.radius)) {
    state.parkedIn[cell]--;
  }
}

function stand(state: UnitsState, id: number, status: number): void {
  state.units.status[id] = status;
  state.units.pace[id] = state.units.owed[id] = 0;
  state.occupancy.place(id);
}
