import { describe, expect, it } from 'vitest';
import { LimitError } from '../../../../../src-main/engine/base/job';
import { GroundedSimulation } from '../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { historyFile } from '../../../../../src-main/engine/regions/planning/inspection/history-file';
import { turnDetail } from '../../../../../src-main/engine/regions/planning/inspection/turn-detail';
import { failureView } from '../../../../../src-main/engine/regions/planning/inspection/turn-views';
import { expectConsistent } from '../../../support/history-oracle';
import { action, alibisOf, example, level, play, sourceOf, worldOf } from '../../../support/worlds';

const DETOUR = [
  '(move rover1 waypoint6 waypoint8) (move rover2 waypoint6 waypoint3)',
  '(take-image rover1 objective3 waypoint8) (take-sample rover2 sample2 waypoint3)',
];
const detour = (settings = {}) => play(worldOf(example('rovers', settings)), ...DETOUR);
const factsInTheWay = (failure) => failure?.obstacles.map(({ fact }) => fact);

describe('the rovers', () => {
  it.each(['best-first', 'breadth-first'])('go round the obstacle, by %s search', (search) => {
    const world = detour({ refinement: { search } });
    expect(world.setLevel(2)).toBeUndefined();
    expect(alibisOf(world)[0]).toEqual([
      '(move rover1 waypoint6 waypoint3) (move rover2 waypoint6 waypoint3)',
      '(move rover1 waypoint3 waypoint4)',
      '(move rover1 waypoint4 waypoint8)',
    ]);
    expect(world.history.roots[0].alibi?.turns.map(({ end }) => end)).toEqual([1 / 3, 2 / 3, 1]);
  });

  it('charge once before the image, and say why each added step was needed', () => {
    const world = detour();
    world.setLevel(3);
    const [move, image] = world.history.roots;
    const reasons = (turn) =>
      turnDetail(world, turn).alibi?.turns.flatMap(({ steps }) => steps.map((step) => [step.call.name, step.reason]));
    expect(reasons(image.alibi?.turns[0])).toEqual([
      [
        'charge',
        '(take-image rover1 objective3 waypoint8 battery1 level1 level0) needs (charge-level battery1 level1)',
      ],
      ['take-sample', undefined],
      ['take-image', undefined],
    ]);
    const blocked = expect.stringContaining('blocked by (obstacle waypoint6 waypoint8)');
    expect(reasons(move)).toEqual([
      ['move', blocked],
      ['move', undefined],
      ['move', blocked],
      ['move', blocked],
    ]);
  });

  it('are told of an overrun only where the project speaks of time', () => {
    const overrun = (settings) => {
      const world = detour(settings);
      world.setLevel(2);
      return turnDetail(world, world.history.roots[0]).turn.overrun;
    };
    expect([overrun({}), overrun({ durations: { move: 1 } })]).toEqual([undefined, 2]);
  });

  it('stay coarse without allowExtra, and name the facts in the way', () => {
    const world = detour({ allowExtra: [] });
    const failure = world.setLevel(3);
    expect([world.level, failure?.turn.number, failure?.proved]).toEqual([1, 1, true]);
    expect(factsInTheWay(failure)).toEqual([
      '(been-at rover1 waypoint3)',
      '(been-at rover1 waypoint4)',
      '(obstacle waypoint6 waypoint8)',
    ]);
  });

  it('get a near alibi at an accuracy that it meets, and none above', () => {
    const world = detour({ allowExtra: [], refinement: { accuracy: 0.9 } });
    expect(world.setLevel(2)).toBeUndefined();
    const { alibi, turn } = turnDetail(world, world.history.roots[0]);
    expect(turn.status).toBe('near');
    expect(alibi?.contradictions.map(({ text }) => text)).toEqual([
      '(been-at rover1 waypoint3)',
      '(been-at rover1 waypoint4)',
    ]);
    expect(alibi?.accuracy).toBe(1 - 2 / 41);
    expect(detour({ allowExtra: [], refinement: { accuracy: 0.96 } }).setLevel(2)).toBeDefined();
  });

  it('are left undecided by a depth cutoff below the detour', () => {
    expect(detour({ refinement: { depthCutoff: 2 } }).setLevel(2)?.proved).toBe(false);
    expect(detour({ refinement: { depthCutoff: 3 } }).setLevel(2)).toBeUndefined();
  });

  it('are anchored, visibly, where the project asks for that', () => {
    const world = detour({ allowExtra: [], onFailure: 'anchor' });
    expect(world.setLevel(2)).toBeUndefined();
    expect(world.history.anchors).toBe(1);
    expect(historyFile(world.history).turns[0].alibi).toEqual([{ level: 2, time: 0, actions: [], anchor: true }]);
    expect(world.ground.links[0].projector.contradictions(world.state, world.history.stateAt(1))).toEqual([]);
    expect(world.running.factHolds(world.state, '(obstacle waypoint6 waypoint8)')).toBe(true);
  });

  it('keep their history as it was when refinement is stopped', () => {
    let polls = 0;
    const job = { shouldStop: () => ++polls > 1, report: () => {} };
    const world = play(new GroundedSimulation(worldOf(example('rovers')).ground, { job }), ...DETOUR);
    const before = historyFile(world.history);
    expect(() => world.setLevel(3)).toThrow(LimitError);
    expect([historyFile(world.history), world.level]).toEqual([before, 1]);
  });
});

it('makes the giver wait a turn for the taker, and gives last', () => {
  const world = play(worldOf(example('handover')), '(give entity2 entity1 parcel)');
  world.setLevel(2);
  expect(alibisOf(world)[0]).toEqual([
    '(move entity1 room2 room1) (move entity2 room3 room6)',
    '(move entity1 room1 room4) (move entity2 room6 room5)',
    '(move entity1 room4 room5)',
    '(give entity2 entity1 parcel room5)',
  ]);
});

const ANN = '(:objects ann - person)';

describe('the ladder', () => {
  const tickets = sourceOf(
    [
      level(
        '(town) (isle) (waved)',
        action('to-town', '', '(town)'),
        action('to-isle', '', '(isle)'),
        action('wave', '', '(waved)'),
        action('rest', '', '(not (waved))'),
      ),
      level(
        '(town) (isle) (waved) (ticket) (booted)',
        action('to-town', '(ticket)', '(town) (not (ticket))'),
        action('to-isle', '(ticket)', '(isle) (not (ticket))'),
        action('wave', '', '(waved)'),
        action('rest', '', '(not (waved))'),
        action('lace', '', '(booted)'),
        action('hike', '(booted)', '(town)'),
      ),
    ],
    `${ANN} (:init (ticket))`,
  );

  it.each([0, 200])('undoes an alibi that spent the only ticket, %i pairs of turns earlier', (pairs) => {
    const between = Array.from({ length: pairs }, () => '(wave ann)\n(rest ann)');
    const world = play(worldOf(tickets), '(to-town ann)', ...between, '(to-isle ann)');
    expect(world.setLevel(2)).toBeUndefined();
    const alibis = alibisOf(world);
    expect([alibis[0], alibis.at(-1)]).toEqual([['(lace ann)', '(hike ann)'], ['(to-isle ann)']]);
    expect(alibis.slice(1, -1).map((alibi) => alibi?.join())).toEqual(between.flatMap((pair) => pair.split('\n')));
  });

  it('explains two turns with one alibi where the state between them cannot be', () => {
    const coarse = level('(a) (b)', action('one', '', '(a)'), action('two', '', '(b)'));
    const world = play(
      worldOf(sourceOf([coarse, level('(a) (b)', action('both', '', '(a) (b)'))], `${ANN} (:init)`)),
      '(one ann)',
      '(two ann)',
    );
    expect(world.setLevel(2)).toBeUndefined();
    expect(historyFile(world.history).turns.map(({ covers }) => covers)).toEqual([undefined, 2]);
    expect(alibisOf(world)).toEqual([undefined, ['(both ann)']]);
  });

  it('merges no more earlier turns than it must', () => {
    const shut = action('shut', '', '(shut)');
    const coarse = level('(shut) (in)', shut, action('enter', '', '(in)'));
    const fine = level('(shut) (in)', shut, action('enter', '(not (shut))', '(in)'));
    const idling = Array(10).fill('(idle)');
    const script = [...idling, '(shut ann)', ...idling, '(enter ann)'];
    const world = play(worldOf(sourceOf([coarse, fine], '(:objects ann - person) (:init)')), ...script);
    expect(world.setLevel(2)).toBeUndefined();
    expect(historyFile(world.history).turns.flatMap(({ covers }) => covers ?? [])).toEqual([12]);
  });

  it('invents another alibi where a still finer level cannot explain the first', () => {
    const ways = (byDoor: string) => [
      action('by-door', byDoor, '(inside) (door)'),
      action('by-window', '', '(inside) (window)'),
    ];
    const domains = [
      level('(inside)', action('by-door', '', '(inside)')),
      level('(inside) (door) (window)', ...ways('')),
      level('(inside) (door) (window) (key)', ...ways('(key)')),
    ];
    const world = play(worldOf(sourceOf(domains, `${ANN} (:init)`)), '(by-door ann)');
    expect(world.setLevel(3)).toBeUndefined();
    expect(alibisOf(world)).toEqual([['(by-window ann)']]);
    expectConsistent(world.project, historyFile(world.history).turns);
  });

  describe('where only one of many keys works two levels down', () => {
    const keyLevel = (...actions) =>
      `(:types person key) (:predicates (open) (armed) (has ?k - key) (fits ?k - key)) ${actions.join(' ')}`;
    const take = (needs = '') => action('take', `(not (armed)) ${needs}`, '(armed) (has ?k)', '?k - key');
    const open = action('open', '(armed)', '(open)');
    const pickyOpen = action('open', '(has ?k) (fits ?k)', '(open)', '?k - key');
    function opened(keys: number, finest: string, fitting = `(fits k${keys - 1})`) {
      const names = Array.from({ length: keys }, (_, index) => `k${index}`).join(' ');
      const levels = [level('(open)', action('open', '', '(open)')), keyLevel(take(), open), finest];
      return play(worldOf(sourceOf(levels, `(:objects ann - person ${names} - key) (:init ${fitting})`)), '(open ann)');
    }

    it.each([
      ['taken', keyLevel(take('(fits ?k)'), open)],
      ['used', keyLevel(take(), pickyOpen)],
    ])('finds it, if a wrong one fails when it is %s', (_, finest) => {
      const world = opened(20, finest);
      expect(world.setLevel(3)).toBeUndefined();
      expect(alibisOf(world)).toEqual([['(take ann k19)', '(open ann)']]);
      expectConsistent(world.project, historyFile(world.history).turns);
    });

    it('says no only with a proof, and names the turn that really ran', () => {
      expect(opened(80, keyLevel(take(), pickyOpen)).setLevel(3)?.proved).toBe(false);
      const world = opened(80, keyLevel(take(), pickyOpen), '');
      expect(failureView(world.ground, world.setLevel(3)).message).toContain(
        'turn 2 of level 2, (open ann), in the alibi of turn 1 of level 1, has no alibi at level 3',
      );
    });
  });

  it('advises allowExtra only for a predicate that may be extra', () => {
    const levels = ['', '(loud) (dusty)'].map((noise) =>
      level('(done) (loud) (dusty)', action('work', '(not (loud))', `(done) ${noise}`)),
    );
    const world = play(worldOf(sourceOf(levels, '(:objects ann - person) (:init)')), '(work ann)');
    const advised = world.setLevel(2)?.obstacles.map(({ fact, reason }) => [fact, reason.includes('allowExtra')]);
    expect(Object.fromEntries(advised)).toEqual({ '(loud)': false, '(dusty)': true });
  });

  it("takes a macro's own steps, even where a shorter way exists", () => {
    const fine = level(
      '(fed) (cooked)',
      action('snack', '', '(fed)'),
      action('cook', '', '(cooked)'),
      action('eat', '(cooked)', '(fed)'),
    );
    const levels = [
      { domain: 'level-1.pddl', macros: { dine: ['(cook ?p)', '(eat ?p)'] } },
      { domain: 'level-2.pddl' },
    ];
    const world = play(
      worldOf(sourceOf([level('(fed)', action('dine', '', '(fed)')), fine], `${ANN} (:init)`, { levels })),
      '(dine ann)',
    );
    world.setLevel(2);
    expect(alibisOf(world)).toEqual([['(cook ann)', '(eat ann)']]);
  });
});

describe('rules for alibis', () => {
  const takes = '(rich ?p) (not (rich ?q))';
  const transfers = (stealNeeds: string, stealLeaves: string) => [
    action('steal', `(rich ?q) (not (= ?p ?q)) ${stealNeeds}`, `${takes} ${stealLeaves}`, '?q - person'),
    action('give', '(rich ?p) (not (= ?p ?q))', '(rich ?q) (not (rich ?p))', '?q - person'),
  ];
  const theft = (settings: object, ...waysIn: string[]) => {
    const coarse = level('(rich ?p - person)', ...transfers('', ''));
    const fine = level(
      '(rich ?p - person) (inside ?p - person) (footprints) (dead) (roped ?p - person)',
      ...transfers('(inside ?p)', '(footprints)'),
      ...waysIn,
    );
    const world = play(
      worldOf(sourceOf([coarse, fine], '(:objects ann bob - person) (:init (rich bob))', settings)),
      '(steal ann bob)',
    );
    return { failure: world.setLevel(2), alibi: alibisOf(world)[0], world };
  };
  const fight = action('fight', '', '(inside ?p) (dead)');
  const climb = [action('rope', '', '(roped ?p)'), action('climb', '(roped ?p)', '(inside ?p)')];

  it('lets a gift explain a theft unless the theft is kept', () => {
    expect(theft({}).alibi).toEqual(['(give bob ann)']);
    expect(factsInTheWay(theft({ keep: ['steal'] }).failure)).toContain('(steal ann bob)');
    const { alibi, world } = theft({ keep: ['steal'] }, ...climb);
    expect(alibi).toEqual(['(rope ann)', '(climb ann)', '(steal ann bob)']);
    expect(world.running.factHolds(world.state, '(footprints)')).toBe(true);
  });

  it('takes the long way round what is never to be, or fails and says why', () => {
    expect(theft({ keep: ['steal'] }, fight, ...climb).alibi).toEqual(['(fight ann)', '(steal ann bob)']);
    const rules = { keep: ['steal'], never: ['(dead)'] };
    expect(theft(rules, fight, ...climb).alibi).toEqual(['(rope ann)', '(climb ann)', '(steal ann bob)']);
    expect(theft(rules, fight).failure?.obstacles).toEqual([
      { fact: '(dead)', reason: 'is under "never", and (fight ann) would bring it about' },
    ]);
  });

  it('never merges a kept event away', () => {
    const coarse = level('(a) (b)', action('one', '', '(a)'), action('two', '', '(b)'));
    const fine = level('(a) (b) (begun)', action('both', '', '(a) (b)'), action('one', '', '(begun)'));
    const world = play(
      worldOf(sourceOf([coarse, fine], `${ANN} (:init)`, { keep: ['one'] })),
      '(one ann)',
      '(two ann)',
    );
    expect(world.setLevel(2)).toBeUndefined();
    expect(alibisOf(world).map((alibi) => alibi?.toSorted())).toEqual([undefined, ['(both ann)', '(one ann)']]);
  });

  it('moves no controlled agent', () => {
    expect(theft({ controlled: ['bob'] }).failure?.obstacles).toEqual([
      { fact: '(give bob ann)', reason: 'would be needed, but bob is controlled' },
    ]);
    const world = worldOf(example('rovers', { controlled: ['rover2'] }));
    for (let turn = 0; turn < 30; turn++) world.step();
    expect(world.setLevel(3)).toBeUndefined();
    const text = JSON.stringify(historyFile(world.history));
    expect([text.includes('rover1'), text.includes('rover2')]).toEqual([true, false]);
  });
});
