import { BEAT, CAUSE, type Car } from './car';

/** Cars that have all stood for this many beats, each waiting for the next, will never move. */
const STUCK = 20 / BEAT;

/** A car that other streams have shut out of a junction for this many beats gives up. */
const SHUT_OUT = 300 / BEAT;

export function isShutOut({ cause, standingSince }: Car, beat: number): boolean {
  const waitsForCars = cause === CAUSE.CROSSING || cause === CAUSE.GIVING_WAY || cause === CAUSE.ROOM;
  return waitsForCars && beat - standingSince >= SHUT_OUT;
}

/** Finds the rings of cars that wait for one another, and returns one car of each: one at a line, if there is any. */
export function keysOfGridlocks(cars: readonly Car[], beat: number): Car[] {
  const foundFrom = new Map<Car, Car>();
  const isStuck = (car: Car | undefined): car is Car => car?.isOnRoad === true && beat - car.standingSince >= STUCK;
  const keys: Car[] = [];
  for (const first of cars) {
    let car: Car | undefined = first;
    for (; isStuck(car) && !foundFrom.has(car); car = car.blocker) foundFrom.set(car, first);
    if (!car || foundFrom.get(car) !== first) continue;
    const ring = [car];
    for (let next = car.blocker as Car; next !== car; next = next.blocker as Car) ring.push(next);
    keys.push(ring.find(({ cause }) => cause !== CAUSE.QUEUE) ?? car);
  }
  return keys;
}
