import { expect, it } from 'vitest';
import { FrameInterpolator } from '../../../../src-renderer/kinds/map/preview/frame-interpolator';

/** Each body is its id, x and heading. */
function viewAt(time, bodies) {
  const column = (index, Type) => Type.from(bodies, (body) => body[index]);
  const [x, heading] = [column(1, Float32Array), column(2, Float32Array)];
  return { time, frame: { bodies: { ids: column(0, Uint32Array), x, y: x.map(() => 0), heading } } };
}

const before = viewAt(1, [
  [1, 0, 3],
  [2, 10, 0],
  [3, 20, 0],
]);
const after = viewAt(1.1, [
  [2, 11, 0],
  [1, 2, -3],
  [3, 500, 0],
  [4, 7, 0],
]);

function halfWay(next, glides = true) {
  const motion = new FrameInterpolator();
  motion.at(before, 1000, glides);
  motion.at(next, 1100, glides);
  return motion.at(next, 1150, glides);
}

it('bodies glide by their ids and turn the short way, but not one that jumped or is new', () => {
  const { bodies, isMoving } = halfWay(after);
  expect([...bodies.x]).toEqual([10.5, 1, 500, 7]);
  expect(bodies.heading[1]).toBeCloseTo(Math.PI);
  expect(isMoving).toBe(true);
});

it('a paused world and a seek show the frame as it is', () => {
  expect(halfWay(after, false)).toMatchObject({ bodies: after.frame.bodies, isMoving: false });
  for (const time of [0.5, 9]) expect(halfWay({ ...after, time }).bodies).toBe(after.frame.bodies);
});
