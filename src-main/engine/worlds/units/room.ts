import { NONE } from '../events/event-queue';
import type { Point } from '../spatial/views';
import { parkedOnLine } from './detour';
import { nearestOnRings, norm } from './geometry';
import type { State } from './state';

/** How many rings of places round a unit are tried, one radius apart, before the rules are eased. */
const RINGS = 24;

export function hasRoom(state: State, id: number, at: Point): boolean {
  return state.occupancy.anyNear(at[0], at[1], 2 * state.world.settings.radius, id) === NONE;
}

/**
 * Gives a hidden unit an exact place: its own if that is empty, or else the nearest that it could have reached, with
 * no obstacle or parked unit in between.
 */
export function takeRoom(state: State, id: number): void {
  const { units, occupancy, world } = state;
  const { x, y } = units;
  if (!hasRoom(state, id, [x[id], y[id]])) {
    const range = units.speed[id] * (state.now - units.knownAt[id]);
    const inSight = (atX: number, atY: number): boolean => world.terrain.isClear(x[id], y[id], atX, atY);
    const isOpen = (atX: number, atY: number): boolean =>
      inSight(atX, atY) && !parkedOnLine(state, x[id], y[id], atX, atY);
    const inRange = (atX: number, atY: number): boolean =>
      norm(atX - units.knownX[id], atY - units.knownY[id]) <= range && isOpen(atX, atY);
    const everywhere = norm(...world.settings.size) / world.settings.radius;
    const place =
      nearestRoom(state, id, RINGS, inRange) ??
      nearestRoom(state, id, 4 * RINGS, isOpen) ??
      nearestRoom(state, id, everywhere, (atX, atY) => world.terrain.isFree(atX, atY));
    if (place) moveTo(state, id, place);
  }
  occupancy.place(id);
  // Those around it could not know that it would be here.
  const { radius, planAhead } = world.settings;
  const near = occupancy.gatherAround(x[id], y[id], 2 * radius + planAhead * state.topSpeed);
  for (let index = 0; index < near; index++) units.safeUntil[occupancy.found[index]] = 0;
}

function moveTo(state: State, id: number, place: Point): void {
  const { terrain, router } = state.world;
  const way = state.wayOf(id);
  [state.units.x[id], state.units.y[id]] = place;
  if (terrain.isClear(...place, way[2], way[3])) return;
  const link = router.shortest(...place, way[2], way[3]);
  state.follow(id, link ? [...link, ...way.slice(4)] : [...place, ...place]);
}

function nearestRoom(
  state: State,
  id: number,
  rings: number,
  fits: (x: number, y: number) => boolean,
): Point | undefined {
  const [x, y, towardX, towardY] = state.wayOf(id);
  const back = Math.atan2(y - towardY, x - towardX);
  return nearestOnRings(
    [x, y],
    back,
    state.world.settings.radius,
    rings,
    (at) => hasRoom(state, id, at) && fits(...at),
  );
}
