import { describe, expect, it } from 'vitest';
import { checkProject, openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';

const market = readProject('docs/examples/market');
const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

function edited(file, change, files = market) {
  const settings = JSON.parse(files[file]);
  change(settings);
  return { ...files, [file]: JSON.stringify(settings) };
}

/** The market with further actions, at one level or at two searched ones. */
function marketWith(actions, isSearched, change = (_settings) => {}) {
  const files = edited('alibi.json', (settings) => {
    if (isSearched) settings.levels.unshift({ domain: 'domain.pddl', turnSeconds: 60 });
    change(settings);
  });
  const domain = market['domain.pddl'].replace(':typing', ':typing :equality');
  return { ...files, 'domain.pddl': domain.replace('(:action buy', `${actions} (:action buy`) };
}

const CHAT = `(:action chat :parameters (?p ?q - person ?l - place)
  :precondition (and (at ?p ?l) (at ?q ?l) (not (= ?p ?q))) :effect (fed ?p))`;
const LEAD = `(:action lead :parameters (?p ?q - resident ?from ?to - place)
  :precondition (and (at ?p ?from) (at ?q ?from) (not (= ?p ?q)) (lives ?p ?from) (works ?p ?to) (not (worked ?p)))
  :effect (and (not (at ?p ?from)) (not (at ?q ?from)) (at ?p ?to) (at ?q ?to) (worked ?p)))`;

describe.each([false, true])('agents who are on their way (searched levels: %s)', (isSearched) => {
  it('take no part in what others do, and neither see nor are seen at the place that they left', () => {
    const files = marketWith(CHAT, isSearched, ({ goals, weights }) => {
      goals.shift();
      weights.walk = 0.1;
    });
    const world = openWorld(files);
    const residents = world.roster().slice(0, 12);
    const spots = new Map();
    const chats = [];
    while (world.time < 160) {
      spots.set(world.time, Object.fromEntries(residents.map((name) => [name, world.agent(name)])));
      for (const { turn } of world.advance(2))
        for (const action of turn?.actions ?? []) if (action.name === 'chat') chats.push([action, turn.start]);
    }
    const isAway = (name, time) => {
      const { action } = spots.get(time)[name];
      return (
        action?.name === 'walk' && action.start <= time && spots.get(time - 2)?.[name].action?.text === action.text
      );
    };
    expect(chats.length).toBeGreaterThan(10);
    expect(chats.filter(([action, time]) => isAway(action.arguments[1], time))).toEqual([]);

    const reopened = openWorld(files, { saved: world.save() });
    for (const [action, time] of chats.slice(-8)) {
      const present = residents.filter((name) => spots.get(time)[name].place === action.arguments[2]);
      const witnesses = reopened.witnesses(action, { time }).map(({ agent }) => agent);
      expect(witnesses.sort()).toEqual(present.filter((name) => name !== action.agent && !isAway(name, time)));
    }
    const testimony = world.testimony('ann');
    const meetings = testimony.filter(({ kind }) => kind === 'met');
    expect(testimony.map(({ kind }) => kind)).toContain('came');
    for (const { agent, time, until } of meetings)
      for (let at = time; at < until; at += 2) expect([isAway('ann', at), isAway(agent, at)]).toEqual([false, false]);
  });

  it('follow on foot where an action that is no walk has moved them, and stay busy for as long as it lasts', () => {
    const world = openWorld(
      marketWith(LEAD, isSearched, ({ goals, durations }) => {
        goals.shift();
        durations.lead = 100;
      }),
    );
    const residents = world.roster().slice(0, 12);
    let before = residents.map((name) => world.agent(name).position);
    while (world.time < 130) {
      world.advance(1);
      const now = residents.map((name) => world.agent(name).position);
      expect(Math.max(...now.map((at, index) => apart(at, before[index])))).toBeLessThan(4);
      before = now;
    }
    const [{ agent, time }] = residents.flatMap((name) => world.story(name)).filter(({ name }) => name === 'lead');
    const own = world.story(agent).filter((deed) => deed.agent === agent && deed.time > time);
    expect(own.filter((deed) => deed.time < time + 100)).toEqual([]);
    expect(world.agent(agent).position[0]).toBeGreaterThan(20);
  });
});

describe('a site with a crowd map', () => {
  it('keeps a followed extra from acting before it is there, whether or not the turn was looked at', () => {
    const [plain, looked] = [false, true].map((looks) => {
      const world = openWorld(market);
      world.advance(6);
      const { agent } = world.follow(world.frame({ everyone: true }).bodies.ids[0]);
      if (looks) world.upcoming();
      world.advance(10);
      expect(world.agent(agent).idle.reason).toBe('its body is still on its way to quay');
      world.advance(200);
      return world.story(agent);
    });
    expect(plain.length).toBeGreaterThan(2);
    expect(looked).toEqual(plain);
  });

  it('lets no body run ahead of its agent in long turns', () => {
    const world = openWorld(edited('alibi.json', ({ levels }) => Object.assign(levels[0], { turnSeconds: 60 })));
    world.advance(121);
    expect(world.agent('ann').place).toBe('square');
    expect(world.agent('ann').position[1]).toBeGreaterThan(9.5);
  });

  it('sends nobody to the station of a place that they only pass', () => {
    const onTheWay = edited('streets/alibi.json', (settings) => {
      settings.groups = [{ name: 'few', from: [53, 3], to: [58, 3] }];
    });
    const problem = market['problem.pddl']
      .replace('(sells-bread bakery)', '(street bakery quay) (street bakery mill)')
      .replace(/\(street square (quay|mill)\)/g, '');
    const world = openWorld({ ...onTheWay, 'problem.pddl': problem });
    world.advance(140);
    expect(world.counters()).toMatchObject({ shifts: 12, 'crowd: uses of counter': 0 });
  });

  it('lets people walk who were created beyond its room for them', () => {
    const world = openWorld(
      edited('alibi.json', ({ weights }) => Object.assign(weights, { walk: 0 })),
      { mode: 'full' },
    );
    for (let count = 0; count < 256; count++) world.create('resident', { effect: '(and (at ?self quay) (fed ?self))' });
    world.advance(8);
    expect(world.agent('ann').body).toBe('embodied');
  });

  it('warns of places that no way joins', () => {
    const rows = market['streets/map.txt'].split('\n').map((row) => row && `${row.slice(0, 45)}#${row.slice(46)}`);
    expect(checkProject({ ...market, 'streets/map.txt': rows.join('\n') })).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining('no way leads from north-house to quay') }),
    );
  });
});
