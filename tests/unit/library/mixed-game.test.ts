/** Games that use every call at once, under a moving and a jumping focus, judged by independent interpreters. */
import { describe, expect, test } from 'vitest';
import { openWorld, type ProjectFiles, type Turn, type World, type WorldEvent } from '../../../src-main/library/index';
import { Dice } from '../support/dice';
import { ferryTown } from '../support/ferry-town';
import { attempt, filesOf, frameOf, localName, type Move } from '../support/mixed-game';
import { flatten, replay } from '../support/replay.mjs';
import { type Eyes, replaySight } from '../support/witness-oracle';

/** These give one site and two, each under a moving and a jumping focus. */
const SEEDS = [1, 2, 3, 4];
const FRAMES = 45;
const EYES: Eyes = {
  sees: (facts, witness, actor) =>
    ['at', 'inside'].some((name) => facts.where(name, witness).some((place) => facts.holds(name, actor, place))),
  moves: ['walk'],
};

const sitesOf = (world: World) => world.sites().map(({ name }) => name);
const outcomeOf = (world: World) => [
  world.counters(),
  world.travellers(),
  sitesOf(world).map((site) => [world.history(site), world.facts(site), world.pending(site), world.failedGoals(site)]),
];

/** Plays a game, and returns its calls with what each gave. */
function play(seed: number) {
  let files: ProjectFiles = filesOf(seed);
  const world = openWorld(files, { seed });
  const calls: { move: Move; files: ProjectFiles; result: unknown }[] = [];
  for (let frame = 0; frame < FRAMES; frame++)
    for (const move of frameOf(world, seed, frame)) {
      calls.push({ move, files, result: attempt(world, move) });
      if (move[0] === 'reload') files = move[1] as ProjectFiles;
    }
  return { world, files, calls, outcome: outcomeOf(world) };
}

function lookAround(world: World, dice: Dice): void {
  const site = dice.pick(sitesOf(world));
  const agent = dice.pick(world.agents(site));
  const from = Math.max(world.time - 10, 0);
  const reads: Move[] = [
    ['positions'],
    ['agent', agent],
    ['upcoming', site],
    ['story', agent, { from }],
    ['testimony', agent, { from }],
    ['beginTestimony', agent, { from }],
    ['ask', '(at ?who t4-1)', site],
    ['beginSave'],
    ['prepare', 0.05],
  ];
  for (const read of reads) if (dice.chance(20)) attempt(world, read);
}

const reported = new Set<string>();

describe.each(SEEDS)('a game of seed %i', (seed) => {
  let game: ReturnType<typeof play> | undefined;
  const played = () => (game ??= play(seed));

  test.each(['unobserved', 'read and reopened'])('goes the same way when it is %s between its calls', (how) => {
    const { calls, outcome } = played();
    const dice = new Dice(seed);
    let twin = openWorld(filesOf(seed), { seed });
    for (const [index, { move, files, result }] of calls.entries()) {
      if (how !== 'unobserved') {
        lookAround(twin, dice);
        if (dice.chance(5)) twin = openWorld(files, { saved: twin.save() });
      }
      expect(attempt(twin, move), `call ${index}, ${move[0]}`).toEqual(result);
      if (move[0] === 'report') reported.add(Object(result).outcome);
    }
    expect(outcomeOf(twin)).toEqual(outcome);
  });

  test('has one valid past, which all witnesses, stories and counters tell', () => {
    const { world, files } = played();
    for (const site of sitesOf(world)) world.pin(2, site);
    world.advance(2);
    const names: string[] = [];
    for (const site of sitesOf(world)) {
      const history = world.history(site);
      expect(replay(files, history, world.facts(site))).toMatchObject({ faults: [], hurried: 0 });
      names.push(...(flatten(history, 2) as Turn[]).flatMap(({ actions }) => actions.map(({ name }) => name)));
      const roster = world.roster(site);
      const { deeds } = replaySight(files, site, history, roster.map(localName), EYES);
      for (const agent of roster) {
        const name = localName(agent);
        const here = (entry: object) => 'site' in entry && entry.site === site;
        const testimony = world.testimony(agent).flatMap((entry) => ('text' in entry && here(entry) ? entry : []));
        const story = world.story(agent).filter(here);
        const texts = (list: { time: number; text: string }[]) => list.map(({ time, text }) => time + text).sort();
        expect(texts(testimony), agent).toEqual(
          texts(deeds.filter((deed) => deed.actor === name || deed.seen.has(name))),
        );
        expect(texts(story), agent).toEqual(texts(deeds.filter((deed) => deed.arguments.includes(name))));
      }
      for (const { text, time, seen } of deeds.filter(({ name }) => name === 'dine')) {
        const witnesses = world.finish(world.beginWitnesses(text, { time, site }));
        expect(witnesses.map(({ agent }) => localName(agent)).sort(), text).toEqual([...seen.keys()].sort());
      }
    }
    const count = (action: string) => names.filter((name) => name === action).length;
    expect(world.counters()).toEqual({ thefts: count('steal'), meals: count('dine'), trades: count('trade') });
  });
});

test('those games had actions that were done, that failed and that were interrupted', () => {
  expect([...reported]).toEqual(expect.arrayContaining(['done', 'failed', 'interrupted']));
});

describe('an edit or a creation that builds a site again', () => {
  const CHANGES: Record<string, (world: World) => unknown> = {
    'an edited weight': (world) => world.reload(ferryTown(1, { weights: { steal: 5 } })),
    'an edited counter': (world) => world.reload(ferryTown(1, { counters: {} })),
    'a creation': (world) => world.create('tile', { name: 'jetty' }),
  };

  test.each(Object.keys(CHANGES))('moves nobody and keeps the focus: %s', (change) => {
    const world = openWorld(ferryTown(1));
    const inFocus = new Set<string>();
    const follow = (events: WorldEvent[]) => {
      for (const event of events) {
        for (const name of event.kind === 'focus' ? event.entered : [])
          expect(inFocus.size).toBeLessThan(inFocus.add(name).size);
        for (const name of event.kind === 'focus' ? event.left : []) expect(inFocus.delete(name)).toBe(true);
      }
      expect(inFocus.size).toBe(world.sites()[0].inFocus);
    };
    world.observe({ at: [8, 2], range: 5 });
    follow(world.advance(5));
    const { x, y, level } = world.positions();
    expect(inFocus.size).toBeGreaterThan(1);
    CHANGES[change](world);
    expect(world.positions()).toMatchObject({ x, y, level });
    for (let frame = 0; frame < 10; frame++) follow(world.advance(1));
  });
});

test('an agent that is put into the focus is reported before the turn ends', () => {
  const world = openWorld(ferryTown(1));
  world.observe([{ focus: ['t5-0'] }]);
  world.advance(2);
  world.perform('(walk hero t4-0 t5-0)');
  expect(world.advance(0)).toContainEqual(expect.objectContaining({ kind: 'focus', entered: ['hero'] }));
});

test('failed goals are the same whether or not the turn under way was looked at', () => {
  const [looked, left] = [1, 2].map(() => openWorld(ferryTown(1)));
  for (const world of [looked, left]) {
    world.supply('flooded', [['t4-2']]);
    world.advance(21);
  }
  looked.positions();
  expect(looked.failedGoals()).not.toEqual([]);
  expect(left.failedGoals()).toEqual(looked.failedGoals());
});

test('a denial or a forced action in a focus leaves the others their actions', () => {
  const world = openWorld(ferryTown(1));
  world.observe({ at: [8, 2], range: 20 });
  for (let turn = 0; turn < 30; turn++) {
    world.advance(2);
    const [first, ...others] = world.upcoming().actions;
    if (first) expect(world.deny(first.text).actions).toEqual(others);
    const step = world.possibleActions('hero').filter(({ name }) => name === 'walk')[0];
    const apart = others.filter((action) => action.name !== 'steal' && !action.arguments.includes('hero'));
    expect(world.act(step.text).actions).toEqual(expect.arrayContaining(apart));
  }
});

test('each action that an errand turn has shown can be denied, whatever comes between the denials', () => {
  let world = openWorld(ferryTown(1));
  for (let turn = 0; turn < 4; turn++) {
    world.advance(30);
    const actions = [...new Map(world.upcoming().actions.map((action) => [action.agent, action])).values()];
    for (const { text } of actions) {
      world.deny(text);
      if (turn % 2 === 0) world.ask('(alarm)');
      else world = openWorld(ferryTown(1), { saved: world.save() });
    }
    expect(world.upcoming().actions.filter(({ agent }) => actions.some((each) => each.agent === agent))).toEqual([]);
  }
});
