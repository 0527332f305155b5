import { Random } from '../../../base/random';
import { shapesOf } from '../../map/shapes';
import type { Bounds, Scenery } from '../../map/views';
import type { Point } from '../../observer';
import { directionOf, distanceBetween, moved, overlap } from '../city/polyline';
import type { City } from '../town/town';

/** In metres. A building takes the first depth at which it keeps off every road. */
const DEPTHS = [22, 10, 4, 1];
const FRONTAGE = 24;
/** Along a longer stretch, buildings are wider. */
const MOST_LOTS_IN_A_ROW = 500;
const HEIGHTS = [6, 8, 11, 14];
/** With more roads in the bounds, a side of a road is one building; and with more still, there are none. */
const MAX_DETAILED_ROADS = 1000;
const MAX_BUILT_ROADS = 8000;

/** The roads, and the buildings that make their walls. */
export function sceneryOf(town: City, bounds: Bounds, isUsed: (road: number) => boolean): Scenery {
  const { map, index, settings } = town;
  const [reach] = DEPTHS;
  const roads = index.within({ min: moved(bounds.min, [-1, -1], reach), max: moved(bounds.max, [1, 1], reach) });
  const junctions = [...new Set(roads.flatMap((road) => [map.origins[2 * road], map.origins[2 * road + 1]]))];
  const piecesOf = remembered((road) => map.piecesOf(road));
  const outlineOf = remembered((junction) => map.junctionOutline(junction));
  const paved = roads.filter(isUsed).flatMap(piecesOf).concat(junctions.map(outlineOf));
  const patches: Scenery['patches'] = [
    { role: 'road', shapes: shapesOf(paved) },
    { role: 'closed', shapes: shapesOf(roads.filter((road) => !isUsed(road)).flatMap(piecesOf)) },
  ];
  if (!settings.buildings || roads.length > MAX_BUILT_ROADS) return { solids: [], patches };

  const isClear = (lot: Point[]): boolean => {
    const [xs, ys] = [0, 1].map((axis) => lot.map((corner) => corner[axis]));
    return index
      .within({ min: [Math.min(...xs), Math.min(...ys)], max: [Math.max(...xs), Math.max(...ys)] })
      .flatMap((road) => [...piecesOf(road), outlineOf(map.origins[2 * road]), outlineOf(map.origins[2 * road + 1])])
      .every((cell) => !overlap(lot, cell, 0.3));
  };
  const frontage = roads.length > MAX_DETAILED_ROADS ? Infinity : FRONTAGE;
  const byHeight = HEIGHTS.map((): Point[][] => []);
  /** Builds on the left of the way from one corner to the other. */
  const line = (from: Point, to: Point): void => {
    const length = distanceBetween(from, to);
    const along = directionOf(from, to);
    const out: Point = [along[1], -along[0]];
    const lots = length < 0.5 ? 0 : Math.min(Math.max(Math.round(length / frontage), 1), MOST_LOTS_IN_A_ROW);
    for (let lot = 0; lot < lots; lot++) {
      const [start, end] = [lot, lot + 1].map((share) => moved(from, along, (share * length) / lots));
      const outline = DEPTHS.map((depth) => [start, moved(start, out, depth), moved(end, out, depth), end]).find(
        isClear,
      );
      if (outline) byHeight[new Random(...start.map(Math.round)).below(HEIGHTS.length)].push(outline);
    }
  };
  for (const [left, nextLeft, nextRight, right] of roads.flatMap(piecesOf)) {
    line(left, nextLeft);
    line(nextRight, right);
  }
  for (const outline of junctions.map(outlineOf)) {
    for (const [at, corner] of outline.entries()) line(corner, outline[(at + 1) % outline.length]);
  }
  return {
    solids: HEIGHTS.map((height, at) => ({ role: 'building', height, shapes: shapesOf(byHeight[at]) })),
    patches,
  };
}

function remembered<Value>(compute: (key: number) => Value): (key: number) => Value {
  const known = new Map<number, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}
