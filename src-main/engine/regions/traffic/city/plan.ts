import type { Place } from '../../../pddl/diagnostic';
import type { Point } from '../../observer';

export const MAX_MAZE_SIDE = 700;
/** The most lanes in one direction of one road. */
export const MAX_LANES = 8;
export const MAX_ROADS_AT_JUNCTION = 32;
/** The largest coordinate, in metres. */
export const MAX_COORDINATE = 10_000_000;

export interface PlannedJunction {
  name: string;
  at: Point;
}

export interface PlannedRoad {
  name?: string;
  from: number;
  to: number;
  /** The centre line with both ends; by default straight from junction to junction. */
  line?: Point[];
  /** How many lanes lead to `to`, and how many back. */
  forward: number;
  backward: number;
  /** Limits in metres per second, forward and backward. */
  speeds?: [number, number];
  /** Where roads meet, the one with the greater number has the right of way. */
  priority?: number;
  /** The metres of its line that lie within the junctions at its start and end, if the source says so. */
  setbacks?: [number, number];
}

/** A city as its source gives it. A link is one direction of a road: twice the road's index, plus 1 for backward. */
export interface CityPlan {
  junctions: PlannedJunction[];
  roads: PlannedRoad[];
  leftHand?: boolean;
  /** Whether one link may follow another; by default any may. */
  allowsTurn?(from: number, to: number): boolean;
  placeOf(road: number): Place;
}

export function lineOf({ junctions }: CityPlan, road: PlannedRoad): Point[] {
  return road.line ?? [junctions[road.from].at, junctions[road.to].at];
}

export function roadName({ junctions, roads }: CityPlan, road: number): string {
  const { name, from, to } = roads[road];
  return name ?? `road ${junctions[from].name}–${junctions[to].name}`;
}
