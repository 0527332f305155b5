import { relayedJob, throwIfStopped, UNWATCHED } from '../../base/job';
import { Refusal } from '../../base/refusal';
import { roundedTime } from '../../project/clock';
import type { PlacedObserver } from '../observer';
import type { Outcome, Region, RegionOptions } from '../region';
import type { Scenario, Simulation } from './simulation';
import { type StoredState, stateFrom, storedState } from './stored-state';
import type { Order, Viewpoint } from './views';

/** A crowd, traffic or units map as a region of a world. It runs in ticks, and details the bodies that are in view. */
export class MapRegion implements Region {
  readonly runsInBulk = true;
  readonly commands = {
    /** Uses one of the layout's tools, and gives a sentence on what was done. */
    order: (order: Order): string => this.simulation.order(order),
  };
  /** It is false once a tick has thrown, which may have left the simulation half way. */
  private isSound = true;

  private constructor(
    readonly name: string,
    readonly scenario: Scenario,
    /** Look at it freely, but change it only through the world. */
    readonly simulation: Simulation,
    private readonly options: RegionOptions,
    private ticks: number,
  ) {}

  static start(name: string, scenario: Scenario, options: RegionOptions): MapRegion {
    const { seed, mode, job, now } = options;
    // The simulation keeps the job that it starts with, and must not be stopped by it in the middle of a later tick.
    let watcher = job;
    const simulation = scenario.start({ seed, mode, now, job: relayedJob(() => watcher) });
    watcher = UNWATCHED;
    return new MapRegion(name, scenario, simulation, options, 0);
  }

  get time(): number {
    return roundedTime(this.ticks * this.stepSeconds);
  }

  get stepEnd(): number {
    return roundedTime((this.ticks + 1) * this.stepSeconds);
  }

  get stepSeconds(): number {
    return this.scenario.tickSeconds;
  }

  runTo(end: number, observerAt: (time: number) => PlacedObserver | undefined): void {
    while (this.stepEnd <= end) this.tick(this.viewpointOf(observerAt(this.time)));
  }

  tick(viewpoint: Viewpoint | undefined): void {
    throwIfStopped(this.options.job);
    const { isSound } = this;
    this.isSound = false;
    this.simulation.advance(viewpoint);
    this.isSound = isSound;
    this.ticks++;
  }

  /** What an observer could see of this map, were nothing in the way. One that stands nowhere sees nothing. */
  viewpointOf(observer: PlacedObserver | undefined): Viewpoint | undefined {
    const { range, fieldOfView } = this.scenario.settings.observer;
    return observer?.at && { at: observer.at, heading: observer.heading ?? 0, range, fieldOfView };
  }

  census(): number[] {
    return this.simulation.census();
  }

  counters(): Map<string, number> {
    return new Map(Object.entries(this.outcome().counters));
  }

  outcome(): Outcome {
    return this.simulation.outcome();
  }

  fork(options: RegionOptions & { seedShift: number }): MapRegion {
    if (options.seedShift !== 0) throw new Refusal('a map gets a new seed only when its run starts again');
    return new MapRegion(this.name, this.scenario, this.simulation.fork(), options, this.ticks);
  }

  save(): StoredState | undefined {
    return this.isSound ? storedState(this.snapshot()) : undefined;
  }

  /** The region as it was saved, unless this program cannot use that state. */
  restored(stored: StoredState): MapRegion | undefined {
    const { name, scenario, simulation, options } = this;
    const saved = stateFrom(stored, this.snapshot());
    if (saved?.seed !== options.seed || saved.mode !== options.mode) return undefined;
    return new MapRegion(name, scenario, simulation.fork(saved.simulation), options, saved.ticks);
  }

  private snapshot() {
    const { seed, mode } = this.options;
    return { seed, mode, ticks: this.ticks, simulation: this.simulation.snapshot() };
  }
}
