import { NONE } from '../events/event-queue';
import { rejoin, type Sidestep } from './giving-way';
import type { Neighbours } from './neighbours';
import { ACCURATE, type State } from './state';

// Deadlocks are broken by rank: a unit that is stuck presses the one in its way to make room, if it set out earlier
// than that one. A pressed unit that has no room passes the pressure on, with the rank behind it.

const PRESS_TICKS = 16;
/** Radians from straight away, in the order in which they are tried. */
const SWERVES = [0.8, -0.8, 0, 1.5, -1.5];

export function isPressed({ units, tick }: State, id: number): boolean {
  return units.pressedUntil[id] > tick;
}

/** Lower goes first. */
function rankOf(state: State, id: number): number {
  return isPressed(state, id) ? state.units.pressedRank[id] : state.units.setOutAt[id] + id * 1e-7;
}

export function press(state: State, id: number, other: number): void {
  const { units, tick } = state;
  const rank = rankOf(state, id);
  const otherRank = rankOf(state, other);
  // The first to press renews its pressure, but those that pass it on do not press each other.
  const outranks = rank < otherRank || (rank === otherRank && !isPressed(state, id));
  if (units.status[other] !== ACCURATE || !outranks || units.setOutAt[other] + other * 1e-7 === rank) return;
  units.pressedUntil[other] = tick + PRESS_TICKS;
  units.pressedRank[other] = rank;
  units.pressedToward[other] = Math.atan2(units.y[other] - units.y[id], units.x[other] - units.x[id]);
}

/** A short move away from the pressure. Without one, the unit presses those that are in the way. */
export function makeRoom(state: State, near: Neighbours, id: number): Sidestep | undefined {
  const { random } = state;
  const side = random.next() < 0.5 ? 1 : -1;
  const toward = state.units.pressedToward[id] + 0.4 * (random.next() - 0.5);
  const inTheWay: number[] = [];
  for (const swerve of SWERVES) {
    const found = tryMove(state, near, id, toward + side * swerve, 0.7);
    if (typeof found === 'object') return found;
    if (found !== NONE && Math.abs(swerve) < 1) inTheWay.push(near.ids[found]);
  }
  for (const other of inTheWay) press(state, id, other);
  return undefined;
}

/** A short move in any free direction, for a unit that pressing has not freed. */
export function shuffle(state: State, near: Neighbours, id: number): Sidestep | undefined {
  const { random } = state;
  for (let tries = 0; tries < 6; tries++) {
    const found = tryMove(state, near, id, 2 * Math.PI * random.next(), 0.5 + 2 * random.next());
    if (typeof found === 'object') return found;
  }
  return undefined;
}

/** Gives the move, or the index of the neighbour in its way, or NONE where the terrain is. */
function tryMove(state: State, near: Neighbours, id: number, angle: number, radii: number): Sidestep | number {
  const speed = state.units.speed[id];
  const seconds = (radii * state.world.settings.radius) / speed;
  const [vx, vy] = [speed * Math.cos(angle), speed * Math.sin(angle)];
  const index = near.firstTouched(vx, vy, seconds);
  return index !== NONE ? index : (rejoin(state, id, vx * seconds, vy * seconds) ?? NONE);
}
