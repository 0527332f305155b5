import { describe, expect, it } from 'vitest';
import { estimateOf } from '../../../../../src-main/engine/base/statistics';
import { callText } from '../../../../../src-main/engine/pddl/model';
import { countersOf } from '../../../../../src-main/engine/regions/planning/grounded/history/counters';
import { historyFile } from '../../../../../src-main/engine/regions/planning/inspection/history-file';
import { PlanningDefinition } from '../../../../../src-main/engine/regions/planning/region/planning-definition';
import { compareLevels } from '../../../../../src-main/engine/tools/compare/compare-levels';
import { action, alibisOf, holdsNow, level, play, runSchedule, sourceOf, worldOf } from '../../../support/worlds';

const ANN = '(:objects ann - person) (:init)';
const hours = (...lengths: number[]) =>
  lengths.map((length, index) => ({ domain: `level-${index + 1}.pddl`, turnSeconds: length * 3600 }));
const entries = (turns) =>
  turns.map(({ time, change, actions }) => `${time / 3600} ${change?.name ?? change?.kind ?? actions.join(' ')}`);
const callsOf = (world) => world.history.roots.flatMap(({ actions }) => actions.map(callText));

describe('the clock', () => {
  const shop = level(
    '(bought)',
    '(:functions (time-of-day))',
    action('buy', '(>= (time-of-day) 9) (< (time-of-day) 10)', '(bought)'),
  );

  it('is read by conditions', () => {
    const world = worldOf(sourceOf([shop], ANN, { clock: { start: '07:00' }, levels: hours(1), idleWeight: 0 }));
    runSchedule(world, '1:30');
    expect(world.history.roots.filter(({ actions }) => actions.length > 0).map(({ start }) => start / 3600)).toEqual([
      2, 26,
    ]);
  });

  it('holds in an alibi at the time of each step', () => {
    const closes = '(< (time-of-day) 9.2)';
    const [coarse, fine] = [
      level('(bought)', '(:functions (time-of-day))', action('buy', closes, '(bought)')),
      level(
        '(bought) (there)',
        '(:functions (time-of-day))',
        action('go', '', '(there)'),
        action('buy', `(there) ${closes}`, '(bought)'),
      ),
    ];
    const world = play(
      worldOf(
        sourceOf([coarse, fine], ANN, {
          clock: { start: '09:00' },
          levels: hours(1, 0.05),
          refinement: { alibis: 'shortest' },
        }),
      ),
      '(buy ann)',
    );
    expect(world.setLevel(2)).toBeUndefined();
    expect(entries(historyFile(world.history).turns[0].alibi)).toEqual(['0 (go ann)', '0.125 (buy ann)']);
  });
});

describe('durations', () => {
  it('keep an agent busy', () => {
    const world = worldOf(
      sourceOf([level('(baked)', action('bake', '', '(baked)'))], ANN, { durations: { bake: 2.5 }, idleWeight: 0 }),
    );
    runSchedule(world, '1:7');
    expect(world.history.roots.map(({ actions }) => actions.length)).toEqual([1, 0, 0, 1, 0, 0, 1]);
    expect(() => play(world, '(bake ann)')).toThrow('ann is busy until 8.5 s');
  });

  const bakery = (settings: object) => {
    const fine = level('(baked) (dough)', action('knead', '', '(dough)'), action('bake', '(dough)', '(baked)'));
    const world = play(
      worldOf(
        sourceOf([level('(baked)', action('bake', '', '(baked)')), fine], ANN, { levels: hours(1, 0.25), ...settings }),
      ),
      '(bake ann)',
    );
    return { failure: world.setLevel(2), alibi: world.history.roots[0].alibi };
  };

  it('space the steps of an alibi', () => {
    const { alibi } = bakery({ durations: { knead: 2700 } });
    expect([alibi?.turns.map(({ start }) => start), alibi?.overrun]).toEqual([[0, 2700], 0]);
  });

  it('show an alibi that takes too long, or make it a failure', () => {
    expect(bakery({ durations: { knead: 3600 } }).alibi?.overrun).toBe(900);
    const { failure } = bakery({ durations: { knead: 3600 }, onOverrun: 'fail' });
    expect(failure?.obstacles[0].reason).toContain('takes 900 s more');
    expect(
      bakery({ durations: { knead: 3600, bake: 900 }, onOverrun: 'fail', levels: hours(2, 0.25) }).failure,
    ).toBeUndefined();
  });
});

describe('rules and lifetimes', () => {
  const domains = [
    level('(night) (dug)', '(:functions (rent))', action('dig', '', '(dug)')),
    level('(night) (dug) (lamp) (moths) (footprints)', '(:functions (rent))', action('dig', '', '(dug) (footprints)')),
  ];
  const town = () =>
    worldOf(
      sourceOf(domains, '(:objects ann - person) (:init (= (rent) 0))', {
        clock: { start: '18:00' },
        levels: hours(1, 0.5),
        rules: [
          { name: 'dusk', at: '19:30', do: '(and (night) (lamp))' },
          { name: 'moths', when: '(lamp)', do: '(moths)' },
          { name: 'rent', every: 1800, when: '(night)', do: '(increase (rent) 1)' },
        ],
        lifetimes: { footprints: 7200 },
      }),
    );

  it('fire at the level that runs, and every finer level replays them and fires its own', () => {
    const world = play(town(), '(dig ann)', '(idle)', '(idle)');
    expect(entries(historyFile(world.history).turns)).toEqual([
      '0 (dig ann)',
      '1 ',
      '2 dusk',
      '2 rent',
      '2 ',
      '3 rent',
    ]);
    expect(world.setLevel(2)).toBeUndefined();
    const alibis = historyFile(world.history).turns.flatMap(({ alibi }) => alibi ?? []);
    expect(entries(alibis)).toEqual([
      '0 (dig ann)',
      '1.5 dusk',
      '1.5 rent',
      '1.5 moths',
      '2 rent',
      '2.5 fade',
      '2.5 rent',
      '3 rent',
    ]);
    expect(['(lamp)', '(moths)', '(footprints)'].map((fact) => holdsNow(world, fact))).toEqual([true, true, false]);
    expect(world.running.numberValue(world.state, '(rent)')).toBe(4);
  });

  it('leave fresh footprints, and start their lifetime again with each new step', () => {
    const world = play(town(), '(dig ann)', '(idle)');
    world.setLevel(2);
    expect(holdsNow(world, '(footprints)')).toBe(true);
    expect(holdsNow(play(world, '(dig ann)', '(idle)', '(idle)', '(idle)'), '(footprints)')).toBe(true);
    expect(holdsNow(play(world, '(idle)'), '(footprints)')).toBe(false);
  });
});

describe('weights', () => {
  const habits = level('(sad) (done)', action('sing', '', '(done)'), action('weep', '', '(done)'));
  const shareOfWeeping = (init: string) => {
    const weights = { weep: [{ when: '(sad)', weight: 3 }, { weight: 0 }] };
    const world = worldOf(sourceOf([habits], `(:objects ann - person) (:init ${init})`, { weights, idleWeight: 0 }));
    runSchedule(world, '1:2000');
    return callsOf(world).filter((call) => call === '(weep ann)').length / 2000;
  };

  it('set how often an action is chosen, under a condition', () => {
    expect(shareOfWeeping('')).toBe(0);
    expect(shareOfWeeping('(sad)')).toBeCloseTo(0.75, 1);
  });

  it('make an unlikely action dearer in an alibi', () => {
    const fine = level(
      '(over) (near)',
      action('fly', '', '(over)'),
      action('near', '', '(near)'),
      action('wade', '(near)', '(over)'),
    );
    const alibi = (weights: object) => {
      const world = play(
        worldOf(sourceOf([level('(over)', action('cross', '', '(over)')), fine], ANN, { weights })),
        '(cross ann)',
      );
      world.setLevel(2);
      return alibisOf(world)[0];
    };
    expect([alibi({}), alibi({ fly: 0.1 })]).toEqual([['(fly ann)'], ['(near ann)', '(wade ann)']]);
  });
});

describe('goals', () => {
  const walk = `(:types person spot) (:predicates (at ?p - person ?s - spot) (road ?a ?b - spot))
    ${action('walk', '(at ?p ?a) (road ?a ?b)', '(not (at ?p ?a)) (at ?p ?b)', '?a ?b - spot')}`;
  const roads = ['home a', 'a b', 'b work', 'a c', 'c d', 'd work'].flatMap((pair) => [
    pair,
    pair.split(' ').reverse().join(' '),
  ]);
  const commuter = () =>
    worldOf(
      sourceOf(
        [walk],
        `(:objects ann - person home a b c d work - spot) (:init (at ann home) ${roads.map((road) => `(road ${road})`).join(' ')})`,
        {
          clock: { start: '06:00' },
          levels: hours(1),
          goals: [
            { agents: 'person', from: '06:00', to: '16:00', goal: '(at ?self work)' },
            { agents: 'ann', from: '16:00', to: '06:00', goal: '(at ?self home)' },
          ],
        },
      ),
    );
  const places = (world) =>
    world.history.roots.flatMap(({ actions, start }) => actions.map(({ terms }) => `${start / 3600} ${terms[2]}`));

  it('make a daily routine, and stay met', () => {
    expect(places(play(commuter(), 'wait 26'))).toEqual([
      '0 a',
      '1 b',
      '2 work',
      '10 b',
      '11 a',
      '12 home',
      '24 a',
      '25 b',
    ]);
  });

  it('are planned again when the world changes', () => {
    expect(places(play(commuter(), 'wait', 'set (not (road b work))', 'wait 5'))).toEqual([
      '0 a',
      '1 c',
      '2 d',
      '3 work',
    ]);
  });
});

it('holds an action that is not for alibis only where the coarser level reported it', () => {
  const [pray, knock] = [action('pray', '', '(open)'), action('knock', '', '(open)')];
  const refine = (line: string) => {
    const world = play(
      worldOf(sourceOf([level('(open)', pray, knock), level('(open)', pray)], ANN, { notForAlibis: ['pray'] })),
      line,
    );
    return world.setLevel(2)?.obstacles ?? alibisOf(world)[0];
  };
  expect(refine('(pray ann)')).toEqual(['(pray ann)']);
  expect(refine('(knock ann)')).toEqual([
    { fact: '(pray ann)', reason: 'would be needed, but "pray" is not for alibis' },
  ]);
});

describe('counters', () => {
  const counters = { bakes: { action: 'bake' }, loaves: { number: 'loaves' }, burns: { fact: 'burnt' } };
  const bake = (effect: string) => `(:functions (loaves)) ${action('bake', '', `(increase (loaves) 2) ${effect}`)}`;
  const bakery = (settings = {}) =>
    sourceOf(
      [level('', bake('')), level('(burnt)', bake('(burnt)'))],
      '(:objects ann - person) (:init (= (loaves) 0))',
      { counters, ...settings },
    );

  it('count at the coarsest level that has the word', () => {
    const world = play(worldOf(bakery()), '(bake ann)', '(bake ann)');
    expect([...countersOf(world).values()]).toEqual([2, 4, null]);
    world.setLevel(2);
    expect([...countersOf(play(world, '(bake ann)')).values()]).toEqual([3, 6, 1]);
  });

  it('show where a level behaves differently, and only there', () => {
    let time = 0;
    const compare = (settings: object) =>
      compareLevels(new PlanningDefinition(worldOf(bakery(settings)).project), {
        seconds: 7200,
        firstSeed: 1,
        seeds: 12,
        now: () => time++,
        job: { shouldStop: () => false, report() {} },
      });
    const alike = compare({ levels: hours(0.1, 0.1) });
    expect([alike.modes.map((mode) => mode.counters[0]?.differs), alike.error]).toEqual([[false, false, false], 0]);
    const unlike = compare({ levels: hours(0.2, 0.1), idleWeight: 0 });
    expect(unlike.modes.map((mode) => [mode.counters[0]?.mean, mode.counters[0]?.differs])).toEqual([
      [10, true],
      [20, false],
      [10, true],
    ]);
    expect(unlike.error).toBe(0.5);
  });

  it("have Student's confidence interval", () => {
    expect(estimateOf([1, 2, 3, 4, 5])?.margin).toBeCloseTo(1.963, 2);
  });
});
