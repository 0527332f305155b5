import { NONE } from '../../../base/events/event-queue';
import { atan2, cos, sin } from '../../../base/maths';
import type { Point } from '../../observer';
import { ACCURATE, type UnitsState } from '../state/state';
import { nearestOnRings, norm } from '../terrain/geometry';
import { parkedOnLine } from './detour';

/** How many rings of places round a unit are tried, one radius apart. */
const RINGS = 24;
/** Beyond so many rings, places are tried only along rays, each of which ends at the first thing in its way. */
const NEAR_RINGS = 3;
const RAYS = 16;
/** A hidden unit claims its last exact place until it could be so many radii away. */
const CLAIM = 4;
const CLAIM_TICKS = 4;
/** The longest chain of units that move over for one, and the most moves that are tried. */
const MAX_CHAIN = 6;
const MAX_MOVES = 2000;
/** The rings into which a short range is split. */
const FINE_RINGS = 4;

export function hasRoom(state: UnitsState, id: number, at: Point): boolean {
  const reach = 2 * state.setup.settings.radius;
  return (
    state.occupancy.anyNear(at[0], at[1], reach, id) === NONE && state.claims.anyNear(at[0], at[1], reach, id) === NONE
  );
}

/** Gives hidden units exact places, each within the range that its top speed allows since it last had one. */
export class UnitPlacer {
  /** The units that got their place in this tick. Nobody has seen them there, so they can still move over. */
  private newcomers: number[] = [];
  /** The moves that are being tried, with where each unit came from. */
  private moves: { id: number; from: Point }[] = [];
  private movesLeft = 0;

  /** `moved` is called for an accurate unit that has moved over. */
  constructor(
    private readonly state: UnitsState,
    private readonly moved: (id: number) => void,
  ) {}

  endTick(): void {
    if (this.newcomers.length > 0) this.newcomers = [];
    const { claims, claimants, tick, setup } = this.state;
    if (tick % CLAIM_TICKS !== 0 || claimants.length === 0) return;
    let kept = 0;
    for (const id of claimants) {
      if (this.rangeOf(id) < CLAIM * setup.settings.radius) claimants[kept++] = id;
      else claims.remove(id);
    }
    claimants.length = kept;
  }

  /**
   * Tries to place a unit at its own place, or else at the nearest free one in range with no obstacle or parked unit in
   * between.
   */
  offer(id: number): boolean {
    const { state } = this;
    const own: Point = [state.units.x[id], state.units.y[id]];
    if (!hasRoom(state, id, own)) {
      const rings = Math.min(RINGS, (2 * this.rangeOf(id)) / state.setup.settings.radius);
      const place = this.nearestOpen(id, rings, (at) => this.isInRange(id, at));
      if (!place) return false;
      this.put(id, place);
      this.rejoin(id);
    }
    this.settle(id);
    return true;
  }

  /** Tells whether a unit that `offer` could not place would have a wider choice later. */
  gainsByWaiting(id: number): boolean {
    return this.rangeOf(id) < RINGS * this.state.setup.settings.radius;
  }

  /**
   * Places a unit that `offer` could not place and that cannot wait. If not even a chain of moves helps, any place will
   * do.
   */
  insist(id: number): void {
    const { terrain, settings } = this.state.setup;
    this.moves = [];
    this.movesLeft = MAX_MOVES;
    let chain = 0;
    while (chain <= MAX_CHAIN && !this.squeeze(id, chain)) chain++;
    if (chain > MAX_CHAIN) {
      const own: Point = [this.state.units.x[id], this.state.units.y[id]];
      const place =
        this.nearestOpen(id, 4 * RINGS, () => true) ??
        this.nearest(id, norm(...settings.size) / settings.radius, (at) => terrain.isFree(...at));
      this.moves.push({ id, from: own });
      this.put(id, place ?? own);
    }
    for (const move of this.moves) {
      this.rejoin(move.id);
      this.settle(move.id);
      if (move.id !== id) this.moved(move.id);
    }
  }

  /** Tries the places round its last exact one, and has the newcomers that stand there move over in turn. */
  private squeeze(id: number, chain: number): boolean {
    const { state, moves } = this;
    const { units, occupancy } = state;
    const { radius } = state.setup.settings;
    const from: Point = [units.x[id], units.y[id]];
    const known: Point = [units.knownX[id], units.knownY[id]];
    const before = moves.length;
    const fits = (at: Point): boolean => {
      const others = [...occupancy.found.subarray(0, occupancy.gatherAround(...at, 2 * radius))].filter(
        (other) => other !== id && norm(units.x[other] - at[0], units.y[other] - at[1]) < 2 * radius,
      );
      if (others.length > chain || !others.every((other) => this.canMoveOver(other))) return false;
      if (state.claims.anyNear(...at, 2 * radius, id) !== NONE) return false;
      if (this.movesLeft <= 0 || !(this.isOpen(from, at) || this.isOpen(known, at))) return false;
      this.movesLeft--;
      moves.push({ id, from });
      this.put(id, at);
      const isClear = (other: number): boolean => hasRoom(state, other, [units.x[other], units.y[other]]);
      if (others.every((other) => isClear(other) || this.squeeze(other, chain - others.length))) return true;
      for (const move of moves.splice(before).reverse()) this.put(move.id, move.from);
      return false;
    };
    const range = this.rangeOf(id);
    const pitch = Math.min(range / FINE_RINGS, radius) * (1 - 1e-9);
    const toward = atan2(from[1] - known[1], from[0] - known[0]);
    return fits(known) || !!nearestOnRings(known, toward, pitch, Math.min(range / pitch, 4 * FINE_RINGS), fits);
  }

  private canMoveOver(id: number): boolean {
    const isPlaced = this.moves.some((move) => move.id === id);
    return !isPlaced && this.state.units.status[id] === ACCURATE && this.newcomers.includes(id);
  }

  private rangeOf(id: number): number {
    const { units, now } = this.state;
    return units.speed[id] * (now - units.knownAt[id]);
  }

  private isInRange(id: number, at: Point): boolean {
    const { knownX, knownY } = this.state.units;
    return norm(at[0] - knownX[id], at[1] - knownY[id]) <= this.rangeOf(id);
  }

  private isOpen(from: Point, to: Point): boolean {
    return this.state.setup.terrain.isClear(...from, ...to) && !parkedOnLine(this.state, ...from, ...to);
  }

  /** The nearest empty place that fits, behind the unit rather than ahead. */
  private nearest(id: number, rings: number, fits: (at: Point) => boolean): Point | undefined {
    const { state } = this;
    const own: Point = [state.units.x[id], state.units.y[id]];
    const isFit = (at: Point): boolean => hasRoom(state, id, at) && fits(at);
    return nearestOnRings(own, this.backwards(id), state.setup.settings.radius, rings, isFit);
  }

  /** Like `nearest`, among the places that the unit can reach in a straight line. */
  private nearestOpen(id: number, rings: number, fits: (at: Point) => boolean): Point | undefined {
    const { state } = this;
    const own: Point = [state.units.x[id], state.units.y[id]];
    const near = this.nearest(id, Math.min(rings, NEAR_RINGS), (at) => fits(at) && this.isOpen(own, at));
    if (near) return near;
    const { radius } = state.setup.settings;
    const back = this.backwards(id);
    let rays = Array.from({ length: RAYS }, (_, index): Point => {
      const angle = back + ((index % 2 ? 1 : -1) * Math.ceil(index / 2) * 2 * Math.PI) / RAYS;
      return [radius * cos(angle), radius * sin(angle)];
    });
    const along = ([dx, dy]: Point, ring: number): Point => [own[0] + ring * dx, own[1] + ring * dy];
    for (let ring = NEAR_RINGS + 1, from = 0; ring <= rings && rays.length > 0; from = ring++) {
      rays = rays.filter((ray) => this.isOpen(along(ray, from), along(ray, ring)));
      const place = rays.map((ray) => along(ray, ring)).find((at) => fits(at) && hasRoom(state, id, at));
      if (place) return place;
    }
    return undefined;
  }

  private backwards(id: number): number {
    const [x, y, towardX, towardY] = this.state.wayOf(id);
    return atan2(y - towardY, x - towardX);
  }

  private put(id: number, [x, y]: Point): void {
    this.state.units.x[id] = x;
    this.state.units.y[id] = y;
    this.state.occupancy.place(id);
  }

  /** Links a unit that was moved to the rest of its route. */
  private rejoin(id: number): void {
    const { state } = this;
    const { terrain, router } = state.setup;
    const [x, y, nextX, nextY, ...rest] = state.wayOf(id);
    if (terrain.isClear(x, y, nextX, nextY)) return;
    const link = router.shortest(x, y, nextX, nextY);
    state.follow(id, link ? [...link, ...rest] : [x, y, x, y]);
  }

  private settle(id: number): void {
    const { units, occupancy, setup, topSpeed } = this.state;
    const { radius, planAhead } = setup.settings;
    this.newcomers.push(id);
    this.state.claims.remove(id);
    occupancy.place(id);
    // Those around it could not know that it would be here.
    const near = occupancy.gatherAround(units.x[id], units.y[id], 2 * radius + planAhead * topSpeed);
    for (let index = 0; index < near; index++) units.safeUntil[occupancy.found[index]] = 0;
  }
}
