import { describe, expect, test } from 'vitest';
import { openWorld } from '../../../src-main/library/index';
import { action, sourceOf } from '../support/worlds';

const move = (needs = '', does = '') =>
  action('walk', `(at ?p ?a) ${needs}`, `(not (at ?p ?a)) (at ?p ?b) ${does}`, '?a ?b - place');
const TILES = move('(clear ?b)', '(clear ?a) (not (clear ?b))');
const HANDS = [
  action(
    'take',
    '(at ?p ?x) (at ?i ?x) (empty ?p)',
    '(not (at ?i ?x)) (not (empty ?p)) (has ?p ?i)',
    '?i - item ?x - place',
  ),
  action('drop', '(at ?p ?x) (has ?p ?i)', '(at ?i ?x) (empty ?p) (not (has ?p ?i))', '?i - item ?x - place'),
].join(' ');
const PATTERNS = [
  'at ?t ?x',
  'has ?p ?i',
  'empty ?p',
  'clear ?x',
  'asleep ?p',
  'awake ?p',
  'jailed ?p',
  'day',
  'night',
].map((each) => `(${each})`);
const HOLDING = '(has ann axe) (at saw c) (empty bob)';

describe.each([1, 2])('setting a fact in a project of %i levels', (count) => {
  /** Returns the facts that an effect adds and, with a minus, those that it ends. Ann starts at a, and Bob at b. */
  function changes(actions: string, start: string, effect: string, settings = {}) {
    const domain = `(:types person item - thing place) (:constants a b c - place)
      (:predicates (at ?t - thing ?x - place) (has ?p - person ?i - item) (empty ?p - person) (clear ?x - place)
        (asleep ?p - person) (awake ?p - person) (jailed ?p - person) (made ?i - item) (day) (night)) ${actions}`;
    const problem = `(:objects ann bob - person axe saw - item) (:init (at ann a) (at bob b) ${start})`;
    const world = openWorld(sourceOf(Array(count).fill(domain), problem, settings).files);
    const facts = () =>
      PATTERNS.flatMap((pattern) =>
        world.ask(pattern).map(({ objects }) => pattern.replace(/\?\w/g, (variable) => objects[variable])),
      );
    const before = facts();
    world.set(effect);
    world.pin(count);
    const after = facts();
    const ended = before.filter((fact) => !after.includes(fact)).map((fact) => `-${fact}`);
    return [...after.filter((fact) => !before.includes(fact)), ...ended].sort().join(' ');
  }

  test.each([
    ['goods lie in several places', move(), '(at axe a) (at axe b)'],
    ['goods appear from nowhere', move() + action('forge', '', '(at ?i a)', '?i - item'), ''],
    ['goods follow their owner', move('', '(forall (?i - item) (when (has ?p ?i) (at ?i ?b)))'), ''],
    ['a prisoner is let out', move() + action('free', '(jailed ?p)', '(not (at ?p c)) (at ?p a)'), ''],
  ])('moves a person where %s', (_, actions, start) => {
    expect(changes(actions, start, '(at ann c)')).toBe('(at ann c) -(at ann a)');
  });

  test('moves a thing that is made once, but adds to goods that lie in several places', () => {
    const forge = action('forge', '(not (made ?i))', '(made ?i) (at ?i a)', '?i - item');
    expect(changes(move() + forge, '(made axe) (at axe a)', '(at axe c)')).toBe('(at axe c) -(at axe a)');
    const supply = action('supply', '', '(at ?i ?x)', '?i - item ?x - place');
    expect(changes(move() + supply, '(at axe a)', '(at axe c)')).toBe('(at axe c)');
  });

  test('ends the opposite state, whether actions or rules trade the two', () => {
    const naps =
      action('sleep', '(awake ?p)', '(not (awake ?p)) (asleep ?p)') +
      action('wake', '', '(not (asleep ?p)) (awake ?p)');
    expect(changes(naps, '(awake ann) (awake bob)', '(asleep ann)')).toBe('(asleep ann) -(awake ann)');
    const rules = [
      { name: 'Dusk', every: 100, do: '(and (night) (not (day)))' },
      { name: 'Dawn', every: 170, do: '(and (day) (not (night)))' },
    ];
    expect(changes(move(), '(day)', '(night)', { rules })).toBe('(night) -(day)');
  });

  test('leaves a fact that an action only happens to end', () => {
    const actions = [
      action('doze', '(not (jailed ?p))', '(asleep ?p)'),
      action('arrest', '', '(jailed ?p) (not (asleep ?p))'),
      action('free', '(jailed ?p)', '(not (jailed ?p))'),
    ];
    expect(changes(actions.join(' '), '(jailed ann)', '(asleep ann)')).toBe('(asleep ann)');
  });

  test('clears the tile that a figure leaves, and wipes nobody off the board', () => {
    expect(changes(TILES, '(clear c)', '(at ann c)')).toBe('(at ann c) (clear a) -(at ann a) -(clear c)');
    expect(() => changes(TILES, '(clear c)', '(at ann b)')).toThrow('(at ann b) would end (at bob b)');
    expect(changes(TILES, '(clear c)', '(and (at ann b) (at bob a))')).toBe(
      '(at ann b) (at bob a) -(at ann a) -(at bob b)',
    );
  });

  test('empties the hand that a tool leaves, and loses no tool', () => {
    expect(changes(HANDS, HOLDING, '(at axe b)')).toBe('(at axe b) (empty ann) -(has ann axe)');
    expect(() => changes(HANDS, HOLDING, '(has ann saw)')).toThrow('would end (has ann axe)');
    expect(changes(HANDS, HOLDING, '(and (has ann saw) (not (has ann axe)))')).toBe(
      '(has ann saw) -(at saw c) -(has ann axe)',
    );
  });
});
