import { describe, expect, it } from 'vitest';
import { callText } from '../../../../../src-main/engine/pddl/model';
import type { ProjectSource } from '../../../../../src-main/engine/project/source/source';
import { GroundedSimulation } from '../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { restoreRun } from '../../../../../src-main/engine/regions/planning/grounded/restore';
import { saveRun } from '../../../../../src-main/engine/regions/planning/grounded/saving/save';
import { failureView } from '../../../../../src-main/engine/regions/planning/inspection/turn-views';
import { verify } from '../../../../../src-main/engine/tools/abstraction/verification/verify';
import { openWorld } from '../../../../../src-main/library/index';
import { Dice } from '../../../support/dice';
import { livingWorld } from '../../../support/living-world';
import { replay } from '../../../support/replay.mjs';
import {
  action,
  example,
  holdsNow,
  level,
  play,
  runSchedule,
  sourceOf,
  withSettings,
  worldOf,
} from '../../../support/worlds';

const HOUR = 3600;
const ANN = '(:objects ann - person) (:init)';
const turns = (...lengths: number[]) =>
  lengths.map((turnSeconds, index) => ({ domain: `level-${index + 1}.pddl`, turnSeconds }));
const finerEntries = ({ history }: GroundedSimulation) => history.roots.flatMap(({ alibi }) => alibi?.turns ?? []);
const stepsOf = (world: GroundedSimulation) =>
  finerEntries(world).flatMap(({ start, actions }) => actions.map((each) => ({ start, text: callText(each) })));
const timesOf = (world: GroundedSimulation, call: string) =>
  stepsOf(world).flatMap(({ start, text }) => (text === call ? start : []));

/** An observer comes and goes at odd times. The whole past is then replayed by an interpreter of its own. */
function replayed({ files }: ProjectSource, seed: number, hours: number) {
  const dice = new Dice(seed);
  const world = openWorld(files, { seed });
  while (world.time < hours * HOUR) {
    world.pin(1);
    world.advance(HOUR + dice.below(4 * HOUR));
    world.pin(2);
    world.advance(dice.below(HOUR));
    expect(world.sites()[0], `seed ${seed}`).toMatchObject({ level: 2 });
  }
  return replay(files, world.history(), world.facts());
}

describe('lived alibis', () => {
  it("of random worlds are valid at the finer level, and keep that level's pace", () => {
    let steps = 0;
    for (let seed = 1; seed <= 16; seed++) {
      const report = replayed(livingWorld(seed), seed, 8);
      expect(report, `seed ${seed}`).toMatchObject({ faults: [], hurried: 0 });
      steps += report.steps;
    }
    expect(steps).toBeGreaterThan(4000);
  });

  it('of the smugglers do too', () => {
    for (const seed of [1, 2])
      expect(replayed(example('smugglers'), seed, 40)).toMatchObject({ faults: [], hurried: 0 });
  });

  it('are the same however they are sliced, and after saving', () => {
    let slices = 0;
    for (let seed = 1; seed <= 6; seed++) {
      const dice = new Dice(seed);
      const source = livingWorld(seed, { horizon: seed % 2 ? { turns: 4, detailed: 3 } : undefined });
      const [plain, sliced] = [worldOf(source, seed), worldOf(source, seed)];
      const soonUp = () => {
        let looks = 3 + dice.below(12);
        return () => looks-- <= 0;
      };
      for (let visit = 0; visit < 2; visit++) {
        for (let turn = 2 + dice.below(4); turn > 0; turn--) {
          for (const world of [plain, sliced]) world.step();
          for (let slice = dice.below(4); slice > 0; slice--) sliced.prepare(2, soonUp());
        }
        if (dice.chance(60)) while (!sliced.prepare(2, soonUp())) slices++;
        const restored = restoreRun(plain.project, saveRun(plain)).simulation;
        const stay = `2:${1 + dice.below(25)},1:0`;
        for (const world of [plain, sliced, restored]) expect(runSchedule(world, stay)).toBeUndefined();
        expect(saveRun(sliced), `seed ${seed}`).toEqual(saveRun(plain));
        expect(saveRun(restored), `seed ${seed}`).toEqual(saveRun(plain));
      }
    }
    expect(slices).toBeGreaterThan(20);
  });

  it('follow routines, fill idle time within the rules of alibis, and differ by the seed', () => {
    const { ground } = worldOf(livingWorld(1, { controlled: ['dan'], notForAlibis: ['nap'] }));
    const stories = [1, 2, 3, 4].map((seed) => {
      const world = play(new GroundedSimulation(ground, { seed }), '(idle)', '(idle)', '(idle)', '(idle)');
      expect(world.setLevel(2)).toBeUndefined();
      expect(holdsNow(world, '(at ann inn)')).toBe(true);
      expect(stepsOf(world).filter(({ start, text }) => start > 2.5 * HOUR && text.startsWith('(walk ann'))).toEqual(
        [],
      );
      return stepsOf(world).map(({ text }) => text);
    });
    expect(new Set(stories.map(String)).size).toBe(4);
    expect(stories.flat().join()).toMatch(/drink cat/);
    expect(stories.flat().join()).not.toMatch(/dan|nap|drink bob|reap|grind|give|bake/);
  });

  it('put a rare deed anywhere in its turn, and one that a goal calls for at its start', () => {
    const domain = level('(done ?p - person)', action('work', '(not (done ?p))', '(done ?p)'));
    const beatsWith = (settings: object) => {
      const { ground } = worldOf(
        sourceOf([domain, domain], ANN, { levels: turns(10, 1), weights: { work: 0.001 }, ...settings }),
      );
      return new Set(
        Array.from({ length: 60 }, (_, seed) => {
          const world = play(new GroundedSimulation(ground, { seed }), '(work ann)');
          world.setLevel(2);
          return timesOf(world, '(work ann)').join();
        }),
      );
    };
    expect([...beatsWith({})].sort().join(' ')).toBe('0 1 2 3 4 5 6 7 8 9');
    expect([...beatsWith({ goals: [{ agents: 'ann', goal: '(done ?self)' }] })]).toEqual(['0']);
  });

  it('leave an agent busy for as long as the finer step lasts', () => {
    const coarse = level('(done)', action('work', '', '(done)'));
    const fine = level('(done) (there)', action('go', '(not (there))', '(there)'), action('work', '(there)', '(done)'));
    const world = play(
      worldOf(sourceOf([coarse, fine], ANN, { levels: turns(10, 1), durations: { work: 20 } })),
      '(work ann)',
    );
    expect(world.busyUntil('ann')).toBe(20);
    world.setLevel(2);
    const [start] = timesOf(world, '(work ann)');
    expect([start > 0, world.busyUntil('ann')]).toEqual([true, start + 20]);
  });

  it('meet a condition on arrival, but for an agent who is still at work', () => {
    const coarse = level('(done ?p - person)', action('work', '', '(done ?p)'));
    const fine = level(
      '(done ?p - person) (out ?p - person)',
      action('work', '(out ?p)', '(done ?p)'),
      action('go-in', '(out ?p)', '(not (out ?p))'),
    );
    const source = sourceOf([coarse, fine], '(:objects ann bob - person) (:init (out ann) (out bob))', {
      levels: turns(10, 1),
      durations: { work: 20 },
      weights: { 'go-in': 0 },
      onArrival: [{ holds: '(forall (?p - person) (not (out ?p)))' }],
    });
    const world = play(worldOf(source), '(work ann)');
    expect(world.setLevel(2)).toBeUndefined();
    expect(
      stepsOf(world)
        .map(({ text }) => text)
        .sort(),
    ).toEqual(['(go-in bob)', '(work ann)']);
  });

  it('give way to the shortest ones where the project says so', () => {
    const world = play(worldOf(livingWorld(1, { refinement: { alibis: 'shortest' } })), '(idle)');
    world.setLevel(2);
    expect(stepsOf(world)).toEqual([]);
  });
});

describe('an alibi waits', () => {
  const coarse = level('(idle)', '(:functions (fish))', action('fish', '', '(increase (fish) 1)'));
  const fishing = (needs: string, leaves: string, settings: object, ...more: string[]) =>
    sourceOf(
      [
        coarse,
        level(
          '(idle) (tired ?p - person) (open) (asked)',
          '(:functions (fish) (time-of-day))',
          action('fish', needs, `${leaves} (increase (fish) 1)`),
          ...more,
        ),
      ],
      '(:objects a - person) (:init (= (fish) 0))',
      { levels: turns(600, 10), clock: { start: '08:00' }, ...settings },
    );
  const cooldown = (tired: number, settings: object = {}) =>
    fishing('(not (tired ?p))', '(tired ?p)', { lifetimes: { tired }, ...settings });

  it.each([
    ['lived', 700],
    ['shortest', 30],
  ])('for a cooldown, where alibis are %s', (alibis, seconds) => {
    const source = cooldown(seconds, { refinement: { alibis } });
    const world = play(worldOf(source), '(fish a)', '(fish a)', '(fish a)');
    expect(world.setLevel(2)).toBeUndefined();
    const [first, second, third] = timesOf(world, '(fish a)');
    expect(Math.min(second - first, third - second)).toBeGreaterThan(seconds);
  });

  it('for a cooldown, so that verification does not refute it', () => {
    const source = cooldown(30);
    expect(verify(worldOf(source).ground, source, { maxStates: 100 }).verdict).toBe('undecided');
  });

  it.each([
    ['an opening hour', fishing('(>= (time-of-day) 8.1)', '', {}), 360],
    ['a timed rule', fishing('(open)', '', { rules: [{ name: 'Opens', at: '08:07', do: '(open)' }] }), 420],
    [
      'a rule that it sets off',
      fishing(
        '(open)',
        '',
        { rules: [{ name: 'Opens', when: '(asked)', do: '(open)' }] },
        action('ask', '', '(asked)'),
      ),
      10,
    ],
  ])('for %s', (_, source, earliest) => {
    const world = play(worldOf(source), '(fish a)');
    expect(world.setLevel(2)).toBeUndefined();
    expect(timesOf(world, '(fish a)').map((time) => time >= earliest)).toEqual([true]);
  });

  it('no longer than its turn', () => {
    const world = play(worldOf(cooldown(2000)), '(fish a)', '(fish a)');
    expect(world.setLevel(2)?.turn.number).toBe(2);
  });
});

describe('a rule that both levels have', () => {
  const house = (needs: string) =>
    `(:types person place) (:constants yard hall cellar vault - place)
     (:predicates (at ?p - person ?l - place) (door ?a ?b - place) (alarm))
     ${action('go', `(at ?p ?a) ${needs}`, '(not (at ?p ?a)) (at ?p ?b)', '?a ?b - place')}`;
  const burglary = (doors: string) =>
    sourceOf(
      [house('(not (= ?a ?b))'), house('(door ?a ?b)')],
      `(:objects thief - person) (:init (at thief yard) (door yard hall) (door hall yard) (door hall vault) (door vault hall) ${doors})`,
      { levels: turns(60, 10), rules: [{ name: 'Tripwire', when: '(at thief hall)', do: '(alarm)' }] },
    );

  it('bars the only way, where the coarser level says that it did not fire', () => {
    const source = burglary('');
    const world = play(worldOf(source), '(go thief yard vault)');
    expect(world.setLevel(2)).toMatchObject({
      proved: true,
      obstacles: [{ fact: '(at thief hall)', reason: expect.stringContaining('would set off the rule "Tripwire"') }],
    });
    expect(verify(world.ground, source).verdict).toBe('refuted');
  });

  it('is avoided where there is another way', () => {
    const world = play(worldOf(burglary('(door yard cellar) (door cellar vault)')), '(go thief yard vault)');
    expect(world.setLevel(2)).toBeUndefined();
    expect(stepsOf(world).map(({ text }) => text)).toEqual(['(go thief yard cellar)', '(go thief cellar vault)']);
  });

  it('fires right after the step that sets it off', () => {
    const source = withSettings(burglary(''), { goals: [{ agents: 'thief', goal: '(at ?self hall)' }] });
    const world = play(worldOf(source), '(go thief yard hall)');
    world.setLevel(2);
    expect(finerEntries(world).map(({ end, change }) => `${end} ${change?.name ?? 'step'}`)).toEqual([
      '10 step',
      '10 Tripwire',
    ]);
  });
});

describe('the budget of a rise', () => {
  const people = Array.from({ length: 18 }, (_, index) => `p${index}`);
  const words = '(wanted) (noticed)';
  const town = (budget: number, settings: object = {}) =>
    sourceOf(
      [
        level(words, action('post-warrant', '(noticed)', '(wanted)')),
        level(
          `${words} (suspects ?p - person) (knows ?p ?q - person) (at-jail ?p - person) (out ?p - person)`,
          action('post-warrant', '(noticed) (at-jail ?p) (suspects ?p)', '(wanted)'),
          action('report', '', '(at-jail ?p)'),
          action('go-out', '', '(out ?p)'),
          action('gossip', '(suspects ?p) (knows ?p ?q) (out ?p) (out ?q)', '(suspects ?q)', '?q - person'),
        ),
      ],
      `(:objects ${people.join(' ')} - person)
       (:init (noticed) (suspects p0) ${people
         .slice(1)
         .map((each, index) => `(knows p${index} ${each})`)
         .join(' ')})`,
      { keep: ['post-warrant'], refinement: { search: 'breadth-first', budget }, ...settings },
    );

  it('ends a long search for who told the sheriff, and names the turn, action, agent and fact', () => {
    const world = play(worldOf(town(5)), '(idle)', '(post-warrant p17)');
    const failure = world.setLevel(2);
    expect(failure && failureView(world, failure).message).toBe(
      'turn 2 of level 1, (post-warrant p17), got no alibi at level 2 within the search limits: ' +
        '(post-warrant p17) by p17 was still unexplained when the rise had used up "refinement.budget"; ' +
        '(suspects p17) is needed for (post-warrant p17), and does not hold',
    );
  });

  it('runs out at the same point in slices, and then anchors where the project allows it', () => {
    const source = town(5, { onFailure: 'anchor' });
    const [plain, sliced] = [0, 1].map(() => play(worldOf(source), '(post-warrant p17)'));
    let looks = 0;
    while (!sliced.prepare(2, () => ++looks % 4 === 0));
    for (const world of [plain, sliced]) expect([world.setLevel(2), world.history.anchors]).toEqual([undefined, 1]);
    expect(saveRun(sliced)).toEqual(saveRun(plain));
  });
});
