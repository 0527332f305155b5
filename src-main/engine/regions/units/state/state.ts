import { EventLog } from '../../../base/events/event-log';
import { EventQueue, NONE } from '../../../base/events/event-queue';
import { Random } from '../../../base/random';
import type { SnapshotOf } from '../../../base/snapshot-of';
import { norm } from '../terrain/geometry';
import { UnitGrid } from '../terrain/grid';
import { extended, lengthOf, type UnitRoute } from '../terrain/route';
import { JamForecast } from './jams';
import { type UnitEventKind, UnitJournal } from './journal';
import { Occupancy } from './occupancy';
import { TICK_SECONDS, TOO_CLOSE, type UnitsSetup } from './setup';
import { CellVisits } from './visits';

/** A PARKED unit has nowhere to go, and plans go round it. A BLOCKED one stands until its way opens. */
export const PARKED = 0;
export const BLOCKED = 1;
export const ACCURATE = 2;
export const HIDDEN = 3;

/** The events. DEPART ends a rest, in both models. */
export const STOP = 0;
export const REPLAN = 1;
export const REINSERT = 2;
export const ENTER = 3;
export const DEPART = 4;

/** The most visits of one unit for which the cells have room from the start. */
const MOST_EXPECTED_VISITS = 8;

/** A hidden unit that is to enter the view at a time, with so many metres of its route left. */
export interface Appointment {
  time: number;
  leftAtView: number;
  /** The metres of its route that are left where it reaches the accurate cells. */
  leftAtCells: number;
}

function unitArrays(count: number) {
  const floats = (): Float64Array => new Float64Array(count);
  const wholes = (): Int32Array => new Int32Array(count);
  return {
    status: new Uint8Array(count),
    group: new Uint8Array(count),
    speed: floats(),
    /** A hidden unit leaves this place at `leavesAt`, for the `stretch` metres that the cells know of. */
    x: floats(),
    y: floats(),
    leavesAt: floats(),
    stretch: floats(),
    /** The index in its route of the corner that it makes for, which it can reach in a straight line. */
    next: wholes(),
    event: new Uint8Array(count),
    trips: wholes(),
    setOutAt: floats(),
    firstArrival: floats(),
    ordered: new Uint8Array(count),
    /** Whom it gives way to, or last met in the proxy. */
    other: wholes(),

    /** Counts its stretches, to tell which visits are void. */
    stamp: new Uint16Array(count),
    /** Seconds of delay that it has yet to stand for. */
    owed: floats(),
    /** Where and when its place was last exact. */
    knownX: floats(),
    knownY: floats(),
    knownAt: floats(),

    aheadX: floats(),
    aheadY: floats(),
    /** Its present speed, which is either its full speed or 0. */
    pace: floats(),
    toCorner: floats(),
    /** The tick of its next look ahead, and the tick before which nobody can touch it. */
    looksAt: wholes(),
    safeUntil: wholes(),
    /** Whether its next corner only takes it round another unit. */
    aside: new Uint8Array(count),
    stalled: floats(),
    /** Until a tick, it is to make room in a direction (radians), for a unit of that rank. */
    pressedUntil: wholes(),
    pressedToward: floats(),
    pressedRank: floats(),
    /** When it began to give way, when it would have arrived then, and whether it has stood since. */
    yieldsSince: floats(),
    wasDue: floats(),
    hasWaited: new Uint8Array(count),
  };
}

export type Units = ReturnType<typeof unitArrays>;

/** All that changes in one run. */
export class UnitsState {
  tick = 0;
  now = 0;
  readonly units: Units;
  readonly topSpeed: number;
  routes: UnitRoute[];
  /** For a unit that found its way closed on this trip, one unit of each barrier. */
  barriers = new Map<number, readonly number[]>();
  appointments = new Map<number, Appointment>();
  /** The units that the accurate model moves. */
  movers: number[] = [];
  /** The queue of events. Its times are ticks. */
  readonly queue: EventQueue;
  /** The stream for every random choice except goals and rests. */
  readonly random: Random;
  /** The place of an event is its cell, and the detail is its kind, or NONE for a meeting. */
  readonly log = new EventLog(2048);
  readonly occupancy: Occupancy;
  /** The last exact places of units that hid too recently to have got clear of them. Nobody else may go there. */
  readonly claims: Occupancy;
  claimants: number[] = [];
  readonly visits: CellVisits;
  readonly jams: JamForecast;
  readonly journal: UnitJournal;
  /** For each cell: how many parked units reach into it, and the tick until which it is accurate, or else 0. */
  readonly parkedIn: Int32Array;
  readonly accurateUntil: Int32Array;
  accurateCells: number[] = [];
  readonly totals = {
    arrivals: 0,
    travelSeconds: 0,
    delays: 0,
    delaySeconds: 0,
    meetings: 0,
    detours: 0,
    reroutes: 0,
    events: 0,
    exposures: 0,
    lostGoals: 0,
    seen: 0,
  };

  constructor(
    readonly setup: UnitsSetup,
    readonly count: number,
    readonly seed: number,
  ) {
    const { size, planAhead, groups, radius } = setup.settings;
    this.units = unitArrays(count);
    this.random = new Random(seed, -1);
    this.routes = Array.from({ length: count }, () => [0.5, 0.5]);
    this.queue = new EventQueue(count, 1, 1024);
    this.topSpeed = Math.max(...groups.map(({ speed }) => speed), 0);
    const sight = planAhead * this.topSpeed + 2 * radius;
    this.occupancy = new Occupancy(new UnitGrid(size, 1.5 * sight), this.units.x, this.units.y);
    this.claims = new Occupancy(new UnitGrid(size, 6 * sight), this.units.knownX, this.units.knownY);
    const cellsOnStretch = 1 + (setup.settings.interactionHorizon * this.topSpeed) / setup.cells.side;
    const visitsPerCell = Math.floor((count * Math.min(cellsOnStretch, MOST_EXPECTED_VISITS)) / setup.cells.count);
    this.visits = new CellVisits(setup.cells.count, TOO_CLOSE * radius, visitsPerCell);
    this.jams = new JamForecast(setup, count, this.topSpeed, (x, y, reach) => this.parkedNear(x, y, reach));
    this.journal = new UnitJournal(count);
    this.parkedIn = new Int32Array(setup.cells.count);
    this.accurateUntil = new Int32Array(setup.cells.count);
  }

  isAccurateAt(x: number, y: number): boolean {
    return this.accurateUntil[this.setup.cells.cellAt(x, y)] > 0;
  }

  isHidden(id: number): boolean {
    const { status, x, y } = this.units;
    return status[id] === HIDDEN || (status[id] !== ACCURATE && !this.isAccurateAt(x[id], y[id]));
  }

  /** Counts the parked units within a square round a point, unless the point's own cell has none. */
  parkedNear(x: number, y: number, reach: number): number {
    const { occupancy, units } = this;
    if (this.parkedIn[this.setup.cells.cellAt(x, y)] === 0) return 0;
    let parked = 0;
    for (let index = occupancy.gatherAround(x, y, reach) - 1; index >= 0; index--) {
      if (units.status[occupancy.found[index]] === PARKED) parked++;
    }
    return parked;
  }

  /** The rest of a unit's route, from its place. */
  wayOf(id: number): UnitRoute {
    const { x, y, next } = this.units;
    return extended([x[id], y[id]], this.routes[id], next[id]);
  }

  metresLeft(id: number): number {
    const { x, y, next } = this.units;
    const route = this.routes[id];
    return norm(route[next[id]] - x[id], route[next[id] + 1] - y[id]) + lengthOf(route, next[id]);
  }

  follow(id: number, way: UnitRoute): void {
    this.routes[id] = way;
    this.units.next[id] = 2;
    this.units.aside[id] = 0;
  }

  /** The event fires at the first tick that is not earlier. */
  schedule(id: number, event: number, time: number): void {
    this.units.event[id] = event;
    this.queue.schedule(id, Math.ceil(time / TICK_SECONDS - 1e-6));
  }

  note(id: number, kind: UnitEventKind, other = NONE, seconds = 0): void {
    this.journal.record(id, kind, this.isHidden(id), this.now, this.units.x[id], this.units.y[id], other, seconds);
  }

  snapshot() {
    const { tick, now, units, routes, movers, claimants, parkedIn, accurateUntil, accurateCells, totals } = this;
    return {
      tick,
      now,
      units,
      routes,
      movers,
      claimants,
      parkedIn,
      accurateUntil,
      accurateCells,
      totals,
      barriers: [...this.barriers],
      appointments: [...this.appointments],
      random: this.random.counter,
      queue: this.queue.snapshot(),
      log: this.log.snapshot(),
      occupancy: this.occupancy.snapshot(),
      claims: this.claims.snapshot(),
      visits: this.visits.snapshot(),
      jams: this.jams.snapshot(),
      journal: this.journal.snapshot(),
    };
  }

  restore(saved: SnapshotOf<UnitsState>): void {
    for (const key of Object.keys(this.units) as (keyof Units)[]) this.units[key].set(saved.units[key]);
    this.tick = saved.tick;
    this.now = saved.now;
    this.routes = [...saved.routes];
    this.barriers = new Map(saved.barriers);
    this.appointments = new Map(saved.appointments);
    this.movers = [...saved.movers];
    this.claimants = [...saved.claimants];
    this.parkedIn.set(saved.parkedIn);
    this.accurateUntil.set(saved.accurateUntil);
    this.accurateCells = [...saved.accurateCells];
    Object.assign(this.totals, saved.totals);
    this.random.counter = saved.random;
    this.queue.restore(saved.queue);
    this.log.restore(saved.log);
    this.occupancy.restore(saved.occupancy);
    this.claims.restore(saved.claims);
    this.visits.restore(saved.visits);
    this.jams.restore(saved.jams);
    this.journal.restore(saved.journal);
  }
}
