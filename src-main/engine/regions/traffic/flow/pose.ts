import { atan2 } from '../../../base/maths';
import type { Point } from '../../observer';
import { directionOf, moved } from '../city/polyline';
import { emptyBearing } from '../network/track';
import type { CarPose } from '../views/frame';
import type { Car } from './car';
import type { Flow } from './flow';

/** A hidden body is pulled along the last `PULLS` stretches of its way, each of this share of its wheelbase. */
const PULL = 0.25;
const PULLS = 8;

/** The direction of the body of a car that has no chassis. */
export function estimatedBody({ town }: Flow, car: Car, odometer: number): Point {
  const { wheelbase } = town.driving;
  const front = car.locate(odometer - PULLS * PULL * wheelbase);
  let body: Point = [front.alongX, front.alongY];
  for (let left = front.until < odometer ? PULLS - 1 : -1; left >= 0; left--) {
    const axle = moved([front.x, front.y], body, -wheelbase);
    car.locate(odometer - left * PULL * wheelbase, front);
    body = directionOf(axle, [front.x, front.y]);
  }
  return body;
}

/** The pose of the middle of a car now. One that waits to get onto the road is where it will do so. */
export function poseOf(flow: Flow, car: Car): CarPose {
  const { chassis } = car;
  const odometer = car.odometerAfter(flow.secondsSinceBeat);
  const front = emptyBearing();
  if (car.isOnRoad) car.locate(odometer, front);
  else car.lane.locate(car.entryPosition, front);
  let body: Point = chassis ? [chassis.bodyX, chassis.bodyY] : [front.alongX, front.alongY];
  if (!chassis && car.isOnRoad) body = estimatedBody(flow, car, odometer);
  const half = flow.town.driving.length / 2;
  return { at: [front.x - body[0] * half, front.y - body[1] * half], heading: atan2(body[1], body[0]) };
}
