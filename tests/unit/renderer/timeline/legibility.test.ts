import { expect, test } from 'vitest';
import { ZOOM } from '../../../../src-renderer/kinds/planning/timeline/layout/zoom';
import { fittedName } from '../../../../src-renderer/kinds/planning/timeline/painting/fitting';
import start from '../../../../src-renderer/kinds/planning/timeline/start';
import { trackRun, useTimeAxis } from '../../../../src-renderer/panels/timeline/time-axis';
import { useWorld } from '../../../../src-renderer/run/store';

test('a label is never cut inside a word', () => {
  const labels = (name: string) => [
    ...new Set(Array.from({ length: 200 }, (_, room) => fittedName(name, room, (text) => text.length * 7))),
  ];
  expect(labels('fetch')).toEqual(['', 'fetch']);
  expect(labels('take-rock_sample')).toEqual(['', 'take…', 'take-rock…', 'take-rock_sample']);
});

test('after a rise the alibis stay in view, until the finer turns can fill it', () => {
  const runTo = (time: number, level: number, more = {}) =>
    useWorld.setState({ time, status: { time, level }, ...more });
  const secondsInView = () => 640 / useTimeAxis.getState().scale;
  start();
  runTo(0, 1, { runKey: 1, world: { levels: [{ turnSeconds: 900 }, { turnSeconds: 30 }] } });
  const stop = trackRun(ZOOM, 640);
  runTo(9000, 1);
  const coarse = secondsInView();
  runTo(9000, 2);
  runTo(9060, 2);
  expect(secondsInView()).toBe(coarse);
  runTo(9300, 2);
  expect(secondsInView()).toBe(300);
  // Another town is chosen, which has only just risen.
  runTo(9300, 2, { runKey: 2 });
  expect(secondsInView()).toBe(coarse);
  stop();
});
