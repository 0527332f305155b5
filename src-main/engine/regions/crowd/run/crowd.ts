import { EventQueue, NONE } from '../../../base/events/event-queue';
import type { FrameRequest, Notice, SpatialFrame, Story, Viewpoint } from '../../map/views';
import type { Point } from '../../observer';
import type { Outcome } from '../../region';
import type { CrowdGroup, CrowdModel, Station, Target } from '../model/model';
import { CrowdBodies, NOBODY } from '../motion/bodies';
import type { CrowdState } from './crowd-state';
import { nextTarget, useStation } from './decisions';
import { Entrances } from './entrances';
import type { CrowdEnvironment } from './environment';
import { CrowdJournal, TRAIL_SECONDS } from './journal';
import { type CrowdDoors, Navigation } from './navigation';
import { ABSENT, People, QUEUING, SERVED, STANDING, STEPPING_UP, WALKING } from './people';
import { Service } from './service';

/**
 * Lets aggregation move the people who have no body, while their minds stay in the crowd. A run at full detail has no
 * hooks.
 */
export interface CrowdHooks {
  /** This is called once for each step, before anything else. */
  beforeTick(viewpoint: Viewpoint | undefined): void;
  /** Returns the cost of those who have no body, counted in bodies. */
  cost(): number;
  /** These are called around every read or write of a person's needs and resources, and every change of its target. */
  beforeMindChanges(person: number): void;
  afterMindChanges(person: number): void;
  /** Returns the position of a person who has no body. */
  positionOf(person: number): Point;
  /** This is called for a person who has just entered, and has a body and a first target. */
  entered?(person: number): void;
  /** These methods receive what the crowd itself knows, and add to it. */
  frame(own: SpatialFrame, request: FrameRequest): SpatialFrame;
  /** `own` is absent for an id that no person has. */
  story(id: number, own: Story | undefined): Story | undefined;
  census(): number[];
  outcome(own: Outcome): Outcome;
  snapshot(): object;
  /** Makes hooks for another crowd, from what `snapshot` gave. */
  fork(crowd: Crowd, snapshot: object): CrowdHooks;
}

/** The planning site whose map this is. It places, sends and removes the guests, and may take an interest in anybody. */
export interface CrowdHost {
  /** This is called when a person has entered, before it has a target. */
  entered(person: number, x: number, y: number): void;
  /** This is called when a person who is present has joined a queue, or sets out from a station. */
  turned(person: number): void;
  /**
   * This is called for a person at its destination. For a guest, the host must then call `redirect`, `stand` or
   * `remove`. Anybody else leaves, and if this returns true, no newcomer comes until the host calls `entrances.left`.
   */
  arrived(person: number, x: number, y: number): boolean;
  /** Where a guest who stands is to stand. */
  spotOf(person: number): Point;
}

/** The doors, breakdowns, alarms and motives of a project that has any. */
export interface CrowdConduct {
  readonly doors: CrowdDoors;
  /** This is called once for each step, before newcomers enter. */
  step(): void;
  /** This is called when a person has entered, before it has a target. */
  entered(person: number, x: number, y: number): void;
  /** Decides where a person goes next, in place of the crowd. */
  nextTarget(person: number): Target;
  /** This is called when a cell of a station has ended a service, before it begins the next. */
  served(target: Target): void;
  isBroken(target: Target): boolean;
  snapshot(): object;
  fork(crowd: Crowd, snapshot: object): CrowdConduct;
}

/** Without progress for these seconds, a body is stuck. */
export const STUCK_SECONDS = 5;
/**
 * A station waits this long for the person whose turn it is. A jam in front of it then makes a queue, but never stops
 * it.
 */
const HOLD_SECONDS = 5;
const MAX_NOTICES = 100;
/** A body that stays in its cell looks up its way again after so many steps. */
const REVIEW_TICKS = 8;
const SORT_TICKS = 64;
/** Fewer bodies than this fit into the processor's cache in any order. */
const SORTED_FROM = 2000;

/** The state of one run. A step costs time for the bodies and for the minds whose timers end, and for nothing else. */
export class Crowd implements CrowdState {
  readonly model: CrowdModel;
  readonly people: People;
  readonly bodies: CrowdBodies;
  readonly service: Service;
  readonly entrances: Entrances;
  readonly journal: CrowdJournal;
  readonly navigation: Navigation;
  notices: Notice[] = [];
  hooks: CrowdHooks | undefined;
  host: CrowdHost | undefined;
  conduct: CrowdConduct | undefined;
  /** The map as it is now. Doors replace it, while `model` stays the one in which all are open. */
  environment: CrowdEnvironment;
  ticks = 0;
  time = 0;
  /** The number of people who have entered and not left. */
  present = 0;
  /** The total time from entering to leaving, over all who have left. */
  travelSeconds = 0;
  /**
   * One timer for each person. It ends a service or the wait for that person, or marks when a walker's next need
   * presses.
   */
  private readonly timers: EventQueue;

  /** The crowd is empty until `entrances.admit` is called. The environment's plans must already be prepared. */
  constructor(
    private readonly open: CrowdEnvironment,
    readonly seed: number,
  ) {
    const { model } = open;
    this.environment = open;
    const { grid, population, settings } = model;
    this.model = model;
    this.people = new People(model);
    this.bodies = new CrowdBodies(this.people.body, grid.columns * settings.cellSize, grid.rows * settings.cellSize);
    this.service = new Service(model.targets.length);
    this.entrances = new Entrances(this);
    this.journal = new CrowdJournal(population);
    this.navigation = new Navigation(this);
    this.timers = new EventQueue(population, 1 / 16, population > 2000 ? 32768 : 1024);
  }

  groupOf(person: number): CrowdGroup {
    return this.environment.model.groups[this.people.group[person]];
  }

  targetOf(person: number): Target {
    return this.model.targets[this.people.target[person]];
  }

  /** Returns the position of a person who is present. */
  positionOf(person: number): Point {
    const body = this.people.body[person];
    return body === NOBODY ? (this.hooks as CrowdHooks).positionOf(person) : [this.bodies.x[body], this.bodies.y[body]];
  }

  step(viewpoint: Viewpoint | undefined): void {
    const { bodies } = this;
    this.hooks?.beforeTick(viewpoint);
    if (this.ticks % SORT_TICKS === 0 && bodies.count >= SORTED_FROM) bodies.sort();
    this.environment.motion.step(bodies);
    this.time = ++this.ticks * this.model.settings.stepSeconds;
    this.reviewBodies();
    for (let person = this.timers.takeDue(this.time); person !== NONE; person = this.timers.takeDue(this.time)) {
      this.wake(person);
    }
    this.conduct?.step();
    this.entrances.admit();
  }

  /** Lets in a newcomer whose traits have been drawn. Without a `plan` it makes its own. */
  enter(person: number, x: number, y: number, plan?: readonly Station[]): void {
    const { people } = this;
    this.present++;
    people.plans[person] = plan;
    people.visited[person] = 0;
    people.considered[person] = 0;
    people.enteredAt[person] = this.time;
    this.journal.clear(person);
    this.journal.notePoint(person, x, y);
    this.addBody(person, x, y);
    this.conduct?.entered(person, x, y);
    this.host?.entered(person, x, y);
    this.setOut(person);
    this.hooks?.entered?.(person);
  }

  /** Lets in a guest who stands at its destination. */
  enterStanding(person: number, x: number, y: number): void {
    const { people } = this;
    this.present++;
    people.enteredAt[person] = this.time;
    people.target[person] = people.destination[person];
    this.service.bound[people.target[person]]++;
    this.journal.clear(person);
    this.addBody(person, x, y);
    this.stand(person);
  }

  /** Makes a guest who has a body stay at its target. */
  stand(person: number): void {
    this.begin(person, STANDING);
  }

  /** Gives a guest who walks or stands another destination, with the stations to visit on the way. */
  redirect(person: number, destination: Target, plan: readonly Station[]): void {
    const { people } = this;
    people.destination[person] = destination.index;
    people.plans[person] = plan;
    people.visited[person] = 0;
    this.moveOn(person, false);
  }

  /** Has a person who walks or queues choose its target again. If that stays the same, it keeps its place in the queue. */
  retarget(person: number, choose: () => Target): void {
    const { people, service } = this;
    const [before, wasQueuing] = [people.target[person], people.activity[person] === QUEUING];
    this.hooks?.beforeMindChanges(person);
    service.bound[before]--;
    const target = choose();
    if (target.index === before) {
      service.bound[before]++;
      this.watchNeeds(person);
      this.reaim(person);
    } else {
      if (wasQueuing) service.leave(before, person, people.ticket);
      this.timers.cancel(person);
      this.setOut(person, target);
    }
    this.hooks?.afterMindChanges(person);
    if (wasQueuing && target.index !== before) this.host?.turned(person);
  }

  /** Serves as many of those who queue at a station's cell as it has room for. */
  resumeService(target: Target): void {
    for (let waiting = Infinity; this.service.queueAt(target.index).length < waiting; ) {
      waiting = this.service.queueAt(target.index).length;
      this.callNext(target, this.time);
    }
  }

  /** Takes out a person who walks or stands, without counting that as an arrival. */
  remove(person: number): void {
    const { people } = this;
    this.timers.cancel(person);
    this.hooks?.beforeMindChanges(person);
    if (people.body[person] !== NOBODY) {
      this.journal.notePoint(person, ...this.positionOf(person));
      this.bodies.remove(people.body[person]);
    }
    this.present--;
    this.service.bound[people.target[person]]--;
    this.begin(person, ABSENT);
    this.hooks?.afterMindChanges(person);
  }

  /**
   * Handles a person at a point. A walker at its target joins the queue or leaves, and one who steps up to a station
   * moves on.
   */
  arrive(person: number, x: number, y: number): boolean {
    const { people, service } = this;
    const target = this.targetOf(person);
    if (people.activity[person] === STEPPING_UP && this.navigation.isAtStation(person, x, y)) {
      if (this.timers.has(person)) this.vacate(person, this.time);
      this.moveOn(person, true);
      return true;
    }
    if (
      people.activity[person] !== WALKING ||
      this.navigation.metresLeft(person, x, y) > this.navigation.reachOf(target)
    )
      return false;
    this.timers.cancel(person);
    if (target.station) {
      people.ticket[person] = service.join(target.index, person);
      people.queuedAt[person] = this.time;
      this.callNext(target, this.time);
      if (people.activity[person] === WALKING) this.begin(person, QUEUING);
      this.host?.turned(person);
    } else {
      this.leave(person, x, y);
    }
    return true;
  }

  /**
   * Removes a person's body. The mind continues and keeps its place in a queue. The hooks must know its position from
   * now on.
   */
  takeBody(person: number): void {
    this.bodies.remove(this.people.body[person]);
  }

  /** Gives a person a body at a point for which `isFree` holds, and returns the body's index. */
  giveBody(person: number, x: number, y: number): number {
    const body = this.addBody(person, x, y);
    this.navigation.aim(body);
    return body;
  }

  /** Whether a body of this person would touch neither a wall nor another body. */
  isFree(person: number, x: number, y: number, margin = 0): boolean {
    return this.environment.motion.isFree(this.bodies, this.people.group[person], x, y, margin);
  }

  /** Sets the timer for the next need of a person, after its levels have changed. */
  watchNeeds(person: number): void {
    if (this.people.activity[person] !== WALKING || this.groupOf(person).settings.mode !== 'planning') return;
    const time = this.people.nextNeedTime(person);
    if (time === Infinity) this.timers.cancel(person);
    else this.timers.schedule(person, Math.max(time, this.time + 1e-6));
  }

  isStuck(body: number): boolean {
    const activity = this.people.activity[this.bodies.person[body]];
    return this.bodies.stalled[body] >= STUCK_SECONDS && activity !== QUEUING && activity !== STANDING;
  }

  /** Adds a notice, unless one with the same text is already there. */
  notify(notice: Notice): void {
    if (this.notices.length >= MAX_NOTICES || this.notices.some(({ text }) => text === notice.text)) return;
    this.notices = [...this.notices, notice];
  }

  snapshot() {
    const { notices, ticks, time, present, travelSeconds } = this;
    return {
      own: { notices, ticks, time, present, travelSeconds },
      people: this.people.snapshot(),
      bodies: this.bodies.snapshot(),
      service: this.service.snapshot(),
      entrances: this.entrances.snapshot(),
      journal: this.journal.snapshot(),
      timers: this.timers.snapshot(),
      hooks: this.hooks?.snapshot(),
      conduct: this.conduct?.snapshot(),
    };
  }

  fork(saved = this.snapshot()): Crowd {
    const copy = Object.assign(new Crowd(this.open, this.seed), saved.own);
    copy.people.restore(saved.people, this.model.stations);
    copy.bodies.restore(saved.bodies);
    copy.service.restore(saved.service);
    copy.entrances.restore(saved.entrances);
    copy.journal.restore(saved.journal);
    copy.timers.restore(saved.timers);
    copy.conduct = saved.conduct && this.conduct?.fork(copy, saved.conduct);
    copy.hooks = saved.hooks && this.hooks?.fork(copy, saved.hooks);
    return copy;
  }

  /** Goes from the last body down, because a body that leaves is replaced by the last one. */
  private reviewBodies(): void {
    const { bodies, environment, ticks } = this;
    const { stepSeconds } = this.model.settings;
    const extendsTrails = ticks % Math.round(TRAIL_SECONDS / stepSeconds) === 0;
    for (let body = bodies.count - 1; body >= 0; body--) {
      const person = bodies.person[body];
      const x = bodies.x[body];
      const y = bodies.y[body];
      bodies.stalled[body] += stepSeconds;
      if (extendsTrails) this.journal.notePoint(person, x, y);
      if (environment.cellAt(x, y) === bodies.cell[body] && (ticks + person) % REVIEW_TICKS !== 0) continue;
      if (!this.arrive(person, x, y)) this.navigation.aim(body);
    }
  }

  private wake(person: number): void {
    const { activity } = this.people;
    if (activity[person] === WALKING) {
      this.moveOn(person, false);
    } else if (this.navigation.isAtStation(person, ...this.positionOf(person))) {
      this.vacate(person, this.timers.time);
      this.moveOn(person, true);
    } else if (activity[person] === SERVED) {
      activity[person] = STEPPING_UP;
      this.timers.schedule(person, this.time + HOLD_SECONDS);
    } else {
      this.vacate(person, this.time);
    }
  }

  private vacate(person: number, time: number): void {
    this.timers.cancel(person);
    this.service.vacate(this.people.target[person]);
    this.conduct?.served(this.targetOf(person));
    this.callNext(this.targetOf(person), time);
  }

  /** `start` may lie within the last step, so that a station's rate does not depend on the length of a step. */
  private callNext(target: Target, start: number): void {
    const person = this.conduct?.isBroken(target) ? undefined : this.service.call(target);
    if (person === undefined) return;
    const begins = Math.max(start, this.people.queuedAt[person]);
    this.service.waited[target.index] += begins - this.people.queuedAt[person];
    this.timers.schedule(person, begins + (target.station?.settings.seconds ?? 0));
    this.begin(person, SERVED);
  }

  private moveOn(person: number, hasVisited: boolean): void {
    this.hooks?.beforeMindChanges(person);
    this.service.bound[this.people.target[person]]--;
    if (hasVisited) useStation(this, person, this.targetOf(person));
    this.setOut(person);
    this.hooks?.afterMindChanges(person);
    if (hasVisited) this.host?.turned(person);
  }

  private setOut(person: number, { index } = this.conduct?.nextTarget(person) ?? nextTarget(this, person)): void {
    this.people.target[person] = index;
    this.service.bound[index]++;
    this.begin(person, WALKING);
    this.watchNeeds(person);
  }

  private leave(person: number, x: number, y: number): void {
    const { people, time } = this;
    const group = this.groupOf(person);
    const isKept = this.host?.arrived(person, x, y);
    if (group.index === this.model.guests?.index) return;
    this.travelSeconds += time - people.enteredAt[person];
    this.service.countUse(people.target[person], time);
    this.remove(person);
    if (!isKept) this.entrances.left(person, group);
  }

  private begin(person: number, activity: number): void {
    this.people.activity[person] = activity;
    this.journal.note(person, this.time, activity, this.people.target[person]);
    this.reaim(person);
  }

  private reaim(person: number): void {
    const body = this.people.body[person];
    if (body === NOBODY) return;
    this.bodies.nearest[body] = Infinity;
    this.navigation.aim(body);
  }

  private addBody(person: number, x: number, y: number): number {
    const { bodies, people } = this;
    const body = bodies.add(person, x, y);
    bodies.group[body] = people.group[person];
    bodies.speed[body] = people.speed[person];
    bodies.nearest[body] = Infinity;
    return body;
  }
}
