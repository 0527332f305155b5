import { type Lane, type Network, Turn } from '../network/network';
import { Car, Claim, PLAIN_FIELDS } from './car';
import type { Claims } from './claims';

const NOBODY = -1;

/** A car as plain data. Cars and tracks are given by their ids, and the car's own values in the order of their fields. */
export function recordOf(car: Car) {
  const { id, lane, route, goal, blocker, chassis, claims } = car;
  return {
    id,
    lane: lane.id,
    values: PLAIN_FIELDS.map((field) => car[field]),
    route: route.map((turn) => turn.id),
    goal: goal && { lanes: goal.lanes.map((each) => each.id), position: goal.position },
    blocker: blocker?.id ?? NOBODY,
    chassis,
    claims: claims.map(({ track, start, until, ahead }) => [
      track.id,
      start,
      until,
      ahead?.car.id ?? NOBODY,
      ahead?.car.claims.indexOf(ahead) ?? NOBODY,
    ]),
  };
}

/** Makes the cars of some records again, with their claims in the same order as they were. */
export function carsFrom(records: ReturnType<typeof recordOf>[], { tracks }: Network, order: Claims): Map<number, Car> {
  const cars = new Map<number, Car>();
  for (const { id, lane, values, route, goal, chassis, claims } of records) {
    const car = new Car(id, tracks[lane] as Lane);
    for (const [at, field] of PLAIN_FIELDS.entries()) Reflect.set(car, field, values[at]);
    car.route = route.map((turn) => tracks[turn] as Turn);
    car.goal = goal && { lanes: goal.lanes.map((each) => tracks[each] as Lane), position: goal.position };
    car.chassis = chassis && { ...chassis };
    for (const [trackId, start, until] of claims) {
      const track = tracks[trackId];
      const claim = new Claim(car, track, track instanceof Turn ? track : undefined, start);
      claim.until = until;
      car.claims.push(claim);
    }
    cars.set(id, car);
  }
  const firsts: Claim[] = [];
  const followers = new Map<Claim, Claim>();
  for (const { id, blocker, claims } of records) {
    const car = cars.get(id) as Car;
    car.blocker = cars.get(blocker);
    for (const [at, [, , , aheadCar, aheadIndex]] of claims.entries()) {
      const ahead = cars.get(aheadCar)?.claims[aheadIndex];
      if (ahead) followers.set(ahead, car.claims[at]);
      else firsts.push(car.claims[at]);
    }
  }
  for (const first of firsts)
    for (let claim: Claim | undefined = first; claim; claim = followers.get(claim)) order.insert(claim);
  return cars;
}
