import { AVOID, WALL } from '../maps/grid';
import type { CrowdModel, Target } from '../model/model';
import { AVOID_COST, MOVE_LENGTH } from '../routes/terrain';
import type { RouteCache } from './route-cache';
import type { Situation } from './situation';

/** Up to this many open cells, a group's planning problem contains every one of them. */
export const MAX_PLANNED_CELLS = 2000;
const PLACES_PER_STATION = 8;

/** The places of a planning problem and the moves between them. */
export interface Roadmap {
  cells: number[];
  /** The moves, with their costs in cells. */
  links: [from: number, to: number, cost: number][];
  stops: Target[];
  exits: number[];
}

export function groupRoadmap(model: CrowdModel, routeCache: RouteCache, situation: Situation): Roadmap {
  const { group, cell: start, destination } = situation;
  const { terrain } = group;
  const cells: number[] = [];
  for (let cell = 0; cell < terrain.cells.length && cells.length <= MAX_PLANNED_CELLS; cell++) {
    if (terrain.cells[cell] !== WALL) cells.push(cell);
  }
  if (cells.length > MAX_PLANNED_CELLS) return roadmapOfStops(model, routeCache, situation, PLACES_PER_STATION);
  const stops = model.stations.flatMap(({ targets }) => targets).filter(({ cell }) => terrain.cells[cell] !== WALL);
  const { costs } = routeCache.fieldTo(group, destination);
  const exits = cells.filter((cell) => costs[cell] === 0);
  const free = new Set([start, ...exits, ...stops.map(({ cell }) => cell)]);
  const links = cells.flatMap((cell) =>
    terrain.offsets.flatMap((offset, move): Roadmap['links'] => {
      if ((terrain.moves[cell] & (1 << move)) === 0) return [];
      const isCharged = terrain.cells[cell + offset] === AVOID && !free.has(cell + offset);
      return [[cell, cell + offset, MOVE_LENGTH[move] + (isCharged ? AVOID_COST : 0)]];
    }),
  );
  return { cells, links, stops, exits };
}

/**
 * Makes a roadmap of only the start, the most convenient cells of each station and the exits nearest to those. Each
 * move is the cheapest way between two of them.
 */
export function roadmapOfStops(
  model: CrowdModel,
  routeCache: RouteCache,
  situation: Situation,
  perStation: number,
): Roadmap {
  const { group, cell: start, destination } = situation;
  const home = routeCache.fieldTo(group, destination);
  const detourBy = (stop: Target): number => routeCache.fieldTo(group, stop).costs[start] + home.costs[stop.cell];
  const usable = model.stations.filter(({ index }) => !situation.unusable?.includes(index));
  const stops = usable.flatMap(({ targets }) =>
    targets
      .filter(({ cell }) => group.terrain.regionOf(cell) === group.terrain.regionOf(start))
      .sort((first, second) => detourBy(first) - detourBy(second) || 0)
      .slice(0, perStation),
  );
  const places = new Set([start, ...stops.map(({ cell }) => cell)]);
  const exits = new Set<number>();
  const links = new Map<string, Roadmap['links'][number]>();
  const link = (from: number, to: number, cost: number): void => {
    if (from !== to) links.set(`${from} ${to}`, [from, to, cost]);
  };
  for (const place of places) {
    for (const stop of stops) link(place, stop.cell, routeCache.fieldTo(group, stop).costs[place]);
    if (home.costs[place] === Infinity) continue;
    const exit = home.wayFrom(place).at(-1) as number;
    exits.add(exit);
    link(place, exit, home.costs[place]);
  }
  return { cells: [...new Set([...places, ...exits])], links: [...links.values()], stops, exits: [...exits] };
}
