import { atan2, hypot } from '../../base/maths';
import { Random } from '../../base/random';
import { roomFor } from '../../regions/crowd/aggregation/aggregates/placement';
import { type CrowdGroup, canReach, type Station } from '../../regions/crowd/model/model';
import { NOBODY } from '../../regions/crowd/motion/bodies';
import type { Crowd, CrowdHost } from '../../regions/crowd/run/crowd';
import { STANDING, WALKING } from '../../regions/crowd/run/people';
import type { Point } from '../../regions/observer';
import { OFF_MAP } from '../../regions/planning/maps/map-places';
import type { CrowdSight } from './crowd-sight';
import type { MapRun } from './map-run';
import { EMBODIED, extend, type Ground, HIDDEN, isClear, lastPoint, PUT, restingPoint, type Trail } from './trail';
import { copyOfWalker, isStillExtra, NO_PERSON, newWalker, type Walker } from './walker';

/** Those who stand at a place get bodies when the view comes within the first of these metres, and keep them to the second. */
const [NEAR, STILL_NEAR] = [3, 8];
/** Somebody who sets out waits until there is room within so many metres. */
const MOST_SIDESTEP = 2.5;
const SPOT_TRIES = 8;
/** Slower than this, in metres a second, a body keeps facing as it did. */
const SHUFFLE = 0.3;

/** All that changes, as plain data. */
export interface BodiesState {
  walkers: Walker[];
  /** The names of the walkers whose bodies have yet to do as they should, in the order in which they are served. */
  restless: string[];
  /** The indexes for guests that nobody has. */
  free: number[];
  /** For each area, whether those who stand there have bodies. */
  isNear: boolean[];
  /** By index in the crowd, the trail of each extra since it entered. It is empty where extras cannot be promoted. */
  extras: (Trail | undefined)[];
}

/**
 * Gives the named agents of a site their persons in its crowd. A walker is in the crowd while it walks, with a body or
 * without as the crowd decides, and while it stands in the open near the view. It knows nothing of facts or turns.
 */
export class WalkerBodies implements CrowdHost {
  readonly walkers = new Map<string, Walker>();
  readonly guests: CrowdGroup;
  readonly ground: Ground;
  private readonly byPerson = new Map<number, Walker>();
  private readonly restless = new Set<Walker>();
  private readonly free: number[];
  private readonly isNear: boolean[];
  private readonly extras: (Trail | undefined)[];
  /** A circle round each area that is in the open. */
  private readonly squares: { area: number; x: number; y: number; radius: number }[];

  constructor(
    readonly crowd: Crowd,
    private readonly run: MapRun,
    private readonly keepsExtras: boolean,
    state?: BodiesState,
  ) {
    const { guests, settings } = crowd.model;
    if (!guests) throw new Error('the crowd of a site has guests');
    const { cellSize, places } = settings;
    const { firstPerson, settings: own } = guests;
    this.guests = guests;
    this.ground = { terrain: guests.terrain, cellSize };
    this.free = state?.free.slice() ?? Array.from({ length: own.agents }, (_, at) => firstPerson + own.agents - 1 - at);
    this.isNear = state?.isNear.slice() ?? places.map(({ indoors }) => !indoors && !crowd.hooks);
    this.extras = state?.extras.map((trail) => trail?.slice()) ?? [];
    this.squares = guests.to.flatMap(({ areas }, area) => {
      const [left, top] = [0, 1].map((side) => Math.min(...areas.map((each) => each[side])) * cellSize);
      const [right, bottom] = [2, 3].map((side) => Math.max(...areas.map((each) => each[side] + 1)) * cellSize);
      const radius = hypot(right - left, bottom - top) / 2;
      return places[area].indoors ? [] : { area, x: (left + right) / 2, y: (top + bottom) / 2, radius };
    });
    for (const walker of state?.walkers.map(copyOfWalker) ?? []) {
      this.walkers.set(walker.name, walker);
      if (walker.person !== NO_PERSON) this.byPerson.set(walker.person, walker);
    }
    for (const name of state?.restless ?? []) this.restless.add(this.named(name));
    // Those who are there from the start have entered before the crowd had a host.
    for (let person = 0; !state && person < firstPerson; person++)
      if (crowd.people.activity[person] === WALKING) this.entered(person, ...crowd.positionOf(person));
    crowd.host = this;
  }

  /** The walker with a name. One that is new is off the map. */
  named(name: string): Walker {
    const walker = this.walkers.get(name) ?? newWalker(name);
    this.walkers.set(name, walker);
    return walker;
  }

  walkerOf(person: number): Walker | undefined {
    return this.byPerson.get(person);
  }

  hasBody({ person }: Walker): boolean {
    return person !== NO_PERSON && this.crowd.people.body[person] !== NOBODY;
  }

  isIndoors({ isWalking, heading, person }: Walker): boolean {
    const isInside = heading !== OFF_MAP && !isWalking && this.crowd.model.settings.places[heading].indoors;
    return isInside && person === NO_PERSON;
  }

  /** Where a walker is that is on the map. One who is indoors is at the door. */
  positionOf({ person, trail }: Walker): Point {
    return person === NO_PERSON ? restingPoint(trail, this.run.time) : this.crowd.positionOf(person);
  }

  facingOf(walker: Walker, [x, y]: Point): number {
    const { bodies, people } = this.crowd;
    if (this.hasBody(walker)) {
      const [vx, vy] = [bodies.vx[people.body[walker.person]], bodies.vy[people.body[walker.person]]];
      return vx * vx + vy * vy > SHUFFLE * SHUFFLE ? atan2(vy, vx) : walker.facing;
    }
    if (walker.person === NO_PERSON) return walker.facing;
    const [fromX, fromY] = lastPoint(walker.trail);
    return atan2(y - fromY, x - fromX);
  }

  /** The walker's trail up to the present. */
  trailOf(walker: Walker): Trail {
    const trail = walker.trail.slice();
    if (walker.heading !== OFF_MAP) this.note(trail, this.positionOf(walker), this.hasBody(walker));
    return trail;
  }

  trailOfExtra(person: number): Trail {
    return this.extras[person] ?? [];
  }

  canReach(walker: Walker, area: number): boolean {
    const cell = this.crowd.environment.cellAt(...this.positionOf(walker));
    return canReach(this.guests.terrain, cell, this.guests.to[area]);
  }

  /** Puts a walker at an area at once, or takes it off the map. */
  put(walker: Walker, area: number): void {
    if (walker.heading !== OFF_MAP) this.note(walker.trail, this.positionOf(walker), this.hasBody(walker));
    this.release(walker);
    walker.heading = area;
    walker.isWalking = false;
    if (area === OFF_MAP) return;
    walker.spot = this.spotIn(area, this.luckOf(walker, this.crowd.ticks));
    extend(walker.trail, this.run.time, ...walker.spot, PUT);
    this.restless.add(walker);
  }

  forget(walker: Walker): void {
    this.put(walker, OFF_MAP);
    this.walkers.delete(walker.name);
    this.restless.delete(walker);
  }

  /** Makes a walker walk to an area, unless it is there or on its way. */
  send(walker: Walker, area: number): void {
    if (walker.heading === area) return;
    walker.heading = area;
    walker.isWalking = true;
    this.restless.add(walker);
  }

  /** Lets a walker go past the station of the area that it heads for, as it has turned out not to stay there. */
  passThrough(walker: Walker): void {
    const { crowd } = this;
    const { person } = walker;
    if (person === NO_PERSON || this.restless.has(walker) || isStillExtra(walker)) return;
    if (crowd.people.activity[person] === WALKING && crowd.targetOf(person).station) this.redirect(walker);
  }

  /** Makes an extra the body of a walker, which goes on as the extra would, and from there to an area. */
  adopt(walker: Walker, person: number, area: number): void {
    Object.assign(walker, { person, heading: area, isWalking: true, trail: this.trailOfExtra(person) });
    this.extras[person] = undefined;
    this.byPerson.set(person, walker);
    this.note(walker.trail, this.positionOf(walker), this.hasBody(walker));
  }

  /** Gives bodies to those who stand near the view, and takes them from those who no longer do. */
  look(sight: CrowdSight | undefined, reach: number): void {
    const { isNear, crowd } = this;
    for (const { area, x, y, radius } of crowd.hooks ? this.squares : []) {
      const margin = radius + (isNear[area] ? STILL_NEAR : NEAR);
      const isInReach = sight !== undefined && sight.distanceTo(x, y) <= sight.cone.range * reach + margin;
      const isNow = isInReach && sight.cone.touches(x, y, margin);
      if (isNow === isNear[area]) continue;
      isNear[area] = isNow;
      for (const walker of this.walkers.values()) if (walker.heading === area) this.restless.add(walker);
    }
  }

  /** Brings the bodies in line with what their walkers should do. One that finds no room is tried again next time. */
  settle(): void {
    for (const walker of this.restless)
      if (walker.isWalking ? this.setOut(walker) : this.rest(walker)) this.restless.delete(walker);
  }

  /** Adds a knot for each walker who has a body, and for each extra in view. */
  sample(sight: CrowdSight | undefined): void {
    const { bodies } = this.crowd;
    for (let body = 0; body < bodies.count; body++) {
      const [person, x, y] = [bodies.person[body], bodies.x[body], bodies.y[body]];
      const walker = this.byPerson.get(person);
      if (walker) walker.facing = this.facingOf(walker, [x, y]);
      const trail = walker?.trail ?? (sight?.cone.touches(x, y, 1) ? this.extras[person] : undefined);
      if (trail) extend(trail, this.run.time, x, y, EMBODIED);
    }
  }

  state(): BodiesState {
    const { walkers, restless, free, isNear, extras } = this;
    return { walkers: [...walkers.values()], restless: Array.from(restless, ({ name }) => name), free, isNear, extras };
  }

  entered(person: number, x: number, y: number): void {
    if (this.keepsExtras && person < this.guests.firstPerson) this.extras[person] = [this.now, x, y, PUT];
  }

  turned(person: number): void {
    const trail = this.byPerson.get(person)?.trail ?? this.extras[person];
    if (trail) this.note(trail, this.crowd.positionOf(person), this.crowd.people.body[person] !== NOBODY);
  }

  arrived(person: number, x: number, y: number): boolean {
    const walker = this.byPerson.get(person);
    if (!walker) {
      if (person >= this.guests.firstPerson) this.dismiss(person);
      return false;
    }
    this.note(walker.trail, [x, y], this.hasBody(walker));
    if (isStillExtra(walker)) {
      this.byPerson.delete(person);
      walker.person = NO_PERSON;
      this.restless.add(walker);
      return true;
    }
    const { walk } = walker;
    const area = this.crowd.people.destination[person] - this.guests.to[0].index;
    if (walk?.area === area && walker.heading === area) {
      walk.isOver = true;
      if (walk.onward !== OFF_MAP) walker.heading = walk.onward;
    }
    if (walker.heading === area) this.stay(walker, [x, y]);
    else this.redirect(walker);
    return false;
  }

  spotOf(person: number): Point {
    return this.byPerson.get(person)?.spot ?? this.crowd.positionOf(person);
  }

  /** The world time of the tick that is running, or that ran last. */
  private get now(): number {
    return this.run.epoch + this.crowd.time;
  }

  private note(trail: Trail, [x, y]: Point, hasBody: boolean): void {
    extend(trail, this.now, x, y, hasBody ? EMBODIED : HIDDEN);
  }

  /** Ends a walk. The walker goes in, or strolls to a spot of its place. */
  private stay(walker: Walker, at: Point): void {
    const { crowd, ground } = this;
    const { heading: area, person, trail } = walker;
    const random = this.luckOf(walker, crowd.ticks);
    const tries = crowd.model.settings.places[area].indoors ? 0 : SPOT_TRIES;
    const spots = Array.from({ length: tries }, () => this.spotIn(area, random));
    walker.isWalking = false;
    walker.spot = spots.find((spot) => isClear(ground, at, spot)) ?? at;
    if (this.isNear[area] && this.hasBody(walker)) {
      crowd.stand(person);
      return;
    }
    const [x, y] = walker.spot;
    extend(trail, this.now + hypot(x - at[0], y - at[1]) / crowd.people.speed[person], x, y, HIDDEN);
    this.release(walker);
    this.restless.add(walker);
  }

  private setOut(walker: Walker): boolean {
    const { crowd } = this;
    const { person, heading } = walker;
    if (person === NO_PERSON) return this.enter(walker, MOST_SIDESTEP);
    const activity = crowd.people.activity[person];
    const isOnCourse = activity !== STANDING && crowd.people.destination[person] === this.guests.to[heading].index;
    if (isOnCourse || isStillExtra(walker)) return true;
    if (activity !== WALKING && activity !== STANDING) return false;
    this.note(walker.trail, this.positionOf(walker), this.hasBody(walker));
    this.redirect(walker);
    return true;
  }

  private rest(walker: Walker): boolean {
    const needsBody = walker.heading !== OFF_MAP && this.isNear[walker.heading];
    if (walker.person === NO_PERSON) return !needsBody || this.enter(walker, Number.POSITIVE_INFINITY);
    if (needsBody) return true;
    this.note(walker.trail, this.positionOf(walker), true);
    this.release(walker);
    return true;
  }

  /** Brings a walker into the crowd within some metres of where it is. Returns false if there is no room. */
  private enter(walker: Walker, reach: number): boolean {
    const { crowd, guests, free } = this;
    if (free.length === 0 && walker.isWalking) this.freeOne();
    const person = free.at(-1);
    if (person === undefined) return false;
    const at = this.positionOf(walker);
    crowd.people.id[person] = person;
    const room = roomFor(crowd, person, at, () => false);
    if (!room || hypot(room[0] - at[0], room[1] - at[1]) > reach) return false;
    free.pop();
    walker.person = person;
    this.byPerson.set(person, walker);
    this.note(walker.trail, room, false);
    crowd.people.drawTraits(person, guests, this.luckOf(walker), crowd.time);
    crowd.people.destination[person] = guests.to[walker.heading].index;
    if (walker.isWalking) crowd.enter(person, ...room, this.stationsOf(walker));
    else crowd.enterStanding(person, ...room);
    return true;
  }

  /** Takes the body of somebody who only stands, so that a site that has outgrown its room for guests still moves. */
  private freeOne(): void {
    const idle = [...this.walkers.values()].find(({ person, isWalking }) => person !== NO_PERSON && !isWalking);
    if (!idle) return;
    this.note(idle.trail, this.positionOf(idle), true);
    this.release(idle);
    this.restless.add(idle);
  }

  private redirect(walker: Walker): void {
    this.crowd.redirect(walker.person, this.guests.to[walker.heading], this.stationsOf(walker));
  }

  /** Somebody who means to stay at a place queues at its station, and has whatever that asks for. */
  private stationsOf({ person, heading, walk }: Walker): Station[] {
    const { model, people } = this.crowd;
    const name = model.settings.places[heading].station;
    const station = model.stations.find(({ settings }) => settings.name === name);
    if (!station || (walk?.area === heading && walk.onward !== OFF_MAP)) return [];
    people.facts[person] = station.requires.yes;
    for (const [resource, cost] of station.costs.entries()) people.setResource(person, resource, cost);
    return [station];
  }

  /** Parts a walker from its person. An extra goes on without a name, and a guest in a queue leaves when it has arrived. */
  private release(walker: Walker): void {
    const { person } = walker;
    if (person === NO_PERSON) return;
    const activity = this.crowd.people.activity[person];
    if (walker.promotion && isStillExtra(walker)) {
      walker.promotion.extra = NO_PERSON;
      this.extras[person] = walker.trail.slice();
    } else if (activity === WALKING || activity === STANDING) this.dismiss(person);
    this.byPerson.delete(person);
    walker.person = NO_PERSON;
  }

  private dismiss(person: number): void {
    this.crowd.remove(person);
    this.free.push(person);
  }

  private spotIn(area: number, random: Random): Point {
    const { environment } = this.crowd;
    const { cells } = this.guests.from[area];
    const cell = cells[random.below(cells.length)];
    const play = environment.cellSize - 2.2 * this.crowd.model.settings.bodyRadius;
    return [environment.xOf(cell) + (random.next() - 0.5) * play, environment.yOf(cell) + (random.next() - 0.5) * play];
  }

  /** It goes by the name, so that an agent has the same gait on every walk. */
  private luckOf({ name }: Walker, ...keys: number[]): Random {
    return new Random(this.crowd.seed, ...Array.from(name, (letter) => letter.codePointAt(0) ?? 0), ...keys);
  }
}
