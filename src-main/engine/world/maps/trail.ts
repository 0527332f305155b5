/**
 * A trail is where one person has been, as a flat list of *knots*. A knot is a world time, a point of the map, and how
 * the person came there from the knot before. Only a body leaves many knots: a hidden walk needs one at each end.
 */

import { hypot } from '../../base/maths';
import { areaOf, type CellGrid, isWall } from '../../regions/crowd/maps/grid';
import { findPath } from '../../regions/crowd/routes/astar';
import type { CrowdTerrain } from '../../regions/crowd/routes/terrain';
import type { Point } from '../../regions/observer';

export type Trail = number[];

/** The person came by the shortest way without a body, or straight with one, or was put there. */
export const [HIDDEN, EMBODIED, PUT] = [0, 1, 2];
/** The seconds between two knots of a body. */
export const SAMPLE_SECONDS = 0.5;

const [TIME, X, Y, HOW, KNOT] = [0, 1, 2, 3, 4];
/** Beyond so many knots, a trail forgets its oldest quarter. */
const MOST_KNOTS = 512;
/** A knot of a body is left out where the line past it misses it by fewer metres than this, and lasts at most so long. */
const [TOLERANCE, LONGEST_LINE_SECONDS] = [0.05, 4];

/** The cells of a map, by default those on which people walk. */
export interface Ground<Cells = CrowdTerrain> {
  terrain: Cells;
  cellSize: number;
}

/** One point of a replayable path. The person goes straight and evenly from each to the next. */
export interface Waypoint {
  time: number;
  at: Point;
  /** Whether it had a body on its way here. Otherwise this stretch is an alibi. */
  hadBody: boolean;
}

/** Adds a knot. It replaces any that lies in its future. */
export function extend(trail: Trail, time: number, x: number, y: number, how: number): void {
  while (trail.length > 0 && trail[trail.length - KNOT + TIME] > time) trail.length -= KNOT;
  const last = trail.length - KNOT;
  const wasSampled = last >= 0 && time - trail[last + TIME] <= SAMPLE_SECONDS + 1e-6;
  const way = how === EMBODIED && !wasSampled ? HIDDEN : how;
  if (way === EMBODIED && isNeedless(trail, time, x, y)) trail.length = last;
  if (trail.length >= MOST_KNOTS * KNOT) trail.splice(0, (MOST_KNOTS / 4) * KNOT);
  trail.push(time, x, y, trail.length > 0 ? way : PUT);
}

/** Where somebody stands who is not in the crowd. Its last knot may lie ahead, as it strolls to its spot. */
export function restingPoint(trail: Trail, time: number): Point {
  const last = trail.length - KNOT;
  return time >= trail[last + TIME] || last === 0 ? pointOf(trail, last) : between(trail, last - KNOT, last, time);
}

export function firstPoint(trail: Trail): Point | undefined {
  return trail.length > 0 ? pointOf(trail, 0) : undefined;
}

export function lastPoint(trail: Trail): Point {
  return pointOf(trail, trail.length - KNOT);
}

/** The path within a span of time, with a waypoint at each end that the trail reaches. Hidden stretches go round walls. */
export function pathAlong(trail: Trail, ground: Ground, from: number, to: number): Waypoint[] {
  const path: Waypoint[] = [];
  for (let knot = 0; knot < trail.length && (path.at(-1)?.time ?? to) <= to; knot += KNOT) {
    if (trail[knot + KNOT + TIME] < from) continue;
    const [time, at, how] = [trail[knot + TIME], pointOf(trail, knot), trail[knot + HOW]];
    const before = path.at(-1);
    if (before && how === PUT) path.push({ time, at: before.at, hadBody: false });
    else if (before && how === HIDDEN) path.push(...cornersBetween(before, { time, at }, ground));
    path.push({ time, at, hadBody: how === EMBODIED });
  }
  return clipped(path, from, to);
}

/** Whether the straight line from a free point to another crosses no wall. It visits each cell on the line in turn. */
export function isClear({ terrain, cellSize }: Ground<CellGrid>, from: Readonly<Point>, to: Readonly<Point>): boolean {
  const [x, y] = [from[0] / cellSize, from[1] / cellSize];
  const [across, down] = [to[0] / cellSize - x, to[1] / cellSize - y];
  let [column, row] = [Math.floor(x), Math.floor(y)];
  const crossings = Math.abs(Math.floor(x + across) - column) + Math.abs(Math.floor(y + down) - row);
  for (let crossing = 0; crossing < crossings; crossing++) {
    const toSide = Math.abs((column + Number(across > 0) - x) * down);
    const toTop = Math.abs((row + Number(down > 0) - y) * across);
    if (down === 0 || (across !== 0 && toSide < toTop)) column += Math.sign(across);
    else row += Math.sign(down);
    if (isWall(terrain, column, row)) return false;
  }
  return true;
}

function pointOf(trail: Trail, knot: number): Point {
  return [trail[knot + X], trail[knot + Y]];
}

function between(trail: Trail, first: number, second: number, time: number): Point {
  const share = (time - trail[first + TIME]) / (trail[second + TIME] - trail[first + TIME]);
  return partWay(pointOf(trail, first), pointOf(trail, second), Math.max(share, 0));
}

function partWay([fromX, fromY]: Point, [toX, toY]: Point, share: number): Point {
  return [fromX + (toX - fromX) * share, fromY + (toY - fromY) * share];
}

/** Tells whether the last knot lies on the line from the one before it to a new one. */
function isNeedless(trail: Trail, time: number, x: number, y: number): boolean {
  const [before, last] = [trail.length - 2 * KNOT, trail.length - KNOT];
  if (before < 0 || trail[last + HOW] !== EMBODIED) return false;
  const [across, down] = [x - trail[before + X], y - trail[before + Y]];
  const seconds = time - trail[before + TIME];
  if (seconds > LONGEST_LINE_SECONDS && Math.abs(across) + Math.abs(down) > TOLERANCE) return false;
  const share = seconds > 0 ? (trail[last + TIME] - trail[before + TIME]) / seconds : 0;
  const missX = trail[before + X] + across * share - trail[last + X];
  const missY = trail[before + Y] + down * share - trail[last + Y];
  return Math.abs(missX) + Math.abs(missY) < TOLERANCE;
}

/** The corners of the shortest way between two points, timed for an even pace. */
function cornersBetween(from: Omit<Waypoint, 'hadBody'>, to: Omit<Waypoint, 'hadBody'>, ground: Ground): Waypoint[] {
  if (isClear(ground, from.at, to.at)) return [];
  const { terrain, cellSize } = ground;
  const { columns } = terrain;
  const [[column, row], goal] = [from.at, to.at].map((at) => at.map((metres) => Math.floor(metres / cellSize)));
  const cells = findPath(terrain, row * columns + column, [areaOf(goal)])?.cells ?? [];
  const centres = cells.map(
    (cell): Point => [((cell % columns) + 0.5) * cellSize, (Math.floor(cell / columns) + 0.5) * cellSize],
  );
  const corners = [from.at];
  for (const [index, centre] of centres.entries())
    if (!isClear(ground, corners[corners.length - 1], centres[index + 1] ?? to.at)) corners.push(centre);
  corners.push(to.at);
  const lengths = [0];
  for (const [index, [x, y]] of corners.slice(1).entries())
    lengths.push(lengths[index] + hypot(x - corners[index][0], y - corners[index][1]));
  const secondsPerMetre = (to.time - from.time) / lengths[lengths.length - 1];
  return corners
    .map((at, index) => ({ time: from.time + lengths[index] * secondsPerMetre, at, hadBody: false }))
    .slice(1, -1);
}

function clipped(path: readonly Waypoint[], from: number, to: number): Waypoint[] {
  return path.flatMap((point, index) => {
    const before = path[index - 1];
    const crossed = [...new Set([from, to])].filter((time) => before?.time < time && time < point.time);
    const ends = crossed.map((time) => {
      const at = partWay(before.at, point.at, (time - before.time) / (point.time - before.time));
      return { time, at, hadBody: point.hadBody };
    });
    return from <= point.time && point.time <= to ? [...ends, point] : ends;
  });
}
