import { describe, expect, test } from 'vitest';
import type { NamedState } from '../../../../../src-main/engine/pddl/interpreter/named-state';
import { callFromText, callText } from '../../../../../src-main/engine/pddl/model';
import { loadProject } from '../../../../../src-main/engine/project/loading/load';
import { edited, NO_EDIT } from '../../../../../src-main/engine/project/loading/project-edit';
import type { ProjectSource } from '../../../../../src-main/engine/project/source/source';
import { groundProject } from '../../../../../src-main/engine/regions/planning/grounded/hierarchy/grounded-project';
import { verify } from '../../../../../src-main/engine/tools/abstraction/verification/verify';
import { stateText } from '../../../support/brute-force';
import { PlainLevel } from '../../../support/history-oracle';
import { randomWorld } from '../../../support/random-world';
import { example, play, projectOf, sourceOf, withSettings, worldOf } from '../../../support/worlds';
import { replaced, smallRovers } from './sources';

function verified(source: ProjectSource, options = {}) {
  return verify(groundProject(projectOf(source)), source, options);
}

function mended(source: ProjectSource) {
  return edited(source, verified(source).counterexample?.mend.edit ?? NO_EDIT);
}

/** Runs the counterexample, and returns the failure of its refinement. */
function replayed(source: ProjectSource) {
  const { turns, level } = verified(source).counterexample ?? { turns: [], level: 1 };
  const world = worldOf(source);
  for (const turn of turns) {
    expect(world.setLevel(turn.level)).toBeUndefined();
    play(world, turn.actions.join(' '));
  }
  return world.setLevel(level + 1);
}

describe('the examples', () => {
  test('handover is proved, and refuted without its last corridor', () => {
    expect(verified(example('handover')).pairs).toMatchObject([{ verdict: 'proved', method: 'exhaustion' }]);
    const broken = replaced(example('handover'), 'problem.pddl', '(leads-to room6 room5)', '');
    const { verdict, counterexample } = verified(broken);
    expect(verdict).toBe('refuted');
    expect(counterexample).toMatchObject({
      turns: [{ level: 1, actions: ['(give entity2 entity1 parcel)'] }],
      place: { file: 'level-1.pddl', line: 7 },
      mend: { kind: 'advice' },
    });
    expect(replayed(broken)?.proved).toBe(true);
  });

  test('the rovers are proved with one rover and one sample', () => {
    expect(verified(smallRovers()).pairs.map(({ verdict }) => verdict)).toEqual(['proved', 'proved']);
  });

  test('the rovers are not refuted in full, and a sample is not called a proof', () => {
    const { verdict, pairs } = verified(example('rovers'), { maxStates: 5000 });
    expect(verdict).toBe('undecided');
    for (const pair of pairs) {
      expect(pair).toMatchObject({ verdict: 'undecided', limit: 'states', states: 5000 });
      expect(pair.sampled).toBeGreaterThan(500);
    }
  });

  test('one more obstacle refutes the rovers, and the mend is the missing condition', () => {
    const obstacle = '(obstacle waypoint4 waypoint8)';
    const block = (source: ProjectSource) => replaced(source, 'problem.pddl', '(dock ', `${obstacle} (dock `);
    const { counterexample } = verified(block(example('rovers')), { maxStates: 500 });
    expect(counterexample?.turns).toEqual([{ level: 1, time: 0, actions: ['(move rover1 waypoint6 waypoint8)'] }]);
    expect(counterexample?.obstacles.map(({ fact }) => fact)).toContain('(obstacle waypoint6 waypoint8)');
    expect(counterexample?.mend.text).toContain('(not (obstacle ?from ?to))');
    const source = mended(block(smallRovers()));
    expect(source.files['level-1.pddl']).toMatch(/^; Level 1.*\n {4}\(obstacle \?from \?to - waypoint\)\)/s);
    expect(verified(source).verdict).toBe('proved');
  });

  test('without allowExtra the detour is refuted, and the mend names only been-at', () => {
    const source = withSettings(smallRovers(), { allowExtra: [] });
    expect(verified(source).counterexample?.mend).toMatchObject({ kind: 'allow-extra', allowExtra: ['been-at'] });
    expect(verified(mended(source)).verdict).toBe('proved');
  });
});

describe("the project's rules", () => {
  const declarations = '(:types person) (:predicates (open) (ready ?p - person) (noisy))';
  const open = (precondition: string) =>
    `(:action open :parameters (?p ?q - person) :precondition (and (not (= ?p ?q)) ${precondition}) :effect (open))`;
  const others = `(:action prepare :parameters (?p - person) :effect (and (ready ?p) (noisy)))
    (:action force :parameters (?p - person) :precondition (ready ?p) :effect (open))`;
  const verdictOf = (needs: string, settings: object) =>
    verified(
      sourceOf(
        [`(:types person) (:predicates (open)) ${open('')}`, `${declarations} ${open(needs)} ${others}`],
        '(:objects ann bob - person) (:init)',
        settings,
      ),
    ).verdict;

  test.each([
    ['(ready ?q)', {}, 'proved'],
    ['(ready ?q)', { never: ['(noisy)'] }, 'refuted'],
    ['(ready ?q)', { controlled: ['bob'] }, 'proved'],
    ['(ready ?q)', { keep: ['open'] }, 'proved'],
    ['(ready ?q)', { keep: ['open'], controlled: ['bob'] }, 'refuted'],
    ['(ready ?q) (not (noisy))', {}, 'proved'],
    ['(ready ?q) (not (noisy))', { keep: ['open'] }, 'refuted'],
  ])('opening that needs %s, with %j, is %s', (needs, settings, verdict) => {
    expect(verdictOf(needs, settings)).toBe(verdict);
  });
});

describe('a controlled agent', () => {
  const declarations = '(:types person) (:constants ann bob - person) (:predicates (rung) (awake ?p - person))';
  const ring = `(:action ring :parameters (?p - person) :precondition (not (rung))
    :effect (and (rung) (forall (?q - person) (awake ?q))))`;
  const rouse = `(:action rouse :parameters (?p ?q - person) :precondition (not (= ?p ?q))
    :effect (and (rung) (awake ?p) (awake ?q)))`;
  const pairOf = (fineActions: string) => {
    const domains = [`${declarations} ${ring}`, `${declarations} ${fineActions}`];
    return verified(sourceOf(domains, '(:init)', { controlled: ['bob'] })).pairs[0];
  };

  test('has actions that a proof leaves out, and says so', () => {
    const { verdict, summary } = pairOf(rouse);
    expect(verdict).toBe('proved');
    expect(summary).toContain('That leaves out the controlled actions of bob.');
  });

  test('is kept out of a known alibi in a state where the coarse action leaves the agent alone', () => {
    const wake = '(:action wake :parameters (?p - person) :effect (awake ?p))';
    expect(pairOf(`${rouse} ${wake}`).counterexample?.turns.map(({ actions }) => actions)).toEqual([
      ['(wake bob)'],
      ['(ring ann)'],
    ]);
  });
});

describe('a world with rules', () => {
  const enter = (precondition: string) =>
    `(:action enter :parameters (?p - person) :precondition ${precondition} :effect (inside ?p))`;
  const town = (coarseNeeds: string, settings: object) =>
    sourceOf(
      [
        `(:types person) (:predicates (inside ?p - person) (night)) ${enter(coarseNeeds)}`,
        `(:types person) (:predicates (inside ?p - person) (night) (near ?p - person)) ${enter('(and (near ?p) (not (night)))')}
         (:action approach :parameters (?p - person) :effect (near ?p))`,
      ],
      '(:objects ann - person) (:init)',
      settings,
    );
  const dusk = { rules: [{ name: 'Dusk', every: 3, do: '(night)' }] };

  test('a state that only a rule brings about refutes, with a history that a run repeats', () => {
    expect(verified(town('(and)', {})).verdict).toBe('proved');
    const { counterexample } = verified(town('(and)', dusk));
    expect(counterexample?.turns.map(({ actions }) => actions)).toEqual([[], [], [], ['(enter ann)']]);
    expect(counterexample?.mend.text).toContain('(not (night))');
    expect(verified(mended(town('(and)', dusk))).pairs).toMatchObject([{ method: 'exhaustion', states: 6 }]);
  });

  test.each([
    ['lifetimes', { lifetimes: { near: 50 } }],
    ['pools', { pools: { person: { size: 1 } } }],
    ['onArrival', { onArrival: [{ holds: '(near ann)' }] }],
  ])('%s that no proof covers leave it undecided', (key, settings) => {
    expect(verified(town('(not (night))', settings), { maxStates: 100 }).pairs).toMatchObject([
      { verdict: 'undecided', limit: 'unmodelled', unmodelled: [key] },
    ]);
  });

  test('a demand on arrival that nothing can meet refutes', () => {
    const source = town('(not (night))', { onArrival: [{ holds: '(not (near ann))' }] });
    expect(verified(source).verdict).toBe('refuted');
  });
});

test('no argument proves a macro whose steps clash on an object of two types', () => {
  const declarations = '(:types person a b) (:predicates (free ?x) (done))';
  const domains = [
    `${declarations} (:action both :parameters (?x - a ?y - b) :precondition (and (free ?x) (free ?y))
       :effect (and (not (free ?x)) (done)))`,
    `${declarations} (:action take :parameters (?x - a) :precondition (free ?x) :effect (not (free ?x)))
     (:action use :parameters (?y - b) :precondition (free ?y) :effect (done))`,
  ];
  const levels = [{ domain: 'level-1.pddl', macros: { both: ['(take ?x)', '(use ?y)'] } }, { domain: 'level-2.pddl' }];
  const argued = (objects: string) =>
    verified(sourceOf(domains, `(:objects ${objects}) (:init (free o))`, { levels })).pairs[0].argued;
  expect(argued('o - a q - b')).toEqual(['both']);
  expect(argued('o - (either a b)')).toEqual([]);
});

describe('limits', () => {
  const counter = (more: string, settings = {}) =>
    sourceOf(
      [
        '(:types person) (:predicates (done)) (:action finish :parameters (?p - person) :effect (done))',
        `(:types person) (:predicates (done)) (:functions (n))
         (:action count :parameters (?p - person) :effect (increase (n) 1)) ${more}`,
      ],
      '(:objects ann - person) (:init (= (n) 0))',
      settings,
    );
  const finish = (precondition: string) =>
    `(:action finish :parameters (?p - person) :precondition ${precondition} :effect (done))`;

  test('a search that meets its limit refutes nothing', () => {
    const source = counter(finish('(= (* (n) (n)) 250000)'), { refinement: { maxStates: 20 } });
    expect(verified(source, { maxStates: 50 }).verdict).toBe('undecided');
  });

  test('an argument proves a world without end', () => {
    expect(verified(counter(finish('(and)'))).pairs).toMatchObject([{ method: 'argument', states: 0 }]);
  });

  test('a counter that nothing reads does not keep a world from being exhausted', () => {
    const source = counter('(:action end :parameters (?p - person) :effect (done))');
    expect(verified(source).pairs).toMatchObject([{ method: 'exhaustion', states: 1, ignored: ['done', 'n'] }]);
  });

  test('a coarse action that reads total-cost, which is never projected, is not proved', () => {
    const working = `(:types person) (:predicates (done)) (:functions (total-cost))
      (:action work :parameters (?p - person) :effect (increase (total-cost) 1))`;
    const domains = [`${working} ${finish('(> (total-cost) 2)')}`, working];
    const [pair] = verified(sourceOf(domains, '(:objects ann - person) (:init (= (total-cost) 0))'), {
      maxStates: 20,
    }).pairs;
    expect(pair).toMatchObject({ verdict: 'undecided', unmodelled: ['total-cost'] });
    expect(pair.summary).toContain('No proof can cover a coarse action that reads "total-cost" here.');
  });

  test('a stopped job leaves it undecided', () => {
    const job = { shouldStop: () => true, report: () => {} };
    expect(verified(example('rovers'), { job }).pairs).toMatchObject([{ limit: 'stopped' }, { limit: 'stopped' }]);
  });

  test('a fault beyond the state limit is met on a walk, and its history is cut to what matters', () => {
    const lamps = Array.from({ length: 12 }, (_, index) => `lamp${index}`).join(' ');
    const source = sourceOf(
      [
        '(:types person lamp) (:predicates (done)) (:action finish :parameters (?p - person) :effect (done))',
        `(:types person lamp) (:predicates (done) (lit ?l - lamp) (worn) (cracked) (broken))
         (:action light :parameters (?p - person ?l - lamp) :precondition (not (lit ?l)) :effect (lit ?l))
         (:action wear :parameters (?p - person) :effect (worn))
         (:action crack :parameters (?p - person) :precondition (worn) :effect (cracked))
         (:action break :parameters (?p - person) :precondition (cracked) :effect (broken))
         (:action finish :parameters (?p - person) :precondition (not (broken)) :effect (done))`,
      ],
      `(:objects ann - person ${lamps} - lamp) (:init)`,
    );
    const { counterexample } = verified(source, { maxStates: 10 });
    expect(counterexample?.turns.flatMap(({ actions }) => actions.map((text) => callFromText(text).name))).toEqual([
      'wear',
      'crack',
      'break',
      'finish',
    ]);
  });
});

/** The definition, word for word, on the interpreter. */
function bruteForce(source: ProjectSource) {
  const { levels, settings } = projectOf(source);
  return levels.slice(1).map((level, index) => {
    const [coarse, fine] = [new PlainLevel(levels[index]), new PlainLevel(level)];
    const after = ({ interpreter }: PlainLevel, state: NamedState) =>
      interpreter.applicableActions(state).flatMap((call) => {
        const outcome = interpreter.apply(state, call);
        return outcome.applicable ? [outcome.state] : [];
      });
    const states = new Map([[stateText(fine.state), fine.state]]);
    const edges = new Map<string, string[]>();
    const projected = new Map<string, string[]>();
    for (const [key, state] of states) {
      const next = after(fine, state);
      for (const each of next) if (!states.has(stateText(each))) states.set(stateText(each), each);
      edges.set(key, next.map(stateText));
      projected.set(key, coarse.projectionOf(state).facts().map(callText));
    }
    const hasAlibis = [...states].every(([key, state]) => {
      const reachable = new Set([key]);
      for (const each of reachable) for (const next of edges.get(each) ?? []) reachable.add(next);
      return after(coarse, coarse.projectionOf(state)).every((target) => {
        const said = target.facts().map(callText);
        const mayHold = (fact: string) => said.includes(fact) || settings.allowExtra.includes(callFromText(fact).name);
        const ends = [...reachable].map((end) => projected.get(end) ?? []);
        return ends.some((facts) => facts.every(mayHold) && said.every((fact) => facts.includes(fact)));
      });
    });
    return hasAlibis ? 'proved' : 'refuted';
  });
}

test('verdicts equal brute force on small random worlds, and every counterexample fails in a run', () => {
  const seen = { argument: 0, exhaustion: 0, ignoring: 0, refuted: 0, extra: 0 };
  for (let seed = 0; seed < 120; seed++) {
    let source = randomWorld(seed, 2 + (seed % 2));
    const unread = ['p0', 'p1'].filter((name) => loadProject(withSettings(source, { allowExtra: [name] })).project);
    if (seed % 3 > 0 && unread.length > 0) {
      source = withSettings(source, { allowExtra: unread });
      seen.extra++;
    }
    const { pairs, verdict } = verified(source);
    expect(
      pairs.map((pair) => pair.verdict),
      `seed ${seed}`,
    ).toEqual(bruteForce(source));
    for (const { method, ignored } of pairs) seen[method && ignored.length > 0 ? 'ignoring' : (method ?? 'refuted')]++;
    if (verdict === 'refuted') expect(replayed(source), `seed ${seed}`).toBeDefined();
  }
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(3);
}, 60_000);
