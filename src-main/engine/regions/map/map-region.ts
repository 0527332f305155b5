import { type Job, relayedJob, throwIfStopped, UNWATCHED } from '../../base/job';
import { Refusal } from '../../base/refusal';
import { roundedTime } from '../../project/clock';
import type { PlacedObserver } from '../observer';
import type { Outcome, Region, RegionOptions } from '../region';
import type { Scenario, Simulation } from './simulation';
import type { Order, Viewpoint } from './views';

/** A crowd, traffic or units map as a region of a world. It runs in ticks, and details the bodies that are in view. */
export class MapRegion implements Region {
  readonly runsInBulk = true;
  readonly commands = {
    /** Uses one of the layout's tools, and gives a sentence on what was done. */
    order: (order: Order): string => this.simulation.order(order),
  };

  private constructor(
    readonly name: string,
    readonly scenario: Scenario,
    /** Look at it freely, but change it only through the world. */
    readonly simulation: Simulation,
    private readonly job: Job,
    private ticks: number,
  ) {}

  static start(name: string, scenario: Scenario, { seed, mode, job, now }: RegionOptions): MapRegion {
    // The simulation keeps the job that it starts with, and must not be stopped by it in the middle of a later tick.
    let watcher = job;
    const simulation = scenario.start({ seed, mode, now, job: relayedJob(() => watcher) });
    watcher = UNWATCHED;
    return new MapRegion(name, scenario, simulation, job, 0);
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
    while (this.stepEnd <= end) {
      throwIfStopped(this.job);
      this.simulation.advance(this.viewpointOf(observerAt(this.time)));
      this.ticks++;
    }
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

  fork({ job, seedShift }: RegionOptions & { seedShift: number }): MapRegion {
    if (seedShift !== 0) throw new Refusal('a map gets a new seed only when its run starts again');
    return new MapRegion(this.name, this.scenario, this.simulation.fork(), job, this.ticks);
  }
}
