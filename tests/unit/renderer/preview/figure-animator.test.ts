import { expect, test } from 'vitest';
import { FigureAnimator } from '../../../../src-renderer/kinds/planning/preview/site/figure-animator';
import { apart, exampleSource, stage } from '../../engine/scene/staged';

const { layout, frame } = stage(exampleSource('rovers'));
const index = (name) => layout.objects.findIndex((object) => object.name === name);
const still = (shown) => ({ from: shown, to: shown, progress: 0 });
const [start, moved] = [frame(3), frame(3, { without: ['(at rover1 waypoint6)'], plus: ['(at rover1 waypoint3)'] })];

/** The positions of rover1 on each frame until all is still. */
function settle(animator, pose) {
  const trail = [];
  for (let isMoving = true; isMoving; ) {
    expect(trail.length).toBeLessThan(200);
    isMoving = animator.advance(layout.objects, pose, 1 / 60);
    const { x, z } = animator.figures[index('rover1')].position;
    trail.push([x, z]);
  }
  return trail;
}

test('half way through a turn an agent is half way there, facing its way, with its load', () => {
  const animator = new FigureAnimator();
  const [from, to] = [start, moved].map((each) => each.footOf('rover1'));
  const spot = settle(animator, { from: start, to: moved, progress: 0.5 }).at(-1);
  const [rover, battery] = ['rover1', 'battery1'].map((name) => animator.figures[index(name)]);
  expect(apart(spot, [(from[0] + to[0]) / 2, (from[2] + to[2]) / 2])).toBeLessThan(1e-3);
  expect(rover.heading).toBeCloseTo(Math.atan2(to[0] - from[0], to[2] - from[2]));
  expect(apart(spot, [battery.position.x, battery.position.z])).toBeLessThan(layout.unit / 2);
});

test('a jump between states is glided over, and then nothing asks to be drawn', () => {
  const animator = new FigureAnimator();
  const trail = [...settle(animator, still(start)), ...settle(animator, still(moved))];
  const steps = trail.slice(1).map((spot, at) => apart(spot, trail[at]));
  expect(Math.max(...steps)).toBeLessThan(apart(trail[0], trail.at(-1)) / 5);
  expect(apart(trail.at(-1), layout.objects[index('waypoint3')].home)).toBeLessThan(1e-3);
});

test('what a finer level adds grows in, and goes with it', () => {
  const animator = new FigureAnimator();
  const marks = () => [...animator.links.values()].filter(({ link }) => link.kind === 'mark');
  settle(animator, still(frame(1)));
  animator.advance(layout.objects, still(start), 1 / 60);
  expect(marks().map(({ presence }) => presence > 0 && presence < 1)).toEqual([true, true, true, true]);
  settle(animator, still(frame(1)));
  expect([marks(), animator.figures[index('battery1')].scale]).toEqual([[], 0]);
});
