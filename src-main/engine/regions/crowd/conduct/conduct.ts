/**
 * This folder holds what changes people's minds during a run: doors, breakdowns and alarms, and the motives, patience
 * and stress with which people meet them. It works on minds and positions alone, so it is the same at every level.
 */

import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Target } from '../model/model';
import type { Crowd, CrowdConduct } from '../run/crowd';
import { ABSENT, QUEUING, WALKING } from '../run/people';
import { Alarms } from './alarms';
import { Breakdowns } from './breakdowns';
import type { DoorLayouts } from './door-layouts';
import { Doors } from './doors';
import { ERRAND, FLEEING, LEAVING, Motives, NEED, REPAIRING } from './motives';
import { Replanning } from './replanning';
import { Tempers } from './tempers';
import { TurningPoints } from './turning-points';

/** The seconds between two times that a person weighs its motives, and that doors, alarms and repairs are checked. */
const REVIEW_SECONDS = 1;
const CHECK_SECONDS = 0.25;

export class Conduct implements CrowdConduct {
  readonly doors: Doors;
  readonly alarms: Alarms;
  readonly breakdowns: Breakdowns;
  readonly tempers: Tempers;
  readonly motives: Motives;
  readonly turningPoints: TurningPoints;
  private readonly replanning: Replanning;
  private readonly reviewTicks: number;
  private readonly checkTicks: number;
  /** Whether anybody can have a motive other than its errand. */
  private readonly hasMotives: boolean;

  constructor(
    readonly crowd: Crowd,
    private readonly layouts: DoorLayouts,
  ) {
    const { stepSeconds, alarms, groups } = crowd.model.settings;
    this.turningPoints = new TurningPoints(crowd);
    this.doors = new Doors(crowd, layouts);
    this.alarms = new Alarms(crowd);
    this.breakdowns = new Breakdowns(crowd, this.turningPoints);
    this.tempers = new Tempers(crowd);
    this.motives = new Motives(crowd, this);
    this.replanning = new Replanning(crowd, layouts.open, this.breakdowns);
    this.reviewTicks = Math.round(REVIEW_SECONDS / stepSeconds);
    this.checkTicks = Math.round(CHECK_SECONDS / stepSeconds);
    this.hasMotives = alarms.length > 0 || groups.some(({ motives, repairs }) => motives || repairs);
  }

  step(): void {
    const { crowd, reviewTicks } = this;
    if (crowd.ticks % this.checkTicks === 0) {
      this.breakdowns.review((person) => this.motives.current[person] < LEAVING);
      this.alarms.check(this.breakdowns, this.tempers);
      this.takeEffect();
    }
    this.alarms.holdEntrances();
    if (!this.hasMotives) return;
    for (let person = crowd.ticks % reviewTicks; person < crowd.model.population; person += reviewTicks) {
      if (crowd.people.activity[person] !== ABSENT) this.review(person);
    }
  }

  /** Moves the doors that are due, and has people react to them and to what has broken or been repaired. */
  takeEffect(): void {
    const { crowd, doors, breakdowns } = this;
    const doorsMove = doors.consult(this.alarms);
    if (doorsMove || breakdowns.hasChanged) {
      const isMoving = (person: number): boolean => [WALKING, QUEUING].includes(crowd.people.activity[person]);
      const people = [...crowd.people.activity.keys()].filter(isMoving);
      if (doorsMove) {
        // Those without bodies must first stop where the old ways have taken them.
        for (const person of people) crowd.hooks?.beforeMindChanges(person);
        doors.move();
      }
      breakdowns.hasChanged = false;
      for (const person of people) this.react(person, doorsMove);
      for (const target of breakdowns.breakable) crowd.resumeService(target);
    }
    doors.latch();
  }

  entered(person: number, x: number, y: number): void {
    this.turningPoints.clear(person);
    this.motives.clear(person);
    this.replanning.clear(person);
    this.tempers.draw(person, x, y);
  }

  served(target: Target): void {
    this.breakdowns.wear(target);
  }

  isBroken(target: Target): boolean {
    return this.breakdowns.isBroken(target);
  }

  /** Whether doors close every way to a person's target. */
  isShutOut(person: number): boolean {
    const { crowd, doors, replanning } = this;
    const cell = crowd.environment.cellAt(...crowd.positionOf(person));
    return !!doors.openGuideOf(person, cell) && replanning.distancesFrom(person)(crowd.targetOf(person)) === Infinity;
  }

  nextTarget(person: number): Target {
    const { crowd, motives, replanning } = this;
    const { people, model, time } = crowd;
    const group = crowd.groupOf(person);
    people.considered[person] = people.pressingNeeds(person, time);
    if (group.index === model.guests?.index) return replanning.nextStop(person);
    motives.unmet[person] = 0;
    for (;;) {
      const motive = motives.strongest(person);
      if (motive >= REPAIRING) return this.actOn(person, motive, this.targetFor(person, motive));
      this.keepDestinationInReach(person);
      if (group.settings.mode === 'planning') {
        const winner = motive === ERRAND ? 0 : 1 << (motive - NEED);
        if (!replanning.ensurePlan(person, group.settings.motives ? winner : people.considered[person])) {
          motives.hasQuit[person] = 1;
          continue;
        }
        if (winner && !replanning.putFirst(person, motive - NEED)) {
          motives.unmet[person] |= winner;
          continue;
        }
      }
      return this.actOn(person, motive, replanning.nextStop(person));
    }
  }

  snapshot() {
    return {
      doors: this.doors.snapshot(),
      alarms: this.alarms.snapshot(),
      breakdowns: this.breakdowns.snapshot(),
      tempers: this.tempers.snapshot(),
      motives: this.motives.snapshot(),
      turningPoints: this.turningPoints.snapshot(),
      replanning: this.replanning.snapshot(),
    };
  }

  fork(crowd: Crowd, saved: SnapshotOf<Conduct>): Conduct {
    const copy = new Conduct(crowd, this.layouts);
    copy.doors.restore(saved.doors);
    copy.alarms.restore(saved.alarms);
    copy.breakdowns.restore(saved.breakdowns);
    copy.tempers.restore(saved.tempers);
    copy.motives.restore(saved.motives);
    copy.turningPoints.restore(saved.turningPoints);
    copy.replanning.restore(saved.replanning);
    return copy;
  }

  /** Somebody who is being served finishes that first. */
  private review(person: number): void {
    const { crowd, motives, tempers } = this;
    const { people, time } = crowd;
    const settings = crowd.groupOf(person).settings.motives;
    const activity = people.activity[person];
    if (settings && motives.current[person] !== REPAIRING) tempers.feel(person, settings.calming);
    if (activity !== WALKING && activity !== QUEUING) return;
    const motive = motives.strongest(person);
    const isQueuing = activity === QUEUING;
    if (motive !== motives.current[person]) {
      if (isQueuing && motive === LEAVING) this.storm(person);
      crowd.retarget(person, () => this.nextTarget(person));
    } else if (
      settings &&
      isQueuing &&
      motive < REPAIRING &&
      time - people.queuedAt[person] > tempers.patienceOf(person)
    ) {
      this.losePatience(person);
    }
  }

  /** A person who is nearly there stays. Any other takes a quicker queue of the station, or gives the station up. */
  private losePatience(person: number): void {
    const { crowd, replanning, turningPoints } = this;
    const { people, service, environment } = crowd;
    const target = crowd.targetOf(person);
    const { station, index } = target;
    if (!station) return;
    const { capacity, seconds } = station.settings;
    const ahead = people.ticket[person] - service.called[index];
    if (ahead < capacity && !this.isBroken(target)) return;
    const cellsTo = replanning.distancesFrom(person);
    let best = target;
    let least = this.isBroken(target) ? Infinity : Math.floor(ahead / capacity) * seconds;
    for (const other of replanning.usableCells(station, cellsTo)) {
      const walk = (cellsTo(other) * environment.cellSize) / people.speed[person];
      const wait = Math.max(walk, Math.floor(service.bound[other.index] / capacity) * seconds);
      if (other !== target && wait < least) [best, least] = [other, wait];
    }
    turningPoints.note(person, best === target ? 'gives up' : 'changes queue', index);
    if (best === target) {
      this.storm(person);
      replanning.shun(person, station);
    }
    crowd.retarget(person, () => (best === target ? this.nextTarget(person) : best));
  }

  /** A person who storms off from a station may break it. */
  private storm(person: number): void {
    const target = this.crowd.targetOf(person);
    const vandalism = this.crowd.groupOf(person).settings.motives?.vandalism ?? 0;
    if (!target.station?.settings.breaks || this.isBroken(target) || !this.tempers.lashesOut(person, vandalism)) return;
    this.breakdowns.break(target);
    this.turningPoints.note(person, 'wrecks', target.index);
  }

  /** Those whom a change does not concern go on as they were, and keep their place in a queue. */
  private react(person: number, haveDoorsMoved: boolean): void {
    const { crowd, motives, replanning, turningPoints } = this;
    const target = crowd.targetOf(person);
    const isQueuing = crowd.people.activity[person] === QUEUING;
    const isRepairing = motives.current[person] === REPAIRING;
    const isLetDown = this.isBroken(target) && !isRepairing;
    const isShutOut = haveDoorsMoved && this.isShutOut(person);
    const hasUnmetNeeds = (motives.unmet[person] | crowd.people.considered[person]) !== 0;
    if (isLetDown) turningPoints.note(person, 'finds broken', target.index);
    if (isShutOut) turningPoints.note(person, 'finds shut', target.index);
    if (hasUnmetNeeds) replanning.renew(person);
    if (isLetDown || isShutOut || isRepairing || (!isQueuing && (haveDoorsMoved || hasUnmetNeeds)))
      crowd.retarget(person, () => this.nextTarget(person));
    else if (haveDoorsMoved) crowd.hooks?.afterMindChanges(person);
  }

  /** Somebody whose destination is shut off takes the nearest other one of its group. */
  private keepDestinationInReach(person: number): void {
    const { crowd, replanning } = this;
    const { people, model } = crowd;
    const { to } = crowd.groupOf(person);
    if (to.length === 1 || crowd.environment === this.layouts.open) return;
    const cellsTo = replanning.distancesFrom(person);
    if (cellsTo(model.targets[people.destination[person]]) < Infinity) return;
    const other = replanning.nearestOf(person, to);
    if (cellsTo(other) === Infinity) return;
    people.destination[person] = other.index;
    this.turningPoints.note(person, 'turns to', other.index);
  }

  /** The target of somebody who repairs, leaves or flees. A project without named exits is left by the group's own. */
  private targetFor(person: number, motive: number): Target {
    const { crowd } = this;
    const { settings, targets } = crowd.model;
    const group = crowd.groupOf(person);
    crowd.people.plans[person] = undefined;
    if (motive === REPAIRING) return this.breakdowns.jobOf(person) as Target;
    const chosen = motive === LEAVING ? group.settings.motives?.exits : settings.alarms[motive - FLEEING].exits;
    const names = chosen ?? settings.exits.map(({ name }) => name);
    const exits = names.flatMap((name) => targets.find((each) => !each.station && each.name === name) ?? []);
    return this.replanning.nearestOf(person, exits.length > 0 ? exits : group.to);
  }

  private actOn(person: number, motive: number, target: Target): Target {
    const { motives, turningPoints } = this;
    const before = motives.current[person];
    motives.current[person] = motive;
    if (motive === before) return target;
    if (motive >= FLEEING) turningPoints.note(person, 'flees', motive - FLEEING);
    else if (motive === LEAVING) {
      if (before < LEAVING) turningPoints.note(person, 'has had enough', target.index);
      motives.hasQuit[person] = 1;
    } else if (motive === REPAIRING) turningPoints.note(person, 'goes to repair', target.index);
    else if (motive !== ERRAND) turningPoints.note(person, 'wants', motive - NEED);
    else if (before >= FLEEING) turningPoints.note(person, 'resumes');
    return target;
  }
}
