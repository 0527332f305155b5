import { expect, test } from 'vitest';
import { type Damage, damageText, unlessItHangs } from '../../support/damage';
import { checkAndRun, damageable, SMALL_PROJECT_NAMES } from '../../support/damaged-projects';
import { Dice } from '../../support/dice';

const RUNS = Number(process.env.RUNS ?? 25);

function outcomeOf(damaged: ReturnType<typeof damageable>['damaged'], chosen: Damage[]) {
  try {
    return unlessItHangs(() => checkAndRun(damaged(...chosen)));
  } catch (cause) {
    throw new Error(chosen.map(damageText).join(', '), { cause });
  }
}

test.each(SMALL_PROJECT_NAMES)('awkward settings of a %s project are refused with a reason, or run', (name) => {
  const { damages, damaged } = damageable(name);
  const dice = new Dice(1);
  const outcomes = Array.from({ length: RUNS }, () =>
    outcomeOf(
      damaged,
      dice.several(1, 2, () => dice.pick(damages)),
    ),
  );
  expect(new Set(outcomes)).toEqual(new Set(['ran', 'refused']));
});

test.each([
  ['roads', ['junctions', 'a', 0], 1e7, 'ran'],
  ['planning', ['levels', 0, 'turnSeconds'], 1e308, 'refused'],
  ['living', ['levels', 0, 'turnSeconds'], 1e12, 'refused'],
  ['living', ['clock', 'daySeconds'], 1e-300, 'refused'],
])('in a %s project, %j of %d neither hangs nor overflows', (name, path, value, outcome) => {
  expect(outcomeOf(damageable(name).damaged, [{ path, value }])).toBe(outcome);
});
