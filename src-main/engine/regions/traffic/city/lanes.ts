import type { Point } from '../../observer';
import { type Buckets, bucket, bucketsOf } from './disjoint-sets';
import { distanceBetween } from './polyline';
import { halfWidthOf, LANE_WIDTH, PAVEMENT, type StreetMap } from './street-map';

export const MAX_TURNS = 8_000_000;

export function laneCountOf(map: StreetMap, link: number): number {
  return link & 1 ? map.road(link >> 1).backward : map.road(link >> 1).forward;
}

export function laneLine(map: StreetMap, link: number, fromKerb: number, leftHand: boolean): Point[] {
  const share = (PAVEMENT + (fromKerb + 0.5) * LANE_WIDTH) / (2 * halfWidthOf(map.road(link >> 1)));
  return map.lineAlong(link, leftHand ? share : 1 - share);
}

/** How many turns there are at most. */
export function possibleTurns(map: StreetMap): number {
  const [entering, leaving] = [0, 1].map(() => new Float64Array(map.junctionCount));
  for (const [link, junction] of map.origins.entries()) {
    leaving[junction] += laneCountOf(map, link);
    entering[junction] += laneCountOf(map, link ^ 1);
  }
  return entering.reduce((sum, lanes, junction) => sum + lanes * leaving[junction], 0);
}

/** The lanes of a city, numbered by the junction that they lead to, and the turns from each to the next. */
export class Lanes {
  readonly count: number;
  /** For each junction, the first of the lanes that lead to it. */
  readonly firstAt: Int32Array;
  readonly links: Int32Array;
  readonly ofRoad: Buckets;
  readonly lengths: Float64Array;
  /** The corners of each lane from `firstCorner[lane]` on, as x, y and the distance along the lane. */
  readonly corners: Float64Array;
  readonly firstCorner: Int32Array;
  /** For each lane, the lanes that may follow it. A *turn* is an index into `items`. Turning back comes last. */
  readonly turns: Buckets;
  /** For each turn, the lane that it leaves. */
  readonly sources: Int32Array;

  constructor(
    readonly map: StreetMap,
    leftHand: boolean,
  ) {
    const links: number[] = [];
    const corners: number[] = [];
    const firstCorner = [0];
    this.firstAt = new Int32Array(map.junctionCount + 1);
    for (let junction = 0; junction < map.junctionCount; junction++) {
      for (const leaving of bucket(map.mouths, junction)) {
        const link = leaving ^ 1;
        for (let fromKerb = 0; fromKerb < laneCountOf(map, link); fromKerb++) {
          const line = laneLine(map, link, fromKerb, leftHand);
          let along = 0;
          for (const [index, point] of line.entries()) {
            along += distanceBetween(line[Math.max(index - 1, 0)], point);
            corners.push(point[0], point[1], along);
          }
          links.push(link);
          firstCorner.push(corners.length / 3);
        }
      }
      this.firstAt[junction + 1] = links.length;
    }
    this.count = links.length;
    this.links = Int32Array.from(links);
    this.corners = Float64Array.from(corners);
    this.firstCorner = Int32Array.from(firstCorner);
    this.lengths = new Float64Array(this.count).map((_, lane) => corners[3 * firstCorner[lane + 1] - 1]);
    this.ofRoad = bucketsOf(map.roadCount, (add) => {
      for (let lane = 0; lane < this.count; lane++) add(links[lane] >> 1, lane);
    });
    this.turns = this.findTurns();
    this.sources = new Int32Array(this.turns.items.length);
    for (let lane = 0; lane < this.count; lane++) {
      this.sources.fill(lane, this.turns.starts[lane], this.turns.starts[lane + 1]);
    }
  }

  roadOf(lane: number): number {
    return this.links[lane] >> 1;
  }

  startOf(lane: number): number {
    return this.map.origins[this.links[lane]];
  }

  endOf(lane: number): number {
    return this.map.origins[this.links[lane] ^ 1];
  }

  speedLimitOf(lane: number): number {
    return this.map.road(this.roadOf(lane)).speeds?.[this.links[lane] & 1] ?? Infinity;
  }

  turnsBack(turn: number): boolean {
    return this.links[this.turns.items[turn]] === (this.links[this.sources[turn]] ^ 1);
  }

  private findTurns(): Buckets {
    const { map, links, count } = this;
    const { starts, items } = bucketsOf(map.junctionCount, (add) => {
      for (let lane = 0; lane < count; lane++) add(this.startOf(lane), lane);
    });
    return bucketsOf(count, (add) => {
      for (let lane = 0; lane < count; lane++) {
        const back = links[lane] ^ 1;
        const junction = this.endOf(lane);
        let turns = 0;
        const addAll = (isWanted: (link: number) => boolean): void => {
          for (let at = starts[junction]; at < starts[junction + 1]; at++) {
            if (items[at] === lane || !isWanted(links[items[at]])) continue;
            add(lane, items[at]);
            turns++;
          }
        };
        addAll((link) => link !== back && map.allowsTurn(links[lane], link));
        addAll((link) => link === back);
        // At the rim of a network, the way back may be a road of its own that no connection leads to.
        if (turns === 0) addAll(() => true);
      }
    });
  }
}
