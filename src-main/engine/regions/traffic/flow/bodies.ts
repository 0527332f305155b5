import { Random } from '../../../base/random';
import { emptyBearing } from '../network/track';
import { HIDDEN, SHOWN } from '../run/traffic';
import { STEP as DRIVING_STEP } from '../town/driving';
import { type Car, type Chassis, STEPS_PER_BEAT } from './car';
import type { Flow } from './flow';
import { estimatedBody } from './pose';

// Constants of this module are folded into the inner loop; imported ones are not.
const STEP = DRIVING_STEP;
/** A body within this many radians of its front wheel turns no more. */
const STRAIGHT = 1e-6;

/** The accurate model of flowing traffic: it gives the cars in view a chassis, and rolls it along step by step. */
export class Bodies {
  readonly cars: Car[] = [];
  private readonly bearing = emptyBearing();

  constructor(
    private readonly flow: Flow,
    private readonly seed: number,
  ) {}

  /** Gives a chassis to each car that is on or about to enter a cell that is marked, and takes it from the others. */
  choose(isLit: Uint8Array): void {
    const { flow, cars } = this;
    let count = 0;
    for (const car of flow.onRoad) {
      const isSeen = (isLit[car.rearCell] | isLit[car.cell] | isLit[car.nextCell]) === 1;
      if (isSeen) cars[count++] = car;
      if (isSeen === (car.chassis !== undefined)) continue;
      car.chassis = isSeen ? this.chassisFor(car) : undefined;
      flow.log.record(flow.now, car.id, isSeen ? SHOWN : HIDDEN);
    }
    if (count < cars.length) cars.length = count;
  }

  /** Integrates the steps after `now`, which must all lie within the beat. */
  roll(steps: number): void {
    const { flow, bearing } = this;
    const perWheelbase = 1 / flow.town.driving.wheelbase;
    const first = flow.now % STEPS_PER_BEAT;
    for (const car of this.cars) {
      const { chassis } = car;
      if (!chassis || car.isStanding) continue;
      let odometer = car.odometerAfter(first * STEP);
      for (let step = first + 1; step <= first + steps; step++) {
        if (odometer >= chassis.until) {
          car.locate(odometer, bearing);
          chassis.steerX = bearing.alongX;
          chassis.steerY = bearing.alongY;
          chassis.until = bearing.until;
        }
        const moved = car.odometerAfter(step * STEP) - odometer;
        const { bodyX, bodyY, steerX, steerY } = chassis;
        const askew = bodyX * steerY - bodyY * steerX;
        odometer += moved;
        chassis.front += moved;
        chassis.rear += (bodyX * steerX + bodyY * steerY) * moved;
        if (Math.abs(askew) < STRAIGHT) continue;
        const turned = askew * moved * perWheelbase;
        const kept = 1 - 0.5 * turned * turned;
        chassis.bodyX = bodyX * kept - bodyY * turned;
        chassis.bodyY = bodyY * kept + bodyX * turned;
        chassis.turned += turned;
      }
    }
  }

  /** Nobody knows how the wheels of a hidden car stand, so any angle will do. */
  private chassisFor(car: Car): Chassis {
    const { flow } = this;
    const odometer = car.odometerAfter(flow.secondsSinceBeat);
    const [bodyX, bodyY] = estimatedBody(flow, car, odometer);
    const { alongX: steerX, alongY: steerY, until } = car.locate(odometer);
    const rolled = 2 * Math.PI * new Random(this.seed, car.id, flow.now).next();
    return { bodyX, bodyY, steerX, steerY, until, front: rolled, rear: rolled, turned: rolled };
  }
}
