import { describe, expect, it } from 'vitest';
import { viewpointOnPath } from '../../../../../src-main/engine/regions/map/observer-path';
import { ViewCone } from '../../../../../src-main/engine/regions/map/view-cone';
import { Dice } from '../../../support/dice';

const on = (path, time, loop = false) => {
  const viewpoint = viewpointOnPath({ range: 9, fieldOfView: 80, path, loop }, time);
  return viewpoint && [...viewpoint.at, viewpoint.heading];
};

describe('the stored path', () => {
  const corner = [
    { time: 2, at: [0, 0] },
    { time: 6, at: [8, 0] },
    { time: 8, at: [8, 4] },
    { time: 10, at: [8, 4] },
  ];

  it('has nobody on it while it is empty', () => expect(on([], 1)).toBeUndefined());

  it('is walked evenly, facing the way that the observer moves or last moved', () => {
    expect([0, 3, 7, 9, 99].map((time) => on(corner, time))).toEqual([
      [0, 0, 0],
      [2, 0, 0],
      [8, 2, 90],
      [8, 4, 90],
      [8, 4, 90],
    ]);
  });

  it('starts again where it loops, even with a single point', () => {
    expect(on(corner, 23, true)).toEqual([2, 0, 0]);
    expect(on([{ time: 0, at: [1, 2], heading: 30 }], 5, true)).toEqual([1, 2, 30]);
  });

  it('turns the short way round', () => {
    expect(
      on(
        [
          { time: 0, at: [0, 0], heading: 350 },
          { time: 4, at: [0, 0], heading: 30 },
        ],
        2,
      ),
    ).toEqual([0, 0, 370]);
  });

  it('jumps between two points with one time', () => {
    const jump = [
      { time: 0, at: [0, 0] },
      { time: 2, at: [2, 0] },
      { time: 2, at: [50, 0] },
      { time: 4, at: [52, 0] },
    ];
    expect([1.5, 2, 3].map((time) => on(jump, time)[0])).toEqual([1.5, 50, 51]);
  });
});

it('a view cone is as far from a point as the nearest of many points in its sector', () => {
  const dice = new Dice(1);
  for (let round = 0; round < 150; round++) {
    const viewpoint = {
      at: [dice.below(9), dice.below(9)],
      heading: dice.below(1080) - 360,
      fieldOfView: dice.pick([5, 60, 180, 250, 360]),
      range: 1 + dice.below(10),
    };
    const [x, y] = [dice.below(300) / 10 - 10, dice.below(300) / 10 - 10];
    let nearest = Infinity;
    for (let ray = 0; ray <= 720; ray++) {
      const radians = ((viewpoint.heading + (ray / 720 - 0.5) * viewpoint.fieldOfView) * Math.PI) / 180;
      const [dx, dy] = [x - viewpoint.at[0], y - viewpoint.at[1]];
      const along = Math.max(0, Math.min(viewpoint.range, dx * Math.cos(radians) + dy * Math.sin(radians)));
      nearest = Math.min(nearest, Math.hypot(dx - along * Math.cos(radians), dy - along * Math.sin(radians)));
    }
    const cone = new ViewCone(viewpoint);
    expect(cone.distanceTo(x, y)).toBeCloseTo(nearest, 1);
    expect(cone.touches(x, y, nearest + 0.01)).toBe(true);
    if (nearest > 0.1) expect(cone.touches(x, y, nearest - 0.1)).toBe(false);
  }
});
