import { describe, expect, test } from 'vitest';
import { apart, exampleSource, stage, stageText } from './staged';

describe('the rovers', () => {
  const rovers = stage(exampleSource('rovers'));

  test('have waypoints for places, and no body for a battery level', () => {
    expect(rovers.cast('place')).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9].map((number) => `waypoint${number}`));
    expect(rovers.cast('agent')).toEqual(['rover1', 'rover2']);
    expect(rovers.cast('value')).toEqual(['level0', 'level1', 'level2', 'level3']);
  });

  test('gain obstacles at level 2 and batteries at level 3', () => {
    const [first, second, third] = [1, 2, 3].map((level) => rovers.frame(level));
    expect(first.linked('path')).toHaveLength(9);
    expect(first.linked('path')).toContain('waypoint6 - waypoint8');
    expect(first.linked('mark')).toEqual([]);
    expect(second.linked('mark')).toContain('waypoint6 > waypoint8');
    expect([first, second, third].map((frame) => frame.shows('battery1'))).toEqual([false, false, true]);
    expect(third.holderOf('battery1')).toBe('rover1');
    expect(third.footOf('rover1')).toEqual(first.footOf('rover1'));
  });

  test('show a battery as a share of its chain of levels', () => {
    const drained = { without: ['(charge-level battery1 level3)'], plus: ['(charge-level battery1 level1)'] };
    expect(Object.fromEntries(rovers.frame(3, drained).gauged())).toEqual({ battery1: 1 / 3, battery2: 1 });
  });

  test('carry samples, and are not put where they merely have been', () => {
    const frame = rovers.frame(1, {
      without: ['(is-in sample1 waypoint2)'],
      plus: ['(carry rover2 sample1)', '(been-at rover2 waypoint1)'],
    });
    expect(['sample1', 'sample2', 'rover2'].map(frame.holderOf)).toEqual(['rover2', 'waypoint3', 'waypoint6']);
    expect(frame.flagged()).toContain('dock waypoint7');
  });

  test('are read the same under any other names', () => {
    const words = /\b(rover|waypoint|sample|battery|connected|obstacle|carry|at|is-in|has|charge-level)(?=\d|\b(?!-))/g;
    const rename = (text) => text.replace(words, (word) => `q${[...word].reverse().join('')}`);
    // Names may suggest shapes, so those are set.
    const source = exampleSource('rovers', { types: { rover: { shape: 'truck' }, battery: { shape: 'cone' } } });
    const files = Object.entries(source.files).map(([file, text]) => [file, rename(text)]);
    const [named, renamed] = [stage(source), stage({ files: Object.fromEntries(files) })];
    const unnamed = ({ layout }) => layout.objects.map(({ name, kind, ...rest }) => rest);
    expect(renamed.cast('agent')).toEqual(['qrevor1', 'qrevor2']);
    expect(unnamed(renamed)).toEqual(unnamed(named));
    expect(renamed.frame().offsets).toEqual(named.frame().offsets);
  });
});

test('the handover has no rooms at level 1, where people stand where they will be found', () => {
  const handover = stage(exampleSource('handover'));
  const [coarse, fine] = [handover.frame(1), handover.frame(2)];
  expect([coarse.shows('room1'), fine.shows('room1')]).toEqual([false, true]);
  expect([coarse.holderOf('parcel'), fine.holderOf('entity1')]).toEqual(['entity2', 'room2']);
  expect(apart(handover.object('entity1').home, handover.object('room2').home)).toBeLessThan(1e-4);
  expect(fine.linked('path')).toContain('room2 > room1');
});

const WALK = `(:types walker spot)
  (:predicates (at ?w - walker ?s - spot) (road ?a ?b - spot) (shut ?a ?b - spot) (burning ?s - spot) (open ?a ?b - spot))
  (:functions (water ?w - walker) (tank ?w - walker))
  (:derived (open ?a ?b - spot) (and (or (road ?a ?b) (road ?b ?a)) (not (shut ?a ?b))))
  (:action walk :parameters (?w - walker ?a ?b - spot)
    :precondition (and (at ?w ?a) (open ?a ?b) (not (burning ?b)))
    :effect (and (not (at ?w ?a)) (at ?w ?b) (decrease (water ?w) 1)))
  (:action drink :parameters (?w - walker) :effect (assign (water ?w) (tank ?w)))`;
const WALKERS = `(:objects constructor - walker a b c - spot)
  (:init (at constructor a) (road a b) (road a c) (shut a b) (burning c) (= (water constructor) 2) (= (tank constructor) 8))`;

test('paths and marks are found through derived predicates, and a number fills up to what refills it', () => {
  const frame = stageText(WALK, WALKERS).frame();
  expect(frame.linked('path')).toEqual(['a - b', 'a - c']);
  expect(frame.linked('mark')).toEqual(['a > b']);
  expect(frame.flagged()).toEqual(['burning c blocks']);
  expect(frame.gauged()).toEqual([['constructor', 0.25]]);
});

test('the scene key overrides what a predicate means', () => {
  const frame = stageText(WALK, WALKERS, {
    scene: { predicates: { Road: 'hidden', shut: 'path', water: 'hidden' } },
  }).frame();
  expect([frame.linked('path'), frame.linked('mark'), frame.gauged()]).toEqual([['a > b'], [], []]);
});

test('the scene key makes places where no action moves anything', () => {
  const world = [
    '(:types cat mat) (:predicates (sits ?c - cat ?m - mat) (fed ?c - cat)) (:action feed :parameters (?c - cat) :effect (fed ?c))',
    '(:objects tom - cat red blue - mat) (:init (sits tom blue))',
  ];
  expect(stageText(...world).cast('place')).toEqual([]);
  for (const scene of [{ places: ['mat'] }, { predicates: { sits: 'at' } }]) {
    const told = stageText(...world, { scene });
    expect([told.cast('place'), told.frame().holderOf('tom')]).toEqual([['red', 'blue'], 'blue']);
  }
});

describe('an untyped world without places', () => {
  const piles = stageText(
    `(:predicates (upon ?x ?y) (held ?x))
     (:action lift :parameters (?x ?y) :precondition (upon ?x ?y) :effect (and (held ?x) (not (upon ?x ?y))))
     (:action lay :parameters (?x ?y) :precondition (held ?x) :effect (and (not (held ?x)) (upon ?x ?y)))`,
    '(:objects a b c) (:init (upon a b) (upon b c))',
  );

  test('stacks what is on its own kind', () => {
    const { size, home } = piles.object('c');
    const [x, y, z] = piles.frame().footOf('a');
    expect([x, z]).toEqual(home);
    expect(y).toBeCloseTo(2 * size, 4);
  });

  test('still shows everything when holders form a ring', () => {
    expect(['a', 'b', 'c'].every(piles.frame(1, { plus: ['(upon c a)'] }).shows)).toBe(true);
  });
});

test('a mover without a name gets a body, and an order is drawn as its steps', () => {
  const lift = stageText(
    `(:predicates (here ?f) (over ?a ?b))
     (:action up :parameters (?a ?b) :precondition (and (here ?a) (over ?a ?b)) :effect (and (here ?b) (not (here ?a))))
     (:action down :parameters (?a ?b) :precondition (and (here ?a) (over ?b ?a)) :effect (and (here ?b) (not (here ?a))))`,
    '(:objects a b c d) (:init (here b) (over a b) (over a c) (over a d) (over b c) (over b d) (over c d))',
  );
  expect(lift.frame().holderOf('(here)')).toBe('b');
  expect(lift.frame().linked('path')).toEqual(['a - b', 'b - c', 'c - d']);
});

test('money is a number and not a bar, and telling names choose shapes', () => {
  const world = [
    `(:types trader - person item stall) (:predicates (lies ?i - item ?s - stall) (holds ?p - person ?i - item))
     (:functions (gold ?p - person))
     (:action buy :parameters (?p - person ?i - item ?s - stall) :precondition (lies ?i ?s)
       :effect (and (not (lies ?i ?s)) (holds ?p ?i) (decrease (gold ?p) 1)))`,
    `(:objects ann - trader gold-coins2 gold-key bread marigold - item s - stall)
     (:init (= (gold ann) 12345) (lies gold-coins2 s) (lies gold-key s) (lies bread s) (lies marigold s))`,
  ];
  const staged = stageText(...world, { agents: ['person'] });
  const shapes = ['ann', 'gold-coins2', 'gold-key', 'bread', 'marigold'].map((name) => staged.object(name).shape);
  expect(shapes).toEqual(['person', 'coins', 'key', 'loaf', 'box']);
  expect([staged.frame().gauged(), staged.frame().counted()]).toEqual([[], ['gold ann 12345']]);
  expect(
    stageText(...world, { scene: { predicates: { gold: 'gauge' } } })
      .frame()
      .gauged(),
  ).toEqual([['ann', 1]]);
});
