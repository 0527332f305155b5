import { describe, expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { loadProject } from '../../../../../src-main/engine/project/loading/load';
import { historyFile } from '../../../../../src-main/engine/regions/planning/inspection/history-file';
import { askThePast } from '../../../../../src-main/engine/regions/planning/inspection/query';
import { PlanningDefinition } from '../../../../../src-main/engine/regions/planning/region/planning-definition';
import { compareLevels } from '../../../../../src-main/engine/tools/compare/compare-levels';
import { action, alibisOf, example, holdsNow, level, play, sourceOf, worldOf } from '../../../support/worlds';

const HOUR = 3600;
const TWO = '(:objects ann bob - person)';
const told = (world) => JSON.stringify(alibisOf(world));
const town = (...lines: string[]) => play(worldOf(example('smugglers')), ...lines);

describe('a "never" condition', () => {
  const coarse = level('(open)', action('open', '', '(open)'));
  const fine = level(
    '(open) (dead ?q - person) (key) (armed)',
    action('kill', '(not (dead ?p)) (not (dead ?q))', '(dead ?q) (open)', '?q - person'),
    action('fetch', '(not (dead ?p))', '(key)'),
    action('unlock', '(key)', '(open)'),
  );
  it.each([
    '(exists (?q - person) (dead ?q))',
    '(or (dead ann) (dead bob))',
    '(not (forall (?q - person) (not (dead ?q))))',
    '(imply (not (dead bob)) (dead ann))',
    '(and (armed) (exists (?q - person) (dead ?q)))',
  ])('%s still protects one where it holds of another', (never) => {
    const world = worldOf(sourceOf([coarse, fine], `${TWO} (:init (dead bob) (armed))`, { never: [never] }));
    expect(play(world, '(open ann)').setLevel(2)).toBeUndefined();
    expect(alibisOf(world)).toEqual([['(fetch ann)', '(unlock ann)']]);
  });
});

describe('a controlled agent', () => {
  const coarse = level('(done)', action('finish', '', '(done)'), action('greet', '', '', '?q - person'));
  const fine = level(
    '(done) (ready) (player ?q - person)',
    action('ask', '(player ?q)', '(done)', '?q - person'),
    action('greet', '', '', '?q - person'),
    action('prepare', '', '(ready)'),
    action('work', '(ready)', '(done)'),
  );
  const source = sourceOf([coarse, fine], `${TWO} (:init (player bob))`, { controlled: ['bob'], keep: ['greet'] });

  it("takes part in no other's action that the coarser level did not report", () => {
    const world = play(worldOf(source), '(finish ann)', '(greet ann bob)');
    expect(world.setLevel(2)).toBeUndefined();
    expect(alibisOf(world)).toEqual([['(prepare ann)', '(work ann)'], ['(greet ann bob)']]);
  });

  it.each(['force ', ''])('is refused an action at once if it would have to be moved for it (%s)', (verb) => {
    const world = town('(idle)');
    expect(() => play(world, `${verb}(buy-bread vera hugo)`)).toThrow(
      /\(walk vera guardhouse square\) would be needed, but vera is controlled(?!.*not for alibis)/s,
    );
    expect([world.history.turnCount, world.proposal, alibisOf(world)]).toEqual([1, undefined, [undefined]]);
    play(world, 'set (and (not (at vera guardhouse)) (at vera shop))', `${verb}(buy-bread vera hugo)`);
    expect(world.setLevel(2)).toBeUndefined();
  });
});

describe('an agent who comes or goes', () => {
  const coarse = level(
    '(across ?p - person) (seen-play)',
    action('cross', '', '(across ?p)'),
    action('watch', '', '(seen-play)'),
  );
  const fine = level(
    '(across ?p - person) (seen-play) (ticket) (wet ?p - person)',
    action('ride', '(ticket)', '(not (ticket)) (across ?p)'),
    action('wade', '', '(wet ?p)'),
    action('swim', '(wet ?p)', '(across ?p)'),
    action('watch', '(ticket)', '(not (ticket)) (seen-play)'),
  );
  const source = sourceOf([coarse, fine], `${TWO} (:init (ticket))`, {
    pools: { person: { size: 1 } },
    keep: ['watch'],
  });

  it.each([
    ['spawn person', '(watch person-1)'],
    ['retire ann', '(watch bob)'],
  ])('by "%s" does not keep an earlier alibi from being undone', (change, later) => {
    const world = play(worldOf(source), '(cross ann)', change, later);
    expect(world.setLevel(2)).toBeUndefined();
    expect(alibisOf(world)).toEqual([['(wade ann)', '(swim ann)'], [''], [later]]);
  });

  it('is not expected at home on arrival', () => {
    const world = town('wait 5', 'retire ines', '(idle)');
    expect(world.setLevel(2)).toBeUndefined();
    expect([holdsNow(world, '(at hugo cottages)'), holdsNow(world, '(at ines cottages)')]).toEqual([true, false]);
  });
});

describe('conditions on arrival', () => {
  const evening = Array(5).fill('(idle)');

  it('are met after a question about the present', () => {
    const world = town(...evening);
    askThePast(world, '(at ?who shop)', 5 * HOUR);
    expect([world.setLevel(2), holdsNow(world, '(at hugo cottages)')]).toEqual([undefined, true]);
  });

  it('give way to what was revealed of the same moment', () => {
    const world = town(...evening, 'reveal (at hugo dock)');
    expect(world.setLevel(2)).toBeUndefined();
    expect(['(at hugo dock)', '(at ines cottages)'].map((fact) => holdsNow(world, fact))).toEqual([true, true]);
  });
});

describe('a revelation', () => {
  it('counts the rules and changes of its moment that came before it', () => {
    const world = town(...Array(4).fill('(idle)'), 'reveal (locked shop)', 'set (not (locked shop))');
    play(world, 'reveal (not (locked shop))', 'set (footprints mara dock)', 'reveal (footprints mara dock)', '(idle)');
    expect(world.setLevel(2)).toBeUndefined();
    expect(told(world)).not.toMatch(/pick-lock/);
    expect(() => town(...Array(4).fill('(idle)'), 'reveal (not (locked shop))')).toThrow('cannot have held');
  });

  it('of a number counts what was added at its moment', () => {
    const coarse = level('(x)');
    const fine = level('(x)', '(:functions (heat))', action('stoke', '(< (heat) 9)', '(increase (heat) 1)'));
    const world = worldOf(sourceOf([coarse, fine], '(:objects ann - person) (:init (= (heat) 0))'));
    play(world, '(idle)', 'set (increase (heat) 10)', 'reveal (= (heat) 12)');
    expect([world.setLevel(2), world.running.numberValue(world.state, '(heat)')]).toEqual([undefined, 12]);
  });

  it('binds an anchor too', () => {
    const coarse = level('(rich)', action('win', '', '(rich)'), action('lose', '', '(not (rich))'));
    const fine = level('(rich) (up)', action('rise', '', '(up)'));
    const world = worldOf(sourceOf([coarse, fine], `${TWO} (:init)`, { onFailure: 'anchor' }));
    play(world, '(win ann)', 'reveal (up)');
    expect([world.setLevel(2), world.history.anchors, holdsNow(world, '(up)')]).toEqual([undefined, 1, true]);
  });
});

it('applies a change at the level that can tell what it does to the running one', () => {
  const world = town(
    '(idle)',
    'reveal at 17:00 (at mara cove)',
    'set (forall (?s - smuggler) (when (at ?s cove) (wanted ?s)))',
  );
  expect([world.level, holdsNow(world, '(wanted mara)')]).toEqual([1, true]);
  expect(play(world, '(idle)').setLevel(2)).toBeUndefined();
  expect(JSON.stringify(historyFile(world.history))).not.toContain('contradictions');
});

it('marks an alibi that needs an agent who is still busy', () => {
  const coarse = level('(baked) (open)', action('bake', '', '(baked)'), action('enter', '', '(open)'));
  const fine = level(
    '(baked) (open) (key ?p - person)',
    action('bake', '', '(baked)'),
    action('admit', '(key ?p)', '(open)'),
  );
  const levels = [10, 1].map((turnSeconds, index) => ({ domain: `level-${index + 1}.pddl`, turnSeconds }));
  const source = sourceOf([coarse, fine], `${TWO} (:init (key bob))`, { levels, durations: { bake: 30 } });
  const world = play(worldOf(source), '(bake bob)', '(enter ann)');
  expect(world.setLevel(2)).toBeUndefined();
  expect(world.history.roots.map(({ alibi }) => alibi?.overrun)).toEqual([0, 11]);
});

it('warns of a rule whose effect on a level depends on what only a finer one has', () => {
  const rules = [{ name: 'Spotted', at: '21:00', do: '(when (at mara cove) (wanted mara))' }];
  const { diagnostics } = loadProject(example('smugglers', { rules }));
  expect(diagnostics.filter(({ code }) => code === 'rule-unseen')).toHaveLength(1);
});

it("places a fault in a script's PDDL on its line", () => {
  expect(() => town('(idle)', 'reveal at 17:00 (at silas moon)')).toThrow(
    expect.objectContaining({ place: expect.objectContaining({ line: 2, column: 27 }) }),
  );
});

it('compares levels over the same stretch of time', () => {
  const tick = level('(x)', action('tick', '', '(x)'));
  const levels = [10, 1].map((turnSeconds, index) => ({ domain: `level-${index + 1}.pddl`, turnSeconds }));
  const settings = { levels, idleWeight: 0, durations: { tick: 10 }, counters: { ticks: { action: 'tick' } } };
  const { ground } = worldOf(sourceOf([tick, tick], `${TWO} (:init)`, settings));
  const { seconds, modes } = compareLevels(new PlanningDefinition(ground.project), {
    seconds: 13,
    firstSeed: 1,
    seeds: 1,
    now: () => 0,
    job: UNWATCHED,
  });
  expect([seconds, ...modes.map(({ counters }) => counters[0]?.mean)]).toEqual([20, 4, 4, 4]);
});

describe('a sum in a projection file', () => {
  const source = (settings = {}) =>
    sourceOf(
      [level('(x)', '(:functions (total))'), level('(x)', '(:functions (gold ?p - person))')],
      '(:objects ann - person) (:init (= (gold ann) 1))',
      {
        levels: [{ domain: 'level-1.pddl', projection: 'sum.pddl' }, { domain: 'level-2.pddl' }],
        pools: { person: { size: 1, start: '(assign (gold ?self) 4)' } },
        ...settings,
      },
      { 'sum.pddl': '(define (projection s) (:derived (total) (sum (?p - person) (and) (gold ?p))))' },
    );

  it('follows outside changes, though it had no value at the start', () => {
    const world = play(worldOf(source()), '(idle)', 'spawn person', 'set (increase (gold ann) 2)');
    expect([world.level, world.running.numberValue(world.state, '(total)')]).toEqual([1, 7]);
  });

  it('brings a warning for a rule that would change it unseen', () => {
    const { diagnostics } = loadProject(source({ rules: [{ name: 'Pay', every: 5, do: '(increase (gold ann) 1)' }] }));
    expect(diagnostics.filter(({ code }) => code === 'rule-unseen')).toHaveLength(1);
  });
});
