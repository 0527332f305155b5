import { hypot, square } from '../../../base/maths';
import type { Point } from '../../observer';
import { isWall } from '../maps/grid';
import type { Target } from '../model/model';
import { serviceRadius } from '../model/queue-lines';
import type { Guide } from '../routes/guide';
import type { CrowdState } from './crowd-state';
import type { CrowdEnvironment } from './environment';
import { QUEUING, SERVED, STANDING, WALKING } from './people';

/** The metres from a station, or from the end of its queue, at which one joins. */
const JOINING = 1.5;
/** The metres of headway that count as progress. */
const PROGRESS = 0.3;
/** After these seconds without progress, a body takes its way cell by cell. */
const CAREFUL = 1;
const AT_SPOT = 0.2;
/** A guest stands still within so many metres of its spot. */
const STANDING_ROOM = 0.6;
/** Which of two opposing streams goes first, for each `TURN_SECONDS`. The long turns clear a long passage. */
const TURNS = [1, -1, 1, -1, 1, 1, 1, -1, -1, -1];
const TURN_SECONDS = 20;
/** This factor is so large that the remaining distance decides the rank only between bodies of the same standing. */
const RANK_METRES = 1e10;

/** Leads the people who have no guide, in a project that has doors. */
export interface CrowdDoors {
  /** Returns the guide that a person would have if all doors were open, while any is not. */
  openGuideOf(person: number, cell: number): Guide | undefined;
  /** Returns where a body waits for a door, or `undefined` if it is to walk on. */
  waitingSpotOf(body: number): Point | undefined;
}

/** Knows where on the ground each person has to go, whether it has a body or not. */
export class Navigation {
  constructor(private readonly crowd: CrowdState & { conduct: { doors: CrowdDoors } | undefined }) {}

  private get environment(): CrowdEnvironment {
    return this.crowd.environment;
  }

  /**
   * Returns a person's guide, or `undefined` if the person heads straight for its target, by choice or for lack of a
   * way.
   */
  guideOf(person: number, cell: number): Guide | undefined {
    const group = this.crowd.groupOf(person);
    if (group.settings.mode === 'direct') return undefined;
    const guide = this.environment.plans.guideTo(group, this.crowd.targetOf(person));
    return guide.field.costs[cell] < Infinity ? guide : undefined;
  }

  /** Returns the metres to a person's target, to within a cell. They are Infinity while doors shut it off. */
  metresLeft(person: number, x: number, y: number): number {
    const cell = this.environment.cellAt(x, y);
    const guide = this.guideOf(person, cell);
    if (guide) return guide.field.lengths[cell] * this.environment.cellSize;
    if (this.crowd.conduct?.doors.openGuideOf(person, cell)) return Infinity;
    const [nearX, nearY] = this.nearestPoint(this.crowd.targetOf(person), x, y, 0);
    return hypot(nearX - x, nearY - y);
  }

  /** The metres from its target within which a person is there: 0 for a destination, more as a queue grows. */
  reachOf({ index, station }: Target): number {
    if (!station) return 0;
    const { lengths } = this.environment.queueLines[index];
    return JOINING + lengths[Math.min(this.crowd.service.queueAt(index).length, lengths.length - 1)];
  }

  /**
   * Returns where a person in a queue stands, unless the line is too short. For one who is served, it is the station's
   * centre.
   */
  spotOf(person: number): Point | undefined {
    const { people, service } = this.crowd;
    const { index, cell } = this.crowd.targetOf(person);
    if (people.activity[person] !== QUEUING) return this.environment.centreOf(cell);
    return this.environment.queueLines[index].spots[people.ticket[person] - service.called[index]];
  }

  isAtStation(person: number, x: number, y: number): boolean {
    const { environment } = this;
    const target = this.crowd.targetOf(person);
    const cell = environment.cellAt(x, y);
    if (cell === target.cell) return true;
    const distance = hypot(environment.xOf(target.cell) - x, environment.yOf(target.cell) - y);
    return distance <= serviceRadius(target) && this.crowd.groupOf(person).terrain.sees(cell, target.cell);
  }

  /** Moves a point along a person's way, never through a wall, as far as `metres` or the target. */
  walk(person: number, at: Point, metres: number): void {
    const { environment } = this;
    const { terrain } = this.crowd.groupOf(person);
    const { cellSize } = environment;
    const guide = this.guideOf(person, environment.cellAt(at[0], at[1]));
    for (let left = metres; left > 1e-9; ) {
      const x = at[0];
      const y = at[1];
      const cell = environment.cellAt(x, y);
      let dx: number;
      let dy: number;
      if (guide) {
        const aim = terrain.touchesWall(cell) ? guide.field.next(cell) : guide.aimFrom(cell);
        const isWide = guide.isWideFrom(cell);
        dx = environment.xOf(aim) - (isWide ? environment.xOf(cell) : x);
        dy = environment.yOf(aim) - (isWide ? environment.yOf(cell) : y);
      } else {
        const nearest = this.nearestPoint(this.crowd.targetOf(person), x, y, 0.5);
        dx = nearest[0] - x;
        dy = nearest[1] - y;
      }
      const distance = Math.sqrt(dx * dx + dy * dy);
      const stride = Math.min(left, cellSize, distance);
      if (stride < 1e-9) return;
      const nextX = x + (dx * stride) / distance;
      const nextY = y + (dy * stride) / distance;
      if (
        !guide &&
        (isWall(terrain, Math.floor(nextX / cellSize), Math.floor(nextY / cellSize)) ||
          !terrain.sees(cell, environment.cellAt(nextX, nextY)))
      )
        return;
      at[0] = nextX;
      at[1] = nextY;
      left -= stride;
    }
  }

  /** Chooses the point that a body heads for. */
  aim(body: number): void {
    const { environment, crowd } = this;
    const { bodies } = crowd;
    const person = bodies.person[body];
    const x = bodies.x[body];
    const y = bodies.y[body];
    const cell = environment.cellAt(x, y);
    const ownGuide = this.guideOf(person, cell);
    const guide = ownGuide ?? crowd.conduct?.doors.openGuideOf(person, cell);
    const activity = crowd.people.activity[person];
    bodies.cell[body] = cell;
    if (activity === STANDING) {
      const [spotX, spotY] = crowd.host?.spotOf(person) ?? [x, y];
      this.head(body, spotX, spotY, STANDING_ROOM, hypot(spotX - x, spotY - y));
      return;
    }
    const waitsAt = ownGuide ? undefined : crowd.conduct?.doors.waitingSpotOf(body);
    if (waitsAt) {
      this.head(body, ...waitsAt, waitsAt[0] === x && waitsAt[1] === y ? Infinity : AT_SPOT, 0);
      bodies.nearest[body] = Infinity;
      return;
    }
    if (!guide) {
      const [nearX, nearY] = this.nearestPoint(crowd.targetOf(person), x, y, 0.5);
      this.head(body, nearX, nearY, 0, hypot(nearX - x, nearY - y));
      return;
    }
    const { terrain, lengths } = guide.field;
    if (activity !== WALKING) {
      const spot = this.spotOf(person);
      const spotCell = spot ? environment.cellAt(...spot) : cell;
      if (spot && (cell === spotCell || terrain.sees(cell, spotCell))) {
        const served = activity === SERVED ? serviceRadius(crowd.targetOf(person)) - AT_SPOT : 0;
        const halt = activity === QUEUING ? AT_SPOT : served;
        this.head(body, spot[0], spot[1], halt, hypot(spot[0] - x, spot[1] - y));
        return;
      }
      if (activity === QUEUING && !(lengths[cell] > lengths[spotCell])) {
        this.head(body, x, y, Infinity, 0);
        return;
      }
    }
    const isCareful = bodies.stalled[body] > CAREFUL && terrain.touchesWall(cell);
    const aim = isCareful ? guide.field.next(cell) : guide.aimFrom(cell);
    const isWide = guide.isWideFrom(cell);
    const aimX = environment.xOf(aim) + (isWide ? x - environment.xOf(cell) : 0);
    const aimY = environment.yOf(aim) + (isWide ? y - environment.yOf(cell) : 0);
    const dx = environment.xOf(aim) - x;
    const dy = environment.yOf(aim) - y;
    this.head(body, aimX, aimY, 0, lengths[aim] * environment.cellSize + Math.sqrt(dx * dx + dy * dy));
  }

  private head(body: number, x: number, y: number, halt: number, metresLeft: number): void {
    const { bodies } = this.crowd;
    bodies.aimX[body] = x;
    bodies.aimY[body] = y;
    bodies.halt[body] = halt;
    const isInPlace = halt > 0 && metresLeft <= halt + PROGRESS;
    bodies.rank[body] = this.standingOf(bodies.person[body], isInPlace) * RANK_METRES + metresLeft;
    if (metresLeft > bodies.nearest[body] - PROGRESS && !isInPlace) return;
    bodies.nearest[body] = metresLeft;
    bodies.stalled[body] = 0;
  }

  /**
   * Streams to different targets take turns to go first, so that a door used both ways never locks. Those who queue or
   * step up yield to them, so that whoever has been served gets out.
   */
  private standingOf(person: number, isInPlace: boolean): number {
    const { people, time } = this.crowd;
    if (people.activity[person] !== WALKING) return isInPlace ? 3 : 2;
    const target = people.target[person];
    return (TURNS[Math.floor(time / TURN_SECONDS) % TURNS.length] * target) / this.crowd.model.targets.length;
  }

  /** Returns the nearest point of the target's areas, each shrunk by a border of `inset` cells. */
  private nearestPoint({ areas }: Target, x: number, y: number, inset: number): Point {
    const { cellSize } = this.environment;
    const nearest: Point = [Infinity, Infinity];
    for (const [left, top, right, bottom] of areas) {
      const nearX = Math.min(Math.max(x, (left + inset) * cellSize), (right + 1 - inset) * cellSize);
      const nearY = Math.min(Math.max(y, (top + inset) * cellSize), (bottom + 1 - inset) * cellSize);
      if (square(nearX - x) + square(nearY - y) >= square(nearest[0] - x) + square(nearest[1] - y)) continue;
      nearest[0] = nearX;
      nearest[1] = nearY;
    }
    return nearest;
  }
}
