import { MathUtils, Vector3 } from 'three';
import type { Country, Relief } from '../../../../../src-main/engine/scene/scene';
import type { TravellerStatus } from '../../../../../src-main/engine/studio/sites/views';

/** Returns the height of the land or its water, interpolated within each cell. It is 0 beyond the land. */
export function groundAt({ corner, cell, columns, rows, heights, water }: Relief, x: number, z: number): number {
  const [across, down] = [(x - corner[0]) / cell, (z - corner[1]) / cell];
  if (!(across >= 0 && down >= 0 && across < columns - 1 && down < rows - 1)) return 0;
  const first = Math.floor(down) * columns + Math.floor(across);
  const along = (at: number): number => MathUtils.lerp(heights[at], heights[at + 1], across % 1);
  return Math.max(water, MathUtils.lerp(along(first), along(first + columns), down % 1));
}

/**
 * Returns where a traveller is at a world time, and the way it faces. Without a road it goes straight over the land.
 */
export function spotOnRoad(
  { roads, sites, relief }: Country,
  { way = [] }: TravellerStatus,
  time: number,
): { position: Vector3; heading: number } | undefined {
  const next = way.findIndex((stop, at) => at > 0 && (stop.time > time || at === way.length - 1));
  if (next < 0 || time < way[0].time) return undefined;
  const [{ site, time: departs }, { site: goal, time: arrives }] = [way[next - 1], way[next]];
  const share = Math.min(1, (time - departs) / (arrives - departs || 1));
  const road = roads.find(({ from, to }) => (from === site && to === goal) || (from === goal && to === site));
  const points =
    (road?.from === site ? road.points : road?.points.toReversed()) ??
    [site, goal].map((end) => {
      const [x, z] = sites.find(({ name }) => name === end)?.scene.site.centre ?? [0, 0];
      return [x, 0, z];
    });
  const step = Math.min(points.length - 2, Math.floor(share * (points.length - 1)));
  const [from, to] = [step, step + 1].map((at) => new Vector3().fromArray(points[at]));
  const position = from.clone().lerp(to, share * (points.length - 1) - step);
  if (!road) position.y = groundAt(relief, position.x, position.z);
  return { position, heading: Math.atan2(to.x - from.x, to.z - from.z) };
}
