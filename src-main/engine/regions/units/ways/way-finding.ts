import { NONE } from '../../../base/events/event-queue';
import { atan2 } from '../../../base/maths';
import { rectangle } from '../../map/shapes';
import type { Point } from '../../observer';
import { PASSING, TOO_CLOSE } from '../state/setup';
import { PARKED, type UnitsState } from '../state/state';
import { boundsOf, nearestOnRings, norm, timeToTouch } from '../terrain/geometry';
import type { Barrier } from '../terrain/path-search';
import { before, cornersOf, lengthOf, type UnitRoute } from '../terrain/route';
import { clearAgain, isClearOfParked, parkedOnWay, withDetour } from './detour';

/** A unit that cannot get nearer to its goal than so many radii has arrived. */
export const NEAR_ENOUGH = 12;
/** How far a unit at the back of a queue looks for its cause, in radii. */
export const QUEUE_SIGHT = 80;
const MAX_BARRIERS = 6;
const MAX_BARRIER_UNITS = 1000;

/**
 * Plans a unit's way round the first parked unit within some metres, by a detour or else by the next-best route. If the
 * goal is taken, the way ends short of it. Returns the unit that closes the way for good, or `NONE`.
 */
export function clearWay(state: UnitsState, id: number, metres: number): number {
  const way = state.wayOf(id);
  const hit = parkedOnWay(state, way, metres);
  if (!hit) return NONE;
  const { radius, planAhead } = state.setup.settings;
  const rejoin = clearAgain(state, way, hit);
  const leave = Math.max(hit.metres - planAhead * state.units.speed[id] - 2 * radius, 0);
  const detour = rejoin === undefined ? besideGoal(state, way, leave) : withDetour(state, way, leave, rejoin);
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

/** A way to the free place that is nearest to a goal which others have taken. */
function besideGoal(state: UnitsState, way: UnitRoute, leave: number): UnitRoute | undefined {
  const { terrain, settings } = state.setup;
  const [fromX, fromY, x, y] = way.slice(-4);
  const isFree = (at: Point): boolean =>
    isClearOfParked(state, at, PASSING * settings.radius) && terrain.isClear(x, y, ...at);
  const place = nearestOnRings([x, y], atan2(fromY - y, fromX - x), settings.radius, NEAR_ENOUGH, isFree);
  return place && withDetour(state, [...way, ...place], leave, Infinity);
}

/** Finds a route over the visibility graph or round the outside of the last barrier, whichever is shorter. */
function nextBestRoute(state: UnitsState, way: UnitRoute, barriers: readonly number[]): UnitRoute | undefined {
  const { x, y } = state.units;
  const { terrain, router, settings } = state.setup;
  const reach = TOO_CLOSE * settings.radius;
  const groups = barriers.map((unit) => barrierAround(state, unit));
  const parked = [...new Set(groups.flat())];
  const isClosed: Barrier = (ax, ay, bx, by) =>
    parked.some((id) => timeToTouch(x[id] - ax, y[id] - ay, bx - ax, by - ay, reach) < 1);
  const from: Point = [way[0], way[1]];
  const goal: Point = [way[way.length - 2], way[way.length - 1]];
  const routes = [router.avoiding(from, goal, isClosed)];

  const { min, max } = boundsOf(groups[groups.length - 1].map((id) => [x[id], y[id]]));
  const box = rectangle(min[0] - 2 * reach, min[1] - 2 * reach, max[0] + 2 * reach, max[1] + 2 * reach).flatMap(
    (at, index, all): Point[] => [at, [(at[0] + all[(index + 1) % 4][0]) / 2, (at[1] + all[(index + 1) % 4][1]) / 2]],
  );
  for (const corners of [box, box.toReversed()]) {
    for (let first = 0; first < box.length; first++) {
      const turns = [from];
      for (const to of [...corners, ...corners].slice(first, first + box.length)) {
        const last = turns[turns.length - 1];
        if (!terrain.isClear(...last, ...to) || isClosed(...last, ...to)) break;
        const rest = router.shortest(...to, ...goal);
        const isOpen =
          rest && cornersOf(rest).every((at, index, all) => index === 0 || !isClosed(...all[index - 1], ...at));
        if (isOpen) routes.push([...turns.flat(), ...rest]);
        turns.push(to);
      }
    }
  }
  return routes.filter((route) => route !== undefined).sort((one, other) => lengthOf(one) - lengthOf(other))[0];
}

/** The parked units that stand too close to one another to pass between, starting from one. */
function barrierAround(state: UnitsState, unit: number): number[] {
  const { occupancy } = state;
  const { x, y, status } = state.units;
  const reach = 5 * state.setup.settings.radius;
  const members = new Set(status[unit] === PARKED ? [unit] : []);
  for (const member of members) {
    if (members.size > MAX_BARRIER_UNITS) break;
    for (const id of occupancy.found.subarray(0, occupancy.gatherAround(x[member], y[member], reach))) {
      if (status[id] === PARKED && norm(x[id] - x[member], y[id] - y[member]) < reach) members.add(id);
    }
  }
  return [...members];
}
