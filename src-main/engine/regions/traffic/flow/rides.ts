import { Refusal } from '../../../base/refusal';
import type { Point } from '../../observer';
import { type Journey, wayOf } from '../demand/trip';
import { kerbsNear } from '../network/spots';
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
   * Starts a car now from the street nearest to one point, to stop in the street nearest to another. It pulls out as soon as
   * there is a gap. Returns its number as a body. Throws a `Refusal`, and changes nothing, if there is no way.
   */
  start(from: Point, to: Point): number {
    const { flow } = this;
    if (flow.cars.size >= MAX_FLOWING_CARS) throw new Refusal('The city holds no more cars.');
    const journey = this.quickest(from, to)?.journey;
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
    return this.quickest(from, to)?.seconds;
  }

  /** A passenger crosses the street at either end, where that spares the car a detour. */
  private quickest(...ends: [Point, Point]): { journey: Journey; seconds: number } | undefined {
    const { network, index } = this.flow.town;
    const [starts, stops] = ends.map((point) => kerbsNear(network, index, point));
    return starts
      .flatMap((from) => stops.map((to): Journey => ({ from, to, stops: true })))
      .flatMap((journey) => {
        const seconds = this.secondsOf(journey);
        return seconds === undefined ? [] : { journey, seconds };
      })
      .sort((first, second) => first.seconds - second.seconds)[0];
  }

  private secondsOf(journey: Journey): number | undefined {
    const way = wayOf(this.flow.town.router, journey);
    const [first, last] = [journey.from.lanes[0], journey.to.lanes[0]];
    const unused = (journey.from.position ?? 0) / first.speed + (last.length - (journey.to.position ?? 0)) / last.speed;
    return way && Math.max(way.seconds - unused, 0);
  }
}
