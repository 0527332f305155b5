import { NONE } from '../../../base/events/event-queue';
import { atan2, cos, pow, sin } from '../../../base/maths';
import { ACCURATE, type UnitsState } from '../state/state';
import { rejoin, type Sidestep } from './giving-way';
import type { Neighbours } from './neighbours';

// Deadlocks are broken by rank: a unit that is stuck presses the one in its way to make room, if it set out earlier
// than that one. A pressed unit that has no room passes the pressure on, with the rank behind it.

const PRESS_TICKS = 16;
const TRIES = 10;
/** The most radians by which a unit that makes room turns from straight away. */
const SWERVE = 1.9;

export function isPressed({ units, tick }: UnitsState, id: number): boolean {
  return units.pressedUntil[id] > tick;
}

/** Returns a unit's rank. The lower rank goes first. */
function rankOf(state: UnitsState, id: number): number {
  return isPressed(state, id) ? state.units.pressedRank[id] : state.units.setOutAt[id] + id * 1e-7;
}

export function press(state: UnitsState, id: number, other: number): void {
  const { units, tick } = state;
  const rank = rankOf(state, id);
  const otherRank = rankOf(state, other);
  // The first to press renews its pressure, but those that pass it on do not press each other.
  const outranks = rank < otherRank || (rank === otherRank && !isPressed(state, id));
  if (units.status[other] !== ACCURATE || !outranks || units.setOutAt[other] + other * 1e-7 === rank) return;
  units.pressedUntil[other] = tick + PRESS_TICKS;
  units.pressedRank[other] = rank;
  units.pressedToward[other] = atan2(units.y[other] - units.y[id], units.x[other] - units.x[id]);
}

/** Finds a short move away from the pressure. If there is none, the unit presses those that are in the way. */
export function makeRoom(state: UnitsState, near: Neighbours, id: number): Sidestep | undefined {
  const { random } = state;
  const inTheWay: number[] = [];
  for (let tries = 0; tries < TRIES; tries++) {
    // Later tries are shorter, and stray further.
    const swerve = (2 * random.next() - 1) * Math.min(1 + tries / 4, SWERVE);
    const found = tryMove(state, near, id, state.units.pressedToward[id] + swerve, 0.8 / (1 + tries / 2));
    if (typeof found === 'object') return found;
    if (found !== NONE && Math.abs(swerve) < 1) inTheWay.push(near.ids[found]);
  }
  for (const other of inTheWay) press(state, id, other);
  return undefined;
}

/** A short move in any free direction, for a unit that pressing has not freed. */
export function shuffle(state: UnitsState, near: Neighbours, id: number): Sidestep | undefined {
  const { random } = state;
  for (let tries = 0; tries < 6; tries++) {
    const found = tryMove(state, near, id, 2 * Math.PI * random.next(), 2.5 / pow(1 + tries, 1.5));
    if (typeof found === 'object') return found;
  }
  return undefined;
}

/**
 * Returns the move if it is free. Otherwise returns the index of the neighbour in its way, or `NONE` if that is the
 * terrain.
 */
function tryMove(state: UnitsState, near: Neighbours, id: number, angle: number, radii: number): Sidestep | number {
  const speed = state.units.speed[id];
  const seconds = (radii * state.setup.settings.radius) / speed;
  const [vx, vy] = [speed * cos(angle), speed * sin(angle)];
  const index = near.firstTouched(vx, vy, seconds);
  if (index !== NONE) return index;
  return rejoin(state, id, vx * seconds, vy * seconds) ?? reroute(state, id, vx * seconds, vy * seconds) ?? NONE;
}

/** Finds a new way for a move that loses sight of the next corner. */
function reroute({ units, routes, setup }: UnitsState, id: number, dx: number, dy: number): Sidestep | undefined {
  const [x, y] = [units.x[id] + dx, units.y[id] + dy];
  if (!setup.terrain.isClear(units.x[id], units.y[id], x, y)) return undefined;
  const corner = units.next[id] + 2 * units.aside[id];
  const link = setup.router.shortest(x, y, routes[id][corner], routes[id][corner + 1]);
  return link && { x, y, corner, seconds: 0, link: link.slice(2, -2) };
}
