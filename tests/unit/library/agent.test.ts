/** What `agent` tells, checked against what the agents then do. */
import { describe, expect, test } from 'vitest';
import { openWorld } from '../../../src-main/library/index';
import { hamlet, TWO_HAMLETS } from '../support/hamlet';
import { TOWN_PLACES, WALKERS, wellTown } from '../support/well-town';
import { example } from '../support/worlds';

const CALM = { weights: { walk: 0.1, draw: 0, pour: 0, flood: 0 } };

describe.each([
  ['on trips', 1, 4],
  ['on trips with long steps', 1, 12],
  ['at the finest level', 2, 4],
  ['at the finest level with long steps', 2, 12],
])('%s', (_, level, stepSeconds) => {
  test('its place is that of the facts, and its action, route and plan are what it then does', () => {
    const world = openWorld(wellTown(stepSeconds, CALM).files);
    world.pin(level);
    const seen = [];
    while (world.time < 400) {
      const facts = world.facts();
      for (const agent of WALKERS) {
        const status = world.agent(agent);
        expect(facts[`(at ${agent} ${status.place})`]).toBe(true);
        expect(status.level).toBe(level);
        seen.push({ ...status, time: world.time });
      }
      world.advance(3);
    }
    world.advance(2000);
    const stories = new Map(WALKERS.map((agent) => [agent, world.story(agent)]));
    const seconds = { walk: stepSeconds, draw: 20, pour: 12 };
    for (const { name, time, action, plan, route, goal, idle } of seen) {
      const story = stories.get(name);
      const deed = story.find((each) => each.time <= time && time < each.time + seconds[each.name]);
      expect(action && [action.text, action.start, action.end]).toEqual(
        deed && [deed.text, deed.time, deed.time + seconds[deed.name]],
      );
      expect(idle === undefined).toBe(action !== undefined);
      const later = story.filter((each) => each.time > time);
      expect(plan.map(({ text }) => text)).toEqual(later.slice(0, plan.length).map(({ text }) => text));
      const stops = [deed, ...later].flatMap((each) => (each?.name === 'walk' ? each.arguments[2] : []));
      expect(route).toEqual(stops.slice(0, route.length));
      if (plan.length > 0)
        expect(goal.text).toBe(plan.at(-1).name === 'draw' ? `(laden ${name})` : `(not (laden ${name}))`);
    }
    expect(seen.some(({ route, plan }) => route.length > 4 && plan.length > 4)).toBe(true);
  });
});

test('it says why an agent is idle', () => {
  const goals = [
    { agents: 'fay', goal: '(crowned ?self)' },
    { agents: 'ben', goal: '(not (laden ?self))' },
  ];
  const settings = { goals, weights: { walk: 0, flood: 0 }, pools: { walker: { size: 1, start: '(at ?self t2-2)' } } };
  const world = openWorld(wellTown(4, settings).files);
  world.advance(10);
  const waiting = world.roster().at(-1);
  expect(world.agent('hero').idle.kind).toBe('controlled');
  expect(world.agent('ada').idle).toEqual({ kind: 'content', reason: expect.stringContaining('no goal applies now') });
  expect(world.agent('ben').idle.reason).toContain('are met: (not (laden ben))');
  expect(world.agent('fay').idle).toEqual({
    kind: 'unreachable',
    reason: `the goal (crowned fay) is out of reach: ${world.failedGoals()[0].reason}`,
  });
  expect(world.agent(waiting)).toMatchObject({ level: 0, idle: { kind: 'away' } });
  expect(world.agent(world.spawn('walker'))).toMatchObject({
    name: waiting,
    level: 1,
    place: 't2-2',
    position: [6, 6],
  });
});

test.each([1, 2])('it shows a forced action and a denial at level %i', (level) => {
  const world = openWorld(wellTown(4, CALM).files);
  world.pin(level);
  world.advance(9);
  world.act('(walk hero t0-0 t1-0)');
  expect(world.agent('hero')).toMatchObject({ action: { text: '(walk hero t0-0 t1-0)', start: 8 }, route: ['t1-0'] });
  world.deny(world.upcoming().actions.find(({ agent }) => agent === 'ada').text);
  expect(world.agent('ada').idle).toEqual({ kind: 'busy', reason: expect.stringContaining('denied') });
});

test('a traveller on the road has a journey', () => {
  const world = openWorld(hamlet(TWO_HAMLETS).files);
  while (!world.travellers()[0].journey) world.advance(60);
  const { journey } = world.travellers()[0];
  for (const name of ['cal', 'East/cal'])
    expect(world.agent(name)).toMatchObject({ name: 'cal', journey, route: ['West'], idle: { kind: 'away' } });
  expect(() => world.agent('East/anm')).toThrow('there is no agent "anm"; did you mean "East/ann"?');
});

test('on searched levels it tells what the running level knows', () => {
  const world = openWorld(example('smugglers').files);
  for (const level of [1, 2]) {
    world.pin(level);
    const kinds = new Set<string>();
    for (let turn = 0; turn < 30; turn++) {
      const { actions, end } = world.upcoming();
      for (const name of world.roster()) {
        const { action, idle, place } = world.agent(name);
        const chosen = actions.find(({ agent }) => agent === name);
        if (chosen) expect(action).toMatchObject(chosen);
        else if (action) expect(action.start).toBeLessThan(world.time);
        if (level === 2 && idle?.kind !== 'away') expect(world.facts()[`(at ${name} ${place})`]).toBe(true);
        kinds.add(idle?.kind ?? 'acting');
      }
      world.advance(end - world.time);
    }
    expect([...kinds]).toEqual(expect.arrayContaining(['acting', 'away', 'controlled', 'content']));
  }
});

test('two sites of one problem each tell of their own agents', () => {
  const world = openWorld(hamlet(TWO_HAMLETS).files);
  world.advance(1000);
  world.set('(at hero field)', 'West');
  for (const site of ['East', 'West'])
    for (const name of world.agents(site))
      expect(world.facts(site)).toHaveProperty([`(at ${name.split('/').at(-1)} ${world.agent(name).place})`]);
});

test('a created agent joins the roster, at a created place that the game has put somewhere', () => {
  const world = openWorld(wellTown(4, CALM).files);
  world.advance(8);
  for (const [name, point] of [
    ['gil', [-9, 2]],
    ['hal', [-4, 7]],
  ] as const) {
    const { revision } = world.positions();
    const place = world.create('tile', { effect: '(and (road ?self t0-0) (road t0-0 ?self))' });
    world.setPlaces({ [place]: [...point] });
    world.create('carrier', { name, effect: `(at ?self ${place})` });
    const positions = world.positions();
    const at = world.roster().indexOf(name);
    expect(positions.revision).not.toBe(revision);
    expect([positions.x[at], positions.y[at]]).toEqual(point);
    expect(world.agent(name)).toMatchObject({ place, goal: { text: `(laden ${name})` } });
  }
});

test('an action that the game carries out has no end, and moves its agent only once it is done', () => {
  const world = openWorld(wellTown(4, CALM).files, { mode: 'full' });
  world.carryOut([{ action: 'walk', agents: ['ada'] }]);
  const before = world.agent('ada');
  expect(before.action.end).toBeUndefined();
  for (const seconds of [2, 2, 7]) {
    world.advance(seconds);
    const { action, position, plan } = world.agent('ada');
    expect([action.text, action.end, position, plan]).toEqual([before.action.text, undefined, [0, 3], before.plan]);
  }
  world.report(before.action.text, 'done');
  expect(world.agent('ada').position).toEqual(TOWN_PLACES[before.route[0]]);
});
