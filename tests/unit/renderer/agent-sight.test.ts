import { expect, test } from 'vitest';
import { AgentSight } from '../../../src-renderer/kinds/planning/preview/sensing/agent-sight';

/** In full view, level 2 starts at 50 m and lasts to 60 m. */
const world = {
  levels: [
    { number: 1, observability: 0 },
    { number: 2, observability: 0.75 },
  ],
  weights: { proximity: 1, visibility: 1, importance: 0, attention: 0 },
  hysteresis: 0.05,
  proximityRange: 100,
};
const viewpoint = { at: [0, 0.5, 0], lookAt: [0, 0.5, 10] };

/** Tells for each point of a walk whether an agent 1 m wide is in focus there. */
function seenAlong(points: number[][], occluders: object[] = []) {
  const sight = new AgentSight();
  const frame = { anchors: [0], offsets: [0, 0, 0] };
  return points.map((home) => {
    const scene = { objects: [{ name: 'ann', role: 'agent', size: 1, home }], occluders };
    return sight.readings(viewpoint, [{ scene, frame }], world).some(({ focus }) => focus.includes('ann'));
  });
}

test('an agent enters the focus nearer than it leaves', () => {
  expect(seenAlong([55, 49, 55, 61, 55].map((metres) => [0, metres]))).toEqual([false, true, true, false, false]);
});

test('an agent just behind the edge of a wall keeps what it had', () => {
  const wall = { shape: 'box', at: [10, 20], size: [20, 10, 1], turn: 0 };
  const walk = [1, -1, 1, 4, 1].map((across) => [across, 30]);
  expect(seenAlong(walk, [wall])).toEqual([false, true, true, false, false]);
});

test('an agent behind the observer is not seen', () => {
  expect(seenAlong([[0, -10]])).toEqual([false]);
});
