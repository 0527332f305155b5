import type { Diagnostic } from '../../../pddl/diagnostic';
import { LineIndex } from '../../../pddl/syntax/line-index';
import type { Point } from '../../observer';
import { type CityPlan, MAX_LANES, MAX_ROADS_AT_JUNCTION, type PlannedRoad } from './plan';
import { distanceBetween, lengthOf, pointAlong, shiftedRight } from './polyline';
import { LANE_WIDTH } from './street-map';
import { NetworkFault, readSumoNet, type SumoEdge, type SumoNet } from './sumo-net';

/** Two opposite edges whose middles are within this many metres make one road. */
const SAME_ROAD = 8;
/** Metres left free above the city and to its left. */
const BORDER = 40;
const SLOWEST = 0.5;

/** Reads the city of a SUMO `.net.xml`, with y turned to run downward. Returns `undefined` after an error. */
export function sumoPlan(text: string, file: string, report: (diagnostic: Diagnostic) => void): CityPlan | undefined {
  const lines = new LineIndex(text, file);
  try {
    return planOf(readSumoNet(text), lines);
  } catch (error) {
    if (!(error instanceof NetworkFault)) throw error;
    report({ ...lines.place(error.span), severity: 'error', code: 'bad-network', message: error.message });
    return undefined;
  }
}

function planOf(net: SumoNet, lines: LineIndex): CityPlan {
  const edges = [...net.edges.values()].filter(({ lanes }) => lanes > 0);
  const onMap = mappingOf([...net.junctions.values(), ...edges.flatMap(({ shape }) => shape ?? [])]);
  const junctions = Array.from(net.junctions, ([name, at]) => ({ name, at: onMap(at) }));
  const indexOf = new Map(junctions.map(({ name }, index) => [name, index]));
  const roads: PlannedRoad[] = [];
  const edgeOfLink = new Map<number, SumoEdge>();
  const unpaired = new Map<string, { road: number; middle: Point }[]>();
  for (const edge of edges) {
    const [from, to] = [edge.from, edge.to].map((name) => {
      const junction = indexOf.get(name);
      if (junction !== undefined) return junction;
      throw new NetworkFault(`edge "${edge.id}" meets the junction "${name}", which the file lacks`, edge.span);
    });
    if (edge.lanes > MAX_LANES) {
      throw new NetworkFault(`edge "${edge.id}" passes the limit of ${MAX_LANES} lanes`, edge.span);
    }
    const line = edge.shape?.map(onMap) ?? [junctions[from].at, junctions[to].at];
    const middle = pointAlong(line, lengthOf(line) / 2);
    const speed = Math.max(edge.speed, SLOWEST);
    const opposites = unpaired.get(`${to} ${from}`) ?? [];
    const match = opposites.findIndex((other) => distanceBetween(other.middle, middle) < SAME_ROAD);
    if (match >= 0) {
      const [{ road }] = opposites.splice(match, 1);
      roads[road].backward = edge.lanes;
      roads[road].speeds?.fill(speed, 1);
      edgeOfLink.set(2 * road + 1, edge);
      continue;
    }
    const parallel = unpaired.get(`${from} ${to}`) ?? [];
    unpaired.set(`${from} ${to}`, [...parallel.slice(-MAX_ROADS_AT_JUNCTION), { road: roads.length, middle }]);
    edgeOfLink.set(2 * roads.length, edge);
    const name = edge.name ?? `edge ${edge.id}`;
    roads.push({ name, from, to, line, forward: edge.lanes, backward: 0, speeds: [speed, speed] });
  }
  for (const [index, road] of roads.entries()) {
    const shift = ((road.forward - road.backward) * (net.leftHand ? -LANE_WIDTH : LANE_WIDTH)) / 2;
    if (shift !== 0 && road.line && !edgeOfLink.get(2 * index)?.isCentred) road.line = shiftedRight(road.line, shift);
  }
  const idOf = (link: number): string => edgeOfLink.get(link)?.id ?? '';
  return {
    junctions,
    roads,
    leftHand: net.leftHand,
    allowsTurn: (from, to) => net.connections.size === 0 || (net.connections.get(idOf(from))?.has(idOf(to)) ?? false),
    placeOf: (road) => lines.place(edgeOfLink.get(2 * road)?.span ?? { start: 0, end: 0 }),
  };
}

function mappingOf(points: Point[]): (point: Point) => Point {
  const left = points.reduce((least, [x]) => Math.min(least, x), Infinity);
  const top = points.reduce((most, [, y]) => Math.max(most, y), -Infinity);
  return ([x, y]) => [x - left + BORDER, top - y + BORDER];
}
