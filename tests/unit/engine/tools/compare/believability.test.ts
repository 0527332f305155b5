import { describe, expect, test } from 'vitest';
import { UNWATCHED } from '../../../../../src-main/engine/base/job';
import { Random } from '../../../../../src-main/engine/base/random';
import { classify } from '../../../../../src-main/engine/tools/compare/believability/classifier';
import { stateFeatures } from '../../../../../src-main/engine/tools/compare/believability/features';
import { costOf } from '../../../../../src-main/engine/tools/compare/believability/figures';
import { measureBelievability } from '../../../../../src-main/engine/tools/compare/believability/measure';
import { visitsIn } from '../../../../../src-main/engine/tools/compare/believability/visits';
import { compareProject, resultCsv } from '../../../../../src-main/engine/tools/compare/result';
import { readProject } from '../../../../../src-main/library/node';
import { action, example, level, projectOf, sourceOf } from '../../../support/worlds';

const LAMP = [action('light', '(not (lit ?p))', '(lit ?p)'), action('douse', '(lit ?p)', '(not (lit ?p))')];
const FINE = level('(lit ?p - person)', ...LAMP);
const PEOPLE = '(:objects ann bob cy dee - person) (:init)';
const UNTIMED = { job: UNWATCHED, now: () => 0, milliseconds: Number.POSITIVE_INFINITY };

function measured(coarse: string, settings = {}, options = {}) {
  return measureBelievability(sourceOf([coarse, FINE], PEOPLE, settings), { ...UNTIMED, ...options });
}

describe('measuring', () => {
  test('a level that is the finest over again is fair and cannot be told', () => {
    expect(measured(FINE)).toMatchObject({
      seeds: 20,
      isFair: true,
      countsDeeds: true,
      counters: [{ name: 'light' }, { name: 'douse' }],
      state: { isTold: false, telltales: [] },
      story: { isTold: false, telltales: [] },
    });
  });

  test('a level that never puts a lamp out is unfair, and the lamps give it away', () => {
    const result = measured(level('(lit ?p - person)', LAMP[0]), { counters: { lightings: { action: 'light' } } });
    expect(result).toMatchObject({
      isFair: false,
      counters: [{ name: 'lightings', isFair: false }],
      state: { isTold: true, telltales: [{ name: '(lit _)', adaptive: 4 }] },
      story: { isTold: true },
    });
    expect(result.findings[1].detail).toMatch(/lightings [\d.]+ in place of \d+/);
  });

  test('an arrival without an alibi is told, in place of figures', () => {
    const lying = level('(lit ?p - person) (rich ?p - person)', action('win', '', '(rich ?p)'));
    const source = sourceOf([lying, level('(lit ?p - person) (rich ?p - person)', ...LAMP)], PEOPLE);
    expect(measureBelievability(source, UNTIMED).unmeasured).toMatch(/an arrival failed.*rich/);
  });

  test('short of time it runs fewer seeds and shorter runs, and says so', () => {
    let ticks = 0;
    const whole = measured(FINE, {}, { now: () => ticks++ });
    const allowed = ticks / 10;
    ticks = 0;
    const hurried = measured(FINE, {}, { now: () => ticks++, milliseconds: allowed });
    expect(ticks).toBeLessThan(allowed + 20);
    expect(hurried.seeds).toBeLessThan(whole.seeds);
    expect(hurried.seconds).toBeLessThan(whole.seconds);
    expect(hurried.method).toContain(`${hurried.seeds} seeds`);
    expect(measured(FINE, {}, { now: () => ticks++, milliseconds: 5 }).unmeasured).toContain('time ran out');
  });

  test('of many sites it runs some, and names the site of a tell-tale', () => {
    const sites = Array.from({ length: 9 }, (_, index) => ({ name: `Town ${index}`, position: [1000 * index, 0] }));
    const result = measured(level('(lit ?p - person)', LAMP[0]), { sites }, { seeds: 8, seconds: 48 });
    expect(result.sites).toEqual({ measured: 6, all: 9 });
    expect(result.state.telltales[0].site).toMatch(/^Town \d$/);
  });

  test('Compare has it for several levels only, also in its CSV', () => {
    const options = { ...UNTIMED, seconds: 48, seeds: 2 };
    const result = compareProject(sourceOf([level('(lit ?p - person)', LAMP[0]), FINE], PEOPLE), options);
    expect(resultCsv(result)).toContain('"tell-tale","(lit _)","visited",4');
    expect(compareProject(sourceOf([FINE], PEOPLE), options).comparison.believability).toBeUndefined();
  });

  test('a site with a crowd map is compared by its bodies, as it has no coarse turns', () => {
    const files = readProject('docs/examples/market');
    const settings = JSON.parse(files['alibi.json']);
    settings.levels.unshift({ domain: 'domain.pddl', turnSeconds: 10 });
    const source = { files: { ...files, 'alibi.json': JSON.stringify(settings) } };
    const { form, comparison } = compareProject(source, { ...UNTIMED, seeds: 1, seconds: 10 });
    expect(form).toBe('modes');
    expect(comparison.counters.map(({ name }) => name)).toContain('crowd: mean walk time');
    expect(comparison.believability).toEqual({ unmeasured: expect.stringContaining('crowd map') });
  });
});

test("visits follow the project's day", () => {
  const visits = (clock: object) => visitsIn(projectOf(example('smugglers', { clock })), 4 * 86_400);
  expect(visits({})).toMatchObject({ stay: 600, storySeconds: 3600, due: { length: 11 } });
  expect(visits({ daySeconds: 2 * 86_400 })).toMatchObject({ stay: 1200, storySeconds: 7200, due: { length: 6 } });
});

test('facts are counted by predicate and by each argument that is no agent', () => {
  const facts = { '(at ann inn)': true, '(at bob inn)': true, '(at cy mill)': true, '(gold ann)': 1, '(gold bob)': 4 };
  expect(Object.fromEntries(stateFeatures(Object.entries(facts), new Set(['ann', 'bob', 'cy'])))).toEqual({
    '(at _ _)': 3,
    '(at _ inn)': 2,
    '(at _ mill)': 1,
    'mean of (gold _)': 2.5,
  });
});

test('among many features of pure noise, the classifier finds one that differs and no other', () => {
  const random = new Random(1);
  const samples = (shift: number) =>
    Array.from(
      { length: 20 },
      () =>
        new Map(Array.from({ length: 100 }, (_, index) => [`f${index}`, random.next() + (index === 7 ? shift : 0)])),
    );
  const classified = (shift: number) =>
    classify([1, 2, 3, 4, 5, 6].map((time) => ({ time, adaptive: samples(shift), finest: samples(0) })));
  expect(classified(0)).toMatchObject({ share: expect.closeTo(0.5, 0.6), isTold: false, telltales: [] });
  expect(classified(1)).toMatchObject({ share: expect.closeTo(1, 0.6), isTold: true, telltales: [{ name: 'f7' }] });
});

test('a saving is not made or lost by cold runs or by one that was disturbed', () => {
  const run = (milliseconds: number) => ({ milliseconds, dearestArrival: 0, storyMilliseconds: 0, sightings: [[]] });
  const cost = (finest: number[], adaptive: number[]) =>
    costOf(finest.map((each, index) => ({ finest: run(each), adaptive: run(adaptive[index]) })));
  expect(cost([10, 10, 10, 10, 10, 10], [90, 40, 5, 80, 5, 5])).toMatchObject({ saving: 2, pays: true });
  expect(cost([90, 40, 10, 80, 10, 10], [10, 10, 10, 10, 10, 10])).toMatchObject({ saving: 1, pays: false });
  // The medians of the two sides are 20 and 20, which would contradict the saving.
  expect(cost([1, 10, 20, 90], [1, 5, 20, 30])).toMatchObject({ saving: 2, finest: 10, adaptive: 5 });
});
