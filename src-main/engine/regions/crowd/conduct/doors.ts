import { hypot } from '../../../base/maths';
import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Point } from '../../observer';
import { areaOf, type CellArea } from '../maps/grid';
import { columnsOf, setColumns } from '../model/columns';
import { NOBODY } from '../motion/bodies';
import type { Guide } from '../routes/guide';
import type { Crowd } from '../run/crowd';
import type { CrowdDoors } from '../run/navigation';
import { ABSENT } from '../run/people';
import type { Alarms } from './alarms';
import type { DoorLayouts } from './door-layouts';

export const OPEN = 0;
/** No route leads through it any more, but somebody is still in the doorway. */
export const CLOSING = 1;
export const CLOSED = 2;

/** Those who have no way on keep these metres from a door that is closing. */
const STAND_BACK = 0.6;
/** Somebody whose way is shut stands still after these seconds without progress, and tries again after so many steps. */
const SETTLING_SECONDS = 1;
const RETRY_TICKS = 80;

/** Opens and closes the doors of a run. A door becomes a wall only once nobody is in it. */
export class Doors implements CrowdDoors {
  readonly states: Uint8Array;
  /** Whether each is to be closed, and whether its timetable and alarms last said so. An order changes only the first. */
  private readonly wanted: Uint8Array;
  private readonly ruled: Uint8Array;
  /** Those who had no body when a door began to close on them. */
  private caught: number[] = [];
  private closing: number[] = [];
  private readonly areas: CellArea[][];

  constructor(
    private readonly crowd: Crowd,
    private readonly layouts: DoorLayouts,
  ) {
    const { doors } = crowd.model.settings;
    this.states = new Uint8Array(doors.length);
    this.wanted = new Uint8Array(doors.length);
    this.ruled = new Uint8Array(doors.length);
    this.areas = doors.map(({ at }) => at.map(areaOf));
  }

  /** Overrules a door until its timetable or an alarm next changes it. */
  order(door: number, isClosed: boolean): void {
    this.wanted[door] = +isClosed;
  }

  /** Reads the timetables and alarms. Returns whether a door is now to open or close, which `move` then does. */
  consult(alarms: Alarms): boolean {
    const { time, model } = this.crowd;
    let isDue = false;
    for (const [door, { closed, every, opensOn, closesOn }] of model.settings.doors.entries()) {
      const clock = (time + 1e-9) % (every ?? Infinity);
      const isTimed =
        typeof closed === 'boolean' ? closed : closed.some(([from, until]) => from <= clock && clock < until);
      const ruled = +(!alarms.soundsAny(opensOn) && (isTimed || alarms.soundsAny(closesOn)));
      if (ruled !== this.ruled[door]) this.wanted[door] = this.ruled[door] = ruled;
      isDue ||= this.wanted[door] !== +(this.states[door] !== OPEN);
    }
    return isDue;
  }

  move(): void {
    const { states, wanted, crowd } = this;
    for (const door of states.keys()) states[door] = wanted[door] ? Math.max(states[door], CLOSING) : OPEN;
    this.closing = this.inState((state) => state === CLOSING);
    this.caught =
      this.closing.length === 0
        ? []
        : [...crowd.people.body.keys()].filter((person) => this.isHiddenIn(this.closing, person));
    this.apply();
  }

  /** Makes walls of the closing doors that have been cleared. */
  latch(): void {
    if (this.closing.length === 0) return;
    const cleared = this.closing.filter((door) => this.isClear(door));
    for (const door of cleared) this.states[door] = CLOSED;
    if (cleared.length > 0) this.apply();
  }

  /** The metres from a point to a door, which are 0 within it. */
  distanceTo(door: number, x: number, y: number): number {
    const [nearX, nearY] = this.nearestPoint(door, x, y);
    return hypot(nearX - x, nearY - y);
  }

  openGuideOf(person: number, cell: number): Guide | undefined {
    const { crowd, layouts } = this;
    const group = crowd.model.groups[crowd.people.group[person]];
    if (crowd.environment === layouts.open || group.settings.mode === 'direct') return undefined;
    const guide = layouts.open.plans.guideTo(group, crowd.targetOf(person));
    return guide.field.costs[cell] < Infinity ? guide : undefined;
  }

  waitingSpotOf(body: number): Point | undefined {
    const { bodies, ticks, environment } = this.crowd;
    const [person, x, y] = [bodies.person[body], bodies.x[body], bodies.y[body]];
    if (this.closing.some((door) => this.distanceTo(door, x, y) === 0)) return undefined;
    for (const door of this.closing) {
      const [nearX, nearY] = this.nearestPoint(door, x, y);
      const metres = hypot(x - nearX, y - nearY);
      if (metres < STAND_BACK) return [x + (x - nearX) / metres, y + (y - nearY) / metres];
      if (metres < 3 * STAND_BACK) return [x, y];
    }
    if (!this.openGuideOf(person, environment.cellAt(x, y))) return undefined;
    const stays = bodies.halt[body] === Infinity && (ticks + person) % RETRY_TICKS !== 0;
    return stays || bodies.stalled[body] > SETTLING_SECONDS ? [x, y] : undefined;
  }

  snapshot() {
    return { columns: columnsOf(this), caught: this.caught };
  }

  restore({ columns, caught }: SnapshotOf<Doors>): void {
    setColumns(this, columns);
    this.caught = caught;
    this.apply();
  }

  private apply(): void {
    this.closing = this.inState((state) => state === CLOSING);
    const [shut, solid] = [this.inState((state) => state !== OPEN), this.inState((state) => state === CLOSED)];
    this.crowd.environment = this.layouts.environmentFor(shut, solid);
  }

  private inState(isMeant: (state: number) => boolean): number[] {
    return [...this.states.keys()].filter((door) => isMeant(this.states[door]));
  }

  private isClear(door: number): boolean {
    const { bodies, model } = this.crowd;
    for (let body = 0; body < bodies.count; body++) {
      if (this.distanceTo(door, bodies.x[body], bodies.y[body]) < model.settings.bodyRadius) return false;
    }
    return !this.caught.some((person) => this.isHiddenIn([door], person));
  }

  private isHiddenIn(doors: number[], person: number): boolean {
    const { people } = this.crowd;
    if (people.activity[person] === ABSENT || people.body[person] !== NOBODY) return false;
    const [x, y] = this.crowd.positionOf(person);
    return doors.some((door) => this.distanceTo(door, x, y) === 0);
  }

  private nearestPoint(door: number, x: number, y: number): Point {
    const { cellSize } = this.crowd.environment;
    let nearest: Point = [Infinity, Infinity];
    for (const [left, top, right, bottom] of this.areas[door]) {
      const nearX = Math.min(Math.max(x, left * cellSize), (right + 1) * cellSize);
      const nearY = Math.min(Math.max(y, top * cellSize), (bottom + 1) * cellSize);
      if (hypot(nearX - x, nearY - y) < hypot(nearest[0] - x, nearest[1] - y)) nearest = [nearX, nearY];
    }
    return nearest;
  }
}
