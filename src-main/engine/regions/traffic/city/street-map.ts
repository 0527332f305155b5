import type { Point } from '../../observer';
import { type Buckets, bucket, bucketsOf, DisjointSets } from './disjoint-sets';
import { type CityPlan, lineOf, type PlannedRoad, roadName } from './plan';
import { directionOf, hullOf, lengthOf, moved, pointAlong, shiftedRight, stretchOf, withoutKinks } from './polyline';

export const LANE_WIDTH = 3.2;
export const PAVEMENT = 2;
/** How far from its junction a road starts at most, where another leaves at a sharp angle. */
const MAX_SETBACK = 40;

export function halfWidthOf({ forward, backward }: PlannedRoad): number {
  return ((forward + backward) * LANE_WIDTH) / 2 + PAVEMENT;
}

/**
 * The cells of a city: roads, which are open only at their ends, and the junctions between them. A road too short to
 * hold a car becomes part of one junction with both its ends, so roads and junctions have indices of their own here.
 */
export class StreetMap {
  readonly roadCount: number;
  readonly junctionCount: number;
  /** For each road, its index in the plan. */
  readonly planned: Int32Array;
  /** For each link, the junction that it leaves. It leads to the junction that `link ^ 1` leaves. */
  readonly origins: Int32Array;
  /** For each junction, the links that leave it, including those without lanes. */
  readonly mouths: Buckets;
  /** For each junction of the plan, its index here, or -1 if no road meets it. */
  readonly junctionOf: Int32Array;
  /** The cuts across the roads at their ends and bends, as x and y of the left corner, then of the right one. */
  readonly sections: Float64Array;
  readonly firstSection: Int32Array;
  private readonly namesakes: number[] = [];
  private readonly setbacks: Float32Array;

  /**
   * Only the plan's roads that are in `used` count. `shortest` is the least length of a lane. Without one, all roads are
   * kept, and end just where the plan says.
   */
  constructor(
    readonly plan: CityPlan,
    used: readonly number[],
    shortest = -Infinity,
  ) {
    this.setbacks = shortest > 0 ? setbacksOf(plan, used) : new Float32Array(2 * plan.roads.length);
    for (const road of used) {
      for (const [end, given] of plan.roads[road].setbacks?.entries() ?? []) {
        this.setbacks[2 * road + end] = Math.max(this.setbacks[2 * road + end], given);
      }
    }
    const merged = new DisjointSets(plan.junctions.length);
    const sections: number[] = [];
    const firstSection = [0];
    const kept = used.filter((index) => {
      const road = plan.roads[index];
      const sides = sidesOf(plan, road, this.setbacks[2 * index], this.setbacks[2 * index + 1], shortest);
      if (!sides) {
        merged.join(road.from, road.to);
        return false;
      }
      for (const [at, [x, y]] of sides[0].entries()) sections.push(x, y, sides[1][at][0], sides[1][at][1]);
      firstSection.push(sections.length / 4);
      return true;
    });
    this.planned = Int32Array.from(kept);
    this.roadCount = kept.length;
    this.sections = Float64Array.from(sections);
    this.firstSection = Int32Array.from(firstSection);
    const numbers = new Int32Array(plan.junctions.length).fill(-1);
    this.origins = new Int32Array(2 * kept.length).map((_, link) => {
      const group = merged.of(this.plannedOrigin(link));
      if (numbers[group] < 0) numbers[group] = this.namesakes.push(group) - 1;
      return numbers[group];
    });
    this.junctionOf = numbers.map((_, junction) => numbers[merged.of(junction)]);
    this.junctionCount = this.namesakes.length;
    this.mouths = bucketsOf(this.junctionCount, (add) => this.origins.forEach(add));
  }

  road(road: number): PlannedRoad {
    return this.plan.roads[this.planned[road]];
  }

  plannedLink(link: number): number {
    return 2 * this.planned[link >> 1] + (link & 1);
  }

  plannedOrigin(link: number): number {
    return link & 1 ? this.road(link >> 1).to : this.road(link >> 1).from;
  }

  /** Tells whether one link may follow another. Within a merged junction, any may. */
  allowsTurn(from: number, to: number): boolean {
    if (!this.plan.allowsTurn || this.plannedOrigin(from ^ 1) !== this.plannedOrigin(to)) return true;
    return this.plan.allowsTurn(this.plannedLink(from), this.plannedLink(to));
  }

  roadName(road: number): string {
    return roadName(this.plan, this.planned[road]);
  }

  junctionName(junction: number): string {
    return this.plan.junctions[this.namesakes[junction]].name;
  }

  junctionPoint(junction: number): Point {
    return this.plan.junctions[this.namesakes[junction]].at;
  }

  /** A line along a link, at a share of the way from its left wall to its right one. */
  lineAlong(link: number, share: number): Point[] {
    const { sections, firstSection } = this;
    const across = link & 1 ? 1 - share : share;
    const line: Point[] = [];
    for (let at = 4 * firstSection[link >> 1]; at < 4 * firstSection[(link >> 1) + 1]; at += 4) {
      line.push([
        sections[at] + across * (sections[at + 2] - sections[at]),
        sections[at + 1] + across * (sections[at + 3] - sections[at + 1]),
      ]);
    }
    return link & 1 ? line.reverse() : line;
  }

  /** The four-cornered pieces of a road. */
  piecesOf(road: number): Point[][] {
    const [left, right] = [0, 1].map((share) => this.lineAlong(2 * road, share));
    return left.slice(1).map((corner, at) => [left[at], corner, right[at + 1], right[at]]);
  }

  /** Returns a junction's convex outline. A corner or a dead end reaches past its point, to leave room for turning. */
  junctionOutline(junction: number): Point[] {
    const links = bucket(this.mouths, junction);
    return hullOf(
      Array.from(links).flatMap((link) => {
        const [left, right] = [0, 1].map((share) => this.lineAlong(link, share)[0]);
        const [acrossX, acrossY] = directionOf(left, right);
        const depth =
          this.setbacks[this.plannedLink(link)] + (links.length > 2 ? 0 : halfWidthOf(this.road(link >> 1)));
        return [left, right].flatMap((corner) => [corner, moved(corner, [-acrossY, acrossX], depth)]);
      }),
    );
  }

  /** How far the outline of a link's junction can lie behind its mouth. */
  depthBehind(link: number): number {
    return this.setbacks[this.plannedLink(link)] + halfWidthOf(this.road(link >> 1));
  }
}

/** Returns the left and the right wall of a road, or `undefined` if it is too short. */
function sidesOf(
  plan: CityPlan,
  road: PlannedRoad,
  start: number,
  end: number,
  shortest: number,
): Point[][] | undefined {
  const whole = lineOf(plan, road);
  const length = lengthOf(whole);
  if (length - start - end < shortest) return undefined;
  const half = halfWidthOf(road);
  const line = withoutKinks(stretchOf(whole, start, length - end), half);
  const shifted = (metres: number): Point[] => shiftedRight(line, metres);
  const isCramped = (side: number): boolean => lengthOf(shifted(side * (half - PAVEMENT))) < shortest;
  return whole.length > 2 && [-1, 1].some(isCramped) ? undefined : [shifted(-half), shifted(half)];
}

/** For each link of the plan, returns how far from its junction it is clear of the other links that leave there. */
function setbacksOf(plan: CityPlan, used: readonly number[]): Float32Array {
  const leaving = bucketsOf(plan.junctions.length, (add) => {
    for (const road of used) {
      add(plan.roads[road].from, 2 * road);
      add(plan.roads[road].to, 2 * road + 1);
    }
  });
  const setbacks = new Float32Array(2 * plan.roads.length);
  for (let junction = 0; junction < plan.junctions.length; junction++) {
    const ways = Array.from(bucket(leaving, junction), (link) => {
      const road = plan.roads[link >> 1];
      const line = link & 1 ? lineOf(plan, road).toReversed() : lineOf(plan, road);
      const half = halfWidthOf(road);
      return { link, half, direction: directionOf(line[0], pointAlong(line, 2 * half)) };
    });
    for (const { link, half, direction } of ways) {
      let setback = half;
      for (const other of ways) {
        const cos = direction[0] * other.direction[0] + direction[1] * other.direction[1];
        if (other.link === link || cos < -0.7) continue;
        setback = Math.max(setback, (other.half + half * cos) / Math.sqrt(Math.max(1 - cos * cos, 1e-6)));
      }
      setbacks[link] = Math.min(setback, MAX_SETBACK);
    }
  }
  return setbacks;
}
