import { Refusal } from '../../base/refusal';
import type { SnapshotOf } from '../../base/snapshot-of';
import type { Simulation, StartOptions } from '../map/simulation';
import type { FrameRequest, Notice, Order, SpatialFrame, Story, Viewpoint } from '../map/views';
import type { Outcome } from '../region';
import { bucket } from './city/disjoint-sets';
import { LAST_STEP } from './run/streets';
import { Traffic } from './run/traffic';
import { roadAt, steeredCar } from './steering/tools';
import { STEP, STEPS_PER_SECOND } from './town/driving';
import type { Town } from './town/town';
import { AccurateArea } from './views/accurate-area';
import { bodiesOf, overlaysOf } from './views/frame';
import { Sight } from './views/sight';
import { storyOf } from './views/story';

/** A run of a city in which every junction is a stop sign, and no car has a trip. */
export class TrafficSimulation implements Simulation {
  readonly notices: Notice[] = [];
  readonly traffic: Traffic;
  /** Only flowing traffic takes rides. */
  readonly rides = undefined;
  private readonly accurateArea: AccurateArea;
  private readonly stepsPerTick: number;
  /** How much was seen, as the sum of the cars in view over all steps. */
  private seen: number;
  private overhead = 0;

  constructor(
    private readonly town: Town,
    private readonly options: StartOptions,
    saved?: SnapshotOf<TrafficSimulation>,
    private readonly sight = new Sight(town),
  ) {
    this.traffic = new Traffic(town, options.seed, saved?.traffic);
    this.accurateArea = new AccurateArea(this.traffic, saved?.accurateArea);
    this.stepsPerTick = STEPS_PER_SECOND / town.settings.frameRate;
    this.seen = saved?.seen ?? 0;
    if (options.mode === 'full' && !saved) {
      const everywhere = this.sight.cells.map((_, cell) => cell);
      this.accurateArea.moveTo(everywhere, everywhere.length);
      this.accurateArea.exposures = 0;
    }
  }

  get time(): number {
    return this.traffic.streets.now / STEPS_PER_SECOND;
  }

  advance(viewpoint: Viewpoint | undefined): void {
    const { sight, accurateArea, options, traffic } = this;
    if (traffic.streets.now >= LAST_STEP) throw new Refusal('Traffic runs for at most 62 days of world time.');
    if (options.mode === 'adaptive') {
      sight.look(viewpoint);
      if (!accurateArea.isOn(sight.cells, sight.count)) {
        const start = options.now?.() ?? 0;
        accurateArea.moveTo(sight.cells, sight.count);
        this.overhead += (options.now?.() ?? 0) - start;
      }
      this.seen += accurateArea.carsInView * this.stepsPerTick;
    }
    traffic.run(this.stepsPerTick);
    const { streets } = traffic;
    if (streets.steering.dues.size > 0) streets.steering.review(streets.now, (car) => streets.laneOf(car));
  }

  order(order: Order): string {
    const { map, lanes, settings, routes } = this.town;
    const { streets } = this.traffic;
    if (order.tool !== 'close') {
      const car = steeredCar(order, (body) => body < settings.cars);
      if (car < routes.length) throw new Refusal(`Car ${car} has a route of its own to keep.`);
      const toLine = Math.max(streets.readyAt(car) - streets.now, 0) * STEP;
      return streets.steering.steer(car, streets.laneOf(car), toLine, streets.now, order);
    }
    const road = roadAt(this.town, order);
    const closes = !streets.isClosed(bucket(lanes.ofRoad, road)[0]);
    for (const lane of bucket(lanes.ofRoad, road)) streets.setClosed(lane, closes);
    return `${closes ? 'Closed' : 'Opened'} ${map.roadName(road)}.`;
  }

  frame(request: FrameRequest = {}): SpatialFrame {
    const { traffic, accurateArea, time } = this;
    return { time, bodies: bodiesOf(traffic, request), overlays: overlaysOf(traffic, accurateArea.lit, request) };
  }

  story(body: number): Story | undefined {
    const exists = Number.isInteger(body) && body >= 0 && body < this.town.settings.cars;
    return exists ? storyOf(this.traffic, body) : undefined;
  }

  census(): number[] {
    const { count } = this.traffic.fleet;
    return [this.town.settings.cars - count, count];
  }

  outcome(): Outcome {
    const { counters, samples } = this.traffic.streets.tally.results();
    return {
      counters: { ...counters, 'roads replayed': this.accurateArea.exposures },
      samples,
      seen: this.seen / STEPS_PER_SECOND,
      total: this.town.settings.cars * this.time,
      ...(this.options.now && { overhead: this.overhead }),
    };
  }

  snapshot() {
    return { traffic: this.traffic.snapshot(), accurateArea: this.accurateArea.snapshot(), seen: this.seen };
  }

  fork(state = this.snapshot()): TrafficSimulation {
    const fork = new TrafficSimulation(this.town, this.options, state, this.sight);
    fork.overhead = this.overhead;
    return fork;
  }
}
