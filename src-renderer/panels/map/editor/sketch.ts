/** What the editor of roads and the editor of obstacles share. Lengths are in metres. */

import type { JsonPath } from '../../../../src-main/engine/project/json-edit';
import type { Point } from '../../../../src-main/engine/regions/observer';

/** One change of alibi.json. An undefined value removes, and `insert` makes room in a list. */
export interface SketchChange {
  path: JsonPath;
  value: unknown;
  insert?: boolean;
}

/** Something on the map that can be taken hold of. */
export interface Grip {
  /** Where it stands in alibi.json. */
  path: JsonPath;
  /** Absent for a whole road or obstacle. */
  at?: Point;
  /** The changes for a drag from one spot to another. They throw if the result would be no road or obstacle. */
  moved(from: Point, to: Point): SketchChange[];
  removed(): SketchChange[];
}

export function gapBetween(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

export function pointAlong(from: Point, to: Point, share: number): Point {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/** The point of a line that is nearest to a spot, with the index of the segment on which it lies. */
export function nearestOnLine(line: readonly Point[], spot: Point): { at: Point; segment: number; gap: number } {
  const feet = line.slice(1).map((to, segment) => {
    const from = line[segment];
    const [x, y] = [to[0] - from[0], to[1] - from[1]];
    const share = ((spot[0] - from[0]) * x + (spot[1] - from[1]) * y) / (x * x + y * y || 1);
    const at = pointAlong(from, to, Math.max(0, Math.min(1, share)));
    return { at, segment, gap: gapBetween(at, spot) };
  });
  return feet.reduce((best, foot) => (foot.gap < best.gap ? foot : best));
}

/** Where two segments meet, ends included. Parallel ones never do. */
export function meetingOf(a: Point, b: Point, c: Point, d: Point): Point | undefined {
  const cross = (p: Point, q: Point, r: Point, s: Point): number =>
    (q[0] - p[0]) * (s[1] - r[1]) - (q[1] - p[1]) * (s[0] - r[0]);
  const whole = cross(a, b, c, d);
  const shares = [cross(a, c, c, d) / whole, cross(a, c, a, b) / whole];
  return shares.every((share) => share >= 0 && share <= 1) ? pointAlong(a, b, shares[0]) : undefined;
}

/** Rounds to a multiple of `step`, without the long decimals that this would leave in a file. */
export function snapped([x, y]: Point, step = 0.01): Point {
  const round = (value: number): number => Number((Math.round(value / step) * step).toFixed(3)) || 0;
  return [round(x), round(y)];
}

/** Returns the settings as they would be after some changes. Only what lies on the changes' paths is copied. */
export function afterChanges<Settings>(settings: Settings, changes: readonly SketchChange[]): Settings {
  const changed = (node: unknown, { path: [key, ...rest], value, insert }: SketchChange): unknown => {
    const inner = (child: unknown): unknown =>
      rest.length > 0 ? changed(child, { path: rest, value, insert }) : value;
    if (typeof key === 'number') {
      const list = (node ?? []) as unknown[];
      const member = inner(list[key]);
      return list.toSpliced(key, insert && rest.length === 0 ? 0 : 1, ...(member === undefined ? [] : [member]));
    }
    const record = (node ?? {}) as Record<string, unknown>;
    const entries = Object.entries({ ...record, [key]: inner(record[key]) });
    return Object.fromEntries(entries.filter(([, member]) => member !== undefined));
  };
  return changes.reduce<unknown>(changed, settings) as Settings;
}
