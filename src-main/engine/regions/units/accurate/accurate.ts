import { NONE } from '../../../base/events/event-queue';
import { TICK_SECONDS } from '../state/setup';
import { ACCURATE, BLOCKED, type UnitsState } from '../state/state';
import { arrive, block } from '../state/trips';
import { norm } from '../terrain/geometry';
import { extended } from '../terrain/route';
import { clearWay, NEAR_ENOUGH, QUEUE_SIGHT } from '../ways/way-finding';
import { isPressed, makeRoom, press, shuffle } from './crush';
import { chooseSidestep, type Sidestep, WAIT_STEP } from './giving-way';
import { Neighbours } from './neighbours';

/** How often a unit looks ahead within the plan-ahead time. */
const LOOKS = 8;
/** The seconds for which a unit gives way before it takes itself to be stuck. */
const PATIENCE = 3;
/** A unit walks up to within so many radii of a blocked one before it asks why. */
const QUEUE_SPACING = 3;
const WAIT_TICKS = Math.round(WAIT_STEP / TICK_SECONDS);

export interface AccurateHooks {
  /** The unit has left the accurate cells. */
  leave(id: number): void;
  /** Whether the unit is out of the observer's sight, as in a hidden jam. */
  isUnseen(id: number): boolean;
  /** A unit has lost so many seconds by giving way. */
  delayed?(seconds: number): void;
}

/** Moves units tick by tick. No step is ever taken that would make two overlap. */
export class AccurateModel {
  private readonly near: Neighbours;
  private readonly lookTicks: number;

  constructor(
    private readonly state: UnitsState,
    private readonly hooks: AccurateHooks,
  ) {
    this.near = new Neighbours(state);
    this.lookTicks = Math.round(state.setup.settings.planAhead / LOOKS / TICK_SECONDS);
  }

  /** Takes over a unit, which must have its exact place and a route. */
  adopt(id: number): void {
    const { units, movers } = this.state;
    movers.push(id);
    units.status[id] = ACCURATE;
    units.other[id] = NONE;
    units.pace[id] = units.speed[id];
    units.safeUntil[id] = units.stalled[id] = 0;
    this.aim(id);
  }

  /** Takes a unit out between two ticks. */
  release(id: number): void {
    this.stopGivingWay(id);
    this.state.movers.splice(this.state.movers.indexOf(id), 1);
  }

  step(): void {
    const { movers, units, occupancy, tick } = this.state;
    const { x, y, aheadX, aheadY, pace, toCorner, looksAt, safeUntil, status } = units;
    let kept = 0;
    for (let index = 0; index < movers.length; index++) {
      const id = movers[index];
      if (tick >= looksAt[id]) this.look(id);
      if (status[id] === ACCURATE && pace[id] > 0) {
        const stride = Math.min(pace[id] * TICK_SECONDS, toCorner[id]);
        const toX = x[id] + stride * aheadX[id];
        const toY = y[id] + stride * aheadY[id];
        const other = tick < safeUntil[id] ? NONE : this.inTheWay(id, toX, toY);
        if (other === NONE) {
          x[id] = toX;
          y[id] = toY;
          occupancy.place(id);
          toCorner[id] -= stride;
          if (toCorner[id] <= 0) this.turnCorner(id);
        } else this.wait(id, other, 1);
      }
      if (status[id] === ACCURATE) movers[kept++] = id;
    }
    movers.length = kept;
  }

  private inTheWay(id: number, x: number, y: number): number {
    const { occupancy, claims, claimants, setup } = this.state;
    const other = occupancy.anyNear(x, y, 2 * setup.settings.radius, id);
    return other === NONE && claimants.length > 0 ? claims.anyNear(x, y, 2 * setup.settings.radius, id) : other;
  }

  /** Turns a unit to its next corner. */
  aim(id: number): void {
    const { units, routes } = this.state;
    const dx = routes[id][units.next[id]] - units.x[id];
    const dy = routes[id][units.next[id] + 1] - units.y[id];
    const length = norm(dx, dy);
    units.toCorner[id] = length;
    units.looksAt[id] = 0;
    if (length === 0) return;
    units.aheadX[id] = dx / length;
    units.aheadY[id] = dy / length;
  }

  private turnCorner(id: number): void {
    const { state } = this;
    const { units } = state;
    if (units.next[id] + 2 === state.routes[id].length) {
      this.stopGivingWay(id);
      arrive(state, id);
      return;
    }
    if (!units.aside[id]) state.note(id, 'turns');
    units.aside[id] = 0;
    units.next[id] += 2;
    this.aim(id);
  }

  private look(id: number): void {
    const { state, near } = this;
    const { units, tick } = state;
    const { radius, planAhead } = state.setup.settings;
    if (!state.isAccurateAt(units.x[id], units.y[id])) {
      this.stopGivingWay(id);
      this.hooks.leave(id);
      return;
    }
    const speed = units.speed[id];
    // In a jam only the nearest decide. Heeding fewer makes it no shorter, but would show as late swerves.
    const isShortSighted = units.other[id] !== NONE && this.hooks.isUnseen(id);
    near.find(id, isShortSighted ? planAhead / 2 : planAhead);
    const gap = Math.sqrt(near.nearest) - 2 * radius;
    const safeTicks = Math.floor(gap / ((speed + state.topSpeed) * TICK_SECONDS)) - 1;
    units.safeUntil[id] = tick + Math.min(safeTicks, 2 * this.lookTicks);
    const reach = 2 * radius + 2 * this.lookTicks * speed * TICK_SECONDS;
    const isNearClaim =
      state.claimants.length > 0 && state.claims.anyNear(units.x[id], units.y[id], reach, id) !== NONE;
    if (isNearClaim) units.safeUntil[id] = 0;
    if (near.anyParked && !units.aside[id] && !this.passParked(id, speed * planAhead)) return;
    units.looksAt[id] = tick + this.lookTicks;
    units.pace[id] = speed;
    if (isPressed(state, id) && units.other[id] !== NONE) {
      this.stepOrWait(id, units.other[id], makeRoom(state, near, id));
      return;
    }
    const seconds = Math.min(planAhead, units.toCorner[id] / speed);
    const index = near.firstTouched(speed * units.aheadX[id], speed * units.aheadY[id], seconds);
    if (index !== NONE) this.giveWay(id, index);
    else if (!units.aside[id] && units.other[id] !== NONE) {
      units.stalled[id] = 0;
      this.stopGivingWay(id);
    }
  }

  /** Steers a unit past parked ones. Returns false if the unit now stands blocked. */
  private passParked(id: number, metres: number): boolean {
    const { state } = this;
    const route = state.routes[id];
    const due = this.dueAt(id);
    const blocker = clearWay(state, id, metres);
    if (blocker !== NONE) {
      this.stopGivingWay(id);
      block(state, id, blocker);
    } else if (state.routes[id] !== route) {
      // The proxy makes this detour too, so it is no part of a delay.
      state.units.wasDue[id] += this.dueAt(id) - due;
      this.aim(id);
    }
    return blocker === NONE;
  }

  private giveWay(id: number, index: number): void {
    const { state, near } = this;
    const { units } = state;
    const { radius } = state.setup.settings;
    const other = near.ids[index];
    const isStuck = units.other[id] !== NONE && state.now - units.yieldsSince[id] > PATIENCE;
    const isQueue = units.status[other] === BLOCKED;
    if (isQueue && norm(near.x[index], near.y[index]) > QUEUE_SPACING * radius) {
      units.looksAt[id] = state.tick + 2;
      return;
    }
    if (isStuck || isQueue) {
      const route = state.routes[id];
      if (!this.passParked(id, QUEUE_SIGHT * radius) || state.routes[id] !== route) return;
    }
    if (units.stalled[id] > PATIENCE && state.metresLeft(id) < NEAR_ENOUGH * radius) {
      this.stopGivingWay(id);
      arrive(state, id);
      return;
    }
    if (isStuck) press(state, id, other);
    const step = chooseSidestep(state, near, id, index);
    this.stepOrWait(id, other, step ?? (units.stalled[id] > PATIENCE ? shuffle(state, near, id) : undefined));
  }

  private stepOrWait(id: number, other: number, step: Sidestep | undefined): void {
    const { state } = this;
    const { units } = state;
    if (!step) {
      this.wait(id, other, WAIT_TICKS);
      return;
    }
    this.startGivingWay(id, other);
    const head = [units.x[id], units.y[id], step.x, step.y];
    if (step.link) extended(head, step.link);
    state.follow(id, extended(head, state.routes[id], step.corner));
    this.aim(id);
    units.aside[id] = 1;
    units.stalled[id] /= 2;
    units.looksAt[id] = state.tick + this.lookTicks;
  }

  private wait(id: number, other: number, ticks: number): void {
    const { units, tick } = this.state;
    this.startGivingWay(id, other);
    units.pace[id] = 0;
    units.hasWaited[id] = 1;
    units.stalled[id] += ticks * TICK_SECONDS;
    units.looksAt[id] = tick + ticks;
  }

  /** One delay lasts until the unit is back on its way with nobody ahead, and is named for whom it began with. */
  private startGivingWay(id: number, other: number): void {
    const { units, now } = this.state;
    if (units.other[id] !== NONE) return;
    units.other[id] = other;
    units.yieldsSince[id] = now;
    units.wasDue[id] = this.dueAt(id);
    units.hasWaited[id] = 0;
  }

  private stopGivingWay(id: number): void {
    const { units, totals, journal, now } = this.state;
    if (units.other[id] === NONE) return;
    const lost = Math.max(this.dueAt(id) - units.wasDue[id], 0);
    const since = units.yieldsSince[id];
    const kind = units.hasWaited[id] ? 'waits' : 'goes round';
    journal.record(id, kind, false, now, units.x[id], units.y[id], units.other[id], now - since);
    units.other[id] = NONE;
    totals.delays++;
    totals.delaySeconds += lost;
    this.hooks.delayed?.(lost);
  }

  private dueAt(id: number): number {
    return this.state.now + this.state.metresLeft(id) / this.state.units.speed[id];
  }
}
