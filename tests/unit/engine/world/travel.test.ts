import fc from 'fast-check';
import { expect, test } from 'vitest';
import { driverOf } from '../../../../src-main/api/call';
import { WORLD_CALLS } from '../../../../src-main/api/world-calls';
import { callText } from '../../../../src-main/engine/pddl/model';
import { loadProject } from '../../../../src-main/engine/project/loading/load';
import { retireAgent } from '../../../../src-main/engine/regions/planning/directing/directing';
import { PlanningDefinition } from '../../../../src-main/engine/regions/planning/region/planning-definition';
import { turnsAt } from '../../../../src-main/engine/regions/planning/site/site-turn';
import { World } from '../../../../src-main/engine/world/world';
import { levelsOf, opened, pin, savedText, send, simulationsOf, start } from '../../support/running';
import { valley, valleySource } from '../../support/valley';
import { action, level, projectOf, sourceOf } from '../../support/worlds';

const TRAVELLERS = ['hero', 'marco', 'nell', 'pilgrim'];
/** Two villages of 12 coins and 10 apples, the abbey, and the travellers. */
const GOODS = { coins: 2 * 12 + 30 + 36, apples: 2 * 10 + 12 + 3, ring: 1, relic: 1 };

const whereaboutsIn = (world: World) => WORLD_CALLS.travellers.run(driverOf(world), {});

function goodsOf(world: World, level?: number) {
  const holdings = [
    ...world.regions.map(({ simulation: own }) => {
      const number = level ?? own.level;
      return own.ground.levels[number - 1].snapshot(own.history.stateAt(number));
    }),
    ...world.travel.travellers.map(({ pack }) => pack),
  ];
  const goods = { coins: 0, apples: 0, ring: 0, relic: 0 };
  for (const { facts, values } of holdings) {
    for (const { name, terms } of facts) if (name === 'has') goods[terms[1]]++;
    for (const { fluent, value } of values) goods[fluent.name] += value;
  }
  return goods;
}

function expectEachInOnePlace(world: World) {
  for (const { traveller, site, journey } of world.travel.travellers) {
    const hosts = world.regions.filter(({ simulation: own }) => !own.absent.has(traveller.name));
    const placing = world.regions.filter(({ simulation: own }) =>
      own.running
        .snapshot(own.state)
        .facts.some(({ name, terms }) => name === 'visiting' && terms[0] === traveller.name),
    );
    const expected = journey ? [] : [site.name];
    expect([hosts, placing].map((sites) => sites.map(({ name }) => name))).toEqual([expected, expected]);
  }
}

/** By the finest histories alone: stays never overlap, and each ends at the exit, on foot. Gives the journeys. */
function checkFinestStays(world: World, name: string) {
  const stays = world.regions.flatMap(({ name: site, simulation: own }) => {
    const found = [];
    const finest = own.ground.levels[2];
    for (const turn of own.history.roots.flatMap((root) => turnsAt(root, 3))) {
      const isHere = found.at(-1)?.to === Number.POSITIVE_INFINITY;
      if (!isHere) expect(turn.actions.filter(({ terms }) => terms.includes(name))).toEqual([]);
      if (turn.change?.name !== name) continue;
      expect(turn.change.kind).toBe(isHere ? 'retire' : 'spawn');
      if (!isHere) {
        found.push({ site, from: turn.end, to: Number.POSITIVE_INFINITY });
        continue;
      }
      Object.assign(found.at(-1), { to: turn.end, towards: turn.change.site });
      const facts = finest.snapshot(turn.before).facts.map(callText);
      expect(facts).toContain(`(at ${name} ${site === 'Abbey' ? 'porch' : 'gate'})`);
      if (site !== 'Abbey') expect(facts).not.toContain(`(seated ${name})`);
    }
    return found;
  });
  stays.sort((first, second) => first.from - second.from);
  expect(stays[0].from).toBe(0);
  const along = { Ashford: 0, Brook: 100, Abbey: 145 };
  stays.slice(1).forEach(({ site, from }, index) => {
    const left = stays[index];
    expect(site).toBe(left.towards);
    expect(from).toBeGreaterThanOrEqual(left.to + Math.abs(along[site] - along[left.site]));
  });
  return stays.length - 1;
}

test('travellers and goods are conserved under any sequence of levels', () => {
  const project = projectOf(valleySource({ travel: { stay: 30 } }));
  const definition = new PlanningDefinition(project);
  const site = fc.nat(2);
  const step = fc.record({
    levels: fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 3, maxLength: 3 }),
    seconds: fc.integer({ min: 1, max: 130 }),
    order: fc.option(fc.tuple(fc.constantFrom(...TRAVELLERS), site)),
    restores: fc.constantFrom(false, false, false, false, true),
  });
  let journeys = 0;
  const property = fc.property(fc.nat(), fc.array(step, { minLength: 6, maxLength: 12 }), (seed, steps) => {
    let world = new World(definition, { seed });
    const pinAll = (levels: number[]) => {
      for (const [index, { name }] of world.regions.entries()) pin(world, name, levels[index]);
      expect(levelsOf(world)).toEqual(levels);
    };
    for (const { levels, seconds, order, restores } of steps) {
      pinAll(levels);
      if (order) send(world, order[0], world.regions[order[1]].name);
      if (restores) ({ world } = opened(definition, savedText(world)));
      world.advanceTo(world.time + seconds);
      expect(goodsOf(world)).toEqual(GOODS);
      expectEachInOnePlace(world);
    }
    pinAll([3, 3, 3]);
    for (const number of [1, 2, 3]) expect(goodsOf(world, number)).toEqual(GOODS);
    expect(simulationsOf(world).map((each) => each.history.anchors)).toEqual([0, 0, 0]);
    for (const name of TRAVELLERS) journeys += checkFinestStays(world, name);
  });
  fc.assert(property, { seed: 7, numRuns: Number(process.env.RUNS ?? 25) });
  expect(journeys).toBeGreaterThan(100);
});

test('travellers are conserved where the past is forgotten', () => {
  const world = valley({ horizon: { turns: 4 } });
  for (let round = 0; round < 12; round++) {
    const site = world.regions[round % 3];
    world.advanceTo(world.time + 900);
    pin(world, site.name, 3);
    expect(site.simulation.level).toBe(3);
    world.advanceTo(world.time + 20);
    expect(goodsOf(world)).toEqual(GOODS);
    expectEachInOnePlace(world);
    pin(world, site.name, undefined);
  }
});

test('a traveller that is sent walks to the exit, passes the sites on the way, and takes the time of the roads', () => {
  const world = valley({ travel: { travellers: [{ name: 'hero', home: 'Ashford' }] }, controlled: [] });
  const [hero] = world.travel.travellers;
  pin(world, 'ashford', 2);
  send(world, 'hero', 'Abbey');
  world.advanceTo(20);
  expect(whereaboutsIn(world)[0]).toEqual({ name: 'hero', at: 'Ashford', bound: 'Abbey' });
  world.advanceTo(179);
  expect(hero.journey.way.map(({ site, time }) => [site.name, time])).toEqual([
    ['Ashford', 30],
    ['Brook', 130],
    ['Abbey', 175],
  ]);
  world.advanceTo(180);
  expect(whereaboutsIn(world)[0]).toEqual({ name: 'hero', at: 'Abbey' });
});

test('a controlled traveller leaves only once the player has brought it to the exit', () => {
  const world = valley();
  const hero = world.travel.find('Hero');
  send(world, 'hero', 'Brook');
  world.advanceTo(600);
  expect(whereaboutsIn(world)[0]).toMatchObject({ at: 'Ashford', bound: 'Brook' });
  expect(() => retireAgent(hero.site.simulation, 'hero')).toThrow('is a traveller');
});

test('a route is followed round and round, and a roamer keeps to the roads', () => {
  const legs = { marco: [], pilgrim: [] };
  const world = valley({}, { report: { fromLevel: 4, alibis: 0 } });
  world.advanceTo(6000);
  for (const { kind, site, traveller, destination } of world.takeEvents())
    if (kind === 'departure') legs[traveller].push(`${site}>${destination}`);
  expect(legs.marco.slice(0, 4)).toEqual(['Ashford>Brook', 'Brook>Abbey', 'Abbey>Ashford', 'Ashford>Brook']);
  expect(new Set(legs.pilgrim)).toEqual(new Set(['Abbey>Brook', 'Brook>Abbey', 'Brook>Ashford', 'Ashford>Brook']));
});

test('nobody is sent where no road leads', () => {
  const world = valley({ travel: { roads: [], travellers: [{ name: 'hero', home: 'Ashford' }] } });
  expect(() => send(world, 'hero', 'Abbey')).toThrow('no roads lead from Ashford to Abbey');
  expect(() => world.travel.find('heor')).toThrow('did you mean "hero"');
});

const TWO_SITES = [
  { name: 'a', position: [0, 0] },
  { name: 'b', position: [1, 0] },
];

test('a belonging that only a finer level has is found by alibis, and travels', () => {
  const coarse = level('(rich ?p - person)', action('work', '', '(rich ?p)'));
  const fine = level('(rich ?p - person) (blistered ?p - person)', action('work', '', '(rich ?p) (blistered ?p)'));
  const travel = { travellers: [{ name: 'ann', home: 'a' }], carries: ['blistered'] };
  const world = start(
    projectOf(sourceOf([coarse, fine], '(:objects ann - person) (:init)', { sites: TWO_SITES, travel, idleWeight: 0 })),
  );
  send(world, 'ann', 'b');
  world.advanceTo(1);
  expect(WORLD_CALLS.belongings.run(driverOf(world), { traveller: 'ann' })).toEqual({ '(blistered ann)': true });
});

test('a traveller whose belongings have no alibi stays, and says why', () => {
  const coarse = level('(rich ?p - person)', action('work', '', '(rich ?p)'));
  const fine = level('(rich ?p - person) (blistered ?p - person)');
  const travel = { travellers: [{ name: 'ann', home: 'a' }], carries: ['blistered'] };
  const world = start(
    projectOf(sourceOf([coarse, fine], '(:objects ann - person) (:init)', { sites: TWO_SITES, travel, idleWeight: 0 })),
  );
  send(world, 'ann', 'b');
  world.advanceTo(20);
  expect(whereaboutsIn(world)[0]).toMatchObject({ at: 'a', hindrance: expect.stringContaining('has no alibi') });
  expect(simulationsOf(world).map((site) => site.absent.has('ann'))).toEqual([false, true]);
});

test('what rules do at a site while a traveller is away is not its lot, and what it brings is not counted as made', () => {
  const rules = [
    { name: 'alms', every: 60, do: '(forall (?p - person ?k - keepsake) (and (has ?p ?k) (assign (coins ?p) 0)))' },
  ];
  const travel = { travellers: [{ name: 'pilgrim', home: 'Abbey' }] };
  const counters = { fetched: { fact: 'visiting' }, visits: { action: 'visit' } };
  const world = valley({ rules, travel, counters, controlled: [] });
  const [pilgrim] = world.travel.travellers;
  send(world, 'pilgrim', 'Brook');
  while (pilgrim.since === 0) world.advanceTo(world.time + 60);
  expect(world.travel.belongingsOf(pilgrim).facts.map(callText)).toEqual(['(has pilgrim relic)']);
  const totals = world.counters();
  expect(totals.get('fetched')).toBe(totals.get('visits'));
});

test('where a level has coarser places, a traveller first goes to the one that holds the exit', () => {
  const moving = (at: string, type: string) =>
    `(define (domain d) (:requirements :adl) (:types person ${type})
      (:predicates (${at} ?p - person ?x - ${type}))
      (:action go :parameters (?p - person ?a ?b - ${type}) :precondition (and (${at} ?p ?a) (not (= ?a ?b)))
        :effect (and (not (${at} ?p ?a)) (${at} ?p ?b))))`;
  const sourceWith = (leaves: string) => ({
    files: {
      'alibi.json': JSON.stringify({
        format: 1,
        kind: 'planning',
        problem: 'p.pddl',
        agents: ['person'],
        levels: [{ domain: '1.pddl', projection: 'regions.pddl', turnSeconds: 4 }, { domain: '2.pddl' }],
        sites: TWO_SITES,
        travel: { travellers: [{ name: 'ann', home: 'a', roams: true }], leaves, arrives: '(at ?self gate)', stay: 12 },
      }),
      '1.pddl': moving('in', 'region'),
      '2.pddl': moving('at', 'spot'),
      'regions.pddl': `(define (projection r) (:objects north south - region) (:predicates (part ?s - spot ?r - region))
        (:init (part gate north) (part well north) (part pond south))
        (:derived (in ?p - person ?r - region) (exists (?s - spot) (and (at ?p ?s) (part ?s ?r)))))`,
      'p.pddl':
        '(define (problem p) (:domain d) (:objects ann - person gate well pond - spot) (:init (at ann pond)) (:goal (and)))',
    },
  });
  const codesOf = (leaves: string) => loadProject(sourceWith(leaves)).diagnostics.map(({ code }) => code);
  expect(codesOf('(at ?self gate)')).toEqual(['exit-too-fine']);
  expect(codesOf('(or (in ?self north) (at ?self gate))')).toContain('bad-setting');

  const project = projectOf(sourceWith('(and (in ?self north) (at ?self gate))'));
  let world = start(project);
  for (let time = 4; time <= 200; time += 4) {
    world.advanceTo(time);
    expect(world.travel.travellers[0].hindrance).toBeUndefined();
  }
  const restored = opened(new PlanningDefinition(project), savedText(world));
  ({ world } = restored);
  const exits = world.regions.flatMap(({ simulation: own }) =>
    own.history.roots
      .flatMap((root) => turnsAt(root, 2))
      .filter(({ change }) => change?.kind === 'retire')
      .map(({ before }) => own.ground.levels[1].snapshot(before).facts.map(callText)),
  );
  expect(restored.notes).toEqual([]);
  expect(exits.length).toBeGreaterThan(7);
  expect(new Set(exits.flat())).toEqual(new Set(['(at ann gate)']));
});
