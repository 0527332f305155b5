import { describe, expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../../src-main/engine/base/job';
import type { ProjectSource } from '../../../../../../src-main/engine/project/source/source';
import { findMeans } from '../../../../../../src-main/engine/regions/planning/lifted/errands/trip-analysis';
import { modelOf } from '../../../../../../src-main/engine/regions/planning/lifted/model/model';
import { Simulator } from '../../../../../../src-main/engine/regions/planning/lifted/simulator';
import { fitErrands } from '../../../../../../src-main/engine/tools/abstraction/errands/fit';
import { readProjectSource } from '../../../../../../src-main/files/project-folder';
import { Dice } from '../../../../support/dice';
import { faultsIn, meddle } from '../../../../support/lifted-runs';
import { randomGame } from '../../../../support/random-game';
import { seeds } from '../../../../support/random-life';
import { action, level, projectOf, sourceOf, withSettings } from '../../../../support/worlds';

/** Runs with meddling, and checks the past against the replayer and against what was seen at the time. */
function expectOnePast(source: ProjectSource, seed: number, rounds: number, stride: number, change?: () => string) {
  const dice = new Dice(seed);
  const project = projectOf(source);
  const simulator = new Simulator(project, { seed, logBytes: Number.POSITIVE_INFINITY });
  const seen = Array.from({ length: rounds }, () => {
    meddle(simulator, project, dice, change);
    const from = simulator.turn;
    simulator.runTo(from + 1 + dice.below(stride));
    const to = simulator.turn;
    const acts = simulator.acts(from, to);
    const changes = simulator.changes(to - 1, to).filter(({ after }) => after.turn === to).length;
    return { from, to, changes, acts, errands: simulator.errands(from, to), state: simulator.stateAt().changing() };
  });
  expect(faultsIn(source, simulator)[0]).toBeUndefined();
  while (seen.length > 0) {
    const [{ from, to, changes, acts, errands, state }] = seen.splice(dice.below(seen.length), 1);
    expect(simulator.acts(from, to), `acts from ${from}`).toEqual(acts);
    expect(simulator.errands(from, to), `errands from ${from}`).toEqual(errands);
    expect(simulator.stateAt({ turn: to, changes }).changing(), `state at ${to}`).toEqual(state);
  }
}

describe('the past of a run with errands is valid, and never changes', () => {
  it.each(seeds(25))('on random game %i', (seed) => {
    const { source, change } = randomGame(seed);
    expectOnePast(source, seed, 20, 25, change);
  });

  it.each(['museum', 'hill-farm', 'ironworks'].flatMap((name) => seeds(1).map((seed) => [name, seed] as const)))(
    'in the %s, with seed %i',
    (name, seed) => {
      const { source } = readProjectSource(`tests/fixtures/worlds/${name}`);
      const { settings } = projectOf(source);
      const [finest] = settings.levels;
      const moves = findMeans(modelOf(projectOf(source))).means.map(({ action }) => action.name);
      const errands = {
        domain: 'errands.pddl',
        turnSeconds: 10 * finest.turnSeconds,
        errands: { moves: [...new Set(moves)] },
      };
      const files = {
        ...source.files,
        'errands.pddl': '',
        'alibi.json': (source.files['alibi.json'] as string).replace(/^\s*\/\/.*/gm, ''),
      };
      expectOnePast(withSettings({ files }, { levels: [errands, finest] }), seed, 20, 80);
    },
  );
});

describe('a move is not joined into trips', () => {
  const objectionsTo = (source: ProjectSource) => [...findMeans(modelOf(projectOf(source))).objections.values()];
  const { plain } = randomGame(1, { only: ['tracks'] });
  const edited = (text: string, replacement: string) => ({
    files: { ...plain.files, 'game.pddl': (plain.files['game.pddl'] as string).replace(text, replacement) },
  });

  it.each([
    [withSettings(plain, { keep: ['walk'] }), 'it is listed under "keep"'],
    [withSettings(plain, { counters: { steps: { action: 'walk' } } }), 'the counter "steps" counts it'],
    [withSettings(plain, { counters: { trail: { fact: 'track' } } }), 'the counter "trail" counts it'],
    [edited('(track ?y)', '(not (track ?y))'), 'the moment at which it changes "track" matters'],
    [edited('(track ?y)', '(when (alarm) (track ?y))'), `its effects depend on "alarm", which is not the mover's own`],
    [
      edited('(way ?x ?y)  ', '(way ?x ?y) (not (track ?y)) '),
      'it depends on "track", which others change as they move',
    ],
  ])('where that could be told: %#', (source, objection) => {
    expect(objectionsTo(plain)).toEqual([]);
    expect(objectionsTo(source)).toEqual([objection]);
  });
});

describe('with nobody to meet, errands need no fitting to keep the counts', () => {
  const places = Array.from({ length: 12 }, (_, index) => `t${index}`);
  const ring = places.map(
    (place, at) => `(way ${place} ${places[(at + 1) % 12]}) (way ${places[(at + 1) % 12]} ${place})`,
  );
  const people = ['ann', 'bob', 'cy', 'di'];
  const walk = action('walk', '(at ?p ?x) (way ?x ?y)', '(not (at ?p ?x)) (at ?p ?y)', '?x ?y - place');
  const lamp = { lifetimes: { lit: 5 }, rules: [{ name: 'Lamp', every: 10, do: '(lit)' }] };

  it.each([
    ['a rule makes a deed possible for a while', action('deed', '(lit)', ''), lamp],
    [
      'nobody walks for a while',
      action('deed', '(at ?p ?x) (hall ?x)', '', '?x - place'),
      { ...lamp, weights: { walk: [{ when: '(lit)', weight: 0 }, { weight: 1 }] } },
    ],
    [
      'a goal calls for a deed while somebody passes a hall',
      action('deed', '', '(saw ?p)'),
      {
        weights: { deed: 0 },
        lifetimes: { saw: 1 },
        goals: [
          { agents: 'ann', when: '(exists (?w - person ?x - place) (and (hall ?x) (at ?w ?x)))', goal: '(saw ?self)' },
        ],
      },
    ],
    [
      'a deed is likelier in company',
      action('deed', '(at ?p ?x) (hall ?x)', '', '?x - place'),
      {
        weights: {
          deed: [{ when: '(exists (?w - person) (and (at ?w ?x) (not (= ?w ?p))))', weight: 5 }, { weight: 0.1 }],
        },
      },
    ],
    [
      'a deed keeps bringing all travellers into the open',
      action('deed', '(at ?p ?x) (hall ?x)', '(forall (?w - person) (when (at ?w ?x) (saw ?w)))', '?x - place'),
      {},
    ],
  ])('where %s', (_, deed, settings) => {
    const domain = `(:types person place) (:predicates (at ?p - person ?x - place) (way ?x ?y - place) (lit) (hall ?x - place)
      (saw ?p - person)) ${walk} ${deed}`;
    const problem = `(:objects ${people.join(' ')} - person ${places.join(' ')} - place)
      (:init (hall t0) (hall t4) (hall t8) ${ring.join(' ')} ${people.map((name) => `(at ${name} t1)`).join(' ')})`;
    const levels = [
      { domain: 'errands.pddl', turnSeconds: 20, errands: { moves: ['walk'] } },
      { domain: 'level-1.pddl' },
    ];
    const project = projectOf(sourceOf([domain], problem, { levels, ...settings }, { 'errands.pddl': '' }));
    const [finest, coarse] = [false, true].map((isOn) => {
      const simulator = new Simulator(project);
      simulator.useErrands(isOn);
      simulator.runTo(10_000);
      const names = simulator.acts(0, 10_000).map(({ call }) => call.name);
      return (name: string) => names.filter((each) => each === name).length;
    });
    for (const name of ['walk', 'deed']) expect(Math.abs(coarse(name) / finest(name) - 1), name).toBeLessThan(0.06);
  });
});

describe('fitting errands', () => {
  const options = { job: UNWATCHED, clock: () => 0, seconds: 10 };

  it('gives the counts of the finest level, also of what only passers-by do', () => {
    const plain = withSettings(randomGame(3, { only: ['rooms'], people: 8 }).plain, { idleWeight: 1, goals: [] });
    const fitted = fitErrands(projectOf(plain), options);
    if ('reason' in fitted) throw new Error(fitted.reason);
    const levels = [
      { domain: 'errands.pddl', turnSeconds: fitted.turnSeconds, errands: fitted.errands },
      { domain: 'game.pddl' },
    ];
    const project = projectOf(withSettings(plain, { levels }));
    const [finest, coarse] = [false, true].map((isOn) => {
      const names = seeds(60).flatMap((seed) => {
        const simulator = new Simulator(project, { seed });
        simulator.useErrands(isOn);
        simulator.runTo(192);
        return simulator.acts(0, 192).map(({ call }) => call.name);
      });
      return (name: string) => names.filter((each) => each === name).length;
    });
    for (const name of ['walk', 'work', 'buy', 'tell', 'pray'])
      expect(Math.abs(coarse(name) / finest(name) - 1), name).toBeLessThan(0.12);
  });

  it('says why a world has none', () => {
    const source = sourceOf([level('(p)', action('nod', '', '(p)'))], '(:objects ann - person) (:init)');
    expect(fitErrands(projectOf(source), options)).toEqual({
      reason: expect.stringContaining('No action moves its agent'),
    });
  });
});

it('lets a rule see who passes a place that it watches only since an outside change', () => {
  const rules = [
    { name: 'Tripwire', when: '(exists (?p - person ?x - place) (and (gate ?x) (at ?p ?x)))', do: '(alarm)' },
  ];
  const { source } = randomGame(1, { only: [] });
  const watched = withSettings(source, { rules, goals: [], lifetimes: { alarm: 1 } });
  const first = new Simulator(projectOf(watched));
  first.useErrands(true);
  first.change({ kind: 'set', effect: '(forall (?x - place) (gate ?x))' });
  for (const simulator of [first.fork(), first.fork({ seed: 2 }), first]) {
    simulator.runTo(100);
    expect(faultsIn(watched, simulator)[0]).toBeUndefined();
  }
});
