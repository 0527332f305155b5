import { describe, expect, it } from 'vitest';
import { viewpointOnPath } from '../../../../../src-main/engine/regions/map/observer-path';
import { MAX_STORY_EVENTS } from '../../../../../src-main/engine/regions/traffic/views/story';
import { tourOf, trafficOf } from '../../../support/traffic';
import { carsOf, EVERYTHING, JAMMED, MAZE, polygonsOf, runFor, start, TOWN } from './cities';

const CROSS = {
  junctions: { middle: [100, 100], north: [100, 0], east: [200, 100], south: [100, 200], west: [0, 100] },
  roads: ['north', 'east', 'south', 'west'].map((to) => ({ from: 'middle', to })),
};

function turnsOf({ traffic }) {
  return traffic.streets.log.since(0, (place) => place >= 0);
}

describe('the accurate model', () => {
  it('keeps to the acceleration profile, stops at each sign, and trails its body through a turn', () => {
    const scenario = trafficOf({
      ...CROSS,
      cars: 1,
      frameRate: 100,
      routes: [{ name: 'r', through: ['north', 'east'] }],
    });
    const simulation = start(scenario, 1, 'full');
    const { fleet, streets } = simulation.traffic;
    const states = Array.from({ length: 6000 }, () => {
      simulation.advance(undefined);
      return { ...fleet.tricycleOf(0), turns: streets.turnsTaken(0) };
    });
    const changes = states.slice(1).map(({ speed }, at) => (speed - states[at].speed) * 100);
    expect(Math.max(...states.map(({ speed }) => speed))).toBe(12);
    expect(Math.max(...changes)).toBeCloseTo(2.5, 6);
    expect(changes.filter((change, at) => change < -3.501 && states[at].speed > 0.1)).toEqual([]);
    const entries = states.filter(({ turns }, at) => at > 0 && turns > states[at - 1].turns);
    expect(entries.length).toBeGreaterThan(3);
    expect(entries.map(({ speed }) => speed)).toEqual(entries.map(() => 0));
    expect(Math.max(...states.map(({ steering }) => Math.abs(steering)))).toBeGreaterThan(0.3);
    expect(Math.hypot(states[5999].bodyX, states[5999].bodyY)).toBeCloseTo(1, 4);
    // In a half turn the outer wheel rolls further by half a circle of the car's width.
    const [before, after] = entries.map(({ wheels }) => (wheels[1] - wheels[2]) * 0.32);
    expect(Math.abs(after - before)).toBeCloseTo(Math.PI * 1.8, 1);
  });

  it('serves a stop sign in order of arrival', () => {
    const simulation = start(trafficOf({ ...CROSS, cars: 30, frameRate: 100 }), 1, 'full');
    const { streets, town } = simulation.traffic;
    const waiting: number[] = [];
    const served: number[] = [];
    while (simulation.time < 120) {
      simulation.advance(undefined);
      for (let lane = town.lanes.firstAt[0]; lane < town.lanes.firstAt[1]; lane++) {
        if (streets.hasArrived(lane) && !waiting.includes(streets.first(lane))) waiting.push(streets.first(lane));
      }
      if (!waiting.includes(streets.crosser(0))) continue;
      served.push(waiting.length);
      expect(waiting.shift()).toBe(streets.crosser(0));
    }
    expect(served.filter((queue) => queue >= 3).length).toBeGreaterThan(10);
  });
});

describe('the proxy', () => {
  it('turns evenly at random, and back only at a dead end', () => {
    const simulation = start(trafficOf({ ...CROSS, cars: 1, frameRate: 10 }));
    const { lanes } = simulation.traffic.town;
    const turns = turnsOf(runFor(simulation, 40_000)).filter(({ place }) => lanes.endOf(lanes.sources[place]) === 0);
    const counts = new Map<number, number>();
    for (const { place } of turns) counts.set(place, (counts.get(place) ?? 0) + 1);
    expect([...counts.keys()].filter((turn) => lanes.turnsBack(turn))).toEqual([]);
    expect(counts.size).toBe(12);
    for (const count of counts.values()) expect(Math.abs((12 * count) / turns.length - 1)).toBeLessThan(0.3);
  });

  it('never overfills a lane, and keeps moving with one place free', () => {
    const { room } = trafficOf(JAMMED).town;
    const simulation = start(trafficOf({ ...JAMMED, cars: room.reduce((sum, each) => sum + each) - 1 }));
    const { streets } = simulation.traffic;
    for (let crossed = 0; simulation.time < 600; crossed = simulation.outcome().counters['junctions crossed']) {
      expect(runFor(simulation, 60).outcome().counters['junctions crossed']).toBeGreaterThan(crossed);
      const held = room.map(() => 0);
      for (const { id } of carsOf(simulation)) held[streets.laneOf(id)]++;
      expect(held.every((count, lane) => count <= room[lane])).toBe(true);
    }
  });

  it('times a lone car as the full model does, on every sort of road', () => {
    const scenario = trafficOf({ ...TOWN, cars: 1 });
    const [full, proxy] = (['full', 'adaptive'] as const).map((mode) => turnsOf(runFor(start(scenario, 2, mode), 900)));
    expect(full.length).toBeGreaterThan(40);
    for (let at = 1; at < 40; at++) {
      expect(proxy[at].place).toBe(full[at].place);
      expect(Math.abs(proxy[at].time - proxy[at - 1].time - full[at].time + full[at - 1].time)).toBeLessThanOrEqual(2);
    }
  });

  it('gives the travel times of the full model in heavy traffic', () => {
    const scenario = trafficOf(MAZE);
    const [full, proxy] = (['full', 'adaptive'] as const).map((mode) =>
      runFor(start(scenario, 1, mode), 900).outcome(),
    );
    expect(full.counters['mean wait']).toBeGreaterThan(5);
    expect(Math.abs(scenario.dissimilarity(full, proxy).signed)).toBeLessThan(0.02);
    const slower = runFor(start(trafficOf({ ...MAZE, car: { turnSpeed: 3 } })), 900).outcome();
    const { signed, absolute } = scenario.dissimilarity(full, slower);
    expect(signed).toBeCloseTo(slower.counters['mean travel time'] / full.counters['mean travel time'] - 1, 1);
    expect(absolute).toBeGreaterThan(0.1);
  });
});

describe('a run', () => {
  const scenario = trafficOf({ ...MAZE, routes: [{ name: 'errand', through: ['A1', [270, 200]] }] });
  const observer = { path: tourOf(scenario, 1, 700), loop: false, range: 150, fieldOfView: 90 };
  const watch = (simulation, until: number) => {
    while (simulation.time < until) simulation.advance(viewpointOnPath(observer, simulation.time));
    return simulation;
  };

  it('goes on alike after a fork, however it is looked at', () => {
    const original = watch(start(scenario), 30);
    const copy = original.fork();
    for (let until = 31; until <= 90; until++) {
      watch(original, until).story(until);
      original.frame({ layers: ['accurate', 'events', 'jams'] });
    }
    expect(watch(copy, 90).frame()).toEqual(original.frame());
    expect(copy.outcome()).toEqual(original.outcome());
    expect(watch(start(scenario, 2), 90).frame()).not.toEqual(original.frame());
  });

  it('times the rounds of a route', () => {
    const { counters, samples } = watch(start(scenario), 700).outcome();
    expect(scenario.layout.labels.map(({ at }) => at)).toEqual([
      [30, 30],
      [270, 210],
    ]);
    expect(counters['mean round of errand']).toBeGreaterThan((2 * 420) / 12);
    expect(samples['waypoints of errand'].length).toBeGreaterThan(2);
  });

  it('maps the accurate roads and the events of the others', () => {
    const simulation = runFor(start(scenario), 30, { at: [30, 30], heading: 45, fieldOfView: 100, range: 80 });
    const [accurate, , rings] = simulation.frame({ layers: ['accurate', 'events'] }).overlays;
    const corners = polygonsOf(accurate.shapes).flat();
    expect(corners.length).toBeGreaterThan(0);
    expect(Math.max(...corners.flat())).toBeLessThan(160);
    const earlier = runFor(start(scenario), 29, { at: [30, 30], heading: 45, fieldOfView: 100, range: 80 });
    const events = simulation.outcome().counters['proxy events'] - earlier.outcome().counters['proxy events'];
    expect([rings.circles.length / 3, events > 0]).toEqual([events, true]);
  });

  it('gives the accurate cars first, and only those within the bounds', () => {
    const simulation = watch(start(scenario), 20);
    const { level } = simulation.frame({ limit: 40 }).bodies;
    expect(level.length).toBeLessThanOrEqual(40);
    expect(level.filter((each) => each === 2).length).toBe(simulation.census()[1]);
    const { ids } = simulation.frame({ bounds: { min: [50, 0], max: [160, 100] } }).bodies;
    const expected = carsOf(simulation).filter(({ x, y }) => x >= 50 && x <= 160 && y <= 100);
    expect(new Set(ids)).toEqual(new Set(expected.map(({ id }) => id)));
  });

  it('tells the alibi of a car that comes back into view', () => {
    const simulation = runFor(runFor(runFor(start(scenario), 5, EVERYTHING), 100), 1, EVERYTHING);
    const { episodes, trail, at, level } = simulation.story(7);
    expect([level, episodes[0].start, episodes.at(-1).end, trail.at(-1)]).toEqual([2, 0, 106, at]);
    for (const [index, episode] of episodes.slice(1).entries()) expect(episode.start).toBe(episodes[index].end);
    const alibi = episodes.filter((episode) => episode.level === 1);
    expect([alibi[0].start, alibi.at(-1).end]).toEqual([5, 105]);
    const wait = alibi.find(({ others }) => others.length > 0);
    const [, junction] = /^waits at junction (\w+) for cars? \d/.exec(wait.text);
    for (const other of wait.others) {
      const crossings = simulation.story(other).episodes.filter(({ text }) => text.endsWith(` junction ${junction}`));
      expect(crossings.some(({ start, end }) => start < wait.end && end > wait.start)).toBe(true);
    }
    expect(simulation.story(90)).toBeUndefined();
  });

  it('keeps only the recent past of a long run', () => {
    const { episodes } = runFor(start(scenario), 5000).story(7);
    expect(episodes[0].start).toBeGreaterThan(3000);
    expect(episodes.length).toBeLessThanOrEqual(3 * MAX_STORY_EVENTS);
  });
});
