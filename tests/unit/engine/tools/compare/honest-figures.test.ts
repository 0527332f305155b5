import { describe, expect, it } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import type { ProjectSource } from '../../../../../src-main/engine/project/source/source';
import { PlanningDefinition } from '../../../../../src-main/engine/regions/planning/region/planning-definition';
import { compareLevels } from '../../../../../src-main/engine/tools/compare/compare-levels';
import { compareModes } from '../../../../../src-main/engine/tools/compare/compare-modes';
import { sweep } from '../../../../../src-main/engine/tools/compare/sweep';
import { readProjectSource } from '../../../../../src-main/files/project-folder';
import { action, level, projectOf, sourceOf, withSettings } from '../../../support/worlds';

const noRod = readProjectSource('tests/fixtures/verdicts/no-rod').source;
const options = { seconds: 3600, seeds: 2, firstSeed: 1, job: UNWATCHED, now: () => performance.now() };
const compared = { modes: compareModes, levels: compareLevels };

describe.each(['modes', 'levels'] as const)('a comparison of %s', (form) => {
  const compare = (source: ProjectSource, more = {}) =>
    compared[form](new PlanningDefinition(projectOf(source)), { ...options, ...more });
  /** The observer is near for the given stretches of 700 seconds. Levels are compared in a world of one site. */
  const visited = (stretches: boolean[], more = {}) => {
    const path = stretches.map((isNear, index) => {
      const distance = isNear ? 5 : 5000;
      const place =
        form === 'levels'
          ? { distance, visibility: Number(isNear) }
          : { at: [0, 2, distance], lookAt: [0, 0, distance - 5] };
      return { time: 700 * index, ...place };
    });
    return withSettings(noRod, { observer: { path }, ...(form === 'levels' && { sites: undefined }), ...more });
  };

  it('reports the runs that found no alibi, and has no error without counters', () => {
    expect(compare(visited([false, false, true]))).toMatchObject({
      failedRuns: 2,
      firstFailure: expect.stringMatching(/^with seed 1, .*has no alibi at level 2.*\(rod\)/),
      error: null,
      noise: null,
    });
  });

  it('remembers a failure after the observer has left', () => {
    expect(compare(visited([false, false, true, true, false]), { seconds: 6000 }).failedRuns).toBe(2);
  });

  it('counts the anchors that stand in for alibis', () => {
    const { failedRuns, anchors } = compare(visited([false, false, true], { onFailure: 'anchor' }));
    expect([failedRuns, anchors > 0]).toEqual([0, true]);
  });

  const domain = level('(never)', action('tick', '', ''), action('wish', '(never)', ''));
  const ticking = (counted: string[]) =>
    sourceOf([domain, domain], '(:objects ann - person) (:init)', {
      levels: [2, 1].map((turnSeconds, index) => ({ domain: `level-${index + 1}.pddl`, turnSeconds })),
      idleWeight: 0,
      counters: Object.fromEntries(counted.map((name) => [name, { action: name }])),
    });

  it('leaves counters that stay empty out of the error', () => {
    const errorOf = (...counted: string[]) => compare(ticking(counted), { seconds: 20 }).error;
    expect([errorOf('tick'), errorOf('tick', 'wish'), errorOf('wish')]).toEqual([0.5, 0.5, null]);
  });

  it('costs runs in processor time, however busy the machine is', () => {
    const clocks = { wall: 0, processor: 0 };
    const result = compare(ticking([]), {
      seconds: 2,
      now: () => (clocks.wall += 1000),
      processorTime: () => ++clocks.processor,
    });
    const costs = 'modes' in result ? result.modes : [result.full, result.adaptive];
    expect(new Set(costs.map(({ milliseconds }) => milliseconds))).toEqual(new Set([1]));
  });
});

it('a sweep reports the failures of all its points', () => {
  const axes = [{ setting: 'levels[1].turnSeconds', values: [10, 20] }];
  expect(sweep(noRod, axes, { ...options, seeds: 1 })).toMatchObject({
    failedRuns: 2,
    firstFailure: expect.any(String),
  });
});
