import type { LoggedEvent } from '../../../base/events/event-log';
import type { Story } from '../../map/views';
import { type Lane, Turn } from '../network/network';
import { tricycleFrom } from '../run/fleet';
import { HIDDEN, SHOWN } from '../run/traffic';
import { STEP } from '../town/driving';
import { ACCURATE, PROXY } from '../views/frame';
import { byLevel, MAX_STORY_EVENTS, type Stretch, tricycleFacts } from '../views/story';
import { CAUSE, type Car } from './car';
import { type Flow, PULLED_OFF, STARTED, STOPPED } from './flow';
import { poseOf } from './pose';

const WAITS: Record<number, string> = {
  [CAUSE.NONE]: 'stops',
  [CAUSE.QUEUE]: 'queues behind',
  [CAUSE.LIGHT]: 'waits for green',
  [CAUSE.CROSSING]: 'waits for',
  [CAUSE.GIVING_WAY]: 'gives way to',
  [CAUSE.ROOM]: 'waits for room on the next road',
  [CAUSE.CLOSED]: 'waits for a closed road',
  [CAUSE.STEERED]: 'waits',
};
const NAMING_A_CAR: number[] = [CAUSE.QUEUE, CAUSE.CROSSING, CAUSE.GIVING_WAY];

export function storyOf(flow: Flow, car: Car): Story {
  const { network, map, rounds, driving } = flow.town;
  const events = flow.log.of(car.id, 2 * MAX_STORY_EVENTS);
  const { at } = poseOf(flow, car);
  const level = car.chassis ? ACCURATE : PROXY;
  const claim = car.claims.at(car.current);
  const lane = claim?.turn?.to ?? (claim?.track as Lane | undefined) ?? car.lane;
  const speed = car.isOnRoad ? car.speedAfter(flow.secondsSinceBeat) : 0;
  const facts: Story['facts'] = [
    ['Road', map.roadName(lane.cell)],
    ['Toward', `junction ${map.junctionName(network.endOf(lane))}`],
    ['Junctions crossed', `${car.crossings}`],
  ];
  if (car.id < rounds.length) facts.push(['Route', rounds[car.id].name]);
  if (car.name) facts.push(['Trip', car.name]);
  if (car.goal) {
    const goal = car.route.at(-1)?.to ?? car.lane;
    facts.push(
      ['Bound for', map.roadName(goal.cell)],
      ['Under way for', `${Math.round((flow.now - car.dueAt) * STEP)} s`],
    );
  }
  if (car.chassis) facts.push(...tricycleFacts(tricycleFrom(car.chassis, speed, driving.width)));
  else facts.push(['Speed', `${speed.toFixed(1)} m/s`]);
  if (!car.isOnRoad) facts.push(['Position', 'off the road, waiting for a gap']);
  const passed = events.filter(({ place }) => place >= 0).map(({ place }) => network.tracks[place]);
  const trail = passed.slice(0, -1).flatMap(({ line }, index) => (index === 0 ? line.slice(-1) : line));
  if (claim && passed.length > 1) trail.push(...claim.track.cornersBefore(claim.position - driving.length / 2));
  const changes = events.filter(({ place }) => place === SHOWN || place === HIDDEN);
  const episodes = byLevel(stretchesOf(flow, events), changes, level);
  return { title: `Car ${car.id}`, level, at, facts, episodes, trail: [...trail, at] };
}

/** Each event begins a stretch that lasts until the next. */
function stretchesOf({ town: { network, map }, now }: Flow, events: LoggedEvent[]): Stretch[] {
  const stretches: Stretch[] = [];
  let [moving, where] = ['', ''];
  for (const { time, place, detail } of events) {
    if (place >= 0) {
      const track = network.tracks[place];
      const lane = track instanceof Turn ? track.from : track;
      const junction = `junction ${map.junctionName(network.endOf(lane))}`;
      const isCrossing = track instanceof Turn && track.isInJunction;
      where = `${isCrossing ? 'in' : 'before'} ${junction}`;
      if (isCrossing) moving = `${track.turnsBack ? 'turns back at' : 'crosses'} ${junction}`;
      else moving = `drives along ${map.roadName(lane.cell)} toward ${map.junctionName(network.endOf(lane))}`;
    }
    if (!moving || (place < 0 && place > STARTED)) continue;
    const others = NAMING_A_CAR.includes(STOPPED - place) && detail >= 0 ? [detail] : [];
    let text = place === PULLED_OFF ? 'pulls off the road to end a gridlock' : moving;
    if (place <= STOPPED) text = [WAITS[STOPPED - place], ...others.map((other) => `car ${other}`), where].join(' ');
    const last = stretches.at(-1);
    if (last?.text === text) continue;
    if (last) last.end = time;
    stretches.push({ start: time, end: now, text, others });
  }
  return stretches.filter(({ start, end }) => end > start);
}
