import type { SceneObject } from '../../../../../src-main/engine/scene/scene';

/** Up to this many objects, all count as the outline. */
const MOST_KEPT = 1000;
const DIRECTIONS = 32;

const known = new WeakMap<SceneObject[], SceneObject[]>();

/** The objects with bodies that a camera must frame to show them all: in a large site, the farthest in each direction. */
export function outlineOf(objects: SceneObject[]): SceneObject[] {
  const outline = known.get(objects) ?? outermost(objects.filter(({ role }) => role !== 'value'));
  known.set(objects, outline);
  return outline;
}

function outermost(bodies: SceneObject[]): SceneObject[] {
  if (bodies.length <= MOST_KEPT) return bodies;
  return Array.from({ length: DIRECTIONS }, (_, at) => {
    const [across, along] = [Math.sin, Math.cos].map((part) => part((2 * Math.PI * at) / DIRECTIONS));
    let farthest = bodies[0];
    let most = Number.NEGATIVE_INFINITY;
    for (const body of bodies) {
      const reach = body.home[0] * across + body.home[1] * along + body.size / 2;
      if (reach <= most) continue;
      most = reach;
      farthest = body;
    }
    return farthest;
  });
}
