import { NONE } from '../events/event-queue';
import type { Point } from '../spatial/views';
import { norm, timeToTouch } from './geometry';
import { after, before, cornersOf, legLength, lengthOf, pointAlong, type Route } from './route';
import { PARKED, type State } from './state';
import { PASSING, TOO_CLOSE } from './world';

/** The most units that one leg of a detour swings past. */
const MAX_SWEEP = 24;

export interface Hit {
  unit: number;
  metres: number;
}

/** The first parked unit that a straight move would run into. */
export function parkedOnLine(state: State, ax: number, ay: number, bx: number, by: number): Hit | undefined {
  const { occupancy, units } = state;
  const reach = TOO_CLOSE * state.world.settings.radius;
  const left = Math.min(ax, bx) - reach;
  const count = occupancy.gather(left, Math.min(ay, by) - reach, Math.max(ax, bx) + reach, Math.max(ay, by) + reach);
  let unit = NONE;
  let first = 1;
  for (let index = 0; index < count; index++) {
    const id = occupancy.found[index];
    if (units.status[id] !== PARKED) continue;
    const share = timeToTouch(units.x[id] - ax, units.y[id] - ay, bx - ax, by - ay, reach);
    if (share >= first) continue;
    unit = id;
    first = share;
  }
  return unit === NONE ? undefined : { unit, metres: first * norm(bx - ax, by - ay) };
}

export function parkedOnWay(state: State, way: Route, metres: number): Hit | undefined {
  const part = before(way, metres);
  for (let end = 2, gone = 0; end < part.length; gone += legLength(part, end), end += 2) {
    const hit = parkedOnLine(state, part[end - 2], part[end - 1], part[end], part[end + 1]);
    if (hit) return { unit: hit.unit, metres: gone + hit.metres };
  }
  return undefined;
}

/** The metres along a way at which it is first clear of parked units again; nothing if they cover the rest. */
export function clearAgain(state: State, way: Route, hit: Hit): number | undefined {
  const { occupancy, units } = state;
  const { radius } = state.world.settings;
  const length = lengthOf(way);
  const isClear = (metres: number, reach: number): boolean => {
    const [x, y] = pointAlong(way, metres);
    return occupancy.found
      .subarray(0, occupancy.gatherAround(x, y, reach))
      .every((id) => units.status[id] !== PARKED || norm(units.x[id] - x, units.y[id] - y) >= reach);
  };
  for (let metres = hit.metres + 4 * radius; metres < length; metres += 2 * radius) {
    if (isClear(metres, 2 * PASSING * radius)) return metres;
  }
  return isClear(length, TOO_CLOSE * radius) ? length : undefined;
}

/**
 * The way with the shortest detour between `leave` and `rejoin` metres along it. Each unit in the way is passed on the
 * left and on the right, which makes a binary tree of the depth `detourDepth`.
 */
export function withDetour(state: State, way: Route, leave: number, rejoin: number): Route | undefined {
  const { terrain, settings } = state.world;
  const rest = after(way, rejoin);
  const target: Point = [rest[0], rest[1]];
  const [start, ...skipped] = cornersOf(before(after(way, leave), rejoin - leave)).slice(0, -1);
  let best: Point[] | undefined;
  let bestLength = Infinity;

  const extend = (turns: Point[], length: number): void => {
    const from = turns[turns.length - 1] ?? start;
    const least = length + norm(target[0] - from[0], target[1] - from[1]);
    if (least >= bestLength) return;
    const hit = parkedOnLine(state, ...from, ...target);
    const isOpen = terrain.isClear(...from, ...target);
    if (!hit && isOpen) [best, bestLength] = [turns, least];
    if ((!hit && isOpen) || turns.length === settings.detourDepth) return;
    const corner = isOpen ? undefined : skipped.findLast((each) => each !== from && terrain.isClear(...from, ...each));
    const inTheWay = corner ? parkedOnLine(state, ...from, ...corner) : hit;
    const options = inTheWay ? [1, -1].map((side) => passOn(state, from, inTheWay.unit, side)) : [corner];
    for (const to of options) if (to) extend([...turns, to], length + norm(to[0] - from[0], to[1] - from[1]));
  };
  extend([], 0);
  return best && [...before(way, leave).slice(0, leave > 0 ? undefined : 2), ...best.flat(), ...rest];
}

/** A point just past a parked unit on one side, and past those next to it. */
function passOn(state: State, [x, y]: Point, unit: number, side: number): Point | undefined {
  const { terrain, settings } = state.world;
  const reach = PASSING * settings.radius;
  for (let id = unit, swept = 0; swept < MAX_SWEEP; swept++) {
    const [dx, dy] = [state.units.x[id] - x, state.units.y[id] - y];
    const distance = norm(dx, dy);
    const sin = Math.min(reach / distance, 1);
    const cos = Math.sqrt(1 - sin * sin);
    const scale = cos + (0.6 * reach) / distance;
    const to: Point = [x + scale * (dx * cos - side * dy * sin), y + scale * (dy * cos + side * dx * sin)];
    const hit = parkedOnLine(state, x, y, ...to);
    if (!hit) return terrain.isClear(x, y, ...to) ? to : undefined;
    id = hit.unit;
  }
  return undefined;
}
