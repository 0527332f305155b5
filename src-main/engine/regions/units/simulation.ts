import type { Job } from '../../base/job';
import type { Simulation } from '../map/simulation';
import { ViewCone } from '../map/view-cone';
import type { FrameRequest, Notice, Order, SpatialFrame, Story, Viewpoint } from '../map/views';
import type { Mode, Outcome } from '../region';
import { Dispatcher } from './dispatcher';
import { carryOut } from './orders';
import { JAM_TICKS, watchJams } from './proxy/jam-cells';
import { isOutdated, ROUGH_CALIBRATION, TICK_SECONDS, type UnitsSetup } from './state/setup';
import { PARKED, UnitsState } from './state/state';
import { park } from './state/trips';
import { isStillWatched, unitsInView, watchCells } from './state/view';
import type { Placement } from './terrain/placement';
import { bodiesOf } from './views/frame';
import { overlaysOf } from './views/overlays';
import { storyOf } from './views/story';

/** The ticks between two counts of who is in view. */
const COUNT_TICKS = 10;

export interface UnitsRunOptions {
  mode: Mode;
  now?(): number;
  /** This is called for each delay in the accurate model. */
  delayed?(seconds: number): void;
}

export function initialState(setup: UnitsSetup, placement: Placement, seed: number, mode: Mode): UnitsState {
  const state = new UnitsState(setup, placement.x.length, seed);
  const { units } = state;
  units.x.set(placement.x);
  units.y.set(placement.y);
  units.group.set(placement.group);
  units.aheadX.fill(1);
  units.firstArrival.fill(Number.NaN);
  if (mode === 'full') state.accurateUntil.fill(1);
  for (let id = 0; id < state.count; id++) {
    units.speed[id] = setup.settings.groups[units.group[id]].speed;
    park(state, id);
  }
  return state;
}

export class UnitsSimulation implements Simulation {
  private readonly dispatcher: Dispatcher;
  /** The view for which the accurate cells were found. */
  private watched: ViewCone | undefined;
  private overhead = 0;
  private readonly isOutdated: boolean;

  constructor(
    readonly state: UnitsState,
    private readonly options: UnitsRunOptions,
  ) {
    this.dispatcher = new Dispatcher(state, options);
    this.isOutdated = isOutdated(state.setup.settings);
  }

  get time(): number {
    return this.state.now;
  }

  get notices(): Notice[] {
    const { setup, totals } = this.state;
    const notices: Notice[] = [];
    if (this.options.mode === 'adaptive' && setup.calibration === ROUGH_CALIBRATION) {
      notices.push({ severity: 'note', text: 'The proxy uses rough delays until the project is calibrated.' });
    }
    if (this.options.mode === 'adaptive' && this.isOutdated) {
      notices.push({ severity: 'note', text: 'The world has changed since it was calibrated.' });
    }
    if (totals.lostGoals > 0) {
      notices.push({ severity: 'warning', text: 'Some units skipped a trip, as no way led to its goal.' });
    }
    return notices;
  }

  /** Sends the units on their first trips. This is done once, before the first tick. */
  begin(job: Job): void {
    this.dispatcher.begin(job);
  }

  advance(viewpoint: Viewpoint | undefined): void {
    this.dispatcher.cone = viewpoint && new ViewCone(viewpoint);
    if (this.options.mode === 'adaptive') this.watch();
    this.dispatcher.step();
  }

  order(order: Order): string {
    return carryOut(this.state, this.dispatcher, order);
  }

  frame(request: FrameRequest = {}): SpatialFrame {
    return { time: this.time, bodies: bodiesOf(this.state, request), overlays: overlaysOf(this.state, request) };
  }

  story(body: number): Story | undefined {
    return Number.isInteger(body) && body >= 0 && body < this.state.count ? storyOf(this.state, body) : undefined;
  }

  census(): number[] {
    let hidden = 0;
    for (let id = 0; id < this.state.count; id++) if (this.state.isHidden(id)) hidden++;
    return [hidden, this.state.count - hidden];
  }

  outcome(): Outcome {
    const { totals, units, count } = this.state;
    return {
      counters: {
        units: count,
        moving: units.status.reduce((sum, status) => sum + (status === PARKED ? 0 : 1), 0),
        arrivals: totals.arrivals,
        'mean arrival time': totals.arrivals > 0 ? totals.travelSeconds / totals.arrivals : 0,
        'seconds of delay': totals.delaySeconds,
        detours: totals.detours,
        'next-best routes': totals.reroutes,
        'proxy events': totals.events,
        'proxy meetings': totals.meetings,
        exposures: totals.exposures,
      },
      samples: { 'first arrival': units.firstArrival.slice() },
      seen: totals.seen,
      total: count * this.time,
      overhead: this.options.now && this.overhead,
    };
  }

  snapshot() {
    return { state: this.state.snapshot(), cone: this.dispatcher.cone?.viewpoint, watched: this.watched?.viewpoint };
  }

  fork({ state, cone, watched } = this.snapshot()): UnitsSimulation {
    const { setup, count, seed } = this.state;
    const copy = new UnitsState(setup, count, seed);
    copy.restore(state);
    const fork = new UnitsSimulation(copy, this.options);
    fork.dispatcher.cone = cone && new ViewCone(cone);
    fork.watched = watched && new ViewCone(watched);
    fork.overhead = this.overhead;
    return fork;
  }

  private watch(): void {
    const { state, watched } = this;
    const { cone } = this.dispatcher;
    if (state.tick % JAM_TICKS === 1) this.expose(watchJams(state));
    if (!cone || !watched || !isStillWatched(state, watched, cone)) {
      this.watched = cone;
      this.expose(watchCells(state, cone));
    }
    if (cone && state.tick % COUNT_TICKS === 0)
      state.totals.seen += unitsInView(state, cone) * COUNT_TICKS * TICK_SECONDS;
  }

  private expose(fresh: number[]): void {
    const { dispatcher, options } = this;
    if (fresh.length === 0) return;
    const start = options.now?.() ?? 0;
    for (const cell of fresh) dispatcher.proxy.expose(cell);
    dispatcher.handleDueEvents();
    this.overhead += (options.now?.() ?? 0) - start;
  }
}
