import { afterEach, expect, test } from 'vitest';
import {
  panBy,
  setFollowing,
  setScrubbing,
  trackRun,
  useTimeAxis,
  zoomBy,
  zoomToFit,
} from '../../../../src-renderer/panels/timeline/time-axis';
import { useWorld } from '../../../../src-renderer/run/store';

const WIDTH = 600;
const WHOLE = { wholeSeconds: () => Math.max(30, useWorld.getState().end), scaleLimits: () => [1, 600] };
const SCROLLING = { ...WHOLE, openingScale: () => 60 };

let stop: () => void;
afterEach(() => stop());

function open(rules) {
  useWorld.setState(({ runKey }) => ({ runKey: runKey + 1, time: 0, end: 0, playing: false }));
  stop = trackRun(rules, WIDTH);
}

const runTo = (time) => useWorld.setState({ time, end: time });

function inView() {
  const { from, scale } = useTimeAxis.getState();
  return [from, from + WIDTH / scale];
}

test('without an opening scale the whole run stays in view, until the designer zooms', () => {
  open(WHOLE);
  expect(inView()).toEqual([0, 30]);
  runTo(60);
  panBy(100);
  expect(inView()).toEqual([0, 60]);
  zoomBy(2, 0);
  useWorld.setState({ time: 10, end: 120 });
  expect(inView()).toEqual([0, 30]);
  zoomToFit();
  runTo(300);
  expect(inView()).toEqual([0, 300]);
});

test('the scale stands still while the playhead is dragged', () => {
  open(WHOLE);
  setScrubbing(true);
  runTo(60);
  expect(inView()).toEqual([0, 30]);
  setScrubbing(false);
  expect(inView()).toEqual([0, 60]);
});

test('the view follows the playhead until the designer pans, and again when asked to', () => {
  open(SCROLLING);
  runTo(100);
  expect(inView()).toEqual([expect.closeTo(91.4), expect.closeTo(101.4)]);
  panBy(-WIDTH);
  runTo(200);
  expect(inView()[0]).toBeCloseTo(81.4);
  setFollowing(true);
  expect(inView()[0]).toBeCloseTo(191.4);
});

test("a new run opens at its start, whatever the last run's playhead and zoom", () => {
  open(SCROLLING);
  runTo(100);
  zoomBy(3);
  useWorld.setState(({ runKey }) => ({ runKey: runKey + 1, time: 2, end: 2 }));
  expect(inView()).toEqual([0, 10]);
});

test('zooming keeps the time under the pointer in its place, within the limits', () => {
  open(SCROLLING);
  zoomBy(1000, 300);
  expect(inView()).toEqual([4.5, 5.5]);
});
