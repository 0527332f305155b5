import { describe, expect, it } from 'vitest';
import { callFromText } from '../../../../../src-main/engine/pddl/model';
import { loadProject } from '../../../../../src-main/engine/project/loading/load';
import { dictatedTurn } from '../../../../../src-main/engine/regions/planning/grounded/choosing/dictation';
import { synchronise } from '../../../../../src-main/engine/regions/planning/grounded/level/synchronise';
import { stateText } from '../../../support/brute-force';
import { Dice } from '../../../support/dice';
import { PlainLevel } from '../../../support/history-oracle';
import { action, holdsNow, level, play, sourceOf, worldOf } from '../../../support/worlds';

const PEOPLE = ['a', 'b', 'c', 'd'];

/** Four people, and actions that test and change one number. */
function shop(dice: Dice) {
  const test = () => {
    const sides = ['(stock)', dice.below(7)];
    return `(${dice.pick(['<', '<=', '>=', '>'])} ${(dice.below(2) ? sides : sides.reverse()).join(' ')})`;
  };
  const shift = () => `(${dice.pick(['increase', 'decrease'])} (stock) ${dice.pick([1, 2, -1, 0.5])})`;
  const actions = [0, 1, 2, 3].map((index) =>
    action(`act-${index}`, dice.several(0, 2, test).join(' '), dice.several(0, 1, shift).join(' ')),
  );
  const problem = `(:objects ${PEOPLE.join(' ')} - person) (:init (= (stock) 3))`;
  const world = worldOf(sourceOf([level('(p)', '(:functions (stock))', ...actions)], problem), dice.below(1000));
  return { world, ground: world.running, plain: new PlainLevel(world.running.level) };
}

describe('actions that test and change one number', () => {
  it('share a dictated turn exactly where every order works', () => {
    const counts = { shared: 0, refused: 0 };
    for (let seed = 0; seed < 200; seed++) {
      const dice = new Dice(seed);
      const { world, ground, plain } = shop(dice);
      const calls = PEOPLE.map((person) => callFromText(`(act-${dice.below(4)} ${person})`)).filter((call) =>
        plain.afterTurn(plain.state, [call]),
      );
      const works = plain.afterTurn(plain.state, calls) !== undefined;
      expect('actions' in dictatedTurn(ground, world.state, calls), `seed ${seed}`).toBe(works);
      if (calls.length > 1) counts[works ? 'shared' : 'refused']++;
    }
    expect(Math.min(counts.shared, counts.refused)).toBeGreaterThan(15);
  });

  it('are chosen, and cut from a plan, into turns that work in every order', () => {
    let saved = 0;
    for (let seed = 0; seed < 60; seed++) {
      const { world, ground, plain } = shop(new Dice(seed));
      const chosen = Array.from({ length: 5 }, () => [...world.step().actions]);
      const cut = synchronise(ground, chosen.flat(), { start: ground.task.initial });
      const [first, second] = [chosen, cut].map((turns) =>
        turns.reduce((state, turn) => state && plain.afterTurn(state, turn), plain.afterTurn(plain.state, [])),
      );
      expect(first && second && stateText(first) === stateText(second), `seed ${seed}`).toBe(true);
      saved += synchronise(ground, chosen.flat()).length - cut.length;
    }
    expect(saved).toBeGreaterThan(60);
  });

  it('still interfere with any other read', () => {
    const actions = [action('buy', '', '(decrease (stock) 1)'), action('count', '(= (stock) 3)', '')];
    const problem = '(:objects a b - person) (:init (= (stock) 3))';
    const world = worldOf(sourceOf([level('(p)', '(:functions (stock))', ...actions)], problem));
    expect(() => play(world, '(buy a) (count b)')).toThrow('interferes');
  });
});

it('a fact that is added again under a condition lasts anew', () => {
  const domain = level('(lit) (dry)', action('stoke', '', '(when (dry) (lit))'), action('rain', '', '(not (dry))'));
  const source = sourceOf([domain], '(:objects a - person) (:init (dry))', {
    lifetimes: { lit: 3 },
    weights: { stoke: 0, rain: 0 },
  });
  const world = play(worldOf(source), '(stoke a)', '(stoke a)', '(rain a)', '(stoke a)');
  expect(holdsNow(world, '(lit)')).toBe(true);
  world.step();
  expect(holdsNow(world, '(lit)')).toBe(false);
});

describe('the weights and durations of a level', () => {
  const actions = [action('dig', '', ''), action('rest', '', '')];
  const domains = [level('(p)', ...actions), level('(p) (q)', ...actions, action('hum', '', ''))];
  const source = (coarse: object, fine: object = {}) =>
    sourceOf(domains, '(:objects a - person) (:init)', {
      weights: { dig: 0, hum: 0 },
      durations: { rest: 2 },
      idleWeight: 1e9,
      levels: [
        { domain: 'level-1.pddl', ...coarse },
        { domain: 'level-2.pddl', ...fine },
      ],
    });

  it("override the project's at that level alone", () => {
    const world = worldOf(source({ weights: { dig: 1, rest: 0 }, idleWeight: 0, durations: { dig: 3 } }));
    const names = () => Array.from({ length: 6 }, () => world.step().actions.at(0)?.name ?? '-').join(' ');
    expect(names()).toBe('dig - - dig - -');
    world.setLevel(2);
    expect(names()).toBe('- - - - - -');
  });

  it.each([
    [{ weights: { hum: 1 } }, {}, 'level 1 does not have the action "hum"'],
    [{ durations: { dog: 1 } }, {}, 'did you mean "dig"'],
    [{ weights: { dig: [{ when: '(q)', weight: 1 }] } }, {}, 'level 1 lacks words'],
    [{}, { idleWeight: 2 }, `the finest level takes the project's "idleWeight"`],
  ])('are checked: %j %j', (coarse, fine, message) => {
    expect(
      loadProject(source(coarse, fine))
        .diagnostics.filter((each) => each.severity === 'error')
        .map((each) => each.message),
    ).toEqual([expect.stringContaining(message)]);
  });
});
