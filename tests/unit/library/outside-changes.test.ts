import { describe, expect, test } from 'vitest';
import { readTime } from '../../../src-main/engine/project/clock';
import { openWorld, type World } from '../../../src-main/library/index';
import { valleySource } from '../support/valley';
import { action, example, sourceOf } from '../support/worlds';

const factsOf = (world: World, pattern: RegExp, site?: string) =>
  Object.keys(world.facts(site)).filter((fact) => pattern.test(fact));

/** Raises a site to a level, and returns the messages of any failures. */
function failuresAt(world: World, level: number, site?: string) {
  world.pin(level, site);
  return world.advance(0).flatMap((event) => (event.kind === 'failure' ? event.message : []));
}

describe('an accepted action never keeps a site at level 1', () => {
  test.each(['before', 'after'])('a player who is sent away %s it waits for the walk to the gate', (order) => {
    const world = openWorld(valleySource().files);
    if (order === 'before') world.send('hero', 'Brook');
    world.act('(visit hero market gate)');
    if (order === 'after') world.send('hero', 'Brook');
    world.advance(600);
    expect(world.agents('Ashford')).toContain('hero');
    expect(failuresAt(world, 3, 'Ashford')).toEqual([]);
    for (const step of ['market green', 'green gate']) {
      world.act(`(walk hero ${step})`);
      world.advance(2);
    }
    world.advance(300);
    expect(world.agents('Brook')).toContain('hero');
  });

  test('nobody trades with a player who is not at the market in the finer story', () => {
    for (let seed = 0; seed < 4; seed++) {
      const world = openWorld(valleySource().files, { seed });
      world.set('(and (visiting hero gate) (at hero gate) (assign (apples hero) 9))', 'Ashford');
      world.act('(visit hero gate market)');
      world.advance(1200);
      expect(world.belongings('hero')['(apples hero)']).toBe(9);
      expect(failuresAt(world, 3, 'Ashford')).toEqual([]);
    }
  });

  test('an action that no finer level can take is refused', () => {
    const world = openWorld(example('rovers').files);
    expect(() => world.act('(move rover1 waypoint6 waypoint8)')).toThrow(/has no alibi at level 2.*obstacle/);
    world.act('(move rover1 waypoint6 waypoint3)');
    world.advance(1);
    expect(failuresAt(world, 3)).toEqual([]);
  });

  test('an action lapses if a change takes its alibi away', () => {
    const world = openWorld(valleySource().files);
    world.act('(buy hero ann)');
    world.set('(at hero gate)', 'Ashford');
    expect(world.advance(60).filter(({ kind }) => kind === 'lapse')).toMatchObject([{ action: '(buy hero ann)' }]);
    expect(failuresAt(world, 3, 'Ashford')).toEqual([]);
  });
});

const WORDS = `(:types person place tool) (:constants gate hall - place)
  (:predicates (at ?p - person ?x - place) (lies ?t - tool ?x - place) (holds ?p - person ?t - tool)
    (seen ?p - person ?x - place) (fed ?p - person) (all-fed) (lit) (dry) (toasted))
  (:functions (gold ?p - person) (tax))
  (:derived (all-fed) (forall (?p - person) (fed ?p)))`;
const DOMAIN = [
  WORDS,
  action('walk', '(at ?p ?a)', '(not (at ?p ?a)) (at ?p ?b) (seen ?p ?b)', '?a ?b - place'),
  action('take', '(at ?p ?x) (lies ?t ?x)', '(not (lies ?t ?x)) (holds ?p ?t)', '?t - tool ?x - place'),
  action('drop', '(at ?p ?x) (holds ?p ?t)', '(not (holds ?p ?t)) (lies ?t ?x)', '?t - tool ?x - place'),
  action('feast', '', '(forall (?q - person) (fed ?q))'),
  action('toast', '(forall (?q - person) (at ?q hall))', '(toasted)'),
  action('stoke', '', '(when (dry) (lit))'),
].join(' ');
const PROBLEM = `(:objects ann bob person-1 - person axe - tool) (:init (at ann hall) (at bob hall) (lies axe hall)
  (seen ann hall) (dry) (= (gold ann) 0) (= (gold bob) 0) (= (gold person-1) 0) (= (tax) 0))`;

describe.each([
  ['one level', 1, 1],
  ['the coarser of two levels', 2, 1],
  ['the finer of two levels', 2, 2],
])('at %s', (_, count, running) => {
  /** Nobody acts unless told to, and a turn lasts a minute. */
  function keep(settings = {}) {
    const levels = Array.from({ length: count }, () => ({ domain: 'level-1.pddl', turnSeconds: 60 }));
    const weights = { walk: 0, take: 0, drop: 0, feast: 0, toast: 0, stoke: 0 };
    const pools = { person: { size: 1, start: '(at ?self gate)' } };
    const { files } = sourceOf([DOMAIN], PROBLEM, { levels, weights, pools, ...settings });
    const world = openWorld(files);
    world.pin(running);
    return { world, reopened: () => openWorld(files, { saved: world.save() }) };
  }

  /** Returns the facts at the finest level, which must be the same as those of the running level. */
  function finestFacts(world: World) {
    const facts = world.facts();
    expect(failuresAt(world, count)).toEqual([]);
    expect(world.facts()).toEqual(facts);
    return facts;
  }

  test('setting a fact that has one value replaces the old one', () => {
    const { world } = keep();
    world.advance(60);
    world.set('(and (at ann gate) (holds bob axe) (seen ann gate))');
    expect(factsOf(world, /at ann|axe/).sort()).toEqual(['(at ann gate)', '(holds bob axe)']);
    expect(world.ask('(seen ann ?x)', { from: 60 })).toHaveLength(2);
    world.set('(forall (?p - person) (when (holds ?p axe) (at ?p gate)))');
    world.spawn('person', { effect: '(at ?self hall)' });
    expect(factsOf(world, /^\(at/).sort()).toEqual(['(at ann gate)', '(at bob gate)', '(at person-1 hall)']);
    expect(() => world.set('(and (at ann gate) (at ann hall))')).toThrow('(at ann gate) and (at ann hall) cannot both');
    expect(() => world.set('(forall (?x - place) (at ann ?x))')).toThrow('only one object at a time');
    finestFacts(world);
  });

  test('effects, rules and changes skip an agent until it is spawned', () => {
    const rules = [
      { name: 'Wages', every: 60, do: '(forall (?p - person) (and (increase (gold ?p) 1) (increase (tax) 1)))' },
      { name: 'Bonus', every: 60, do: '(increase (gold person-1) 10)' },
    ];
    const { world } = keep({ rules });
    world.set('(forall (?p - person) (seen ?p gate))');
    expect(() => world.set('(fed person-1)')).toThrow('person-1 is not in the world');
    world.act('(feast ann)');
    world.advance(120);
    world.spawn('person');
    expect(factsOf(world, /person-1/).sort()).toEqual(['(at person-1 gate)', '(gold person-1)']);
    world.advance(60);
    expect(finestFacts(world)).toMatchObject({ '(tax)': 7, '(gold ann)': 3, '(gold person-1)': 11 });
  });

  test('conditions, derived facts and questions range over those who are present', () => {
    const { world, reopened } = keep({
      rules: [{ name: 'Joy', when: '(forall (?p - person) (fed ?p))', do: '(lit)' }],
    });
    const canToast = (each: World) => each.possibleActions('ann').some(({ name }) => name === 'toast');
    const view = (each: World) => [canToast(each), each.facts()['(all-fed)'] ?? false];
    world.set('(and (fed ann) (fed bob))');
    world.advance(60);
    expect([...view(world), world.facts()['(lit)']]).toEqual([true, true, true]);
    world.spawn('person');
    world.advance(60);
    expect([view(world), view(reopened())].flat()).toEqual([false, false, false, false]);
    world.set('(and (at person-1 hall) (fed person-1))');
    world.retire('bob');
    world.advance(60);
    expect([view(world), view(reopened())].flat()).toEqual([true, true, true, true]);
    finestFacts(world);
    expect(world.ask('(exists (?p - person) (not (at ?p hall)))', { from: 0, to: 59 })).toEqual([]);
    expect(world.ask('(exists (?p - person) (not (at ?p hall)))', { from: 90, to: 90 })).toHaveLength(1);
    expect(world.ask('(all-fed)', { from: 180 })).toHaveLength(1);
  });

  test('a rule tests its condition for each of its periods', () => {
    const rules = [{ name: 'Alms', every: 2, when: '(< (gold ann) 12)', do: '(increase (gold ann) 5)' }];
    const { world } = keep({ rules });
    world.advance(120);
    expect(finestFacts(world)['(gold ann)']).toBe(15);
  });

  test.each([
    ['a conditional effect', [], (world: World) => world.act('(stoke ann)'), 300],
    ['a change', [], (world: World) => world.set('(when (dry) (lit))'), 240],
    ['a timed rule', [{ name: 'Stoker', every: 120, when: '(dry)', do: '(lit)' }], () => {}, 300],
    ['a rule without a time', [{ name: 'Stoker', when: '(dry)', do: '(lit)' }], () => {}, 300],
  ])('%s that adds a fact again restarts its lifetime', (_, rules, renew, end) => {
    const { world } = keep({ rules, lifetimes: { lit: 180 } });
    world.set('(lit)');
    world.advance(60);
    renew(world);
    world.advance(60);
    world.set('(not (dry))');
    world.advance(300);
    expect(world.ask('(lit)')).toEqual([{ objects: {}, from: 0, to: end }]);
  });

  test('a counter may have any name', () => {
    const names = ['__proto__', 'constructor', 'toString'];
    const { world, reopened } = keep({
      counters: Object.fromEntries(names.map((name) => [name, { action: 'feast' }])),
    });
    world.act('(feast ann)');
    world.advance(60);
    for (const each of [world, reopened()])
      expect(Object.entries(each.counters())).toEqual(names.map((name) => [name, 1]));
  });
});

test('an action may be named like a part of every object', () => {
  for (const name of ['__proto__', 'constructor']) {
    const domain = `(:types person) (:predicates (done)) ${action(name, '', '(done)')} ${action('valueof', '', '(done)')}`;
    const settings = {
      idleWeight: 0,
      weights: { valueof: 0 },
      phrases: { [name]: '?p works' },
      durations: { [name]: 5 },
    };
    const world = openWorld(sourceOf([domain], '(:objects ann - person) (:init)', settings).files);
    world.advance(10);
    expect(world.story('ann').map(({ sentence, time }) => [sentence, time])).toEqual([
      ['ann works', 0],
      ['ann works', 5],
    ]);
  }
});

test('a rule for everybody does not reach a traveller at a site where it is not', () => {
  const rules = [{ name: 'Toll', every: 60, do: '(forall (?p - person) (increase (coins ann) 1))' }];
  const world = openWorld(valleySource({ rules, weights: { buy: 0 } }).files);
  world.advance(60);
  expect([world.facts('Ashford')['(coins ann)'], world.facts('Brook')['(coins ann)']]).toEqual([5 + 4, 5 + 3]);
  for (const site of ['Ashford', 'Brook']) expect(failuresAt(world, 3, site)).toEqual([]);
});

test('setting where the inspector stands moves her', () => {
  const world = openWorld(example('smugglers').files);
  world.advance(3600);
  world.set('(at vera shop)');
  expect(failuresAt(world, 2)).toEqual([]);
  expect(factsOf(world, /^\(at vera/)).toEqual(['(at vera shop)']);
});

test('with a clock, a time may be written with a dot', () => {
  const clock = { start: '16:00', daySeconds: 86_400 };
  const times = ['23.00', 'day 2 6.30', '23.00 s', '23', '23.5', '25.00'].map((text) => readTime(text, 86_400, clock));
  expect(times).toEqual([7 * 3600, 14.5 * 3600, 23, 23, 23.5, undefined]);
  expect(readTime('23.00', 86_400, undefined)).toBe(23);
});
