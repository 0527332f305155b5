import { describe, expect, it } from 'vitest';
import { edited } from '../../../../../src-main/engine/project/loading/project-edit';
import type { ProjectSource } from '../../../../../src-main/engine/project/source/source';
import { GroundedSimulation } from '../../../../../src-main/engine/regions/planning/grounded/grounded-simulation';
import { calibrateLevels } from '../../../../../src-main/engine/tools/calibration/calibrate-levels';
import { action, level, play, sourceOf, worldOf } from '../../../support/worlds';

const DAY = 86_400;
const levels = [3600, 600].map((turnSeconds, index) => ({ domain: `level-${index + 1}.pddl`, turnSeconds }));
const FISH = '(:functions (fish))';

/** At the finer level a catch has another name, and needs a walk to the river. */
const river = (settings: object) =>
  sourceOf(
    [
      level('(p)', FISH, action('fish', '', '(increase (fish) 1)')),
      level(
        '(p) (there ?p - person)',
        FISH,
        action('cast', '(there ?p)', '(increase (fish) 1)'),
        action('go', '(not (there ?p))', '(there ?p)'),
        action('leave', '(there ?p)', '(not (there ?p))'),
      ),
    ],
    '(:objects ann bob - person) (:init (= (fish) 0))',
    { levels, clock: {}, weights: { cast: 0.1 }, ...settings },
  );

function calibrated(source: ProjectSource) {
  const { settings, levels: report } = calibrateLevels(source, { runs: 20, seconds: DAY });
  const fitted = edited(source, { files: [], settings });
  return { fitted, entry: JSON.parse(fitted.files['alibi.json']).levels[0], actions: report[0].actions };
}

/** The catch by a time, over seeds that the fit has not seen. */
function catchOf(source: ProjectSource, number: number, until = DAY) {
  const { ground } = worldOf(source);
  let sum = 0;
  for (let seed = 100; seed < 160; seed++) {
    const world = new GroundedSimulation(ground, { seed });
    world.setLevel(number);
    world.runTo(until);
    sum += world.running.numberValue(world.state, '(fish)');
  }
  return sum;
}

describe('calibrating a hand-written level', () => {
  it('makes an action as frequent as its effect is at the finest level', () => {
    const source = river({});
    const { fitted, entry } = calibrated(source);
    expect(entry.weights).toEqual({ fish: expect.any(Number) });
    expect(catchOf(source, 1) / catchOf(source, 2)).toBeGreaterThan(2);
    expect(Math.abs(catchOf(fitted, 1) / catchOf(source, 2) - 1)).toBeLessThan(0.2);
    expect(catchOf(fitted, 2)).toBe(catchOf(source, 2));
  });

  it('gives the hours of a routine that the level cannot state a weight of their own', () => {
    const source = river({ goals: [{ agents: 'person', from: '00:00', to: '12:00', goal: '(not (there ?self))' }] });
    const { fitted, entry } = calibrated(source);
    expect(entry.weights.fish.map(({ when }) => when)).toEqual(['(< (time-of-day) 12)', undefined]);
    expect(catchOf(fitted, 1, DAY / 2)).toBeLessThan(catchOf(fitted, 1) / 20);
    expect(calibrated(fitted).entry.weights.fish).toHaveLength(2);
  });

  it('lengthens an action that a goal calls for, where the finest level needs longer for it', () => {
    const functions = '(:functions (fish))';
    const source = sourceOf(
      [
        level(
          '(p)',
          functions,
          action('fish', '', '(increase (fish) 1)'),
          action('eat', '(>= (fish) 1)', '(decrease (fish) 1)'),
        ),
        level('(p) (tired)', functions, action('fish', '(not (tired))', '(tired) (increase (fish) 1)')),
      ],
      '(:objects ann - person) (:init (= (fish) 0))',
      { levels, lifetimes: { tired: 6600 }, weights: { eat: 0 }, goals: [{ agents: 'ann', goal: '(>= (fish) 30)' }] },
    );
    expect(calibrated(source).entry.durations).toEqual({ fish: 7200 });
  });

  it('says what it cannot mend, and refuses a project of one level', () => {
    expect(calibrated(river({ weights: { cast: 50 } })).actions).toMatchObject([{ action: 'fish', isOff: true }]);
    expect(() => calibrateLevels(sourceOf([level('(p)')], '(:init)'))).toThrow('one level');
  });
});

it('a counter of a number counts a rise that shares its turn with a fall', () => {
  const domain = level(
    '(p)',
    FISH,
    action('fish', '', '(increase (fish) 3)'),
    action('eat', '(>= (fish) 1)', '(decrease (fish) 1)'),
  );
  const source = sourceOf([domain], '(:objects a b - person) (:init (= (fish) 1))', {
    counters: { caught: { number: 'fish' } },
  });
  expect(play(worldOf(source), '(fish a) (eat b)').counters().get('caught')).toBe(3);
});
