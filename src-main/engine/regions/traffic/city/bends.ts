import { type CityPlan, lineOf, type PlannedRoad } from './plan';
import { directionOf, lengthOf } from './polyline';
import { halfWidthOf } from './street-map';

/** Roads that meet at more than the angle with this cosine make a corner, and not a bend. */
const SHARPEST_BEND = 0.4;

/**
 * Joins roads that were cut into pieces too short to hold a car. Where only two roads of one sort meet and one of them
 * is that short, their junction becomes a bend, unless it is a corner or its name is among the `kept` ones.
 */
export function withBends(plan: CityPlan, shortest: number, kept: ReadonlySet<unknown>): CityPlan {
  const { roads, junctions } = plan;
  const leaving = junctions.map((): number[] => []);
  for (const [index, { from, to }] of roads.entries()) {
    leaving[from].push(2 * index);
    leaving[to].push(2 * index + 1);
  }
  const along = (link: number): PlannedRoad => (link & 1 ? reversed(plan, roads[link >> 1]) : roads[link >> 1]);
  const isShort = (link: number): boolean =>
    lengthOf(lineOf(plan, roads[link >> 1])) < shortest + 2 * halfWidthOf(roads[link >> 1]);
  const isBend = leaving.map(
    (links, junction) =>
      links.length === 2 &&
      links.some(isShort) &&
      isGentle(plan, along(links[0]), along(links[1])) &&
      !kept.has(junctions[junction].name) &&
      sortOf(along(links[0] ^ 1)) === sortOf(along(links[1])),
  );
  if (!isBend.includes(true)) return plan;
  const joined: PlannedRoad[] = [];
  const firstPieces: number[] = [];
  const isTaken = new Uint8Array(roads.length);
  const follow = (first: number): void => {
    const start = along(first);
    const road = { ...start, line: [junctions[start.from].at] };
    for (let link = first; !isTaken[link >> 1]; ) {
      const piece = along(link);
      isTaken[link >> 1] = 1;
      for (const corner of lineOf(plan, piece).slice(1)) road.line.push(corner);
      road.name ??= piece.name;
      road.to = piece.to;
      if (isBend[road.to]) link = leaving[road.to][Number(leaving[road.to][0] === (link ^ 1))];
    }
    joined.push(road.forward > 0 ? road : reversed(plan, road));
    firstPieces.push(first >> 1);
  };
  for (const [index, { from, to }] of roads.entries()) {
    if (!isTaken[index] && !(isBend[from] && isBend[to])) follow(2 * index + Number(isBend[from]));
  }
  // What is left are rings of bends.
  for (const index of roads.keys()) if (!isTaken[index]) follow(2 * index);
  return { ...plan, roads: joined, placeOf: (road) => plan.placeOf(firstPieces[road]) };
}

function isGentle(plan: CityPlan, ...leaving: PlannedRoad[]): boolean {
  const [one, other] = leaving.map((road) => directionOf(lineOf(plan, road)[0], lineOf(plan, road)[1]));
  return -(one[0] * other[0] + one[1] * other[1]) > SHARPEST_BEND;
}

function sortOf({ forward, backward, speeds, priority }: PlannedRoad): string {
  return `${forward} ${backward} ${speeds} ${priority}`;
}

function reversed(plan: CityPlan, road: PlannedRoad): PlannedRoad {
  const { from, to, forward, backward, speeds } = road;
  const line = lineOf(plan, road).toReversed();
  return {
    ...road,
    from: to,
    to: from,
    line,
    forward: backward,
    backward: forward,
    speeds: speeds && [speeds[1], speeds[0]],
  };
}
