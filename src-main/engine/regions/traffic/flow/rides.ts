import { Refusal } from '../../../base/refusal';
import type { Point } from '../../observer';
import { type Journey, wayOf } from '../demand/trip';
import { kerbNear } from '../network/spots';
import type { CarPose } from '../views/frame';
import { type Arrival, type Flow, MAX_FLOWING_CARS } from './flow';
import { poseOf } from './pose';

export type { Arrival };

/**
 * Lets the world around a city send cars through it. A ride is a car like any other, so lights and jams delay it,
 * whether it is seen or not. Rides and their arrivals are part of the simulation's state.
 */
export class Rides {
  constructor(
    private readonly flow: Flow,
    private readonly onRemoved: () => void,
  ) {}

  /**
   * Starts a car now from the kerb nearest to one point, to stop at the kerb nearest to another. It pulls out as soon as
   * there is a gap. Returns its number as a body. Throws a `Refusal`, and changes nothing, if there is no way.
   */
  start(from: Point, to: Point): number {
    const { flow } = this;
    if (flow.cars.size >= MAX_FLOWING_CARS) throw new Refusal('The city holds no more cars.');
    const journey = this.journeyOf(from, to);
    const car = journey && flow.send(journey, flow.now);
    if (!car) throw new Refusal(`No car can drive from near ${from.join(', ')} to near ${to.join(', ')}.`);
    car.isRide = true;
    return car.id;
  }

  /** The rides that have ended since the last call, oldest first. Their cars have left the city. */
  takeArrivals(): Arrival[] {
    return this.flow.arrivals.splice(0);
  }

  /** Where a car is, or `undefined` once it has left. While it waits for a gap it is not on the road, and has no body. */
  whereIs(id: number): (CarPose & { isOnRoad: boolean }) | undefined {
    const car = this.flow.cars.get(id);
    return car && { ...poseOf(this.flow, car), isOnRoad: car.isOnRoad };
  }

  /** Takes the car of a ride out of the city without an arrival. Any other number is ignored. */
  cancel(id: number): void {
    const car = this.flow.cars.get(id);
    if (!car?.isRide) return;
    this.flow.remove(car);
    this.onRemoved();
  }

  /** About the seconds of such a ride at the speed limits, or `undefined` if there is no way. It changes nothing. */
  freeSeconds(from: Point, to: Point): number | undefined {
    const journey = this.journeyOf(from, to);
    const way = journey && wayOf(this.flow.town.router, journey);
    if (!journey || !way) return undefined;
    const [first, last] = [journey.from.lanes[0], journey.to.lanes[0]];
    const unused = (journey.from.position ?? 0) / first.speed + (last.length - (journey.to.position ?? 0)) / last.speed;
    return Math.max(way.seconds - unused, 0);
  }

  private journeyOf(...ends: [Point, Point]): Journey | undefined {
    const { network, index } = this.flow.town;
    const [from, to] = ends.map((point) => kerbNear(network, index, point));
    return from && to && { from, to, stops: true };
  }
}
