import { Refusal } from '../../../base/refusal';
import type { SnapshotOf } from '../../../base/snapshot-of';
import type { Simulation, StartOptions } from '../../map/simulation';
import type { FrameRequest, Notice, Order, SpatialFrame, Story, Viewpoint } from '../../map/views';
import type { Outcome } from '../../region';
import { distanceBetween } from '../city/polyline';
import { LAST_STEP } from '../run/streets';
import { roadAt, steeredCar } from '../steering/tools';
import { STEP, STEPS_PER_SECOND } from '../town/driving';
import { Sight } from '../views/sight';
import { Bodies } from './bodies';
import { STEPS_PER_BEAT } from './car';
import { Flow } from './flow';
import type { FlowTown } from './flow-town';
import { bodiesOf, overlaysOf } from './frame';
import { Rides } from './rides';
import { storyOf } from './story';

/** Within a beat, the view is worked out again only if the observer has moved or turned this many metres or degrees. */
const SLIGHT_MOVE = 8;
const SLIGHT_TURN = 15;

/** A run of a city with lights, right of way or trips. */
export class FlowSimulation implements Simulation {
  readonly notices: Notice[] = [];
  readonly flow: Flow;
  readonly rides: Rides;
  private readonly bodies: Bodies;
  /** 1 for each cell in view, those cells, and from where they were seen. */
  private readonly isLit: Uint8Array;
  private lit: number[];
  private viewpoint: Viewpoint | undefined;
  /** The sums over all steps of the cars in view and of all cars. */
  private seen: number;
  private total: number;

  constructor(
    private readonly town: FlowTown,
    private readonly options: StartOptions,
    saved?: SnapshotOf<FlowSimulation>,
    private readonly sight = new Sight(town),
  ) {
    this.isLit = new Uint8Array(sight.cells.length).fill(Number(options.mode === 'full'));
    this.lit = saved?.lit ?? [];
    for (const cell of this.lit) this.isLit[cell] = 1;
    this.viewpoint = saved?.viewpoint;
    this.seen = saved?.seen ?? 0;
    this.total = saved?.total ?? 0;
    this.flow = new Flow(town, options.seed, ({ cell }) => this.isLit[cell] === 1, saved?.flow);
    this.bodies = new Bodies(this.flow, options.seed);
    this.bodies.choose(this.isLit);
    this.rides = new Rides(this.flow, () => this.bodies.choose(this.isLit));
  }

  get time(): number {
    return this.flow.now / STEPS_PER_SECOND;
  }

  advance(viewpoint: Viewpoint | undefined): void {
    const { flow, bodies, isLit } = this;
    const stepsPerTick = STEPS_PER_SECOND / this.town.settings.frameRate;
    if (flow.now >= LAST_STEP) throw new Refusal('Traffic runs for at most 62 days of world time.');
    if (this.options.mode === 'adaptive') this.look(viewpoint, flow.now % STEPS_PER_BEAT < stepsPerTick);
    for (let left = stepsPerTick; left > 0; ) {
      const steps = Math.min(left, STEPS_PER_BEAT - (flow.now % STEPS_PER_BEAT));
      bodies.roll(steps);
      this.seen += bodies.cars.length * steps;
      this.total += flow.onRoad.length * steps;
      flow.now += steps;
      left -= steps;
      if (flow.now % STEPS_PER_BEAT > 0) continue;
      flow.finishBeat();
      if (this.options.mode === 'full' || this.lit.length > 0) bodies.choose(isLit);
      flow.navigator.steering.review(flow.now, (car) => flow.cars.get(car)?.lane.id ?? 0);
    }
  }

  order(order: Order): string {
    const { navigator, cars, now, secondsSinceBeat } = this.flow;
    if (order.tool === 'close') {
      const road = roadAt(this.town, order);
      const opens = navigator.closed.delete(road);
      if (!opens) navigator.closed.add(road);
      return `${opens ? 'Opened' : 'Closed'} ${this.town.map.roadName(road)}.`;
    }
    const id = steeredCar(order, (body) => cars.get(body)?.isOnRoad === true);
    const car = cars.get(id);
    if (!car || !navigator.isWandering(car)) throw new Refusal(`Car ${id} has a route of its own to keep.`);
    const { lane, lastClaim } = car;
    const toLine = (lastClaim.start + lane.length - car.odometerAfter(secondsSinceBeat)) / lane.speed;
    return navigator.steering.steer(id, lane.id, toLine, now, order);
  }

  frame(request: FrameRequest = {}): SpatialFrame {
    const { flow, time, isLit } = this;
    return { time, bodies: bodiesOf(flow, request), overlays: overlaysOf(flow, isLit, request) };
  }

  story(body: number): Story | undefined {
    const car = this.flow.cars.get(body);
    return car && storyOf(this.flow, car);
  }

  census(): number[] {
    const { length } = this.bodies.cars;
    return [this.flow.onRoad.length - length, length];
  }

  outcome(): Outcome {
    const { tally, counts, cars, onRoad } = this.flow;
    const { counters, samples } = tally.results();
    counters['trips finished'] = counts.trips;
    if (counts.trips > 0) counters['mean trip time'] = (counts.tripSteps * STEP) / counts.trips;
    counters['cars waiting to start'] = cars.size - onRoad.length;
    counters['gridlocks broken'] = counts.pulledOff;
    if (counts.turnedAway > 0) counters['trips turned away'] = counts.turnedAway;
    return { counters, samples, seen: this.seen * STEP, total: this.total * STEP };
  }

  snapshot() {
    const { lit, viewpoint, seen, total } = this;
    return { flow: this.flow.snapshot(), lit, viewpoint, seen, total };
  }

  fork(state = this.snapshot()): FlowSimulation {
    return new FlowSimulation(this.town, this.options, state, this.sight);
  }

  private look(viewpoint: Viewpoint | undefined, isNewBeat: boolean): void {
    const { sight, isLit, lit } = this;
    if (isNear(viewpoint, this.viewpoint, Number(!isNewBeat))) return;
    this.viewpoint = viewpoint && { ...viewpoint, at: [...viewpoint.at] };
    sight.look(viewpoint);
    if (sight.count === lit.length && lit.every((cell, at) => sight.cells[at] === cell)) return;
    for (const cell of lit) isLit[cell] = 0;
    this.lit = Array.from(sight.cells.subarray(0, sight.count));
    for (const cell of this.lit) isLit[cell] = 1;
    this.bodies.choose(isLit);
  }
}

/** Tells whether two viewpoints differ by at most a share of a slight move and a slight turn. */
function isNear(first: Viewpoint | undefined, second: Viewpoint | undefined, share: number): boolean {
  if (!first || !second) return first === second;
  return (
    first.range === second.range &&
    first.fieldOfView === second.fieldOfView &&
    Math.abs(first.heading - second.heading) <= share * SLIGHT_TURN &&
    distanceBetween(first.at, second.at) <= share * SLIGHT_MOVE
  );
}
