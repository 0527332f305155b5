/** The library on projects of one level and of an errand level, which run with no grounding. */
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openWorld, type World } from '../../../src-main/library/index';
import { HAMLET, hamlet, PLAIN_HAMLET, TWO_HAMLETS } from '../support/hamlet';
import { replay } from '../support/replay.mjs';
import { action, example, level, sourceOf } from '../support/worlds';

const HOUR = 3600;
const errands = hamlet().files;
const plain = hamlet({}, PLAIN_HAMLET).files;
const both = [
  ['one level', plain, 1],
  ['an errand level', errands, 2],
] as const;

const textsOf = (turn) => turn.actions.map(({ text }) => text);
const finestTurns = (turns) => turns.flatMap((turn) => turn.alibi ?? [turn]);
const fixture = (path: string) => readFileSync(path, 'utf8');
const outcome = (world: World, site?: string) => [world.history(site), world.facts(site), world.counters()];

/** What the independent interpreter finds wrong. It takes every action of the hero for a fault. */
function faultsOf(files, world: World) {
  return replay(files, world.history(), world.facts()).faults.filter((fault) => !fault.includes('hero is controlled'));
}

/** Comes and goes at times that are not on the errand level's beat. */
function visit(world: World, finest: number, cut = HOUR) {
  for (const [level, seconds] of [
    [1, 2000],
    [finest, 500],
    [1, 2 * HOUR],
    [finest, 300],
  ]) {
    world.pin(level);
    for (let left = seconds; left > 0; left -= cut) world.advance(Math.min(cut, left));
  }
  return world;
}

describe.each(both)('a world of %s', (_, files, finest) => {
  test('has a history that an independent interpreter accepts', () => {
    for (const seed of [1, 2, 3]) {
      const world = visit(openWorld(files, { seed }), finest);
      const { faults, hurried, steps } = replay(files, world.history(), world.facts());
      expect({ faults, hurried }).toEqual({ faults: [], hurried: 0 });
      expect(steps).toBeGreaterThan(100);
    }
  });

  test('runs alike in bulk and turn by turn, however its time is cut', () => {
    const told = outcome(visit(openWorld(files), finest));
    for (const cut of [HOUR, 77])
      expect(outcome(visit(openWorld(files, { reportFromLevel: 3 }), finest, cut))).toEqual(told);
  });

  test('reports each turn once, with its rules and fades', () => {
    const world = openWorld(files);
    const events = world.advance(2 * HOUR).map(({ turn }) => turn);
    const history = world.history();
    expect(events.filter(({ change }) => !change)).toEqual(
      history.filter(({ change }) => !change).map(({ alibi, ...turn }) => turn),
    );
    const changes = events.filter(({ change }) => change);
    expect(changes).toEqual(finestTurns(history).filter(({ change }) => change));
    expect(changes.filter(({ change }) => change.kind === 'rule').map(({ end }) => end)).toContain(2400);
  });

  test('takes the turn that it announced, and is not changed by being looked at', () => {
    const [world, unwatched] = [openWorld(files), openWorld(files)];
    for (let turn = 0; turn < 6; turn++) {
      const upcoming = world.upcoming();
      world.story('ann');
      world.ask('(at ?who field)');
      expect(world.advance(upcoming.end - world.time)[0].turn).toEqual(upcoming);
    }
    unwatched.advance(world.time);
    expect(outcome(world)).toEqual(outcome(unwatched));
  });

  test('lets the player act, and keeps a denied agent idle', () => {
    const world = openWorld(files);
    expect(world.possibleActions('hero').map(({ text }) => text)).toContain('(walk hero lane well)');
    expect(() => world.act('(walk hero home lane)')).toThrow('(at hero home) does not hold');
    const denied = world.upcoming().actions.filter(({ agent }) => agent === 'ann');
    for (const { text } of denied) world.deny(text);
    const turn = world.act('(walk hero lane well)');
    expect(denied).not.toEqual([]);
    expect(world.advance(turn.end)[0].turn).toEqual(turn);
    expect(world.story('ann').filter(({ agent }) => agent === 'ann')).toEqual([]);
    expect(world.story('hero')[0]).toMatchObject({ text: '(walk hero lane well)', time: 0, level: finest });
    expect(faultsOf(files, world)).toEqual([]);
  });

  test('tells of an action that a change made impossible', () => {
    const world = openWorld(files);
    world.act('(walk hero lane well)');
    world.set('(shut well)');
    expect(world.advance(900)[0]).toMatchObject({ kind: 'lapse', action: '(walk hero lane well)' });
    expect(world.facts()['(at hero lane)']).toBe(true);
  });

  test('takes outside changes, and refuses a revelation that the past denies', () => {
    const world = openWorld(files);
    world.advance(1800);
    expect(world.spawn('guest')).toBe('guest-1');
    world.set('(and (path well bridge) (assign (coins hero) 20))');
    world.retire('ben');
    const [{ from }] = world.ask('(at ann field)');
    world.reveal('(at ann field)', { time: from });
    expect(() => world.reveal('(at ann field)', { time: from - 60 })).toThrow('cannot have held');
    expect(() => world.set('(assign (clock) 5)')).toThrow('only time moves the clock');
    world.advance(HOUR);
    expect(world.agents()).toEqual(['ann', 'cal', 'hero', 'guest-1']);
    expect(world.facts()['(rich hero)']).toBe(true);
    expect(world.story('ben', { from: 1800 })).toEqual([]);
    const kinds = world.history().flatMap(({ change }) => change?.kind ?? []);
    expect(kinds.filter((kind) => kind !== 'rule' && kind !== 'fade')).toEqual(['spawn', 'set', 'retire', 'reveal']);
    expect(faultsOf(files, world)).toEqual([]);
  });

  test('answers questions and tells stories as its history has them', () => {
    const world = visit(openWorld(files), finest);
    const steps = finestTurns(world.history()).flatMap(({ start, actions }) => actions.map((each) => [start, each]));
    const anns = steps.filter(([, each]) => each.arguments.includes('ann'));
    expect(world.story('ann', { from: 1000, to: 9000 }).map(({ time, text }) => [time, text])).toEqual(
      anns.filter(([time]) => time >= 1000 && time < 9000).map(([time, { text }]) => [time, text]),
    );
    const arrivals = anns.filter(([, each]) => each.name === 'walk' && each.arguments[2] === 'bridge');
    expect(arrivals).not.toEqual([]);
    expect(world.ask('(at ann bridge)').map(({ from }) => from)).toEqual(arrivals.map(([time]) => time + 60));
    expect(world.counters().sales).toBe(steps.filter(([, { name }]) => name === 'sell').length);
  });

  test('reports a goal that is out of reach', () => {
    const world = openWorld(files);
    world.advance(1.5 * HOUR);
    expect(world.failedGoals().filter(({ index }) => index === 2)).toEqual([
      expect.objectContaining({ agent: 'cal', goal: '(at ?self tower)', reason: expect.stringMatching(/\w/) }),
    ]);
  });

  test('goes on alike from a save, with an edited turn under way', () => {
    const world = visit(openWorld(files), finest);
    world.pin(1);
    world.advance(1000);
    world.act('(walk hero lane well)');
    const saved = world.save();
    const restored = openWorld(files, { saved });
    expect([JSON.parse(saved).format, restored.notes]).toEqual([3, []]);
    expect(outcome(visit(restored, finest))).toEqual(outcome(visit(world, finest)));
  });

  test.each([
    ['its horizon', { horizon: { turns: 16 } }, {}],
    ['its memory', {}, { historyBytes: 50_000 }],
  ])('forgets by %s, says so, and still counts everything', (_, settings, options) => {
    const short = hamlet(settings, finest === 1 ? PLAIN_HAMLET : HAMLET).files;
    const [world, whole] = [
      openWorld(short, { reportFromLevel: 3, ...options }),
      openWorld(files, { reportFromLevel: 3 }),
    ];
    for (const each of [world, whole]) each.advance(10 * 24 * HOUR);
    const { until, events } = world.forgotten();
    expect(until).toBeGreaterThan(0);
    expect(events[0].actions[0].name).toBe('sell');
    expect(world.history()[0].start).toBe(until);
    expect(() => world.ask('(at ann field)', { from: until - 60 })).toThrow('forgotten');
    expect(world.story('ann')).toEqual(whole.story('ann', { from: until }));
    expect([world.facts(), world.counters()]).toEqual([whole.facts(), whole.counters()]);
    expect(openWorld(short, { saved: world.save(), ...options }).forgotten()).toEqual(world.forgotten());
  });
});

describe('an errand level', () => {
  test('tells of trips with their times, and explains them by their steps', () => {
    const world = openWorld(errands);
    const [{ turn }] = world.advance(900);
    const trip = turn.actions.find(({ agent }) => agent === 'ann');
    expect(trip).toMatchObject({
      text: '(go ann home field)',
      sentence: 'ann goes from home to field',
      start: 0,
      end: 180,
    });
    const steps = world.history()[0].alibi.flatMap(textsOf);
    expect(steps.filter((text) => text.startsWith('(walk ann')).slice(0, 3)).toEqual([
      '(walk ann home lane)',
      '(walk ann lane bridge)',
      '(walk ann bridge field)',
    ]);
    expect(() => world.act('(go hero lane field)')).toThrow('only its steps');
  });

  test('ends its turn early when the level rises, and never rewrites it', () => {
    const world = openWorld(errands);
    world.advance(1300);
    const [first] = world.history();
    world.observe([{ observability: 1 }]);
    expect(world.advance(20).map(({ kind, turn }) => [kind, turn?.level, turn?.start, turn?.end])).toEqual(
      expect.arrayContaining([
        ['turn', 1, 900, 1260],
        ['alibi', 1, 900, 1260],
        ['level', undefined, undefined, undefined],
        ['turn', 2, 1260, 1320],
      ]),
    );
    expect(world.history()[0]).toEqual(first);
  });

  test('takes no turn of a held site unvetted, also when it rises', () => {
    const world = openWorld(errands);
    world.advance(400, { hold: ['Hamlet'] });
    world.pin(2);
    expect(world.history()).toEqual([]);
    expect(world.upcoming()).toMatchObject({ level: 2, start: 0, end: 60 });
  });
});

describe('several sites', () => {
  const { files } = hamlet(TWO_HAMLETS);
  const tour = (world: World, cut: number) => {
    const passages = [];
    for (const level of [1, 2, 1]) {
      world.pin(level, 'West');
      for (let left = 3 * HOUR; left > 0; left -= cut) passages.push(...world.advance(Math.min(cut, left)));
    }
    return [passages.filter(({ traveller }) => traveller), outcome(world, 'East'), outcome(world, 'West')];
  };

  test.each([900, 0])('let a traveller come and go alike in bulk and turn by turn, %i m apart', (metres) => {
    const [east, west] = TWO_HAMLETS.sites;
    const { files } = hamlet({ ...TWO_HAMLETS, sites: [east, { ...west, position: [metres, 0] }] });
    const told = tour(openWorld(files), HOUR);
    expect(told[0].length).toBeGreaterThan(6);
    for (const cut of [3 * HOUR, 777]) expect(tour(openWorld(files, { reportFromLevel: 3 }), cut)).toEqual(told);
    expect(tour(openWorld(files, { reportFromLevel: 3, sliced: true }), 60)).toEqual(told);
  });

  test('keep a traveller at one site, with what it carries, also across a save', () => {
    let world = openWorld(files);
    const twin = openWorld(files);
    for (let step = 0; step < 30; step++) {
      for (const each of [world, twin]) each.advance(700);
      world = openWorld(files, { saved: world.save() });
      const [{ at }] = world.travellers();
      expect(['East', 'West'].filter((site) => world.agents(site).includes('cal'))).toEqual(at ? [at] : []);
      const sales = world.story('cal').filter(({ name }) => name === 'sell').length;
      expect(world.belongings('cal')['(coins cal)']).toBe(8 + 2 * sales);
    }
    expect(outcome(world, 'West')).toEqual(outcome(twin, 'West'));
  });

  test.each([1, 2])('send a traveller to its exit on purpose at level %i', (level) => {
    const world = openWorld(hamlet({ ...TWO_HAMLETS, goals: [], weights: { walk: 0 } }).files);
    world.pin(level, 'East');
    world.send('cal', 'West');
    expect(world.advance(900)).toContainEqual(expect.objectContaining({ kind: 'departure', traveller: 'cal' }));
    expect(world.story('cal').map(({ text }) => text)).toEqual(['(walk cal well lane)', '(walk cal lane bridge)']);
  });

  test('stay coarse where the budget is spent', () => {
    const world = openWorld(files, { reportFromLevel: 3 });
    world.setBudget(0);
    world.observe([{ site: 'East', observability: 1 }]);
    world.advance(HOUR);
    expect(world.sites()[0]).toMatchObject({ wanted: 2, level: 1 });
    world.setBudget(null);
    expect(world.sites()[0].level).toBe(2);
  });
});

test('a call that runs out of time leaves a sound world, which goes on as if it had not', () => {
  const [world, twin] = [{ timeLimit: 0.002 }, {}].map((options) =>
    openWorld(plain, { reportFromLevel: 2, ...options }),
  );
  const end = 20 * 24 * HOUR;
  expect(() => world.advance(end)).toThrow('the time limit ran out');
  expect(world.time).toBeGreaterThan(0);
  const resumed = openWorld(plain, { reportFromLevel: 2, saved: world.save() });
  for (const each of [resumed, twin]) each.advance(end - each.time);
  expect([resumed.facts(), resumed.counters()]).toEqual([twin.facts(), twin.counters()]);
});

test('a searched world without a horizon forgets what does not fit its memory', () => {
  const world = openWorld(example('handover').files, { historyBytes: 1000, reportFromLevel: 3 });
  world.advance(1000);
  expect(world.history().length).toBeLessThan(250);
  expect(world.history()[0].start).toBe(world.forgotten().until);
});

test('a searched world reports a goal that is out of reach', () => {
  const domain = level(
    '(up ?p - person) (free ?p - person) (key)',
    action('rise', '', '(up ?p)'),
    action('leave', '(key)', '(free ?p)'),
  );
  const goals = [{ agents: 'person', goal: '(free ?self)' }];
  const world = openWorld(sourceOf([domain, domain], '(:objects a - person) (:init)', { goals }).files);
  world.upcoming();
  world.advance(3);
  expect(world.failedGoals()).toMatchObject([
    { agent: 'a', goal: '(free ?self)', index: 0, times: 3, first: 0, last: 2 },
  ]);
});

test('a world too large to ground opens and runs', () => {
  const people = Array.from({ length: 300 }, (_, index) => `p${index}`);
  const tell = action(
    'tell',
    '(knows ?p ?about) (friends ?p ?other)',
    '(knows ?other ?about)',
    '?other ?about - person',
  );
  const befriend = action('befriend', '(knows ?p ?other)', '(friends ?p ?other)', '?other - person');
  const meet = action('meet', '(not (knows ?p ?other))', '(knows ?p ?other)', '?other - person');
  const domain = level('(knows ?p ?q - person) (friends ?p ?q - person)', tell, befriend, meet);
  const { files } = sourceOf([domain], `(:objects ${people.join(' ')} - person) (:init)`, {
    counters: { meetings: { action: 'meet' } },
  });
  const world = openWorld(files);
  world.advance(3);
  expect(world.counters().meetings).toBeGreaterThan(300);
});

describe('a run of format 1', () => {
  const saved = fixture(`${PLAIN_HAMLET}/morning.run.json`);
  const { facts, counters } = JSON.parse(fixture(`${PLAIN_HAMLET}/morning.facts.json`));
  const withoutPaths = (all) => Object.fromEntries(Object.entries(all).filter(([text]) => !text.startsWith('(path')));

  test.each(both)('opens whole in a project of %s, and goes on', (_, files) => {
    const world = openWorld(files, { saved });
    expect(world.notes).toEqual([]);
    expect(world.history().map((turn) => [turn.start, turn.change?.kind, textsOf(turn).sort()])).toEqual(
      JSON.parse(saved).turns.map(({ start, change, actions = [] }) => [start, change?.kind, actions.sort()]),
    );
    expect([withoutPaths(world.facts()), world.counters()]).toEqual([withoutPaths(facts), counters]);
    world.advance(HOUR);
    expect(faultsOf(files, world)).toEqual([]);
  });

  test('keeps the outcome of a call that the project no longer has, and says so', () => {
    const files = { ...plain, 'hamlet.pddl': plain['hamlet.pddl'].replace(':action cheer', ':action greet') };
    const world = openWorld(files, { saved });
    expect(world.notes).toEqual([expect.stringContaining('"cheer"')]);
    expect([withoutPaths(world.facts()), world.counters()]).toEqual([withoutPaths(facts), counters]);
  });

  test.each(both)('with a horizon keeps its counters, events and fading facts in a project of %s', (_, files) => {
    const world = openWorld(files, { saved: fixture(`${PLAIN_HAMLET}/horizon.run.json`) });
    const { until, events, dropped } = world.forgotten();
    expect([world.notes, until, events.length, dropped]).toEqual([[], 2520, 10, 0]);
    expect([withoutPaths(world.facts()), world.counters()]).toEqual([withoutPaths(facts), counters]);
    expect(world.history()).toEqual(openWorld(files, { saved }).history({ from: until }));
    expect(world.agents()).toEqual(['ann', 'cal', 'hero', 'guest-1']);
  });
});

describe('a run of format 2', () => {
  const saved = fixture(`${HAMLET}/day.run.json`);
  const deeds = (world: World) => finestTurns(world.history()).flatMap(textsOf).sort();
  const original = () => openWorld(errands, { saved });

  test('opens from its fixture with a sound history', () => {
    const world = original();
    expect([world.notes, world.time]).toEqual([[], 6000]);
    expect(faultsOf(errands, world)).toEqual([]);
  });

  test('opens after the errand level is taken away, or a searched level takes its place', () => {
    const levels = [
      { domain: 'coarse.pddl', turnSeconds: 60 },
      { domain: 'hamlet.pddl', turnSeconds: 60 },
    ];
    const searched = { ...hamlet({ levels }).files, 'coarse.pddl': errands['hamlet.pddl'] };
    for (const files of [plain, searched]) {
      const world = openWorld(files, { saved: original().save() });
      expect(world.notes).toEqual([]);
      expect([deeds(world), world.counters()]).toEqual([deeds(original()), original().counters()]);
      world.advance(600);
      world.story('ann');
      expect(faultsOf(files, world)).toEqual([]);
    }
  });
});
