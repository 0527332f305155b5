import { NONE } from '../events/event-queue';
import { clearAgain, parkedOnWay, withDetour } from './detour';
import { norm, timeToTouch } from './geometry';
import { before, lengthOf, type Route } from './route';
import { PARKED, type State } from './state';
import { TOO_CLOSE } from './world';

/** A unit that cannot get nearer to its goal than so many radii has arrived. */
export const NEAR_ENOUGH = 12;
/** How far a unit at the back of a queue looks for its cause, in radii. */
export const QUEUE_SIGHT = 80;
const MAX_BARRIERS = 6;
const MAX_BARRIER_UNITS = 256;

/**
 * Plans a unit's way round the first parked unit within some metres: by a detour, or else by the next-best route.
 * Where the goal is taken, the way ends short of it. Gives the unit that closes the way for good, or NONE.
 */
export function clearWay(state: State, id: number, metres: number): number {
  const way = state.wayOf(id);
  const hit = parkedOnWay(state, way, metres);
  if (!hit) return NONE;
  const { radius, planAhead } = state.world.settings;
  const rejoin = clearAgain(state, way, hit);
  const leave = Math.max(hit.metres - planAhead * state.units.speed[id] - 2 * radius, 0);
  const detour = rejoin === undefined ? undefined : withDetour(state, way, leave, rejoin);
  if (detour) {
    state.follow(id, detour);
    state.note(id, 'detours', hit.unit);
    state.totals.detours++;
    return NONE;
  }
  if (rejoin === undefined || lengthOf(way) - hit.metres < NEAR_ENOUGH * radius) {
    state.follow(id, before(way, Math.max(hit.metres - radius / 10, 0)));
    return NONE;
  }
  const known = (state.barriers.get(id) ?? []).filter((each) => each !== hit.unit);
  const barriers = [...known, hit.unit].slice(-MAX_BARRIERS);
  state.barriers.set(id, barriers);
  const route = nextBestRoute(state, way, barriers);
  if (!route) return hit.unit;
  state.follow(id, route);
  state.note(id, 'reroutes', hit.unit);
  state.totals.reroutes++;
  return NONE;
}

function nextBestRoute(state: State, way: Route, barriers: readonly number[]): Route | undefined {
  const { x, y } = state.units;
  const reach = TOO_CLOSE * state.world.settings.radius;
  const parked = [...new Set(barriers.flatMap((unit) => barrierAround(state, unit)))];
  const goal = way.length - 2;
  return state.world.router.avoiding([way[0], way[1]], [way[goal], way[goal + 1]], (ax, ay, bx, by) =>
    parked.some((id) => timeToTouch(x[id] - ax, y[id] - ay, bx - ax, by - ay, reach) < 1),
  );
}

/** The parked units that stand too close to one another to pass between, starting from one. */
function barrierAround(state: State, unit: number): number[] {
  const { occupancy } = state;
  const { x, y, status } = state.units;
  const reach = 5 * state.world.settings.radius;
  const members = new Set(status[unit] === PARKED ? [unit] : []);
  for (const member of members) {
    if (members.size > MAX_BARRIER_UNITS) break;
    for (const id of occupancy.found.subarray(0, occupancy.gatherAround(x[member], y[member], reach))) {
      if (status[id] === PARKED && norm(x[id] - x[member], y[id] - y[member]) < reach) members.add(id);
    }
  }
  return [...members];
}
