import { bucket } from '../city/disjoint-sets';
import { distanceBetween, hullOf, sideOf } from '../city/polyline';
import type { StreetMap } from '../city/street-map';

/** A dead end is at the edge if it is this near to the city's outline, as a share of the outline's length. */
const NEAR_EDGE = 0.025;
const ON_OUTLINE = 1;

/** The junctions at the city's edge: the dead ends near its outline or, if there are fewer than two, all on it. */
export function gatesOf(map: StreetMap): number[] {
  const junctions = Array.from({ length: map.junctionCount }, (_, junction) => junction);
  const hull = hullOf(junctions.map((junction) => map.junctionPoint(junction)));
  const sides = hull.map((from, at) => [from, hull[(at + 1) % hull.length]]);
  const around = sides.reduce((sum, [from, to]) => sum + distanceBetween(from, to), 0);
  const isWithin = (junction: number, metres: number): boolean =>
    sides.some(([from, to]) => sideOf(from, to, map.junctionPoint(junction)) <= metres * distanceBetween(from, to));
  const isDeadEnd = (junction: number): boolean =>
    new Set(Array.from(bucket(map.mouths, junction), (link) => map.origins[link ^ 1])).size === 1;
  const deadEnds = junctions.filter((junction) => isDeadEnd(junction) && isWithin(junction, NEAR_EDGE * around));
  return deadEnds.length >= 2 ? deadEnds : junctions.filter((junction) => isWithin(junction, ON_OUTLINE));
}
