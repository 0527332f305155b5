/** Turns gestures on a city into changes of `junctions` and `roads`. */

import type { Point } from '../../../../src-main/engine/regions/observer';
import type { RoadList } from '../../../../src-main/engine/tools/design/design';
import { afterChanges, type Grip, gapBetween, meetingOf, nearestOnLine, type SketchChange, snapped } from './sketch';

export type Road = RoadList['roads'][number];

/** A road's centre line. It is empty if the road names a junction that does not exist. */
export function lineOf({ junctions }: RoadList, { from, to, via = [] }: Road): Point[] {
  return Object.hasOwn(junctions, from) && Object.hasOwn(junctions, to) ? [junctions[from], ...via, junctions[to]] : [];
}

function junctionNear({ junctions }: RoadList, spot: Point, slack: number): string | undefined {
  const near = Object.keys(junctions).filter((name) => gapBetween(junctions[name], spot) <= slack);
  return near.sort((a, b) => gapBetween(junctions[a], spot) - gapBetween(junctions[b], spot)).at(0);
}

function roadNear(
  city: RoadList,
  spot: Point,
  slack: number,
): { index: number; at: Point; segment: number } | undefined {
  const near = city.roads.flatMap((road, index) => {
    const line = lineOf(city, road);
    const foot = line.length > 0 ? nearestOnLine(line, spot) : undefined;
    return foot && foot.gap <= slack ? [{ ...foot, index }] : [];
  });
  return near.sort((a, b) => a.gap - b.gap).at(0);
}

/** Where an end of a new road goes: to a junction within `slack` metres, or else on to such a road, or to the grid. */
export function roadEnd(city: RoadList, spot: Point, slack: number, step: number): Point {
  const junction = junctionNear(city, spot, slack);
  if (junction !== undefined) return city.junctions[junction];
  const onGrid = snapped(spot, step);
  return snapped((roadNear(city, spot, slack) && roadNear(city, onGrid, slack + step))?.at ?? onGrid);
}

/** Points that are this close, in metres, are one junction. */
const SAME_SPOT = 5;

/** Lays a straight road. It gets a junction wherever it meets another, and leaves out stretches that exist already. */
export function addRoad(
  before: RoadList,
  from: Point,
  to: Point,
  style: Pick<Road, 'lanes' | 'oneWay'>,
): SketchChange[] {
  let city = before;
  const changes: SketchChange[] = [];
  const change = (path: SketchChange['path'], value: unknown): void => {
    changes.push({ path, value });
    city = afterChanges(city, [{ path, value }]);
  };
  const written = ({ via, lanes, oneWay, ...rest }: Road): Road => ({
    ...rest,
    via: via?.length ? via : undefined,
    lanes: lanes === 1 ? undefined : lanes,
    oneWay: oneWay || undefined,
  });
  const junctionAt = (spot: Point): string => {
    const known = junctionNear(city, spot, SAME_SPOT);
    if (known !== undefined) return known;
    let number = 1;
    while (Object.hasOwn(city.junctions, `j${number}`)) number++;
    const [name, met] = [`j${number}`, roadNear(city, spot, SAME_SPOT)];
    change(['junctions', name], snapped(met?.at ?? spot));
    if (!met) return name;
    const road = city.roads[met.index];
    const bends = (start: number, end?: number): Point[] =>
      road.via?.slice(start, end).filter((bend) => gapBetween(bend, met.at) > SAME_SPOT) ?? [];
    const kept = bends(0, met.segment);
    change(['roads', met.index, 'to'], name);
    if (kept.length < (road.via?.length ?? 0)) change(['roads', met.index, 'via'], kept.length > 0 ? kept : undefined);
    change(['roads', city.roads.length], written({ ...road, from: name, via: bends(met.segment) }));
    return name;
  };
  if (gapBetween(from, to) <= 2 * SAME_SPOT) return [];
  const lines = before.roads.map((road) => lineOf(before, road));
  const crossings = lines.flatMap((line) => line.slice(1).map((end, at) => meetingOf(from, to, line[at], end)));
  const passed = lines.flatMap((line) =>
    [line.at(0), line.at(-1)].filter((at) => at && nearestOnLine([from, to], at).gap <= SAME_SPOT),
  );
  const stops = [from, to, ...passed, ...crossings]
    .filter((at) => at !== undefined)
    .sort((a, b) => gapBetween(from, a) - gapBetween(from, b))
    .map(junctionAt);
  for (const [at, end] of stops.slice(1).entries()) {
    const start = stops[at];
    const exists = city.roads.some(
      (road) => !road.via?.length && [road.from, road.to].includes(start) && [road.from, road.to].includes(end),
    );
    if (start !== end && !exists) change(['roads', city.roads.length], written({ from: start, to: end, ...style }));
  }
  return changes;
}

/** Removes roads, and the junctions that this leaves without any. */
function removeRoads({ roads, junctions }: RoadList, isGone: (road: Road, index: number) => boolean): SketchChange[] {
  const ends = (list: Road[]): Set<string> => new Set(list.flatMap(({ from, to }) => [from, to]));
  const used = ends(roads.filter((road, index) => !isGone(road, index)));
  const bare = [...ends(roads.filter(isGone))].filter((name) => !used.has(name) && Object.hasOwn(junctions, name));
  const paths = roads.flatMap((road, index) => (isGone(road, index) ? [['roads', index]] : [])).reverse();
  return [...paths, ...bare.map((name) => ['junctions', name])].map((path) => ({ path, value: undefined }));
}

/** The junction, bend or road at a spot. Dragging a road bends it. */
export function roadGripAt(city: RoadList, spot: Point, slack: number): Grip | undefined {
  const name = junctionNear(city, spot, slack);
  if (name !== undefined) {
    const path = ['junctions', name];
    return {
      path,
      at: city.junctions[name],
      moved: (_, to) => [{ path, value: to }],
      removed: () => [...removeRoads(city, ({ from, to }) => from === name || to === name), { path, value: undefined }],
    };
  }
  const met = roadNear(city, spot, slack);
  if (!met) return undefined;
  const { via = [] } = city.roads[met.index];
  const bends = ['roads', met.index, 'via'];
  const bend = via.findIndex((at) => gapBetween(at, spot) <= slack);
  if (bend >= 0)
    return {
      path: [...bends, bend],
      at: via[bend],
      moved: (_, to) => [{ path: [...bends, bend], value: to }],
      removed: () => [{ path: via.length > 1 ? [...bends, bend] : bends, value: undefined }],
    };
  return {
    path: ['roads', met.index],
    moved: (_, to) => [{ path: [...bends, met.segment], value: to, insert: true }],
    removed: () => removeRoads(city, (_, index) => index === met.index),
  };
}
