import { type Job, relayedJob, UNWATCHED } from '../../base/job';
import { Refusal } from '../../base/refusal';
import { viewpointOnPath } from '../../regions/map/observer-path';
import type { Scenario, Simulation } from '../../regions/map/simulation';
import type { Order, Viewpoint } from '../../regions/map/views';
import type { Mode } from '../../regions/region';
import { Inputs, type TimedOrder } from './inputs';
import { Samples } from './samples';
import type { Reading, RunView, ViewRequest } from './views';

export const MAX_CHECKPOINTS = 24;
/** The bodies in all checkpoints together. A larger world has none, and seeks by running from its start. */
export const MAX_CHECKPOINT_BODIES = 400_000;
export const MAX_CENSUS_SAMPLES = 1024;
const FIRST_CHECKPOINT_SECONDS = 2;
const FIRST_CENSUS_SECONDS = 0.2;

export interface RunOptions {
  seed: number;
  mode: Mode;
}

/** A simulation with its recorded inputs, whose playhead can go to any time. A new input replaces what lay ahead. */
export class Run {
  tick = 0;
  private simulation: Simulation;
  /** Each is from before the orders of its tick. */
  private readonly checkpoints: Samples<Simulation>;
  private readonly censuses: Samples<number[]>;
  /** False once a step has thrown, which may have left the simulation half way. */
  private isSound = true;

  constructor(
    readonly scenario: Scenario,
    readonly options: RunOptions,
    job: Job,
    readonly inputs = new Inputs(),
    public endTick = 0,
  ) {
    this.checkpoints = new Samples(Math.max(1, this.tickAt(FIRST_CHECKPOINT_SECONDS)), MAX_CHECKPOINTS);
    this.censuses = new Samples(Math.max(1, this.tickAt(FIRST_CENSUS_SECONDS)), MAX_CENSUS_SAMPLES);
    this.simulation = this.start(job);
    this.arrive();
  }

  tickAt(time: number): number {
    return Math.max(0, Math.round(time / this.scenario.tickSeconds));
  }

  timeAt(tick: number): number {
    return Number((tick * this.scenario.tickSeconds).toFixed(6));
  }

  /** Stops short once `isDue` says so, after at least one step; the next call goes on from there. */
  moveTo(target: number, isDue: () => boolean = () => false): void {
    const checkpoint = this.checkpoints.before(target);
    if (target < this.tick || !this.isSound || (checkpoint && checkpoint.tick > this.tick)) {
      this.simulation = checkpoint?.value.fork() ?? this.start(UNWATCHED);
      this.tick = checkpoint?.tick ?? 0;
      this.arrive();
    }
    while (this.tick < target) {
      this.isSound = false;
      this.simulation.advance(this.viewpointAt(this.tick));
      this.tick++;
      this.arrive();
      if (isDue()) return;
    }
  }

  observe(reading: Reading): void {
    this.forgetFuture();
    this.inputs.read(this.tick, reading);
  }

  /** Throws a `Refusal` and changes nothing where the order cannot be followed. */
  order(order: Order): string {
    const text = this.simulation.order(order);
    this.forgetFuture();
    this.inputs.orders.push({ tick: this.tick, order, text });
    return text;
  }

  viewpointAt(tick: number): Viewpoint | undefined {
    const reading = this.inputs.readingAt(tick);
    if (reading === 'path') return this.onPath(tick);
    const { range, fieldOfView } = this.scenario.settings.observer;
    return reading === 'away' ? undefined : { ...reading, range, fieldOfView };
  }

  counters(): Record<string, number> {
    return this.simulation.outcome().counters;
  }

  view({ frame, bodies }: ViewRequest): RunView {
    const { simulation, censuses, tick } = this;
    const stories = bodies.flatMap((body) => {
      const story = simulation.story(body);
      return story ? [[body, story] as const] : [];
    });
    return {
      time: this.timeAt(tick),
      end: this.timeAt(this.endTick),
      reading: this.inputs.readingAt(tick),
      viewpoint: this.viewpointAt(tick),
      onPath: this.onPath(tick),
      frame: simulation.frame(frame),
      census: simulation.census(),
      history: { seconds: this.timeAt(censuses.spacing), counts: Uint32Array.from(censuses.values.flat()) },
      stories: new Map(stories),
      orders: this.inputs.orders.map(({ tick, order, text }) => ({ time: this.timeAt(tick), body: order.body, text })),
      notices: [...simulation.notices],
    };
  }

  /** An observer without a stored path stands in the middle of the world. */
  private onPath(tick: number): Viewpoint {
    const { settings, layout, tickSeconds } = this.scenario;
    const walked = viewpointOnPath(settings.observer, tick * tickSeconds);
    if (walked) return walked;
    const { range, fieldOfView } = settings.observer;
    const { min, max } = layout.bounds;
    return { at: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2], heading: 0, range, fieldOfView };
  }

  /** The simulation keeps the job that it is given, and must not be stopped by it later. */
  private start(job: Job): Simulation {
    let watcher = job;
    const simulation = this.scenario.start({ ...this.options, job: relayedJob(() => watcher) });
    watcher = UNWATCHED;
    return simulation;
  }

  private arrive(): void {
    const { simulation, tick, checkpoints } = this;
    this.censuses.offer(tick, () => {
      const census = simulation.census();
      checkpoints.limitTo(Math.floor(MAX_CHECKPOINT_BODIES / census.reduce((sum, count) => sum + count, 0)));
      return census;
    });
    checkpoints.offer(tick, () => simulation.fork());
    for (const given of this.inputs.ordersAt(tick)) this.repeat(given);
    this.endTick = Math.max(this.endTick, tick);
    this.isSound = true;
  }

  /** A saved run may hold orders that its project, since changed, refuses. */
  private repeat(given: TimedOrder): void {
    try {
      given.text = this.simulation.order(given.order);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      given.text = `Refused: ${error.message}`;
    }
  }

  private forgetFuture(): void {
    for (const record of [this.inputs, this.checkpoints, this.censuses]) record.forgetAfter(this.tick);
    this.endTick = this.tick;
  }
}
