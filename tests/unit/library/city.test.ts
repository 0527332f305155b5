import { describe, expect, it } from 'vitest';
import { Random } from '../../../src-main/engine/base/random';
import { checkProject, gatherProject, openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';

const market = readProject('docs/examples/market');
const rows = String(market['streets/map.txt']).trim().split('\n');
const isWall = ([x, y]) => rows[Math.floor(y)]?.[Math.floor(x)] !== '.';
const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
const EVERYWHERE = { at: [30, 10], range: 100 };

function edited(file, change, files = market) {
  const settings = JSON.parse(files[file]);
  change(settings);
  return { ...files, [file]: JSON.stringify(settings, null, 2) };
}

function bodiesOf(world, request = { everyone: true }) {
  const { ids, x, y, level } = world.frame(request).bodies;
  return Array.from(ids, (id, index) => ({ id, at: [x[index], y[index]], level: level[index] }));
}

function pointAt(points, time) {
  const next = points.findIndex((point) => point.time >= time - 1e-6);
  const [before, after] = [points[Math.max(next - 1, 0)], points[next]];
  const share = after.time > before.time ? (time - before.time) / (after.time - before.time) : 1;
  return before.at.map((metres, axis) => metres + (after.at[axis] - metres) * share);
}

function expectWalkable(points) {
  for (const [index, { time, at }] of points.slice(1).entries()) {
    const before = points[index];
    expect(time).toBeGreaterThanOrEqual(before.time);
    expect(apart(before.at, at)).toBeLessThan(2 * (time - before.time) + 2.6);
    for (let share = 0; share <= 1; share += 0.02)
      if (isWall(before.at.map((metres, axis) => metres + (at[axis] - metres) * share)))
        expect.fail(`the path from ${before.at} to ${at} crosses a wall`);
  }
}

function randomSpot(random) {
  for (;;) {
    const at = [random.next() * 60, random.next() * 34];
    if (!isWall(at)) return at;
  }
}

/** Gives an observer for each half second, who either strolls and turns or jumps about. */
function observerFor(seed, jumps) {
  const random = new Random(seed);
  let [at, heading] = [randomSpot(random), 0];
  return () => {
    const ahead = [
      at[0] + 0.7 * Math.cos((heading * Math.PI) / 180),
      at[1] + 0.7 * Math.sin((heading * Math.PI) / 180),
    ];
    if (jumps && random.next() < 0.1) [at, heading] = [randomSpot(random), 360 * random.next()];
    else if (isWall(ahead)) heading += 40;
    else at = ahead;
    return { at, heading };
  };
}

function pictureOf(world) {
  const { x, y } = world.positions();
  return [world.time, world.facts(), [...x], [...y], bodiesOf(world), world.counters()];
}

describe('a site with a crowd map', () => {
  it('lets a move happen only when the body has arrived', () => {
    const world = openWorld(market, { mode: 'full' });
    const areas = JSON.parse(market['streets/alibi.json']).places;
    const visited = new Map();
    let walks = 0;
    while (world.time < 200) {
      const events = world.advance(0.25);
      for (const name of world.roster()) {
        const [x, y] = world.agent(name).position ?? [];
        for (const {
          name: place,
          at: [[left, top, right, bottom]],
        } of areas)
          if (x > left - 0.5 && x < right + 1.5 && y > top - 0.5 && y < bottom + 1.5)
            visited.set(`${name} ${place}`, world.time);
      }
      for (const { agent, name, arguments: objects } of events.flatMap(({ turn }) => turn?.actions ?? [])) {
        if (name !== 'walk') continue;
        expect(world.time - visited.get(`${agent} ${objects[2]}`)).toBeLessThan(4.5);
        walks++;
      }
    }
    expect(walks).toBeGreaterThan(40);
    expect(world.counters()).toMatchObject({ 'crowd: walks': walks });
    expect(world.counters().meals).toBeGreaterThan(5);
  });

  it('makes named people queue with the others, seen or not', () => {
    const slow = edited('streets/alibi.json', ({ stations }) => Object.assign(stations[0], { seconds: 40 }));
    for (const mode of ['full', 'adaptive']) {
      const world = openWorld(slow, { mode });
      world.advance(250);
      const bought = world.history().flatMap(({ actions }) => actions.filter(({ name }) => name === 'buy'));
      expect(bought.length).toBeGreaterThan(1);
      expect(bought.length).toBeLessThanOrEqual(250 / 40);
    }
  });

  it('takes as long over hidden walks as over seen ones', () => {
    const [seen, hidden] = ['full', 'adaptive'].map((mode) => {
      const world = openWorld(market, { mode });
      world.advance(900);
      return world.counters();
    });
    for (const name of ['crowd: mean walk time', 'crowd: walks', 'meals', 'shifts'])
      expect(Math.abs(hidden[name] / seen[name] - 1), name).toBeLessThan(0.1);
  });

  it.each([
    [1, false],
    [2, true],
    [3, true],
  ])('loses and doubles nobody, and keeps all out of walls (seed %i, jumping: %s)', (seed, jumps) => {
    const world = openWorld(
      edited('alibi.json', (settings) => Object.assign(settings, { observer: { memorySeconds: 5 } })),
      { seed },
    );
    const [observer, random] = [observerFor(seed, jumps), new Random(seed, 1)];
    const promoted = new Set();
    const seenAt = new Map();
    let demotions = 0;
    while (world.time < 300) {
      world.observe(observer());
      const events = world.advance(0.5);
      const near = bodiesOf(world).filter(({ level }) => level === 3);
      const isTaken = events.some(({ kind }) => kind === 'promotion');
      if (near.length > 0 && promoted.size < 4 && !isTaken && random.next() < 0.05)
        world.follow(near[random.below(near.length)].id);
      for (const { kind, agent } of [...events, ...world.advance(0)]) {
        if (kind === 'promotion') promoted.add(agent);
        if (kind === 'demotion') demotions += Number(promoted.delete(agent));
      }
      const named = world
        .roster()
        .map((name) => world.agent(name))
        .filter(({ level }) => level > 0);
      expect(named.length).toBe(12 + promoted.size);
      const extras = bodiesOf(world);
      expect(new Set(extras.map(({ id }) => id)).size).toBe(extras.length);
      expect(extras.length + promoted.size).toBeLessThanOrEqual(40);
      const solid = [
        ...named.filter(({ body }) => body === 'embodied').map(({ position }) => position),
        ...extras.filter(({ level }) => level > 1).map(({ at }) => at),
      ];
      expect([...named.map(({ position }) => position), ...solid].filter(isWall)).toEqual([]);
      expect(solid.filter((at, index) => solid.slice(0, index).some((other) => apart(at, other) < 0.3))).toEqual([]);
      for (const { name, body, position } of named)
        if (body === 'embodied' && !promoted.has(name))
          seenAt.set(name, [...(seenAt.get(name) ?? []), [world.time, position]]);
    }
    expect(demotions).toBeGreaterThan(2);
    expect(bodiesOf(world).length + promoted.size).toBeGreaterThan(28);
    for (const [name, sightings] of seenAt) {
      const { points } = world.path(name);
      expectWalkable(points);
      expect(Math.max(...sightings.map(([time, at]) => apart(pointAt(points, time), at))), name).toBeLessThan(0.5);
    }
  });

  it.each([4, 5])('gives a followed extra a past that agrees with all that was seen (seed %i)', (seed) => {
    const world = openWorld(
      edited('alibi.json', ({ pools }) => Object.assign(pools.stranger, { size: 40 })),
      { seed },
    );
    const observer = observerFor(seed, true);
    const sightings = new Map();
    while (world.time < 90) {
      const { at, heading } = observer();
      world.observe({ at, heading });
      world.advance(0.5);
      for (const { id, at: there, level } of bodiesOf(world)) {
        const off = (Math.atan2(there[1] - at[1], there[0] - at[0]) * 180) / Math.PI - heading;
        if (level === 3 && apart(at, there) < 25 && Math.cos((off * Math.PI) / 180) > Math.SQRT1_2)
          sightings.set(id, [...(sightings.get(id) ?? []), [world.time, there]]);
      }
    }
    const known = bodiesOf(world).filter(({ id }) => sightings.has(id));
    expect(known.length).toBeGreaterThan(3);
    for (const { id, at, level } of known) {
      const { group } = Object.fromEntries(
        world.mapStory(id).facts.map(([label, value]) => [label.toLowerCase(), value]),
      );
      const { agent, home, job } = world.follow(id);
      const { points, asExtra } = world.path(agent);
      expect(apart(world.agent(agent).position, at)).toBeLessThan(level > 1 ? 0.01 : 0.5);
      expectWalkable(points);
      for (const [time, there] of sightings.get(id)) expect(apart(pointAt(points, time), there)).toBeLessThan(0.5);
      expect(asExtra[0].start).toBeGreaterThan(points[0].time - 0.1);
      expect(asExtra.at(-1).end).toBeCloseTo(world.time);
      expect(home).toBe(group === 'dockers' && points[0].at[1] < 10 ? 'north-house' : 'south-house');
      expect(world.facts()).toMatchObject({ [`(lives ${agent} ${home})`]: true, [`(works ${agent} ${job})`]: true });
      expect(job).toBe('quay');
    }
  });

  it('names somebody whom the observer walks behind, and keeps them only while they are remembered', () => {
    const world = openWorld(market);
    world.observe(EVERYWHERE);
    world.advance(3);
    const [{ id }] = bodiesOf(world).filter(({ at }) => at[0] < 10);
    const events = [];
    const trail = [];
    while (!events.some(({ kind }) => kind === 'promotion') && world.time < 60) {
      const { at } = world.mapStory(id);
      const behind = trail.at(-8) ?? at;
      trail.push(at);
      world.observe({ at: behind, heading: (Math.atan2(at[1] - behind[1], at[0] - behind[0]) * 180) / Math.PI });
      events.push(...world.advance(0.25));
    }
    expect(events.filter(({ kind }) => kind === 'promotion')).toMatchObject([{ agent: 'stranger-1', body: id }]);
    world.observe(null);
    const left = world.time;
    const later = world.advance(400);
    expect(later.filter(({ kind }) => kind === 'demotion')).toMatchObject([{ agent: 'stranger-1' }]);
    expect(later.find(({ kind }) => kind === 'demotion').time - left).toBeGreaterThan(240);
    expect(world.story('stranger-1').map(({ name }) => name)).toContain('buy');
    expect(world.agent('stranger-1').level).toBe(0);
  });

  it('goes on from a save as it would have, however its time is cut and whatever is read', () => {
    const world = openWorld(market, { seed: 7 });
    world.observe({ at: [21, 16], heading: 0 });
    world.advance(41.3);
    world.follow(bodiesOf(world)[0].id);
    const reopened = openWorld(market, { saved: world.save() });
    expect(reopened.notes).toEqual([]);
    for (let frame = 0; frame < 400; frame++) {
      world.advance(0.3);
      world.positions();
      world.path('ann');
    }
    reopened.advance(120);
    expect(pictureOf(reopened)).toEqual(pictureOf(world));
  });

  it('takes over an edit, and starts only a changed map again', () => {
    const world = openWorld(market);
    world.advance(30);
    const before = bodiesOf(world);
    const slower = edited('alibi.json', ({ durations }) => Object.assign(durations, { eat: 30 }));
    expect(world.reload(slower)).toEqual(['the edit changes the duration of eat']);
    expect(bodiesOf(world)).toEqual(before);
    const moved = edited('streets/alibi.json', ({ stations }) => Object.assign(stations[0], { seconds: 1 }), slower);
    expect(world.reload(moved)).toContain('the crowd map of Market has changed, so its crowd starts again');
    world.advance(150);
    const { meals } = world.counters();
    expect(meals).toBeGreaterThan(8);
    world.reload(edited('alibi.json', (settings) => delete settings.crowd));
    world.advance(500);
    expect(world.maps()).toEqual([]);
    expect(world.counters().meals).toBeGreaterThanOrEqual(meals + 12);
  });

  it('follows what a game does to a walker', () => {
    const world = openWorld(market);
    world.advance(6);
    expect(world.agent('ann')).toMatchObject({ action: { text: '(walk ann north-house square)' }, body: 'hidden' });
    expect(world.pending()).toEqual([]);
    world.set('(at ann mill)');
    expect(world.agent('ann')).toMatchObject({ place: 'mill', body: 'indoors' });
    expect(world.positions().level[world.roster().indexOf('ann')]).toBe(0);
    world.retire('bea');
    world.set('(not (street north-house square))');
    const newcomer = world.create('resident', {
      effect: '(and (at ?self quay) (lives ?self mill) (works ?self quay))',
    });
    world.advance(200);
    expect(world.agent('cal')).toMatchObject({ place: 'north-house', body: 'indoors' });
    expect(world.story(newcomer).map(({ name }) => name)).toContain('eat');
    expect(world.story('ann').map(({ name }) => name)).toContain('buy');
  });

  it.each(['full', 'adaptive'])(
    'keeps named people behind a closed door, and on their way in an alarm (%s)',
    (mode) => {
      const doors = [{ name: 'bar', at: [[12, 14, 12, 18]], closed: [[0, 60]] }];
      const alarms = [{ name: 'fire', when: { time: 70 }, seconds: 20 }];
      const world = openWorld(
        edited('streets/alibi.json', (settings) => Object.assign(settings, { doors, alarms })),
        { mode },
      );
      world.advance(58);
      expect(world.agents().filter((name) => world.agent(name).position?.[0] > 12)).toEqual([]);
      world.advance(240);
      expect(world.counters().meals).toBe(12);
    },
  );

  it('runs with searched levels too, at their finest', () => {
    const levels = edited('alibi.json', ({ levels }) => levels.unshift({ domain: 'domain.pddl', turnSeconds: 60 }));
    const world = openWorld(levels);
    world.advance(150);
    expect(world.counters().meals).toBeGreaterThan(5);
    expect(world.counters()['crowd: mean walk time']).toBeGreaterThan(10);
    expect(() => world.pin(1)).toThrow('has a crowd map');
  });

  it.each([
    [
      'streets/alibi.json',
      ({ places }) => Object.assign(places[2], { name: 'sqare' }),
      'has no place "sqare"; did you mean "square"?',
    ],
    ['streets/alibi.json', ({ places }) => Object.assign(places[0], { at: [[0, 0]] }), 'is inside a wall'],
    ['streets/alibi.json', ({ places }) => Object.assign(places[3], { station: 'till' }), '"stations" has no "till"'],
    ['streets/alibi.json', ({ places }) => places.pop(), 'the map lacks quay'],
    ['streets/alibi.json', (settings) => delete settings.places, 'needs "places"'],
    ['alibi.json', ({ crowd }) => Object.assign(crowd, { map: 'streets' }), 'did you mean "streets/alibi.json"?'],
    ['alibi.json', ({ crowd }) => Object.assign(crowd, { map: 'streets/map.txt' }), '"kind": "crowd"'],
    ['alibi.json', ({ crowd }) => Object.assign(crowd.extras, { pool: 'resident' }), '"pools" has no "resident"'],
    ['alibi.json', ({ crowd }) => Object.assign(crowd.extras, { job: 'fed' }), 'must have two parameters'],
  ])('names the place and cause of a fault in %s (%#)', (file, change, message) => {
    const [found, ...others] = checkProject(edited(file, change));
    expect(found).toMatchObject({ file, message: expect.stringContaining(message) });
    expect(others).toEqual([]);
  });

  it('is gathered with its map', async () => {
    expect(await gatherProject((path) => market[path])).toEqual(market);
  });
});
