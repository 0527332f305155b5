import type { Point } from '../scene';
import type { GltfNode } from './gltf-schema';

/** Where the three axes go, and then the origin. */
export type Transform = [Point, Point, Point, Point];

export const IDENTITY: Transform = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [0, 0, 0],
];

export function cross([a, b, c]: Point, [x, y, z]: Point): Point {
  return [b * z - c * y, c * x - a * z, a * y - b * x];
}

/** With a `weight` of 0 it takes a direction. */
export function transformed([across, up, ahead, origin]: Transform, [x, y, z]: Point, weight = 1): Point {
  const along = (axis: number): number => across[axis] * x + up[axis] * y + ahead[axis] * z + origin[axis] * weight;
  return [along(0), along(1), along(2)];
}

export function transformOf(
  { matrix, translation, rotation: [x, y, z, w], scale }: GltfNode,
  parent: Transform,
): Transform {
  const turned = [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
  const column = (at: number): Point => {
    const own = matrix?.slice(at * 4) ?? turned.at(at)?.map((value) => value * scale[at]) ?? translation;
    return transformed(parent, [own[0], own[1], own[2]], Number(at === 3));
  };
  return [column(0), column(1), column(2), column(3)];
}

export function isMirror([across, up, ahead]: Transform): boolean {
  return cross(across, up).reduce((sum, value, axis) => sum + value * ahead[axis], 0) < 0;
}

/** What keeps normals upright on their faces, but not their length. */
export function forNormals(transform: Transform): Transform {
  const [across, up, ahead] = transform;
  const pair = (one: Point, other: Point): Point => (isMirror(transform) ? cross(other, one) : cross(one, other));
  return [pair(up, ahead), pair(ahead, across), pair(across, up), [0, 0, 0]];
}

export function pointAt(numbers: Float32Array, vertex: number): Point {
  return [numbers[vertex * 3], numbers[vertex * 3 + 1], numbers[vertex * 3 + 2]];
}

/** Twice as long as the face is large. */
export function faceNormal([first, ...others]: Point[]): Point {
  const [one, other] = others.map(([x, y, z]): Point => [x - first[0], y - first[1], z - first[2]]);
  return cross(one, other);
}
