import { EventQueue, NONE } from '../../../base/events/event-queue';
import type { Lanes } from './lanes';

/** A round that one car drives again and again. */
export interface CarRoute {
  name: string;
  /** The car starts on this lane, which leads to the first waypoint. */
  start: number;
  turns: number[];
  /** Which of the turns are at waypoints, by their place in `turns`. The first is 0. */
  waypoints: number[];
}

/**
 * Finds the shortest round trip through the junctions in order, on lanes that have room. If one is out of reach,
 * returns its index.
 */
export function roundThrough(lanes: Lanes, room: Int32Array, name: string, junctions: number[]): CarRoute | number {
  let start = lanes.firstAt[junctions[0]];
  while (start < lanes.firstAt[junctions[0] + 1] && room[start] === 0) start++;
  if (start === lanes.firstAt[junctions[0] + 1]) return 0;
  const arriving = shortestWay(lanes, room, start, (lane) => lanes.endOf(lane) === junctions[junctions.length - 1]);
  const closing =
    arriving && shortestWay(lanes, room, lastLane(lanes, arriving), (lane) => lanes.endOf(lane) === junctions[0]);
  // Starts on the lane by which the round would come home, so that closing it needs no detour.
  const home = closing ? lastLane(lanes, closing) : start;
  const route: CarRoute = { name, start: home, turns: [], waypoints: [] };
  for (let leg = 1, from = home; leg <= junctions.length; leg++) {
    const isGoal = (lane: number): boolean =>
      leg === junctions.length ? lane === home : lanes.endOf(lane) === junctions[leg];
    const way = shortestWay(lanes, room, from, isGoal);
    if (!way) return leg % junctions.length;
    route.waypoints.push(route.turns.length);
    route.turns = route.turns.concat(way);
    from = lastLane(lanes, way);
  }
  return route;
}

function lastLane(lanes: Lanes, way: number[]): number {
  return lanes.turns.items[way[way.length - 1]];
}

/** Finds a way of at least one turn. The search treats lanes as events, timed by the distance to their ends. */
function shortestWay(lanes: Lanes, room: Int32Array, from: number, isGoal: (lane: number) => boolean) {
  const { starts, items } = lanes.turns;
  const open = new EventQueue(lanes.count, 1, 1024);
  const cameBy = new Map<number, number>();
  for (let lane = from; ; ) {
    for (let turn = starts[lane]; turn < starts[lane + 1]; turn++) {
      const next = items[turn];
      if (room[next] === 0 || cameBy.has(next)) continue;
      cameBy.set(next, turn);
      open.schedule(next, open.time + Math.ceil(lanes.lengths[next]));
    }
    if (open.size === 0) return undefined;
    lane = open.takeDue(Number.MAX_SAFE_INTEGER);
    if (lane === NONE || !isGoal(lane)) continue;
    const way: number[] = [];
    for (let turn = cameBy.get(lane); turn !== undefined; turn = cameBy.get(lanes.sources[turn])) {
      way.push(turn);
      if (lanes.sources[turn] === from) break;
    }
    return way.reverse();
  }
}
