/** What a game and the window read of the maps within a planning world. None of it changes the run. */

import type { Bodies, Episode, FrameRequest, SpatialFrame } from '../../regions/map/views';
import type { Point } from '../../regions/observer';
import { OFF_MAP } from '../../regions/planning/maps/map-places';
import type { Maps } from './maps';
import type { SiteCrowd } from './site-crowd';
import { pathAlong, type Waypoint } from './trail';
import { isStillExtra } from './walker';

/** A named agent on a crowd map, in the world's coordinates. One who is indoors is at the door. */
export interface Figure {
  at: Point;
  heading: number;
  body: 'embodied' | 'hidden' | 'indoors';
}

/** Gives nothing for an agent who is not on the map. */
export function figureOf({ bodies, run }: SiteCrowd, agent: string): Figure | undefined {
  const walker = bodies.walkers.get(agent);
  if (!walker || walker.heading === OFF_MAP) return undefined;
  const at = bodies.positionOf(walker);
  const body = bodies.hasBody(walker) ? 'embodied' : bodies.isIndoors(walker) ? 'indoors' : 'hidden';
  return { at: run.inWorld(at), heading: bodies.facingOf(walker, at), body };
}

export function pathOf(
  { bodies, run }: SiteCrowd,
  agent: string,
  from: number,
  to: number,
): { points: Waypoint[]; asExtra: Episode[] } {
  const walker = bodies.walkers.get(agent);
  const points = walker ? pathAlong(bodies.trailOf(walker), bodies.ground, from, to) : [];
  return {
    points: points.map((point) => ({ ...point, at: run.inWorld(point.at) })),
    asExtra: walker?.promotion?.past.filter(({ start, end }) => end >= from && start <= to) ?? [],
  };
}

/** A map's frame without the named agents, at the world's time. */
export function frameOf(maps: Maps, name: string | undefined, request: FrameRequest): SpatialFrame {
  const run = maps.named(name);
  const crowd = maps.crowdOn(run);
  const frame = { ...run.region.simulation.frame(request), time: run.time };
  if (!crowd) return frame;
  const { bodies } = frame;
  const {
    guests,
    crowd: { people },
  } = crowd.bodies;
  const promoted = new Set(crowd.promotions.walkers.filter(isStillExtra).map(({ person }) => people.id[person]));
  const isAnonymous = (_: number, index: number): boolean =>
    bodies.look[index] !== guests.index && !(promoted.has(bodies.ids[index]) && (bodies.members?.[index] ?? 1) === 1);
  const columns = Object.entries(bodies).map(([key, column]) => [key, column?.filter(isAnonymous)]);
  return { ...frame, bodies: Object.fromEntries(columns) as Bodies };
}
