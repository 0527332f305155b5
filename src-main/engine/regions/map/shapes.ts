import type { Point } from '../observer';
import type { Bodies, Bounds, Shapes } from './views';

export function shapesOf(corners: readonly (readonly Point[])[]): Shapes {
  const starts = new Uint32Array(corners.length + 1);
  for (const [index, { length }] of corners.entries()) starts[index + 1] = starts[index] + length;
  const points = new Float32Array(2 * starts[corners.length]);
  for (const [index, shape] of corners.entries()) points.set(shape.flat(), 2 * starts[index]);
  return { points, starts };
}

export function rectangle(left: number, top: number, right: number, bottom: number): Point[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

export function isWithin({ min, max }: Bounds, x: number, y: number): boolean {
  return x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1];
}

export function emptyBodies(count: number): Bodies {
  return {
    ids: new Uint32Array(count),
    x: new Float32Array(count),
    y: new Float32Array(count),
    heading: new Float32Array(count),
    look: new Uint8Array(count),
    level: new Uint8Array(count),
  };
}
