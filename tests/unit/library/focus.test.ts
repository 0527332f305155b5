/** Detail for each agent: a focus within a site that stays at its errand level. */
import { describe, expect, test } from 'vitest';
import { openWorld, type World } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';
import { problemFor } from '../../bench/worlds/game-world';
import { Dice } from '../support/dice';
import { randomGame } from '../support/random-game';
import { replay } from '../support/replay.mjs';

const RUNS = Number(process.env.RUNS ?? 10);
const HOUR = 3600;
const colony = readProject('resources/examples/colony');
const gulch = readProject('resources/examples/dry-gulch');

const placesOf = (files) => /(t0(?: t\d+)*) - place/.exec(files['problem.pddl'])[1].split(' ');
const outcome = (world: World) => [world.history(), world.facts(), world.counters()];
const finestTurns = (turns) => turns.flatMap((turn) => turn.alibi ?? [turn]);
const attempt = (call: () => unknown) => {
  try {
    call();
  } catch (error) {
    if (error.code !== 'refused') throw error;
  }
};

/** Plays a random game under a focus that moves, jumps, comes and goes. `meanwhile` may look at the world or replace it. */
function play(seed: number, meanwhile = (world: World) => world, options = {}) {
  const { source, change } = randomGame(seed, { people: 7 });
  const dice = new Dice(seed + 77);
  const places = placesOf(source.files);
  let world = openWorld(source.files, { seed, ...options });
  world.setPlaces(Object.fromEntries(places.map((place, index) => [place, [10 * index, 0]])));
  const people = world.agents();
  const events = [];
  let x = 0;
  for (let frame = 0; frame < 70; frame++) {
    x = dice.chance(10) ? dice.below(100) : x + 2;
    const kind = dice.pick(['range', 'range', 'range', 'names', 'both', 'same', 'same', 'away', 'all', 'set', 'act']);
    const names = dice.several(1, 2, () => dice.pick([...people, ...places, 'hall']));
    if (kind === 'range') world.observe({ at: [x, 0], range: 15 });
    if (kind === 'names') world.observe([{ observability: 1, focus: names }]);
    if (kind === 'both') world.observe([{ focus: names }, { at: [x, 0], range: 5 }, { at: [90 - x, 0], range: 5 }]);
    if (kind === 'away') world.observe(null);
    if (kind === 'all' && dice.chance(30)) world.pin(2);
    else world.pin(null);
    if (kind === 'set') attempt(() => world.set(change()));
    if (kind === 'act') {
      const [agent, lot] = [dice.pick(people), dice.below(100)];
      const actions = world.possibleActions(agent);
      if (actions.length > 0) attempt(() => world.act(actions[lot % actions.length].text));
    }
    events.push(...world.advance(dice.pick([0.3, 1, 1, 2.5, 11])));
    world = meanwhile(world);
  }
  return { world, events, files: source.files };
}

describe('random games under a moving and a jumping focus', () => {
  // With seed 59, a run is saved while an agent walks to meet another.
  const seeds = [...Array.from({ length: RUNS }, (_, index) => index + 1), 59];

  test.each(seeds)('have a sound past that looking, slicing and saving do not change, with seed %i', (seed) => {
    const { world, files, events } = play(seed);
    const { faults, hurried } = replay(files, world.history(), world.facts());
    expect({ faults, hurried }).toEqual({ faults: [], hurried: 0 });
    const looking = (each: World) => {
      each.facts();
      each.prepare(0);
      each.upcoming();
      return each;
    };
    const looked = play(seed, looking);
    expect(outcome(looked.world)).toEqual(outcome(world));
    expect(looked.events).toEqual(events);
    const reopened = play(seed, (each) => openWorld(files, { saved: each.save() }));
    expect(outcome(reopened.world)).toEqual(outcome(world));
    expect(reopened.events).toEqual(events);
    expect(outcome(play(seed, undefined, { reportFromLevel: 3 }).world)).toEqual(outcome(world));
  });

  test('report every deed once, at one level or the other', () => {
    for (const seed of seeds.slice(0, 10)) {
      const { world, events } = play(seed);
      world.pin(2);
      const deeds = (turns) =>
        turns
          .flatMap(({ actions, start }) => actions.map((action) => `${action.start ?? start} ${action.text}`))
          .filter((text) => !/\((walk|run|climb|go) /.test(text))
          .sort();
      const reported = [...events, ...world.advance(0)].flatMap((event) => (event.kind === 'turn' ? event.turn : []));
      expect(deeds(reported)).toEqual(deeds(finestTurns(world.history())));
    }
  });
});

describe('a focus', () => {
  const tileOf = (facts, agent: string) =>
    Object.keys(facts)
      .find((fact) => fact.startsWith(`(at ${agent} `))
      ?.slice(agent.length + 5, -1);
  const pointOf = (tile: string) => {
    const [column, row] = tile.slice(1).split('-').map(Number);
    return [2 * column - 49, 2 * row - 20];
  };
  /** Follows the `focus` events. */
  const follow = (inFocus: Set<string>, events) => {
    for (const { entered, left } of events.filter(({ kind }) => kind === 'focus')) {
      for (const agent of entered) inFocus.add(agent);
      for (const agent of left) inFocus.delete(agent);
    }
  };

  test('holds exactly those in range of a walking observer, and reports each of their steps', () => {
    const world = openWorld(colony, { reportFromLevel: 2 });
    world.advance(2 * HOUR);
    const inFocus = new Set<string>();
    let steps = 0;
    for (let turn = 0; turn < 150; turn++) {
      const at: [number, number] = [-45 + 0.6 * turn, 0];
      world.observe({ at, range: 18 });
      const before = [...inFocus];
      const events = world.advance(4);
      const { actions } = events.find(({ kind, turn }) => kind === 'turn' && !turn.change).turn;
      const ran = world.history({ from: world.time - 1 }).findLast(({ change }) => !change).actions;
      expect(actions).toEqual(expect.arrayContaining(ran.filter(({ agent }) => before.includes(agent))));
      steps += actions.length;
      follow(inFocus, events);
      const facts = world.facts();
      const isInRange = (agent: string) =>
        Math.hypot(...pointOf(tileOf(facts, agent)).map((each, axis) => each - at[axis])) <= 18;
      expect([...inFocus].sort()).toEqual(world.agents().filter(isInRange).sort());
      expect(world.sites()[0]).toMatchObject({ level: 1, inFocus: inFocus.size });
    }
    expect(steps).toBeGreaterThan(100);
    world.observe(null);
    follow(inFocus, world.advance(0));
    expect(inFocus.size).toBe(0);
  });

  test('on an agent takes in its room, and a room stands for its tiles', () => {
    for (const name of ['ada', 'kitchen-1']) {
      const world = openWorld(colony);
      world.advance(15 * HOUR);
      const inFocus = new Set<string>();
      world.observe([{ observability: 1, focus: [name.toUpperCase()] }]);
      follow(inFocus, world.advance(8));
      const facts = Object.keys(world.facts());
      const room = name === 'ada' ? facts.find((fact) => fact.startsWith('(inside ada ')).slice(12, -1) : name;
      const inside = world.agents().filter((agent) => facts.includes(`(inside ${agent} ${room})`));
      expect(inside.length).toBeGreaterThan(1);
      expect([...inFocus].sort()).toEqual(inside.sort());
    }
  });

  test('keeps the counters as fair as the errand level does', () => {
    const totals = (observe: (world: World, step: number) => void) => {
      const sums: Record<string, number> = {};
      for (let seed = 1; seed <= 6; seed++) {
        const world = openWorld(gulch, { seed, reportFromLevel: 3 });
        for (let step = 0; step < 96; step++) {
          observe(world, step);
          world.advance(1800);
        }
        for (const [name, count] of Object.entries(world.counters())) sums[name] = (sums[name] ?? 0) + count;
      }
      return sums;
    };
    const full = totals((world) => world.pin(2));
    const places = ['saloon', 'main-street', 'store', 'pithead', 'church', 'jail'];
    const jumping = totals((world, step) => world.observe([{ focus: [places[step % 6], world.agents()[step % 11]] }]));
    for (const [name, count] of Object.entries(full))
      expect(Math.abs(jumping[name] - count), name).toBeLessThan(0.1 * count + 4 * Math.sqrt(count));
  });

  test('shrinks to a budget, the first names last, and a replay of the choices repeats that', () => {
    const run = (options = {}) => {
      const world = openWorld(colony, options);
      world.advance(2 * HOUR);
      const counts = [null, 0, 1e6].map((budget) => {
        world.setBudget(budget);
        world.observe([{ focus: ['ada'] }, { at: [0, 0], range: 500 }]);
        world.advance(8);
        return world.sites()[0].inFocus;
      });
      return { world, counts };
    };
    const { world, counts } = run();
    expect(counts).toEqual([world.agents().length, 0, world.agents().length]);
    expect(outcome(run({ choices: world.choices() }).world)).toEqual(outcome(world));
    const limited = run({ choices: world.choices().map((each) => ({ ...each, focusLimit: 3 })) }).world;
    limited.advance(40);
    expect(limited.sites()[0].inFocus).toBeLessThanOrEqual(3);
    expect(limited.sites()[0].inFocus).toBeGreaterThan(0);
  });

  test('in a sliced town gives the same run, and draws everybody on their way through the morning rush', () => {
    const files = { ...colony, 'problem.pddl': problemFor('colony', 168) };
    const tiles = [...new Set(files['problem.pddl'].match(/\bt\d+-\d+\b/g))];
    const [sliced, plain] = [true, false].map((isSliced) => {
      const world = openWorld(files, { sliced: isSliced, reportFromLevel: 3 });
      world.setPlaces(Object.fromEntries(tiles.map((tile) => [tile, pointOf(tile)])));
      let longestStride = 0;
      for (let last = world.positions(); world.time < 2400; ) {
        world.observe({ at: [world.time / 20, 0], range: 30 });
        world.advance(1);
        const now = world.positions();
        for (const [at, x] of now.x.entries())
          longestStride = Math.max(longestStride, Math.hypot(x - last.x[at], now.y[at] - last.y[at]));
        last = now;
      }
      return { longestStride, facts: world.facts(), counters: world.counters() };
    });
    expect([sliced.facts, sliced.counters]).toEqual([plain.facts, plain.counters]);
    expect(sliced.longestStride).toBeCloseTo(0.5, 2);
  });

  test('raises the whole of a site that has no errand level', () => {
    const world = openWorld(readProject('resources/examples/smugglers'));
    world.observe([{ observability: 1, focus: ['ines'] }]);
    expect(world.sites()[0]).toMatchObject({ level: 2, inFocus: 0 });
  });

  test('of several sites goes by world-wide names, and the best of several readings counts', () => {
    const world = openWorld(readProject('resources/examples/kingdom'), { reportFromLevel: 3 });
    const [first, second, third] = world.sites().map(({ name }) => name);
    const resident = world.agents(second).find((name) => name.includes('/'));
    world.observe([{ focus: [resident] }, { site: third, observability: 1 }, { site: third, observability: 0 }]);
    world.advance(600);
    const status = (site: string) => world.sites().find(({ name }) => name === site);
    expect([first, second, third].map((site) => [status(site).level, status(site).inFocus > 0])).toEqual([
      [1, false],
      [1, true],
      [2, false],
    ]);
  });

  test.each([
    [[{ focus: ['adda'] }], 'refused', 'no agent or place "adda" to focus on; did you mean "ada"?'],
    [[{ at: [0, 0], focus: ['ada'] }], 'argument', 'an observer with "at" has no "focus"'],
    [[{ range: 5 }], 'argument', '"range" needs "at"'],
    [{ at: [0, 0], range: -1 }, 'argument', 'range'],
  ])('refuses %j and keeps the one before', (observer, code, message) => {
    const world = openWorld(colony);
    world.observe([{ focus: ['bram'] }]);
    expect(() => world.observe(observer)).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(message) }),
    );
    world.advance(8);
    expect(world.sites()[0].inFocus).toBeGreaterThan(0);
  });
});
