import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hoursOf as engineHours, isWithinHours } from '../../../src-main/engine/project/clock';
import { withJsonValue } from '../../../src-main/engine/project/json-edit';
import { ActionWeights } from '../../../src-renderer/panels/actions/weights';
import { END, ListGuard } from '../../../src-renderer/panels/forms/list-guard';
import { withSuggestion } from '../../../src-renderer/panels/forms/suggesting';
import { durationFieldText, readDuration, readPddl, readTimeOfDay } from '../../../src-renderer/panels/forms/values';
import { hoursOf, hoursText, piecesOf, shifted, timesOf } from '../../../src-renderer/panels/schedule/hours';

test.each([
  ['22:00', '06:00', 'whole', 130, '00:15–08:15'],
  ['09:00', '17:00', 'whole', 420, '16:00–24:00'],
  ['01:00', '05:00', 'start', -180, '22:00–05:00'],
  ['09:00', '17:00', 'end', -900, '09:00–09:15'],
  ['09:00', '17:00', 'start', -1200, 'all day'],
  [undefined, undefined, 'start', 60, '01:00–24:00'],
] as const)('%s to %s, with its %s moved by %i minutes', (from, to, grip, minutes, text) => {
  expect(hoursText(shifted(hoursOf({ from, to }), grip, minutes))).toBe(text);
});

test('after any drags, a bar covers the minutes in which the engine applies its routine', () => {
  const drags = fc.array(fc.tuple(fc.constantFrom('start', 'end', 'whole'), fc.integer({ min: -1500, max: 1500 })));
  fc.assert(
    fc.property(drags, (each) => {
      const hours = each.reduce(
        (now, [grip, minutes]) => shifted(now, grip, minutes),
        hoursOf({ from: '22:10', to: '06:00' }),
      );
      const { from, to } = timesOf(hours);
      expect(hoursOf({ from, to })).toEqual(hours);
      for (let minute = 2; minute < 1440; minute += 35) {
        const isDrawn = piecesOf(hours).some(({ start, length }) => minute >= start && minute < start + length);
        expect(isDrawn).toBe(isWithinHours([engineHours(from), engineHours(to)], minute / 60));
      }
    }),
    { seed: 1 },
  );
});

test('fields read what people type, and refuse the rest', () => {
  expect(['90', '15 min', '1h30m', '2 days', '.5 s'].map(readDuration)).toEqual([90, 900, 5400, 172_800, 0.5]);
  for (const seconds of [0.001, 59, 61.5, 3661, 1e12]) expect(readDuration(durationFieldText(seconds))).toBe(seconds);
  for (const text of ['soon', '-5', '1 h 30', '5 months', '1,5']) expect(() => readDuration(text)).toThrow('expected');
  expect(['6', '6.30', '630', '12 am', '6:30 PM', '24'].map(readTimeOfDay)).toEqual([
    '06:00',
    '06:30',
    '06:30',
    '00:00',
    '18:30',
    '24:00',
  ]);
  for (const text of ['25', '6:75', '24:30', '13 pm', 'noon']) expect(() => readTimeOfDay(text)).toThrow('expected');
  expect(['at ?self inn', '(not (ill ?self', '(ill a)'].map(readPddl)).toEqual([
    '(at ?self inn)',
    '(not (ill ?self))',
    '(ill a)',
  ]);
});

test('a suggestion closes its list, and its gaps are filled in one after another', () => {
  const word = (text: string, gaps: [number, number][] = []) => ({ label: text, kind: 'object' as const, text, gaps });
  const first = withSuggestion(
    { text: '(pa', gaps: [] },
    { start: 1, end: 3 },
    word('path ?a ?b', [
      [5, 7],
      [8, 10],
    ]),
  );
  expect(first).toMatchObject({ text: '(path ?a ?b)', selection: [6, 8] });
  expect(withSuggestion(first, { start: 6, end: 8 }, word('square'))).toEqual({
    text: '(path square ?b)',
    selection: [13, 15],
    gaps: [],
  });
});

test('a weight becomes a list for its first condition, and a number again without it', () => {
  let text = '{ "walk": 3 }';
  const step = (edits: (weights: ActionWeights) => { path; value?; insert? }[]) => {
    for (const { path, value, insert } of edits(new ActionWeights(['walk'], JSON.parse(text).walk)))
      text = withJsonValue(text, path, value, insert);
    return JSON.parse(text).walk;
  };
  const added = { when: '(and)', weight: 3 };
  expect(step((weights) => weights.addCase(1))).toEqual([added, { weight: 3 }]);
  expect(step((weights) => weights.addCase(1))).toEqual([added, added, { weight: 3 }]);
  expect(step((weights) => weights.setUsual(undefined))).toEqual([added, added]);
  expect(step((weights) => weights.setUsual(5))).toEqual([added, added, { weight: 5 }]);
  step((weights) => weights.removeCase(0));
  expect(step((weights) => weights.removeCase(0))).toBe(5);
});

test('an edit that waited is outdated only if its own list has shifted', () => {
  const guard = new ListGuard();
  const paths = [['goals', 1], ['goals', 2, 'from'], ['goals', END], ['rules', 1], ['idleWeight']];
  const tests = paths.map((path) => guard.watch([{ path }]));
  guard.noteMade([
    { path: ['goals', 0, 'when'] },
    { path: ['goals', END], value: {} },
    { path: ['rules', 0], value: {} },
  ]);
  expect(tests.map((isCurrent) => isCurrent())).not.toContain(false);
  guard.noteMade([{ path: ['goals', 1] }]);
  expect(tests.map((isCurrent) => isCurrent())).toEqual([false, false, true, true, true]);
  expect(JSON.parse(withJsonValue(withJsonValue('{}', ['keep', END], 'a'), ['keep', END], 'b'))).toEqual({
    keep: ['a', 'b'],
  });
});
