import { describe, expect, test } from 'vitest';
import { historyText } from '../../../src-main/cli/reports/history-text';
import { Random } from '../../../src-main/engine/base/random';
import { historyFile } from '../../../src-main/engine/regions/planning/inspection/history-file';
import { openWorld, type Turn, type World } from '../../../src-main/library/index';
import { readProject } from '../../../src-main/library/node';
import { action, example, level, runSchedule, sourceOf, worldOf } from '../support/worlds';

const at = (time: number) => ({ from: time, to: time });
const held = (world: World, condition: string, time: number) => world.ask(condition, at(time)).length > 0;

/** Returns the history as the command line prints it. */
function printed(source: Parameters<typeof worldOf>[0], schedule: string) {
  const simulation = worldOf(source);
  runSchedule(simulation, schedule);
  return historyText(historyFile(simulation.history).turns);
}

function accepts(work: () => unknown) {
  try {
    work();
    return true;
  } catch (error) {
    if (error.code !== 'refused') throw error;
    return false;
  }
}

test('a place that a rover only passes on a detour is a place where it was', () => {
  let detours = 0;
  for (let seed = 1; seed <= 12; seed++) {
    const world = openWorld(example('rovers').files, { seed });
    world.advance(1);
    const answered = new Set(world.ask('(at rover2 ?w)').map(({ objects }) => objects['?w']));
    const reached = world.story('rover2').flatMap(({ name, arguments: terms }) => (name === 'move' ? terms[2] : []));
    expect(answered, `seed ${seed}`).toEqual(new Set(['waypoint6', ...reached]));
    detours += Number(reached.length > 1);
  }
  expect(detours).toBeGreaterThan(0);
});

test('whoever was answered to be asleep cannot then be revealed in the tavern', () => {
  const world = openWorld(example('smugglers').files);
  world.advance(9 * 3600);
  const eleven = 7 * 3600;
  expect(held(world, '(asleep ines)', eleven)).toBe(true);
  expect(() => world.reveal('(at ines tavern)', { time: eleven })).toThrow('what is already known says otherwise');
  world.pin(2);
  expect(held(world, '(asleep ines)', eleven)).toBe(true);
});

const MOVE = action('walk', '(at ?p ?a) (path ?a ?b)', '(not (at ?p ?a)) (at ?p ?b)', '?a ?b - place');
const MILL = {
  types: '(:types person place) (:constants yard lane mill - place)',
  derived: '(:derived (busy) (exists (?p - person) (floury ?p))) (:derived (late) (>= (clock) 45))',
  words: '(floury ?p - person) (busy) (late)',
  clock: '(:functions (clock))',
};
const millLevel = (predicates: string, ...actions: string[]) =>
  `${MILL.types} (:predicates ${MILL.words} ${predicates}) ${MILL.clock} ${MILL.derived} ${actions.join(' ')}`;
const MILL_LEVELS = [
  millLevel(
    '',
    action('grind', '(not (floury ?p))', '(floury ?p)'),
    action('wash', '(floury ?p)', '(not (floury ?p))'),
  ),
  millLevel(
    '(at ?p - person ?x - place) (path ?a ?b - place)',
    MOVE,
    action('grind', '(not (floury ?p)) (at ?p mill)', '(floury ?p)'),
    action('wash', '(floury ?p) (at ?p yard)', '(not (floury ?p))'),
  ),
];
const MILL_PROBLEM = `(:objects ann bob - person)
  (:init (at ann yard) (at bob lane) (path yard lane) (path lane yard) (path lane mill) (path mill lane))`;
const FINEST = { domain: 'level-2.pddl', turnSeconds: 10 };

function mill(coarse: object, settings = {}) {
  const levels = [{ domain: 'level-1.pddl', turnSeconds: 60, ...coarse }, FINEST];
  return sourceOf(MILL_LEVELS, MILL_PROBLEM, { levels, clock: {}, idleWeight: 2, ...settings }).files;
}

const finestTurns = (turns: Turn[]): Turn[] =>
  turns.flatMap((turn) => (turn.level === 2 ? [turn] : finestTurns(turn.alibi ?? [])));

/** Works out what holds in the mill at a time, from the finest story alone. */
function millFacts(world: World, time: number) {
  const facts = new Set(['(at ann yard)', '(at bob lane)']);
  for (const { actions } of finestTurns(world.history()).filter(({ end }) => end <= time)) {
    for (const { name, arguments: terms } of actions) {
      const [who, from, to] = terms;
      if (name !== 'grind') facts.delete(name === 'walk' ? `(at ${who} ${from})` : `(floury ${who})`);
      if (name !== 'wash') facts.add(name === 'walk' ? `(at ${who} ${to})` : `(floury ${who})`);
    }
  }
  if (facts.has('(floury ann)') || facts.has('(floury bob)')) facts.add('(busy)');
  return facts;
}

describe.each([
  ['lived alibis', mill({})],
  ['shortest alibis', mill({}, { refinement: { alibis: 'shortest' } })],
  ['shared alibis', mill({}, { horizon: { turns: 50, detailed: 1 } })],
  ['an errand level', mill({ errands: { moves: ['walk'] } })],
])('with %s', (_, files) => {
  const FACTS = ['(busy)', '(floury ann)', '(floury bob)', '(at ann mill)', '(at ann lane)', '(at bob yard)'];

  test('every answer and every accepted revelation agrees with the story that is told in the end', () => {
    const counts = { accepted: 0, refused: 0 };
    for (let seed = 0; seed < 20; seed++) {
      const random = new Random(seed);
      let world = openWorld(files, { seed });
      const known: { fact: string; time: number; holds: boolean }[] = [];
      for (let step = 0; step < 8; step++) {
        const now = 60 * (step + 1);
        world.advance(60);
        const fact = FACTS[random.below(FACTS.length)];
        const choice = random.below(4);
        if (choice === 0) world = openWorld(files, { saved: world.save() });
        if (choice === 1) {
          const time = random.below(now + 1);
          const holds = held(world, fact, time);
          known.push({ fact, time, holds });
          expect(accepts(() => world.reveal(holds ? `(not ${fact})` : fact, { time }))).toBe(false);
          expect(accepts(() => world.reveal(holds ? fact : `(not ${fact})`, { time }))).toBe(true);
        } else if (choice === 2) {
          const [time, holds] = [60 * (1 + random.below(step + 1)), random.below(2) === 0];
          const isAccepted = accepts(() => world.reveal(holds ? fact : `(not ${fact})`, { time }));
          if (isAccepted) known.push({ fact, time, holds });
          counts[isAccepted ? 'accepted' : 'refused']++;
        }
      }
      world.pin(2);
      for (const { fact, time, holds } of known) {
        const found = [millFacts(world, time).has(fact), held(world, fact, time)];
        expect(found, `seed ${seed}: ${fact} at ${time}`).toEqual([holds, holds]);
      }
    }
    expect(Math.min(counts.accepted, counts.refused)).toBeGreaterThan(5);
  });

  test('a fact that is derived from the clock begins on time, though nobody acts then', () => {
    for (let seed = 0; seed < 5; seed++) {
      const world = openWorld(files, { seed });
      world.advance(120);
      const [{ from, to }, ...others] = world.ask('(late)');
      expect([from >= 45 && from <= 50, to, others]).toEqual([true, 120, []]);
    }
  });
});

describe('an alibi that leaves a reported action out', () => {
  test('names what is in the way', () => {
    const world = openWorld(readProject('resources/examples/rovers'), { seed: 1 });
    world.advance(1);
    world.pin(2);
    const [{ actions, alibi = [], omissions = [] }] = world.history();
    const steps = alibi.flatMap((turn) => turn.actions.map(({ text }) => text));
    const missing = actions.map(({ text }) => text).filter((text) => !steps.includes(text));
    expect(missing.length).toBeGreaterThan(0);
    expect(omissions.map((each) => each.action)).toEqual(missing);
    expect(omissions[0].reason).toMatch(/^at level 2 it is blocked by \(obstacle .*, so other steps bring about/);
    expect(printed(example('rovers'), '1:1,2:0')).toContain(`leaves out ${missing[0]}: ${omissions[0].reason}`);
  });

  test('says so where old turns share it', () => {
    const world = openWorld(mill({}, { horizon: { turns: 50, detailed: 1 } }));
    world.advance(1200);
    world.pin(2);
    const turns = world.history();
    const deeds = (some: Turn[]) => some.flatMap(({ actions }) => actions).filter(({ name }) => name !== 'walk');
    const omissions = turns.flatMap((turn) => turn.omissions ?? []);
    expect(omissions).toHaveLength(deeds(turns).length - deeds(finestTurns(turns)).length);
    expect(omissions[0].reason).toBe('one alibi explains 8 turns, and reaches the state at their end without it');
  });
});

test('a squeezed alibi says by how much', () => {
  const domains = [
    level('(fed ?p - person)', action('eat', '(not (fed ?p))', '(fed ?p)')),
    level(
      '(fed ?p - person) (has-food ?p - person) (has-fire ?p - person)',
      action('hunt', '', '(has-food ?p)'),
      action('kindle', '', '(has-fire ?p)'),
      action('eat', '(has-food ?p) (has-fire ?p)', '(fed ?p)'),
    ),
  ];
  const levels = [{ domain: 'level-1.pddl', turnSeconds: 20 }, FINEST];
  const source = sourceOf(domains, '(:objects ann - person) (:init)', { levels, idleWeight: 0 });
  expect(printed(source, '1:1,2:0')).toContain('squeezed: this alibi takes 10 s more than its turn had');
  const world = openWorld(source.files);
  world.advance(40);
  world.pin(2);
  expect(world.history().map(({ overrun }) => overrun)).toEqual([10, undefined]);
});

describe.each([
  ['lived alibis', mill({})],
  ['shortest alibis', mill({}, { refinement: { alibis: 'shortest' } })],
])('between the ends of coarse turns, with %s', (_, files) => {
  test('answers and accepted revelations hold at their very time, even in the turn under way', () => {
    const FACTS = ['(busy)', '(floury ann)', '(at ann lane)', '(at bob yard)'];
    let accepted = 0;
    for (let seed = 0; seed < 16; seed++) {
      const random = new Random(seed);
      const world = openWorld(files, { seed });
      const known: { fact: string; time: number; holds: boolean }[] = [];
      for (let step = 0; step < 4; step++) {
        world.advance(95);
        const [fact, time] = [FACTS[random.below(FACTS.length)], world.time - 15 * random.below(6)];
        const holds = random.below(2) === 0;
        if (random.below(2) === 0) known.push({ fact, time, holds: held(world, fact, time) });
        else if (accepts(() => world.reveal(holds ? fact : `(not ${fact})`, { time }))) {
          known.push({ fact, time, holds });
          accepted++;
        }
      }
      expect(world.sites()[0].level).toBe(1);
      const later = openWorld(files, { saved: world.save() });
      later.advance(120);
      later.pin(2);
      for (const { fact, time, holds } of known) {
        const found = [millFacts(later, time).has(fact), held(later, fact, time)];
        expect(found, `seed ${seed}: ${fact} at ${time}`).toEqual([holds, holds]);
      }
    }
    expect(accepted).toBeGreaterThan(14);
  });

  test('a turn with a forced action is not cut for a question', () => {
    const world = openWorld(files);
    world.act('(grind bob)');
    world.advance(45);
    expect(() => held(world, '(busy)', 30)).toThrow('held or edited');
    expect(world.upcoming().actions.map(({ text }) => text)).toContain('(grind bob)');
  });
});
