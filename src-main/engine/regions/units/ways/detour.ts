import { NONE } from '../../../base/events/event-queue';
import type { Point } from '../../observer';
import { PASSING, TOO_CLOSE } from '../state/setup';
import { PARKED, type UnitsState } from '../state/state';
import { norm, timeToTouch } from '../terrain/geometry';
import {
  after,
  before,
  cornerAfter,
  cornersOf,
  extended,
  legLength,
  lengthOf,
  pointAlong,
  type UnitRoute,
} from '../terrain/route';

/** The most units that one leg of a detour swings past. */
const MAX_SWEEP = 24;

export interface Hit {
  unit: number;
  metres: number;
}

/** Returns the first parked unit that a straight move would run into, but for those that leave before a tick. */
export function parkedOnLine(
  state: UnitsState,
  ax: number,
  ay: number,
  bx: number,
  by: number,
  tick = 0,
): Hit | undefined {
  const { occupancy, units } = state;
  const reach = TOO_CLOSE * state.setup.settings.radius;
  const left = Math.min(ax, bx) - reach;
  const count = occupancy.gather(left, Math.min(ay, by) - reach, Math.max(ax, bx) + reach, Math.max(ay, by) + reach);
  let unit = NONE;
  let first = 1;
  for (let index = 0; index < count; index++) {
    const id = occupancy.found[index];
    if (units.status[id] !== PARKED) continue;
    const share = timeToTouch(units.x[id] - ax, units.y[id] - ay, bx - ax, by - ay, reach);
    if (share >= first || state.queue.timeOf(id) < tick) continue;
    unit = id;
    first = share;
  }
  return unit === NONE ? undefined : { unit, metres: first * norm(bx - ax, by - ay) };
}

export function parkedOnWay(state: UnitsState, way: UnitRoute, metres: number): Hit | undefined {
  for (let end = 2, gone = 0; end < way.length && gone < metres; end += 2) {
    const length = legLength(way, end);
    const share = Math.min((metres - gone) / length, 1);
    const x = way[end - 2];
    const y = way[end - 1];
    const hit = parkedOnLine(state, x, y, x + share * (way[end] - x), y + share * (way[end + 1] - y));
    if (hit) return { unit: hit.unit, metres: gone + hit.metres };
    gone += length;
  }
  return undefined;
}

/**
 * Returns the metres along a way at which it is first clear of parked units again, or `undefined` if they cover the
 * rest.
 */
export function clearAgain(state: UnitsState, way: UnitRoute, hit: Hit): number | undefined {
  const { radius } = state.setup.settings;
  const length = lengthOf(way);
  for (let metres = hit.metres + 4 * radius; metres < length; metres += 2 * radius) {
    if (isClearOfParked(state, pointAlong(way, metres), 2 * PASSING * radius)) return metres;
  }
  return isClearOfParked(state, pointAlong(way, length), TOO_CLOSE * radius) ? length : undefined;
}

export function isClearOfParked({ occupancy, units }: UnitsState, [x, y]: Point, reach: number): boolean {
  for (let index = occupancy.gatherAround(x, y, reach) - 1; index >= 0; index--) {
    const id = occupancy.found[index];
    if (units.status[id] === PARKED && norm(units.x[id] - x, units.y[id] - y) < reach) return false;
  }
  return true;
}

/**
 * The way with the shortest detour between `leave` and `rejoin` metres along it. Each unit in the way is passed on the
 * left and on the right, which makes a binary tree of the depth `detourDepth`.
 */
export function withDetour(state: UnitsState, way: UnitRoute, leave: number, rejoin: number): UnitRoute | undefined {
  const rest = after(way, rejoin);
  const head = leave > 0 ? before(way, leave) : way.slice(0, 2);
  const skipped = cornersOf(way.slice(cornerAfter(way, leave), cornerAfter(way, rejoin)));
  const search: Search = { state, rest, skipped, head, best: undefined, bestLength: Infinity };
  branch(search, 0, 0);
  return search.best && extended(search.best, rest);
}

/** `head` is the way so far, `rest` that after the detour, and `skipped` the corners between them. */
interface Search {
  state: UnitsState;
  head: number[];
  skipped: Point[];
  rest: UnitRoute;
  best: number[] | undefined;
  bestLength: number;
}

function branch(search: Search, length: number, depth: number): void {
  const { state, head, rest } = search;
  const { terrain, settings } = state.setup;
  const x = head[head.length - 2];
  const y = head[head.length - 1];
  const least = length + norm(rest[0] - x, rest[1] - y);
  if (least >= search.bestLength) return;
  let hit = parkedOnLine(state, x, y, rest[0], rest[1]);
  const isOpen = terrain.isClear(x, y, rest[0], rest[1]);
  if (!hit && isOpen) {
    search.best = head.slice();
    search.bestLength = least;
    return;
  }
  if (depth === settings.detourDepth) return;
  if (!isOpen) {
    const corner = search.skipped.findLast((at) => (at[0] !== x || at[1] !== y) && terrain.isClear(x, y, ...at));
    if (corner) hit = parkedOnLine(state, x, y, ...corner);
    if (!hit) turnAt(search, corner, length, depth);
  }
  if (!hit) return;
  turnAt(search, passOn(state, x, y, hit.unit, 1), length, depth);
  turnAt(search, passOn(state, x, y, hit.unit, -1), length, depth);
}

function turnAt(search: Search, to: Point | undefined, length: number, depth: number): void {
  if (!to) return;
  const { head } = search;
  head.push(to[0], to[1]);
  branch(search, length + legLength(head, head.length - 2), depth + 1);
  head.pop();
  head.pop();
}

/** A point just past a parked unit on one side, and past those next to it. */
function passOn(state: UnitsState, x: number, y: number, unit: number, side: number): Point | undefined {
  const { terrain, settings } = state.setup;
  const reach = PASSING * settings.radius;
  for (let id = unit, swept = 0; swept < MAX_SWEEP; swept++) {
    const dx = state.units.x[id] - x;
    const dy = state.units.y[id] - y;
    const distance = norm(dx, dy);
    const sin = Math.min(reach / distance, 1);
    const cos = Math.sqrt(1 - sin * sin);
    const scale = cos + (0.6 * reach) / distance;
    const to: Point = [x + scale * (dx * cos - side * dy * sin), y + scale * (dy * cos + side * dx * sin)];
    // Looking a little further finds the next of a row.
    const further = (cos + (1.6 * reach) / distance) / scale;
    const hit = parkedOnLine(state, x, y, x + further * (to[0] - x), y + further * (to[1] - y));
    if (!hit) return terrain.isClear(x, y, to[0], to[1]) ? to : undefined;
    id = hit.unit;
  }
  return undefined;
}
