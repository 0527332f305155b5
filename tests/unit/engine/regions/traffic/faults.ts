import { Random } from '../../../../../src-main/engine/base/random';
import { viewpointOnPath } from '../../../../../src-main/engine/regions/map/observer-path';
import type { Point } from '../../../../../src-main/engine/regions/observer';
import { overlap } from '../../../../../src-main/engine/regions/traffic/city/polyline';
import { tourOf } from '../../../support/traffic';
import { carsOf, EVERYTHING, pavingOf, start } from './cities';

/** In metres: the middle of a car swings a little further than its front goes. */
const SWING = 0.3;

export const OBSERVERS = {
  moving(scenario, seed) {
    const observer = { path: tourOf(scenario, seed, 200, 15), loop: false, range: 150, fieldOfView: 100 };
    return (time: number) => viewpointOnPath(observer, time);
  },
  teleporting(scenario, seed) {
    const observer = { path: tourOf(scenario, seed, 500), loop: false, range: 200, fieldOfView: 200 };
    const random = new Random(seed);
    const anywhere = () => ({ ...viewpointOnPath(observer, 500 * random.next()), heading: 360 * random.next() });
    let [until, viewpoint] = [0, undefined];
    return (time: number) => {
      if (time < until) return viewpoint;
      until = time + 6 * random.next() ** 3;
      viewpoint = [undefined, EVERYTHING, anywhere(), anywhere()][random.below(4)];
      return viewpoint;
    };
  },
};

export function outline({ x, y, heading }, { length, width }): Point[] {
  const [cos, sin] = [Math.cos(heading) / 2, Math.sin(heading) / 2];
  return [-1, 1].flatMap((ahead) =>
    [ahead, -ahead].map(
      (aside): Point => [
        x + ahead * length * cos - aside * width * sin,
        y + ahead * length * sin + aside * width * cos,
      ],
    ),
  );
}

export function faultsOfRun(scenario, observer, seed: number, seconds: number): string[] {
  const { car, cars: total } = scenario.settings;
  const simulation = start(scenario, seed);
  const isPaved = pavingOf(scenario);
  const lastSeen = new Map();
  const faults: string[] = [];
  for (let tick = 0; simulation.time < seconds && faults.length === 0; tick++) {
    const before = simulation.census()[1];
    simulation.advance(observer(simulation.time));
    if (simulation.census()[1] <= before && tick % 5 > 0) continue;
    const { time } = simulation;
    const cars = carsOf(simulation);
    const shown = cars.filter(({ isAccurate }) => isAccurate);
    if (cars.length !== total || new Set(cars.map(({ id }) => id)).size !== total)
      faults.push(`${time}: lost or doubled`);
    if (shown.length !== simulation.census()[1]) faults.push(`${time}: the census is wrong`);
    for (const [index, one] of shown.entries()) {
      if (!isPaved(one.x, one.y)) faults.push(`${time}: car ${one.id} is off the road`);
      const last = lastSeen.get(one.id);
      const way = last ? Math.hypot(one.x - last.x, one.y - last.y) : 0;
      if (last && way > car.topSpeed * (time - last.time) + SWING) faults.push(`${time}: car ${one.id} is too fast`);
      lastSeen.set(one.id, { x: one.x, y: one.y, time });
      for (let at = 0; at < index; at++) {
        const other = shown[at];
        const isNear = Math.abs(one.x - other.x) < car.length + 1 && Math.abs(one.y - other.y) < car.length + 1;
        if (isNear && overlap(outline(one, car), outline(other, car), 0)) {
          faults.push(`${time}: cars ${one.id} and ${other.id} overlap`);
        }
      }
    }
  }
  if (simulation.outcome().counters['roads replayed'] < 5) faults.push('hardly anything was exposed');
  return [...faults, ...faultsOfLog(simulation)];
}

/** Each car goes on from the lane that it is on, in its turn, no sooner than its top speed allows, into a free junction. */
function faultsOfLog({ traffic: { streets, town } }): string[] {
  const { lanes, driving, travelTimes } = town;
  const [lastTurn, freeAt, queues] = [new Map(), new Map(), new Map()];
  const faults: string[] = [];
  for (const { time, body, place: turn } of streets.log.since(0, (place) => place >= 0)) {
    const [from, to, last] = [lanes.sources[turn], lanes.turns.items[turn], lastTurn.get(body)];
    if (last && last.to !== from) faults.push(`${time}: car ${body} jumps to another lane`);
    if (last && queues.get(from).shift() !== body) faults.push(`${time}: car ${body} passes another`);
    if (last && lanes.lengths[from] > (driving.topSpeed * (time - last.time)) / 100) faults.push(`${time}: too fast`);
    if (time < (freeAt.get(lanes.endOf(from)) ?? 0) - 1) faults.push(`${time}: car ${body} enters a busy junction`);
    freeAt.set(lanes.endOf(from), time + travelTimes.crossings[turn]);
    queues.set(to, [...(queues.get(to) ?? []), body]);
    lastTurn.set(body, { time, to });
  }
  return lastTurn.size > town.settings.cars / 2 ? faults : ['the traffic stands still'];
}
