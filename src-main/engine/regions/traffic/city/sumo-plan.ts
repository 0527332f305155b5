import type { Diagnostic } from '../../../pddl/diagnostic';
import { LineIndex } from '../../../pddl/syntax/line-index';
import type { Point } from '../../observer';
import { type CityPlan, MAX_LANES, MAX_ROADS_AT_JUNCTION, type PlannedRoad } from './plan';
import { distanceBetween, lengthOf, pointAlong, shiftedRight } from './polyline';
import { LANE_WIDTH } from './street-map';
import { carLanesOf, isForCars, readSumoNet, type SumoEdge, type SumoNet } from './sumo-net';
import { reportingFaults, SumoFault } from './sumo-xml';

/** Two opposite edges whose middles are within this many metres make one road. */
const SAME_ROAD = 6;
const NARROWEST_LANE = 2.4;
/** Metres left free above the city and to its left. */
const BORDER = 40;
export const SLOWEST = 0.5;

/** The plan of a SUMO network, with what else the file says. */
export interface SumoPlan extends CityPlan {
  net: SumoNet;
  edgeOfLink: Map<number, SumoEdge>;
  /** Turns SUMO's coordinates into those of the map, where y runs downward. */
  onMap(point: Point): Point;
  /** Whether the file draws every lane for cars, as all of SUMO's tools do. */
  drawsLanes: boolean;
}

/** Reads the city of a SUMO `.net.xml`. Returns `undefined` after an error. */
export function sumoPlan(text: string, file: string, report: (diagnostic: Diagnostic) => void): SumoPlan | undefined {
  const lines = new LineIndex(text, file);
  return reportingFaults(lines, 'bad-network', report, () => planOf(readSumoNet(text), lines));
}

function planOf(net: SumoNet, lines: LineIndex): SumoPlan {
  const edges = [...net.edges.values()].filter((edge) => carLanesOf(edge).length > 0);
  const drawsLanes = edges.every((edge) => carLanesOf(edge).every(({ shape }) => shape));
  const points = Array.from(net.junctions.values(), ({ at }) => at);
  const onMap = mappingOf(points.concat(edges.flatMap(({ shape }) => shape ?? [])));
  const junctions = Array.from(net.junctions, ([name, { at }]) => ({ name, at: onMap(at) }));
  const indexOf = new Map(junctions.map(({ name }, index) => [name, index]));
  const roads: PlannedRoad[] = [];
  const edgeOfLink = new Map<number, SumoEdge>();
  const unpaired = new Map<string, { road: number; middle: Point }[]>();
  for (const edge of edges) {
    const [from, to] = [edge.from, edge.to].map((name) => {
      const junction = indexOf.get(name);
      if (junction !== undefined) return junction;
      throw new SumoFault(`edge "${edge.id}" meets the junction "${name}", which the file lacks`, edge.span);
    });
    const lanes = carLanesOf(edge);
    if (lanes.length > MAX_LANES) {
      throw new SumoFault(`edge "${edge.id}" passes the limit of ${MAX_LANES} lanes`, edge.span);
    }
    const drawn = drawsLanes ? lanes[lanes.length - 1].shape : edge.shape;
    const line = drawn?.map(onMap) ?? [junctions[from].at, junctions[to].at];
    const middle = pointAlong(line, lengthOf(line) / 2);
    const speed = Math.max(SLOWEST, ...lanes.map((lane) => lane.speed));
    const opposites = unpaired.get(`${to} ${from}`) ?? [];
    const match = opposites.findIndex((other) => distanceBetween(other.middle, middle) < SAME_ROAD);
    if (match >= 0) {
      const [{ road }] = opposites.splice(match, 1);
      const apart = leastGap(roads[road].line ?? [], line.toReversed());
      if (drawsLanes && apart < NARROWEST_LANE) {
        // SUMO lets both directions share one lane. Here they keep to their sides of it. SUMO's y runs upward.
        const metres = ((LANE_WIDTH - apart) / 2) * (net.leftHand ? 1 : -1);
        const ahead = carLanesOf(edgeOfLink.get(2 * road) as SumoEdge);
        for (const lane of [...ahead, ...lanes]) lane.shape = shiftedRight(lane.shape ?? [], metres);
        roads[road].line = ahead[ahead.length - 1].shape?.map(onMap);
      }
      roads[road].backward = lanes.length;
      roads[road].speeds?.fill(speed, 1);
      edgeOfLink.set(2 * road + 1, edge);
      continue;
    }
    const parallel = unpaired.get(`${from} ${to}`) ?? [];
    unpaired.set(`${from} ${to}`, [...parallel.slice(-MAX_ROADS_AT_JUNCTION), { road: roads.length, middle }]);
    edgeOfLink.set(2 * roads.length, edge);
    const name = edge.name ?? `edge ${edge.id}`;
    roads.push({ name, from, to, line, forward: lanes.length, backward: 0, speeds: [speed, speed] });
  }
  for (const [index, road] of roads.entries()) {
    // So far the line is that of the innermost lane, or else that of the edge, which its lanes lie beside.
    const lanesToMiddle = (road.forward - road.backward - Number(drawsLanes)) / 2;
    const isCentred = !drawsLanes && edgeOfLink.get(2 * index)?.isCentred;
    const line = shiftedRight(road.line ?? [], isCentred ? 0 : lanesToMiddle * (net.leftHand ? -1 : 1) * LANE_WIDTH);
    const [from, to] = [junctions[road.from].at, junctions[road.to].at];
    road.line = drawsLanes ? [from, ...line, to] : line;
    if (drawsLanes) road.setbacks = [distanceBetween(from, line[0]), distanceBetween(to, line[line.length - 1])];
  }
  const allowed = new Set(net.connections.filter((it) => isForCars(net, it)).map(({ from, to }) => `${from} ${to}`));
  return {
    junctions,
    roads,
    leftHand: net.leftHand,
    allowsTurn: (from, to) =>
      net.connections.length === 0 || allowed.has(`${edgeOfLink.get(from)?.id} ${edgeOfLink.get(to)?.id}`),
    placeOf: (road) => lines.place(edgeOfLink.get(2 * road)?.span ?? { start: 0, end: 0 }),
    net,
    edgeOfLink,
    onMap,
    drawsLanes,
  };
}

/** About the least distance between two lines that run side by side. */
function leastGap(first: Point[], second: Point[]): number {
  const gaps = [0, 0.25, 0.5, 0.75, 1].map((share) =>
    distanceBetween(pointAlong(first, share * lengthOf(first)), pointAlong(second, share * lengthOf(second))),
  );
  return Math.min(...gaps);
}

function mappingOf(points: Point[]): (point: Point) => Point {
  const left = points.reduce((least, [x]) => Math.min(least, x), Infinity);
  const top = points.reduce((most, [, y]) => Math.max(most, y), -Infinity);
  return ([x, y]) => [x - left + BORDER, top - y + BORDER];
}
