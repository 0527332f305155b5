import { describe, expect, test } from 'vitest';
import { AlibiError, checkProject, openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';
import { VALLEY, valleySource } from '../support/valley';

const files = { ...readProject(VALLEY), 'alibi.json': valleySource({ idleWeight: 0 }).files['alibi.json'] };
const textsOf = (turn) => turn.actions.map(({ text }) => text);

function errorOf(work: () => unknown) {
  try {
    work();
  } catch (error) {
    if (error instanceof AlibiError) return `${error.code}: ${error.message}`;
    throw error;
  }
  return 'nothing was thrown';
}

test('a game receives turns, then alibis and a level when it comes closer', () => {
  const world = openWorld(files, { reportAlibis: 2 });
  const coarse = world.advance(180).filter(({ kind, site }) => kind === 'turn' && site === 'Brook');
  expect(coarse.map(({ turn }) => [turn.level, turn.end])).toEqual([
    [1, 60],
    [1, 120],
    [1, 180],
  ]);
  world.observe([{ site: 'brook', observability: 0.6 }]);
  const [first, second, rise] = world.advance(0);
  expect(rise).toEqual({ kind: 'level', site: 'Brook', from: 1, to: 3 });
  expect([first, second]).toMatchObject(coarse.slice(1).map(({ turn }) => ({ kind: 'alibi', turn })));
  expect(second.turn.alibi[0].level).toBe(2);
  expect(world.history({ site: 'Brook', from: 121, to: 179 })).toEqual([second.turn]);
  const agents = new Set(coarse.flatMap(({ turn }) => turn.actions.map(({ agent }) => agent)));
  expect(agents).toEqual(new Set(['Brook/ann', 'Brook/ben', 'nell']));
});

test('turns coarser than asked for are not reported, but journeys are', () => {
  const kinds = openWorld(files, { reportFromLevel: 2 })
    .advance(600)
    .map(({ kind }) => kind);
  expect(new Set(kinds)).toEqual(new Set(['departure', 'arrival']));
});

test('looking ahead changes nothing, and tells the truth', () => {
  const [plain, peeking] = [openWorld(files), openWorld(files)];
  for (const world of [plain, peeking]) {
    world.pin(3, 'Ashford');
    world.send('marco', 'Abbey');
  }
  for (let turn = 0; turn < 40; turn++) {
    const upcoming = peeking.upcoming('Ashford');
    plain.advance(2);
    expect(peeking.advance(2).find(({ kind, site }) => kind === 'turn' && site === 'Ashford').turn).toEqual(upcoming);
  }
  expect(peeking.save()).toBe(plain.save());
});

describe('the turn under way', () => {
  test("holds the player's action through a save, and its alibi keeps it", () => {
    const world = openWorld(files);
    expect(textsOf(world.act('(buy hero ann)'))).toContain('(buy hero ann)');
    const later = openWorld(files, { saved: world.save() });
    later.advance(60);
    expect(later.belongings('hero')).toMatchObject({ '(coins hero)': 9, '(apples hero)': 1 });
    expect(later.story('hero')).toContainEqual(
      expect.objectContaining({ level: 3, site: 'Ashford', sentence: 'hero buys an apple from ann' }),
    );
  });

  test('loses an action that is denied', () => {
    const world = openWorld(files);
    const [denied, ...others] = textsOf(world.upcoming('Ashford'));
    world.deny(denied, 'Ashford');
    expect(textsOf(world.advance(60)[0].turn)).toEqual(others);
  });

  test('gives way to a closer look, unless the player has acted in it', () => {
    const world = openWorld(files);
    world.act('(buy hero ann)');
    world.deny(textsOf(world.upcoming('Brook'))[0], 'Brook');
    world.observe(['Ashford', 'Brook'].map((site) => ({ site, observability: 1 })));
    expect(world.sites().map(({ level }) => level)).toEqual([1, 3, 1]);
  });

  test('outlasts questions, and says when a change spoils it', () => {
    const world = openWorld(files);
    world.act('(buy hero ann)');
    world.ask('(at ?who market)', { site: 'Ashford' });
    expect(textsOf(world.upcoming('Ashford'))).toContain('(buy hero ann)');
    world.set('(assign (apples ann) 0)', 'Ashford');
    expect(world.advance(60)[0]).toEqual({ kind: 'lapse', site: 'Ashford', action: '(buy hero ann)' });
    expect(world.facts('Ashford')['(coins hero)']).toBe(10);
  });
});

test('the past can be asked about, and bound', () => {
  const world = openWorld(files);
  world.advance(130);
  world.reveal('(seated ben)', { site: 'Brook', time: 60 });
  expect(world.ask('(seated ?who)', { site: 'Brook', from: 60, to: 60 })).toEqual([
    { objects: { '?who': 'ben' }, from: 60, to: 60 },
  ]);
  expect(errorOf(() => world.ask('(seated ben)', { site: 'Brook', to: 999 }))).toMatch(
    /^refused: ask about a time within/,
  );
});

test("a traveller's story runs through the sites that it was at", () => {
  const world = openWorld(files);
  world.advance(900);
  expect([...new Set(world.story('marco').map(({ site }) => site))]).toEqual(['Ashford', 'Brook', 'Abbey']);
  expect(errorOf(() => world.story('ann'))).toContain('name one of the 3 sites');
});

test('agents of a pool come and go under world-wide names', () => {
  const pools = { person: { size: 1, start: '(and (visiting ?self market) (at ?self market))' } };
  const world = openWorld(valleySource({ pools }).files);
  expect(world.spawn('person', 'Abbey')).toBe('Abbey/person-1');
  expect(world.facts('Abbey')).toHaveProperty(['(visiting person-1 market)'], true);
  world.retire('Abbey/person-1');
  expect(world.facts('Abbey')).not.toHaveProperty(['(visiting person-1 market)']);
});

test('a sliced world rises only once prepared, and replays by its choices', () => {
  const play = (options: object, milliseconds: number) => {
    const world = openWorld(files, { sliced: true, ...options });
    world.advance(3000);
    world.observe([{ site: 'Ashford', observability: 1 }]);
    world.advance(10);
    const [{ level: before }] = world.sites();
    world.prepare(milliseconds);
    world.advance(60);
    return { world, levels: [before, world.sites()[0].level] };
  };
  const { world, levels } = play({}, 60_000);
  expect(levels).toEqual([1, 3]);
  expect(play({ choices: world.choices() }, 0).world.save()).toBe(world.save());
});

test('a sliced world rises however little time it gets between its turns', () => {
  const world = openWorld(files, { sliced: true, reportFromLevel: 4 });
  world.advance(6000);
  world.pin(3, 'Abbey');
  const abbey = () => world.sites()[2];
  for (let frame = 0; frame < 20_000 && abbey().level < 3; frame++) {
    world.prepare(0.2);
    world.advance(frame < 10 ? 60 : 0);
  }
  expect(world.choices()).toContainEqual(expect.objectContaining({ site: 'Abbey', paused: true }));
  expect(abbey().time).toBeLessThan(6500);
  for (let frame = 0; frame < 40; frame++) world.advance(0);
  expect(abbey()).toMatchObject({ level: 3, time: 6600 });
});

test('a project of one site needs no site names', () => {
  const world = openWorld(readProject('resources/examples/rovers'));
  world.advance(3);
  world.observe([{ distance: 0, visibility: 1 }]);
  expect(world.sites()).toMatchObject([{ level: 3, time: 3 }]);
  expect(world.history()[0].actions[0].agent).toMatch(/^rover/);
});

test('texts read alike however they were saved', () => {
  const saved = Object.entries(files).map(([path, text]) => [`.\\${path}`, `\ufeff${text.replaceAll('\n', '\r\n')}`]);
  expect(openWorld(Object.fromEntries(saved)).advance(300)).toEqual(openWorld(files).advance(300));
});

test('errors say what kind they are, and leave the world as it was', () => {
  const world = openWorld(files);
  const before = world.save();
  const broken = { ...files, 'abbey.pddl': files['abbey.pddl'].replace('(lane porch', '(lame porch') };
  expect(checkProject(broken)).toMatchObject([{ file: 'abbey.pddl', line: 5, severity: 'error' }]);
  expect(
    [
      () => openWorld(broken),
      () => openWorld({}),
      () => readProject('no/such/folder'),
      () => openWorld(files, { saved: '{' }),
      () => openWorld(files, { timeLimit: 1e-9 }).advance(6000),
      () => world.advance(Number.NaN),
      () => world.advance(1e12),
      () => world.observe([{ site: 'Brook', distance: 3 }]),
      () =>
        world.observe([
          { site: 'Brook', observability: 1 },
          { site: 'Abey', observability: 1 },
        ]),
      () => world.act('(buy hero ben)'),
    ].map((work) => errorOf(work).split(':')[0]),
  ).toEqual([
    'project',
    'project',
    'project',
    'refused',
    'limit',
    'argument',
    'limit',
    'argument',
    'refused',
    'refused',
  ]);
  expect(world.save()).toBe(before);
});
