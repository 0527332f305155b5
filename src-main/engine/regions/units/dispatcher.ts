import { NONE } from '../../base/events/event-queue';
import { type Job, throwIfStopped } from '../../base/job';
import type { ViewCone } from '../map/view-cone';
import type { Mode } from '../region';
import { AccurateModel } from './accurate/accurate';
import { ProxyModel } from './proxy/proxy';
import { TICK_SECONDS } from './state/setup';
import {
  ACCURATE,
  BLOCKED,
  DEPART,
  ENTER,
  HIDDEN,
  PARKED,
  REINSERT,
  REPLAN,
  STOP,
  type UnitsState,
} from './state/state';
import { arrive, block, hasNextTrip, park, restAfterTrip, routeOfNextTrip, setOut, unpark } from './state/trips';
import { UnitPlacer } from './ways/unit-placer';
import { clearWay, QUEUE_SIGHT } from './ways/way-finding';

/** The rest after a trip for which no goal could be reached. */
const LOST_SECONDS = 10;
/** The most detours that one replan event makes. */
const MAX_REPLANS = 4;
/** A unit counts as seen within so many radii of the view. */
const SIGHT_MARGIN = 3;
const BATCH = 64;

/** Handles the events, and passes units between the two models. */
export class Dispatcher {
  readonly accurate: AccurateModel;
  readonly proxy: ProxyModel;
  /** What the observer sees now. */
  cone: ViewCone | undefined;
  private readonly placer: UnitPlacer;
  private readonly due = new Int32Array(BATCH);

  constructor(
    private readonly state: UnitsState,
    { mode, delayed }: { mode: Mode; delayed?(seconds: number): void },
  ) {
    const { x, y } = state.units;
    const margin = SIGHT_MARGIN * state.setup.settings.radius;
    const isUnseen = (id: number): boolean => mode === 'adaptive' && !this.cone?.touches(x[id], y[id], margin);
    this.accurate = new AccurateModel(state, { leave: (id) => this.hide(id), isUnseen, delayed });
    this.proxy = new ProxyModel(state);
    this.placer = new UnitPlacer(state, (id) => this.accurate.aim(id));
  }

  /** Begins all first trips before it plans any, or each unit would plan round those that are about to leave. */
  begin(job: Job): void {
    const leaving: number[] = [];
    for (let id = 0; id < this.state.count; id++) {
      throwIfStopped(job);
      if (hasNextTrip(this.state, id) && this.beginTrip(id)) leaving.push(id);
    }
    for (const id of leaving) this.launch(id);
  }

  /** Moves on by one tick. */
  step(): void {
    this.state.now = ++this.state.tick * TICK_SECONDS;
    this.accurate.step();
    this.handleDueEvents();
    this.placer.endTick();
  }

  handleDueEvents(): void {
    const { queue, tick } = this.state;
    const { due } = this;
    for (;;) {
      let count = 0;
      for (let id = queue.takeDue(tick); id !== NONE; id = count < BATCH ? queue.takeDue(tick) : NONE)
        due[count++] = id;
      if (count === 0) return;
      this.proxy.prefetch(due, count);
      // An earlier event of the batch may have given a unit a new one.
      for (let index = 0; index < count; index++) if (!queue.has(due[index])) this.fire(due[index]);
    }
  }

  /** Takes a unit out of whatever moves it, and gives it an exact place. It must then be launched or parked. */
  seize(id: number): void {
    const { state } = this;
    const status = state.units.status[id];
    state.queue.cancel(id);
    if (status === PARKED) unpark(state, id);
    else if (status === ACCURATE) this.accurate.release(id);
    else if (status === HIDDEN) {
      this.proxy.withdrawToRoom(id);
      if (!this.placer.offer(id)) this.placer.insist(id);
      this.placer.endTick();
    }
    state.units.status[id] = BLOCKED;
    state.units.owed[id] = 0;
  }

  /** Starts a unit that has an exact place on its route. */
  launch(id: number): void {
    const { x, y } = this.state.units;
    if (this.state.isAccurateAt(x[id], y[id])) this.accurate.adopt(id);
    else {
      this.proxy.adopt(id);
      this.proxy.insert(id);
    }
  }

  private fire(id: number): void {
    const { units, totals, log, now, setup } = this.state;
    const event = units.event[id];
    if (event === DEPART) {
      if (this.beginTrip(id)) this.launch(id);
    } else if (units.status[id] === BLOCKED) this.retry(id);
    else {
      this.handle(id, event);
      totals.events++;
      log.record(now, id, setup.cells.cellAt(units.x[id], units.y[id]), event);
    }
  }

  private handle(id: number, event: number): void {
    const { state, proxy } = this;
    const { units } = state;
    if (event === REINSERT || event === REPLAN) proxy.withdraw(id);
    else proxy.withdrawToRoom(id);
    if (event === STOP) {
      if (this.place(id, STOP)) arrive(state, id);
    } else if (state.isAccurateAt(units.x[id], units.y[id])) this.show(id);
    else if (event === REPLAN) this.replan(id);
    else proxy.insert(id);
  }

  private replan(id: number): void {
    const { state } = this;
    const { planAhead, radius } = state.setup.settings;
    const metres = planAhead * state.units.speed[id] + radius;
    let blocker = NONE;
    let route: unknown;
    state.jams.addMeeting(state.units.x[id], state.units.y[id], state.now);
    for (let plans = 0; blocker === NONE && route !== state.routes[id] && plans < MAX_REPLANS; plans++) {
      route = state.routes[id];
      blocker = clearWay(state, id, metres);
    }
    if (blocker === NONE) this.proxy.insert(id);
    else if (this.place(id, REPLAN)) block(state, id, blocker);
  }

  /** Gives a unit an exact place. Where it has none within its range and nobody sees it, the event waits a tick. */
  private place(id: number, event: number): boolean {
    const { placer, state } = this;
    if (placer.offer(id)) return true;
    const isSeen = this.cone?.touches(state.units.x[id], state.units.y[id], state.setup.settings.radius);
    if (!isSeen && placer.gainsByWaiting(id)) {
      this.proxy.postpone(id, event);
      return false;
    }
    placer.insist(id);
    return true;
  }

  /** Gives a parked unit its next route, and returns whether there is one. It must then be launched. */
  private beginTrip(id: number): boolean {
    const { state } = this;
    const route = routeOfNextTrip(state, id);
    if (!route) {
      state.totals.lostGoals++;
      // Hidden units have counted on its leaving, and are told that it stays.
      restAfterTrip(state, id, LOST_SECONDS);
      unpark(state, id);
      park(state, id);
      return false;
    }
    unpark(state, id);
    setOut(state, id, route);
    state.note(id, 'sets out');
    state.units.status[id] = BLOCKED;
    return true;
  }

  private retry(id: number): void {
    const { state } = this;
    const blocker = clearWay(state, id, QUEUE_SIGHT * state.setup.settings.radius);
    if (blocker !== NONE) block(state, id, blocker);
    else {
      state.note(id, 'goes on');
      this.launch(id);
    }
  }

  /** A unit that was standing in a crush goes on standing for as long again. */
  private hide(id: number): void {
    const { state } = this;
    this.proxy.adopt(id);
    state.note(id, 'hides');
    state.units.owed[id] = state.units.stalled[id];
    this.proxy.insert(id);
  }

  private show(id: number): void {
    const { state } = this;
    if (!this.place(id, ENTER)) return;
    this.accurate.adopt(id);
    state.note(id, 'shows');
    state.totals.exposures++;
  }
}
