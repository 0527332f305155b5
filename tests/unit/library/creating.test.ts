import { describe, expect, test } from 'vitest';
import { driverOf } from '../../../src-main/api/call';
import { sourceOf } from '../../../src-main/api/source';
import { WORLD_CALLS } from '../../../src-main/api/world-calls';
import { loadWorld } from '../../../src-main/engine/world/load-world';
import { World } from '../../../src-main/engine/world/world';
import { openWorld } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';
import { Dice } from '../support/dice';
import { edited, KINDS_OF_SITE, marketTown } from '../support/market-town';
import { replay } from '../support/replay.mjs';
import { VALLEY } from '../support/valley';

const AT_GATE = '(and (at ?self gate) (assign (gold ?self) 0))';

function finestOf(files) {
  return JSON.parse(files['alibi.json']).levels.length;
}

function deedsOf(world, agent: string) {
  return world.story(agent).map(({ text }) => text);
}

describe.each(KINDS_OF_SITE)('creating in a site with %s', (kind) => {
  const files = marketTown(kind);
  const running = () => {
    const world = openWorld(files);
    world.advance(10);
    return world;
  };

  test('an agent lives by the goals of its type, even of a type that had no members', () => {
    const world = running();
    expect(world.create('Ghost', { name: 'Casper', effect: '(at casper gate)' })).toBe('casper');
    expect(world.create('pilgrim', { effect: AT_GATE })).toBe('pilgrim-1');
    expect(world.agents()).toEqual(['ann', 'bob', 'cat', 'casper', 'pilgrim-1']);
    world.advance(20);
    expect(deedsOf(world, 'casper')).toContain('(walk casper square chapel)');
    expect(deedsOf(world, 'pilgrim-1')).toContain('(pray pilgrim-1 chapel)');
    expect(JSON.stringify([world.facts(), world.history()])).not.toContain('spare');
  });

  test('a thing exists for quantifiers, actions and questions only from its creation', () => {
    const world = running();
    world.create('place', { name: 'well' });
    world.create('crate', { name: 'keg', effect: '(lies keg lane)' });
    world.advance(20);
    expect(world.facts()['(roll)']).toBe(4 + 5 + 5);
    const unsealed = (time) =>
      world.ask('(not (holds cat ?c))', { from: time, to: time }).map(({ objects }) => objects);
    expect(JSON.stringify(unsealed(5))).not.toContain('keg');
    expect(world.ask('(exists (?l - place) (= ?l well))', { from: 0, to: 9 })).toEqual([]);
    expect(world.ask('(exists (?l - place) (= ?l well))', { from: 11, to: 12 })).toHaveLength(1);
    expect(world.history().flatMap(({ change }) => (change?.kind === 'create' ? change : []))).toMatchObject([
      { name: 'well', type: 'place' },
      { name: 'keg', type: 'crate', effect: '(and (lies keg lane))' },
    ]);
  });

  test('a new place that is joined to the map is walked to', () => {
    const world = running();
    world.create('place', { name: 'path', effect: '(and (road gate ?self) (road ?self gate))' });
    world.advance(5);
    world.create('place', { name: 'grotto', effect: '(and (road path grotto) (road grotto path) (shrine grotto))' });
    world.set('(not (shrine chapel))');
    world.advance(40);
    expect(deedsOf(world, 'cat')).toContain('(pray cat grotto)');
  });

  test('a refusal changes nothing', () => {
    const [world, twin] = [running(), running()];
    for (const each of [world, twin]) each.create('crate');
    const refusals: [string, object, RegExp][] = [
      ['crte', {}, /no type "crte"; did you mean "crate"/],
      ['crate', { name: 'ann' }, /already an object "ann"/],
      ['crate', { name: 'crate-1' }, /already an object/],
      ['crate', { name: 'two words' }, /cannot be the name/],
      ['crate', { name: ':spare:3' }, /cannot be the name/],
      ['ghost', { effect: '(at ?self attic)' }, /column 11.*attic/],
      ['ghost', { effect: '(and (at ?self gate) (at ?self lane))' }, /cannot both hold/],
      ['ghost', { name: 'x', effect: '(assign (gold ann) (gold x))' }, /without a value/],
      ['crate', { name: 'x', effect: '(assign (gold ann) (/ 1 0))' }, /without a value/],
    ];
    for (const [type, details, message] of refusals) expect(() => world.create(type, details)).toThrow(message);
    for (const each of [world, twin]) each.advance(20);
    expect(world.history()).toEqual(twin.history());
    expect(world.create('ghost', { name: 'x' })).toBe('x');
  });

  test('a fork creates objects of its own, and goes on as the same calls would without it', () => {
    const open = () => new World(loadWorld(sourceOf(files)).definition);
    const create = (world, name) => WORLD_CALLS.create.run(driverOf(world), { type: 'trader', name, effect: AT_GATE });
    const [world, alone] = [open(), open()];
    for (const each of [world, alone]) {
      create(each, 'dan');
      each.advanceTo(10);
    }
    const fork = world.fork();
    create(fork, 'fay');
    for (const each of [world, alone]) create(each, 'eve');
    for (const each of [world, alone, fork]) each.advanceTo(40);
    const told = (each) => WORLD_CALLS.history.run(driverOf(each), {});
    expect(told(world)).toEqual(told(alone));
    expect(JSON.stringify(told(fork))).toBe(JSON.stringify(told(alone)).replace(/\beve\b/g, 'fay'));
    const again = new World(world.definition, { inputs: { entries: world.inputs.entries } });
    again.advanceTo(40);
    expect(told(again)).toEqual(told(world));
  });

  test.each([1, 2, 3])('after creations, edits and saves, the past is valid and a copy goes on alike (%i)', (seed) => {
    const dice = new Dice(seed);
    let project = files;
    const world = openWorld(project, { seed });
    let copy = openWorld(project, { seed });
    const places = ['gate', 'lane', 'square'];
    const both = (call) => [world, copy].map(call)[0];
    for (let step = 0; step < 14; step++) {
      const [place, type] = [dice.pick(places), dice.pick(['trader', 'pilgrim', 'crate', 'place'])];
      const effect = {
        crate: `(lies ?self ${place})`,
        place: `(and (road ?self ${place}) (road ${place} ?self) (${dice.pick(['shrine', 'stall'])} ?self))`,
      }[type];
      // Many at once use up the spare room.
      for (let count = kind !== 'searched' && dice.chance(15) ? 20 : 1; count > 0; count--) {
        const name = dice.chance(50) ? `new-${step}-${count}` : undefined;
        const made = both((each) => each.create(type, { name, effect: effect ?? AT_GATE.replace('gate', place) }));
        if (type === 'place') places.push(made);
      }
      if (dice.chance(30)) {
        project = marketTown(kind, { weights: { walk: 1 + dice.below(3), seal: dice.below(2) } });
        both((each) => each.reload(project));
      }
      const [level, seconds] = [1 + dice.below(finestOf(files)), 5 * dice.below(3)];
      if (dice.chance(40)) both((each) => each.pin(level));
      both((each) => each.advance(seconds));
      if (dice.chance(50)) copy = openWorld(project, { saved: copy.save() });
      expect(copy.notes).toEqual([]);
    }
    both((each) => each.pin(finestOf(files)));
    expect(copy.history()).toEqual(world.history());
    expect(copy.counters()).toEqual(world.counters());
    const { faults, steps } = replay(files, world.history(), world.facts());
    expect(faults).toEqual([]);
    expect(steps).toBeGreaterThan(50);
  });

  test('created objects outlast an edit that declares one of them, and go with their type', () => {
    const world = running();
    world.create('ghost', { name: 'casper', effect: '(at casper lane)' });
    const declared = edited(
      edited(files, 'box - crate', 'box - crate casper - ghost'),
      '(:init',
      '(:init (at casper gate)',
    );
    expect(world.reload(declared).join()).toMatch(/keeps the objects that it created.*casper/);
    expect(Object.keys(world.facts()).filter((fact) => fact.includes('casper'))).toEqual(['(at casper lane)']);
    const notes = world.reload(edited(marketTown(kind, { goals: [] }), ' ghost - person', ' - person')).join();
    expect(notes).toContain('the project no longer has: casper');
    expect(notes).not.toContain('spare');
    world.advance(10);
    expect(world.agents()).toEqual(['ann', 'bob', 'cat']);
  });
});

test('a lifted run with created agents is the run of a pool that had them from the start', () => {
  const pooled = openWorld(marketTown('one level', { pools: { pilgrim: { size: 8 } } }));
  const created = openWorld(marketTown('one level'));
  created.reserve({ pilgrim: 8 });
  for (let count = 0; count < 8; count++) {
    expect(created.create('pilgrim', { effect: AT_GATE })).toBe(pooled.spawn('pilgrim', { effect: AT_GATE }));
    for (const world of [pooled, created]) world.advance(7);
  }
  const actions = (world) => world.history().map((turn) => turn.actions);
  expect(actions(created)).toEqual(actions(pooled));
  expect(created.facts()).toEqual(pooled.facts());
});

test('a newcomer ends no trip that it cannot spoil, and one that it can', () => {
  const walks = (files, effect: string) => {
    const world = openWorld(files);
    world.reserve({ crate: 1 });
    world.advance(1);
    world.create('crate', { effect });
    world.advance(9);
    world.pin(2);
    expect(replay(files, world.history(), world.facts()).faults).toEqual([]);
    return deedsOf(world, 'cat').includes('(walk cat square chapel)');
  };
  const barred = edited(
    edited(marketTown('errands'), '(road ?a ?b))', '(road ?a ?b) (not (exists (?c - crate) (bars ?c ?b))))'),
    '(swept ?l - place)',
    '(swept ?l - place) (bars ?c - crate ?l - place)',
  );
  expect(walks(marketTown('errands'), '(lies ?self chapel)')).toBe(true);
  expect(walks(barred, '(bars ?self chapel)')).toBe(false);
});

test('a pool keeps its size, and creating goes beyond it with its start', () => {
  const world = openWorld(readProject('resources/examples/smugglers'));
  world.advance(7200);
  expect([world.spawn('sailor'), world.spawn('sailor')]).toEqual(['sailor-1', 'sailor-2']);
  expect(() => world.spawn('sailor')).toThrow(/create one/);
  expect(world.create('sailor')).toBe('sailor-3');
  world.advance(3600);
  world.pin(2);
  expect(world.ask('(and (at sailor-3 dock) (= (gold sailor-3) 5))', { from: 7200, to: 7200 })).toHaveLength(1);
  world.retire('sailor-3');
  expect(world.create('sailor', { name: 'sailor-3' })).toBe('sailor-3');
});

test('only one of the sites that share a problem gains the object, and travellers go on', () => {
  const files = readProject(VALLEY);
  const world = openWorld(files);
  world.advance(100);
  const everybody = () => world.sites().flatMap(({ name }) => world.agents(name));
  const before = everybody();
  expect(world.create('person', { name: 'zed', site: 'Brook' })).toBe('Brook/zed');
  expect(everybody().filter((name) => !before.includes(name))).toEqual(['Brook/zed']);
  const copy = openWorld(files, { saved: world.save() });
  const events = world.advance(3000);
  expect(events.some(({ kind }) => kind === 'arrival')).toBe(true);
  expect(copy.advance(3000)).toEqual(events);
});

test('without types a unary predicate stands for one, and a move without links reaches only places that exist', () => {
  const world = openWorld({
    'alibi.json': JSON.stringify({
      format: 1,
      kind: 'planning',
      problem: 'p.pddl',
      agents: ['bird'],
      levels: [{ domain: 'd.pddl' }],
    }),
    'd.pddl': `(define (domain d) (:predicates (bird ?b) (tree ?t) (on ?b ?t))
      (:action fly :parameters (?b ?from ?to) :precondition (and (bird ?b) (on ?b ?from) (tree ?to))
        :effect (and (not (on ?b ?from)) (on ?b ?to))))`,
    'p.pddl':
      '(define (problem p) (:domain d) (:objects jay oak elm) (:init (bird jay) (tree oak) (tree elm) (on jay oak)) (:goal (and)))',
  });
  world.create('tree', { name: 'ash' });
  world.create('bird', { name: 'wren', effect: '(on wren elm)' });
  world.advance(100);
  const visited = new Set(world.story('wren').map((deed) => deed.text.split(' ').at(-1)));
  expect([...visited].sort()).toEqual(['ash)', 'elm)', 'oak)']);
});
