import { describe, expect, test } from 'vitest';
import type { ProjectSource } from '../../../../../src-main/engine/project/source/source';
import { GroundedSimulation } from '../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { historyFile } from '../../../../../src-main/engine/regions/planning/inspection/history-file';
import { verify } from '../../../../../src-main/engine/tools/abstraction/verification/verify';
import { readProjectSource } from '../../../../../src-main/files/project-folder';
import { hasAlibis } from '../../../support/alibi-oracle';
import { Dice } from '../../../support/dice';
import { expectConsistent } from '../../../support/history-oracle';
import { seeds } from '../../../support/random-life';
import { COMPLICATIONS, complicatedWorld } from '../../../support/random-world';
import { action, alibisOf, level, play, runSchedule, sourceOf, withSettings, worldOf } from '../../../support/worlds';

const fixture = (name: string) => readProjectSource(`tests/fixtures/verdicts/${name}`).source;
const verified = (source: ProjectSource) => verify(worldOf(source).ground, source, { maxStates: 2000 });
const paced = (...seconds: number[]) =>
  seconds.map((turnSeconds, index) => ({ domain: `level-${index + 1}.pddl`, turnSeconds }));

/** Plays the lines at level 1, and rises to the finest level. */
function risen(source: ProjectSource, lines: string[], seed = 1) {
  const world = play(worldOf(source, seed), ...lines);
  const failure = world.setLevel(world.project.levels.length);
  return { world, failure, turns: historyFile(world.history).turns };
}

describe('waiting', () => {
  test('cooldown: the alibi waits for a fact to fade, whatever the seed', () => {
    for (let seed = 1; seed <= 10; seed++) {
      const { world, failure } = risen(fixture('cooldown'), ['(fish a)', '(fish a)'], seed);
      expect(failure).toBeUndefined();
      expect(alibisOf(world).flat().filter(Boolean)).toEqual(['(fish a)', '(fish a)']);
    }
    expect(verified(fixture('cooldown')).verdict).not.toBe('refuted');
  });

  const gate = (settings: object) =>
    sourceOf(
      [
        level('(inside ?p - person)', action('enter', '', '(inside ?p)')),
        level(
          '(inside ?p - person) (rung) (open)',
          action('enter', '(open)', '(inside ?p)'),
          action('ring', '', '(rung)'),
        ),
      ],
      '(:objects ann - person) (:init)',
      settings,
    );

  test('a rule that could open the way rules out a definite no, also where turns leave no time to wait', () => {
    const source = gate({ rules: [{ name: 'Porter', when: '(rung)', do: '(open)' }] });
    expect(risen(source, ['(enter ann)']).failure?.proved).not.toBe(true);
    expect(verified(source).verdict).toBe('undecided');
  });

  test('an alibi meets the condition in the effect of a rule, and waits for the rule', () => {
    const source = gate({ levels: paced(9, 1), rules: [{ name: 'Porter', every: 2, do: '(when (rung) (open))' }] });
    const { world, failure } = risen(source, ['(enter ann)']);
    expect(failure).toBeUndefined();
    expect(alibisOf(world)[0]).toEqual(expect.arrayContaining(['(ring ann)', '(enter ann)']));
  });

  test('a rule that cannot help, or comes too late, leaves the no definite', () => {
    for (const rule of [
      { when: '(open)', do: '(rung)' },
      { every: 500, do: '(open)' },
    ]) {
      const source = gate({ levels: paced(9, 1), rules: [{ name: 'Porter', ...rule }] });
      expect(risen(source, ['(enter ann)']).failure?.proved).toBe(true);
    }
  });

  test.each([
    ['00:00', true],
    ['07:30', false],
  ])('an opening hour in a turn from %s: a definite no is %s', (start, isRuledOut) => {
    const shop = (needs: string) =>
      level('(fed ?p - person)', '(:functions (clock) (time-of-day))', action('eat', needs, '(fed ?p)'));
    const settings = { levels: paced(3600, 3600), clock: { start } };
    const source = sourceOf([shop(''), shop('(>= (time-of-day) 8)')], '(:objects ann - person) (:init)', settings);
    expect(risen(source, ['(eat ann)']).failure?.proved === true).toBe(isRuledOut);
  });
});

test('tripwire: the only way sets off a rule, so there is no alibi', () => {
  const { failure } = risen(fixture('tripwire'), ['(go thief yard vault)']);
  expect(failure).toMatchObject({ proved: true, obstacles: [{ fact: '(at thief hall)' }] });
  expect(verified(fixture('tripwire')).verdict).toBe('refuted');
});

test.each([
  ['no other way', '', false],
  ['a way round', '(window)', true],
])('a tripwire that only the finer level can see is not crossed in silence, given %s', (_, start, hasAlibi) => {
  const words = '(alarm) (rich ?p - person)';
  const domains = [
    level(words, action('steal', '(not (rich ?p))', '(rich ?p)')),
    level(
      `${words} (in-hall ?p - person) (in-vault ?p - person) (window)`,
      action('enter', '', '(in-hall ?p)'),
      action('cross', '(in-hall ?p)', '(not (in-hall ?p)) (in-vault ?p)'),
      action('climb', '(window)', '(in-vault ?p)'),
      action('steal', '(in-vault ?p)', '(rich ?p)'),
    ),
  ];
  const rules = [{ name: 'Tripwire', when: '(in-hall ann)', do: '(alarm)' }];
  const source = sourceOf(domains, `(:objects ann - person) (:init ${start})`, { rules, levels: paced(60, 10) });
  for (let seed = 1; seed <= 5; seed++) {
    const { failure, turns } = risen(source, ['(steal ann)'], seed);
    expect(failure === undefined).toBe(hasAlibi);
    expect(JSON.stringify(turns)).not.toContain('(enter ann)');
  }
});

describe('tolerance-drift', () => {
  test('misses that add up refute, with a history that fails in a run', () => {
    const { verdict, counterexample } = verified(fixture('tolerance-drift'));
    expect(verdict).toBe('refuted');
    expect(counterexample?.turns.map(({ level, actions }) => [level, ...actions])).toEqual([
      [1, '(pour a)'],
      [1, '(pour b)'],
    ]);
    expect(counterexample?.mend.text).toContain('add up');
    expect(runSchedule(worldOf(fixture('tolerance-drift')), '1:10,2:0')?.proved).toBe(true);
  });

  test('a tolerance that covers all the misses is proved', () => {
    const source = withSettings(fixture('tolerance-drift'), { tolerance: { water: 0.1 } });
    expect(verified(source).verdict).toBe('proved');
    expect(runSchedule(worldOf(source), '1:10,2:0')).toBeUndefined();
  });
});

describe('three levels', () => {
  test('half-a-macro: a state that only the finest level reaches refutes the pair above it', () => {
    const { verdict, counterexample } = verified(fixture('half-a-macro'));
    expect(verdict).toBe('refuted');
    expect(counterexample?.turns).toEqual([
      { level: 3, time: 0, actions: ['(take a)'] },
      { level: 1, time: 1, actions: ['(post a)'] },
    ]);
  });

  test('heavy-pack: the middle alibi gains the action that the finest level needs', () => {
    const { failure, turns, world } = risen(fixture('heavy-pack'), ['(swim a)']);
    expect(failure).toBeUndefined();
    expect(alibisOf(world)).toEqual([['(drop-pack a)', '(swim a)']]);
    expectConsistent(world.project, turns);
  });

  test('so it does where the weight is a number, for several people, with time and an endless counter', () => {
    const ford = (needs: string, ...more: string[]) =>
      level(
        '(across ?p - person)',
        '(:functions (load ?p - person) (steps))',
        action('wade', `(not (across ?p)) ${needs}`, '(across ?p)'),
        action('unload', '(> (load ?p) 0)', '(decrease (load ?p) 1)'),
        ...more,
      );
    const source = sourceOf(
      [
        level('(across ?p - person)', action('wade', '(not (across ?p))', '(across ?p)')),
        ford('').replace(' (steps)', ''),
        ford('(<= (load ?p) 1) (>= (steps) 0)', action('pace', '', '(increase (steps) 1)')),
      ],
      '(:objects ann bob - person) (:init (= (load ann) 3) (= (load bob) 2) (= (steps) 0))',
      { levels: paced(600, 60, 10), weights: { unload: 0 }, refinement: { maxStates: 2000 } },
    );
    const { failure, world } = risen(source, ['(wade ann)', '(wade bob)']);
    expect(failure).toBeUndefined();
    expect(alibisOf(world).map((turns) => turns?.filter(Boolean))).toEqual([
      ['(unload ann)', '(unload ann)', '(wade ann)'],
      ['(unload bob)', '(wade bob)'],
    ]);
  });
});

describe('lift-together', () => {
  const withFiles = (edits: Record<string, [string, string][]>, settings = {}) => {
    const files = { ...fixture('lift-together').files };
    for (const [file, pairs] of Object.entries(edits))
      for (const [from, to] of pairs) files[file] = files[file].replace(from, to);
    return withSettings({ files }, settings);
  };

  test.each([2, 12])('%i people lift in that same turn', (count) => {
    const names = Array.from({ length: count }, (_, index) => `p${index}`);
    const turn = names.map((name) => `(lift ${name})`).join(' ');
    const { world, failure } = risen(withFiles({ 'problem.pddl': [['a b', names.join(' ')]] }), [turn]);
    expect([failure, alibisOf(world)]).toEqual([undefined, [[turn]]]);
  });

  test.each([{}, { keep: ['lift'] }, { notForAlibis: ['lift'] }, { levels: paced(60, 10) }])(
    'one waits for the other to get a grip, with %j',
    (settings) => {
      const grip = `(:action grip :parameters (?p - person) :effect (gripping ?p)) (:action lift`;
      const source = withFiles(
        {
          'problem.pddl': [['(:init', '(:init (gripping a)']],
          'level-2.pddl': [
            ['(:predicates', '(:predicates (gripping ?p - person)'],
            [':precondition (not (up ?p))', ':precondition (and (gripping ?p) (not (up ?p)))'],
            ['(:action lift', grip],
          ],
        },
        settings,
      );
      const { world, failure } = risen(source, ['(lift a) (lift b)']);
      expect(failure).toBeUndefined();
      expect(alibisOf(world)[0]).toContain('(lift a) (lift b)');
      expect(verified(source).verdict).toBe('proved');
    },
  );

  test('is refuted if the two cannot share a finer turn', () => {
    const source = withFiles({
      'level-2.pddl': [
        ['(:predicates', '(:predicates (strained)'],
        [':precondition (not (up ?p))', ':precondition (and (not (strained)) (not (up ?p)))'],
        [
          ':effect (up ?p))',
          ':effect (and (up ?p) (strained))) (:action rest :parameters (?p - person) :effect (not (strained)))',
        ],
      ],
    });
    expect(verified(source).counterexample?.turns).toMatchObject([{ actions: ['(lift a)', '(lift b)'] }]);
    expect(risen(source, ['(lift a) (lift b)']).failure?.proved).toBe(true);
  });
});

describe.each(COMPLICATIONS)('random worlds with %s', (complication) => {
  test('a run says "no alibi" only where brute force finds none', () => {
    const seen = { found: 0, none: 0, undecided: 0 };
    for (const seed of seeds(40)) {
      const world = worldOf(complicatedWorld(seed, complication), seed);
      const finest = world.project.levels.length;
      const failure = runSchedule(world, `1:${1 + (seed % 3)},${finest}:0`);
      seen[!failure ? 'found' : failure.proved ? 'none' : 'undecided']++;
      const turns = historyFile(world.history).turns.filter(({ change }) => !change);
      // With time, the engine may also squeeze or merge alibis, which the oracle does not.
      if (failure?.proved || !['waiting', 'rules'].includes(complication))
        expect(hasAlibis(world.project, turns, finest), `seed ${seed}`).toBe(!failure);
    }
    expect(Math.min(seen.found, seen.none), JSON.stringify(seen)).toBeGreaterThan(1);
    expect(seen.undecided, JSON.stringify(seen)).toBeLessThan(seen.none);
  });

  test('no run of a proved world fails, and brute force finds no alibi for a counterexample', () => {
    const seen = { proved: 0, refuted: 0, undecided: 0 };
    for (const seed of seeds(40)) {
      const source = complicatedWorld(seed, complication);
      const { ground, project } = worldOf(source);
      const { verdict, counterexample } = verify(ground, source, { maxStates: complication === 'waiting' ? 20 : 600 });
      seen[verdict]++;
      if (counterexample)
        expect(hasAlibis(project, counterexample.turns, counterexample.level + 1), `seed ${seed}`).toBe(false);
      const [dice, finest] = [new Dice(seed), project.levels.length];
      for (let run = 0; verdict === 'proved' && run < 8; run++) {
        const stages = dice.several(2, 6, () => `${1 + dice.below(finest)}:${dice.below(4)}`);
        const schedule = [...stages, `${finest}:0`].join();
        const failure = runSchedule(new GroundedSimulation(ground, { seed: run }), schedule);
        expect(failure?.obstacles, `seed ${seed}, run ${run}: ${schedule}`).toBeUndefined();
      }
    }
    expect(Math.min(seen.proved, seen.refuted), JSON.stringify(seen)).toBeGreaterThan(1);
  });
});

test('a refutation names only the preconditions that are out of reach', () => {
  const words = '(fed ?p - person) (has-purse ?p - person) (in-shop ?p - person) (open)';
  const domains = [
    level('(fed ?p - person)', action('eat', '(not (fed ?p))', '(fed ?p)')),
    level(
      words,
      action('fetch', '', '(has-purse ?p)'),
      action('enter', '(open)', '(in-shop ?p)'),
      action('eat', '(has-purse ?p) (in-shop ?p)', '(fed ?p)'),
    ),
  ];
  const { counterexample } = verified(sourceOf(domains, '(:objects ann - person) (:init)'));
  expect(counterexample?.obstacles.map(({ fact }) => fact)).toEqual(['(fed ann)', '(in-shop ann)']);
  expect(counterexample?.mend.text).not.toContain('has-purse');
});
