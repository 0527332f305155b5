import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { AlibiError, checkProject, gatherProject, openWorld } from '../../../src-main/library/index';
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
  expect(rise).toEqual({ kind: 'level', site: 'Brook', time: 180, level: 3, previous: 1 });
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

  test('keeps its other actions, and its denials, when the player acts', () => {
    for (let seed = 0; seed < 12; seed++) {
      const world = openWorld(files, { seed });
      world.pin(3, 'Ashford');
      const [denied] = textsOf(world.upcoming('Ashford'));
      const others = textsOf(world.deny(denied, 'Ashford'));
      expect(textsOf(world.act('(sit hero)')).sort()).toEqual([...others, '(sit hero)'].sort());
    }
  });

  test('can take just the actions that are listed as possible', () => {
    const world = openWorld(files);
    const possible = world.possibleActions('Hero').map(({ text }) => text);
    expect(possible.sort()).toEqual(['(buy hero ann)', '(visit hero market gate)']);
    for (const action of possible) expect(textsOf(world.act(action))).toContain(action);
    expect(world.agents('Brook')).toEqual(['Brook/ann', 'Brook/ben', 'nell']);
    expect(errorOf(() => world.possibleActions('Abbey/ann'))).toBe('refused: there is no agent "ann"');
  });

  test('can be vetted at a held site, also while that catches up after a rise', () => {
    const world = openWorld(files);
    world.advance(50);
    world.pin(3, 'Brook');
    world.advance(20, { hold: ['Brook'] });
    let vetoes = 0;
    for (let turn = world.upcoming('Brook'); turn.end <= world.time; turn = world.upcoming('Brook')) {
      const unwanted = turn.actions.find(({ agent }) => agent === 'Brook/ben');
      if (unwanted) [turn, vetoes] = [world.deny(unwanted.text, 'Brook'), vetoes + 1];
      expect(world.accept('Brook')).toEqual([{ kind: 'turn', site: 'Brook', time: turn.end, turn }]);
    }
    expect(vetoes).toBe(35);
    expect(world.story('Brook/ben').filter(({ agent }) => agent === 'Brook/ben')).toEqual([]);
    expect(errorOf(() => world.accept('Brook'))).toContain('ends at 72 s, and it is only 70 s');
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
    expect(world.advance(60)[0]).toEqual({ kind: 'lapse', site: 'Ashford', time: 0, action: '(buy hero ann)' });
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
  expect(errorOf(() => world.story('ann'))).toContain('name a resident with its site, as "Ashford/ann"');
});

test('what the player did stays on record beyond the horizon', () => {
  const world = openWorld(valleySource({ horizon: { turns: 2 }, travel: { stay: 1e6 } }).files);
  world.act('(buy hero ann)');
  world.advance(600);
  const { until, events } = world.forgotten('Ashford');
  expect([until, world.history('Ashford')[0].start]).toEqual([480, 480]);
  expect(events.at(-1)).toMatchObject({ time: 0, actions: [{ sentence: 'hero buys an apple from ann' }] });
});

test('a save loses nothing at any time around the first move of the horizon', () => {
  const { files } = valleySource({ horizon: { turns: 2 } });
  const world = openWorld(files);
  world.set('(assign (coins ann) 77)', 'Brook');
  for (let turn = 0; turn < 4; turn++) {
    world.advance(60);
    const later = openWorld(files, { saved: world.save() });
    expect([later.facts('Brook'), later.belongings('hero')]).toEqual([world.facts('Brook'), world.belongings('hero')]);
  }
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

test('a project is gathered by the paths that it names, as bytes in any encoding', async () => {
  const encodings = [(text) => Buffer.from(text), (text) => Buffer.from(`\ufeff${text}`, 'utf16le')];
  for (const encode of [...encodings, (text) => Buffer.from(text.replaceAll('Level', 'Lével'), 'latin1')]) {
    const gathered = await gatherProject(async (path) => encode(files[path]));
    expect(Object.keys(gathered).sort()).toEqual(Object.keys(files).sort());
    expect(openWorld(gathered).advance(300)).toEqual(openWorld(files).advance(300));
  }
  const outside = JSON.stringify({ problem: '../x.pddl', map: 'data:x', network: '/x', levels: 7 });
  expect(Object.keys(await gatherProject(() => outside))).toEqual(['alibi.json']);
  await expect(gatherProject(() => Promise.reject(new Error('404')))).rejects.toThrow('alibi.json cannot be read: 404');
  await expect(gatherProject(() => null as never)).rejects.toThrow('alibi.json cannot be read: no such file');
});

test('a run of one site opens alike, whether a game or the window saved it', () => {
  const folder = 'tests/fixtures/format-1';
  const text = readFileSync(`${folder}/theft.run.json`, 'utf8');
  const world = openWorld(readProject(folder), { saved: text });
  expect([world.time, world.notes]).toEqual([JSON.parse(text).turns.at(-1).end, []]);
  expect(JSON.parse(world.save()).regions[0].state.run.turns).toEqual(JSON.parse(text).turns);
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
