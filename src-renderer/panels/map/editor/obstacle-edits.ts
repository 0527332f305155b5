/** Turns gestures on a map of units into changes of `obstacles`. */

import type { Point } from '../../../../src-main/engine/regions/observer';
import type { Obstacle } from '../../../../src-main/engine/regions/units/settings/schema';
import { type Grip, gapBetween, meetingOf, nearestOnLine, type SketchChange, snapped } from './sketch';

export function rectangleOf([left, top]: Point, [right, bottom]: Point): Point[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

function edgesOf(corners: Point[]): [Point, Point][] {
  return corners.map((corner, at) => [corner, corners[(at + 1) % corners.length]]);
}

/** Throws, with a sentence for the designer, unless the corners make a simple polygon. */
function requireSimple(corners: Point[]): void {
  const edges = edgesOf(corners);
  const crosses = edges.some((edge, at) =>
    edges.slice(at + 2, at === 0 ? -1 : undefined).some((other) => meetingOf(...edge, ...other)),
  );
  const area = edges.reduce((sum, [a, b]) => sum + a[0] * b[1] - a[1] * b[0], 0);
  if (crosses && new Set(corners.map(String)).size === corners.length)
    throw new Error("An obstacle's outline must not cross itself.");
  if (crosses || Math.abs(area) < 1e-6)
    throw new Error('An obstacle needs three or more separate corners that enclose some ground.');
}

export function addObstacle(obstacles: Obstacle[], role: Obstacle['role'], corners: Point[]): SketchChange[] {
  requireSimple(corners);
  return [{ path: ['obstacles', obstacles.length], value: { role, corners } }];
}

function encloses(corners: Point[], [x, y]: Point): boolean {
  const crossed = edgesOf(corners).filter(
    ([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]),
  );
  return crossed.length % 2 === 1;
}

/** The middle of each edge, from which a new corner is pulled out. */
export function edgeMiddles(corners: Point[]): Point[] {
  return edgesOf(corners).map(([a, b]) => [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2]);
}

/** A corner or an edge's middle of the selected obstacle, or else the topmost obstacle at a spot. */
export function obstacleGripAt(
  obstacles: Obstacle[],
  selected: number | undefined,
  spot: Point,
  slack: number,
): Grip | undefined {
  const isNear = (at: Point): boolean => gapBetween(at, spot) <= slack;
  if (selected !== undefined && obstacles[selected]) {
    const { corners } = obstacles[selected];
    const [corner, middle] = [corners.findIndex(isNear), edgeMiddles(corners).findIndex(isNear)];
    const [at, insert] = corner >= 0 ? [corner, false] : [middle + 1, true];
    const path = ['obstacles', selected, 'corners', at];
    const put = (value?: Point): SketchChange[] => {
      requireSimple(corners.toSpliced(at, insert ? 0 : 1, ...(value ? [value] : [])));
      return [{ path, value, insert }];
    };
    if (corner >= 0) return { path, at: corners[corner], moved: (_, to) => put(to), removed: () => put() };
    if (middle >= 0) return { ...wholeGrip(corners, selected), moved: (_, to) => put(to) };
  }
  const index = obstacles.findLastIndex(
    ({ corners }) => encloses(corners, spot) || nearestOnLine([...corners, corners[0]], spot).gap <= slack / 2,
  );
  return index < 0 ? undefined : wholeGrip(obstacles[index].corners, index);
}

function wholeGrip(corners: Point[], index: number): Grip {
  const path = ['obstacles', index];
  return {
    path,
    // Each corner is written by itself, so that the list keeps its lines and comments.
    moved: (from, to) =>
      corners.map(([x, y], at) => ({
        path: [...path, 'corners', at],
        value: snapped([x + to[0] - from[0], y + to[1] - from[1]]),
      })),
    removed: () => [{ path, value: undefined }],
  };
}
