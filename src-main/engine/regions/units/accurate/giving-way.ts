import { NONE } from '../../../base/events/event-queue';
import { square } from '../../../base/maths';
import { PASSING } from '../state/setup';
import type { UnitsState } from '../state/state';
import { norm, timeToTouch } from '../terrain/geometry';
import { legLength, lengthOf, type UnitRoute } from '../terrain/route';
import type { Neighbours } from './neighbours';

export const WAIT_STEP = 0.25;
/** Seconds that count against passing on the left, so that opposing streams sort themselves out. */
const KEEP_RIGHT = 0.2;
/** What waiting is taken to cost where the other will not pass by itself. It grows as the unit stalls. */
const QUEUEING = 0.4;
/** Within so many radii of a sidestep, the route's corners need not be touched. */
const CUT_CORNERS = 20;

/** A point to go to first, the index of the corner to make for from there, and the seconds that this loses. */
export interface Sidestep {
  x: number;
  y: number;
  corner: number;
  seconds: number;
  /** The corners on the way to that one, where it is out of sight from the point. */
  link?: UnitRoute;
}

/** Returns how a unit goes round the neighbour at an index, or `undefined` if it does better to wait. */
export function chooseSidestep(state: UnitsState, near: Neighbours, id: number, index: number): Sidestep | undefined {
  const right = sidestep(state, near, id, index, 1);
  const left = right && right.seconds < KEEP_RIGHT ? undefined : sidestep(state, near, id, index, -1);
  const best = left && (!right || left.seconds + KEEP_RIGHT < right.seconds) ? left : right;
  if (!best || best.seconds <= WAIT_STEP) return best;
  return best.seconds < waitFor(state, near, id, index) + state.units.stalled[id] ? best : undefined;
}

/** The seconds after which the neighbour has cleared the way. */
function waitFor(state: UnitsState, near: Neighbours, id: number, index: number): number {
  const { speed, aheadX, aheadY } = state.units;
  const { planAhead } = state.setup.settings;
  const vx = near.vx[index];
  const vy = near.vy[index];
  if (vx === 0 && vy === 0) return QUEUEING;
  if (timeToTouch(near.x[index], near.y[index], -vx, -vy, near.reach) < planAhead) return Infinity;
  for (let wait = WAIT_STEP; wait < planAhead; wait += WAIT_STEP) {
    const x = near.x[index] + wait * vx;
    const y = near.y[index] + wait * vy;
    if (timeToTouch(x, y, speed[id] * aheadX[id] - vx, speed[id] * aheadY[id] - vy, near.reach) > planAhead)
      return wait;
  }
  return planAhead;
}

/** Heads along a tangent to the neighbour, as seen moving with it, and swings further for each that is then in the way. */
function sidestep(state: UnitsState, near: Neighbours, id: number, first: number, side: number): Sidestep | undefined {
  const { radius, detourDepth, planAhead } = state.setup.settings;
  const speed = state.units.speed[id];
  const reach = PASSING * radius;
  for (let index = first, depth = 0; depth < detourDepth; depth++) {
    const distance = norm(near.x[index], near.y[index]);
    const sin = Math.min(reach / distance, 1);
    const cos = Math.sqrt(1 - sin * sin);
    const alongX = (near.x[index] * cos - side * near.y[index] * sin) / distance;
    const alongY = (near.y[index] * cos + side * near.x[index] * sin) / distance;
    const drift = near.vx[index] * alongX + near.vy[index] * alongY;
    const gain = Math.sqrt(drift * drift + speed * speed - square(near.vx[index]) - square(near.vy[index])) - drift;
    const seconds = (distance * cos + reach / 2) / gain;
    if (!(gain > 0 && seconds < 2 * planAhead + (2 * reach) / speed)) return undefined;
    const vx = near.vx[index] + gain * alongX;
    const vy = near.vy[index] + gain * alongY;
    index = near.firstTouched(vx, vy, Math.min(seconds, planAhead));
    if (index === NONE) return rejoin(state, id, vx * seconds, vy * seconds);
  }
  return undefined;
}

/** Corners close by are cut where the terrain allows. */
export function rejoin(state: UnitsState, id: number, dx: number, dy: number): Sidestep | undefined {
  const { units, setup } = state;
  const x = units.x[id] + dx;
  const y = units.y[id] + dy;
  if (!setup.terrain.isClear(units.x[id], units.y[id], x, y)) return undefined;
  const route = state.routes[id];
  const length = norm(dx, dy);
  let corner = units.next[id];
  const close = length + CUT_CORNERS * setup.settings.radius;
  for (let gone = units.toCorner[id]; corner + 2 < route.length; gone += legLength(route, corner)) {
    if (gone > close && !(units.aside[id] && corner === units.next[id])) break;
    corner += 2;
  }
  for (; corner >= units.next[id]; corner -= 2) {
    if (!setup.terrain.isClear(x, y, route[corner], route[corner + 1])) continue;
    const metres = length + norm(route[corner] - x, route[corner + 1] - y) + lengthOf(route, corner);
    return { x, y, corner, seconds: (metres - state.metresLeft(id)) / units.speed[id] };
  }
  return undefined;
}
