import type { LoggedEvent } from '../../../base/events/event-log';
import type { Episode, Story } from '../../map/views';
import type { Point } from '../../observer';
import type { Tricycle } from '../run/fleet';
import { SHOWN, type Traffic } from '../run/traffic';
import { STEP, STEPS_PER_SECOND } from '../town/driving';
import { ACCURATE, hiddenCarsOf, PROXY, poseOf } from './frame';

/** The most turns and changes of level that a story goes back. */
export const MAX_STORY_EVENTS = 60;
/** A delay of fewer steps than this is not reported as a wait. */
const SHORTEST_WAIT = STEPS_PER_SECOND / 2;
const MAX_NAMED = 3;
const DEGREES = 180 / Math.PI;

export type Stretch = Omit<Episode, 'level'>;

export function storyOf(traffic: Traffic, car: number): Story {
  const { town, streets, fleet } = traffic;
  const { lanes, map, course } = town;
  const lane = streets.laneOf(car);
  const events = streets.log.of(car, MAX_STORY_EVENTS);
  const turns = events.filter(({ place }) => place >= 0);
  const position = fleet.has(car)
    ? fleet.positionOf(car)
    : (hiddenCarsOf(traffic, lane).find((motion) => motion.car === car)?.position ?? 0);
  const { at } = poseOf(traffic, car, position);
  const level = fleet.has(car) ? ACCURATE : PROXY;
  const trail = turns.flatMap(({ place: turn }, index) => {
    const onto = lanes.turns.items[turn];
    const end = index === turns.length - 1 ? position - town.driving.length / 2 : lanes.lengths[onto];
    const corners: Point[] = [];
    for (let along = -course.turnLengths[turn]; along < end; along = Math.max(course.until, along + 0.01)) {
      course.locate(onto, turn, along);
      corners.push([course.x, course.y]);
    }
    return corners;
  });
  const route = town.routes[car];
  const facts: Story['facts'] = [
    ['Road', map.roadName(lanes.roadOf(lane))],
    ['Toward', `junction ${map.junctionName(lanes.endOf(lane))}`],
    ['Junctions crossed', `${streets.turnsTaken(car)}`],
    ...(route ? ([['Route', route.name]] as Story['facts']) : []),
    ...motionFacts(traffic, car),
  ];
  const episodes = byLevel(stretchesOf(traffic, car, turns), events, level);
  return { title: `Car ${car}`, level, at, facts, episodes, trail: [...trail, at] };
}

function motionFacts({ fleet }: Traffic, car: number): Story['facts'] {
  if (!fleet.has(car)) return [['Position', 'estimated; the proxy knows only its place in the lane']];
  return tricycleFacts(fleet.tricycleOf(car));
}

export function tricycleFacts({ speed, steering, wheels }: Tricycle): Story['facts'] {
  const angles = wheels.map((angle) => `${((Math.round(angle * DEGREES) % 360) + 360) % 360}°`);
  return [
    ['Speed', `${speed.toFixed(1)} m/s`],
    ['Steering', `${Math.round(steering * DEGREES) || 0}°`],
    ['Wheels', angles.join(', ')],
  ];
}

/**
 * Lists the periods of a car's story, in steps. It waited for all who entered that junction meanwhile, as the log
 * shows.
 */
function stretchesOf({ town, streets }: Traffic, car: number, turns: LoggedEvent[]): Stretch[] {
  const { lanes, map, travelTimes } = town;
  const junctionOf = (turn: number): number => lanes.endOf(lanes.sources[turn]);
  const current = streets.laneOf(car);
  const visited = new Set([...turns.map(({ place }) => junctionOf(place)), lanes.endOf(current)]);
  const isWhole = turns.length === streets.turnsTaken(car);
  const begin = isWhole ? 0 : (turns[0]?.time ?? streets.enteredAt(car));
  const entries = streets.log.since(begin, (turn) => turn >= 0 && visited.has(junctionOf(turn)));
  const stretches: Stretch[] = [];
  const tell = (start: number, end: number, text: string, others: number[] = []): void => {
    if (Math.min(end, streets.now) > start) stretches.push({ start, end: Math.min(end, streets.now), text, others });
  };
  const travel = (lane: number, start: number, ready: number, end: number): void => {
    const junction = lanes.endOf(lane);
    const held = end - ready >= SHORTEST_WAIT ? ready : end;
    tell(start, held, `drives along ${map.roadName(lanes.roadOf(lane))} toward ${map.junctionName(junction)}`);
    const others = entries
      .filter(({ body, place, time }) => body !== car && junctionOf(place) === junction && time < end)
      .filter(({ time, place }) => time + travelTimes.crossings[place] > held)
      .map(({ body }) => body);
    if (lane === current && end === streets.now) {
      for (let ahead = streets.first(lane); ahead !== car; ahead = streets.behind(ahead)) others.push(ahead);
    }
    const cause = others.length > 0 ? `for ${listOf([...new Set(others)])}` : 'for room on the next road';
    tell(held, end, `waits at junction ${map.junctionName(junction)} ${cause}`, [...new Set(others)]);
  };
  if (turns.length === 0) travel(current, begin, streets.readyAt(car), streets.now);
  else if (isWhole) {
    const { time, place, detail } = turns[0];
    travel(lanes.sources[place], 0, time - (detail >> 1), time);
  }
  for (const [index, { time, place: turn }] of turns.entries()) {
    const lane = lanes.turns.items[turn];
    const clear = time + travelTimes.crossings[turn];
    const verb = lanes.turnsBack(turn) ? 'turns back at' : 'crosses';
    tell(time, clear, `${verb} junction ${map.junctionName(junctionOf(turn))}`);
    travel(lane, clear, clear + travelTimes.drives[lane], turns[index + 1]?.time ?? streets.now);
  }
  return stretches;
}

function listOf(cars: number[]): string {
  if (cars.length === 1) return `car ${cars[0]}`;
  const named = cars.slice(0, cars.length > MAX_NAMED ? MAX_NAMED : -1);
  const last = cars.length > MAX_NAMED ? `${cars.length - MAX_NAMED} more` : cars[cars.length - 1];
  return `cars ${named.join(', ')} and ${last}`;
}

/** Cuts the stretches where the car changed its level, and turns their steps into seconds. */
export function byLevel(stretches: Stretch[], events: LoggedEvent[], levelNow: number): Episode[] {
  const changes = events.filter(({ place }) => place < 0);
  const levelAfter = (step: number): number => {
    const next = changes.find(({ time }) => time > step);
    return next ? (next.place === SHOWN ? PROXY : ACCURATE) : levelNow;
  };
  return stretches.flatMap((stretch) => {
    const cuts = changes.map(({ time }) => time).filter((time) => time > stretch.start && time < stretch.end);
    const starts = [stretch.start, ...cuts].filter(
      (step, index, all) => index === 0 || levelAfter(step) !== levelAfter(all[index - 1]),
    );
    return starts.map((start, index) => ({
      ...stretch,
      start: start * STEP,
      end: (starts[index + 1] ?? stretch.end) * STEP,
      level: levelAfter(start),
    }));
  });
}
