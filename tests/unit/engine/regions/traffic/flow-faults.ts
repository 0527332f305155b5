import { overlap } from '../../../../../src-main/engine/regions/traffic/city/polyline';
import { carsOf, start } from './cities';
import { outline } from './faults';

/**
 * Runs flowing traffic, and lists what is wrong as an onlooker would see it: from the frames, the lights and the
 * counters. `longestStand` is the most seconds that a car may stay in one place.
 */
export function faultsOfFlow(scenario, observer, seed: number, seconds: number, longestStand = 150) {
  const { car: size } = scenario.settings;
  const simulation = start(scenario, seed);
  const { flow } = simulation;
  const last = new Map();
  const signals = scenario.town.signals.flat();
  const faults: string[] = [];
  const fault = (text: string) => faults.push(`${simulation.time}: ${text}`);
  let [highest, seenAccurate] = [-1, 0];
  for (let tick = 1; simulation.time < seconds; tick++) {
    const red = signals.filter((turn) => flow.lights.signalOf(turn) === 'r');
    const before = red.flatMap((turn) => flow.claims.last(turn) ?? []);
    for (const { car, position } of before) if (position < 0) fault(`car ${car.id} may cross a red light`);
    simulation.advance(observer(simulation.time));
    if (tick % 3 > 0) continue;
    const { time } = simulation;
    const cars = carsOf(simulation).sort((one, other) => one.x - other.x);
    const { counters } = simulation.outcome();
    for (const id of flow.cars.keys()) highest = Math.max(highest, id);
    const known = cars.length + counters['cars waiting to start'] + counters['trips finished'];
    if (known < highest + 1 || new Set(cars.map(({ id }) => id)).size < cars.length) fault('lost or doubled');
    const accurate = cars.filter(({ isAccurate }) => isAccurate).length;
    if (`${simulation.census()}` !== `${cars.length - accurate},${accurate}`) fault('the census is wrong');
    seenAccurate += accurate;
    for (const [index, one] of cars.entries()) {
      const was = last.get(one.id)?.tick === tick - 3 ? last.get(one.id) : undefined;
      const way = was ? Math.hypot(one.x - was.x, one.y - was.y) : 0;
      const hasPulledOff = was && was.broken < counters['gridlocks broken'];
      if (was && !hasPulledOff && way > size.topSpeed * (time - was.time) + 1) fault(`car ${one.id} jumps`);
      const since = was && way < 0.01 ? was.since : time;
      if (time - since > longestStand && was.time - since <= longestStand) fault(`car ${one.id} stands for ever`);
      last.set(one.id, { ...one, tick, time, since, broken: counters['gridlocks broken'] });
      for (let at = index - 1; at >= 0 && one.x - cars[at].x < size.length + 1; at--) {
        const other = cars[at];
        if (Math.abs(one.y - other.y) > size.length + 1 || !overlap(outline(one, size), outline(other, size), 0))
          continue;
        fault(`cars ${one.id} and ${other.id} overlap at ${Math.round(one.x)}, ${Math.round(one.y)}`);
      }
    }
  }
  return { faults, simulation, seenAccurate };
}
