import { boundsOf, curlUp, distance, packGroups, ringPoints, squareUp } from '../arrangement';
import { type Interpretation, startingFacts } from '../interpretation/interpretation';
import { LINK_KINDS, linksOf } from '../interpretation/links';
import type { GroundPoint, SceneLink } from '../scene';
import { layOutLattice } from './lattice';
import { Neighbourhood, spreadOut } from './neighbourhood';
import { layOutByStress } from './stress';

/** Where the places are, and what stands apart from them. A path is about 1 long. */
export interface FloorPlan {
  spots: Map<string, GroundPoint>;
  /** Whether the places are the cells of a board. */
  isBoard: boolean;
  paths: [from: string, to: string][];
  graph: DrawnGraph;
}

/** What the places' spots were worked out from, and what came of it. */
interface DrawnGraph {
  places: string[];
  edges: [string, string][];
  spots: Map<string, GroundPoint>;
}

const PLACE_GAP = 0.8;
const THING_GAP = 0.42;
const MOST_IN_A_RING = 12;

/** `unheld` are the objects that need a spot of their own. If an `earlier` plan has the same graph, its spots are taken over. */
export function drawFloorPlan(interpretation: Interpretation, unheld: string[], earlier?: FloorPlan): FloorPlan {
  const { roles, senses, parts } = interpretation;
  const names = [...roles.keys()];
  const indices = new Map(names.map((name, at) => [name, at]));
  const links = linksOf(startingFacts(interpretation, LINK_KINDS), senses, (name) => indices.get(name));
  const pairs = (kind: SceneLink['kind']): [string, string][] =>
    links.filter((link) => link.kind === kind).map(({ from, to }) => [names[from], names[to]]);

  const places = names.filter((name) => roles.get(name) === 'place');
  const paths = pairs('path');
  const belonging = [...parts].flatMap(([region, own]) => own.map((part): [string, string] => [region, part]));
  const isPlace = (name: string): boolean => roles.get(name) === 'place';
  const finePaths = paths.filter(([from, to]) => isPlace(from) && isPlace(to));
  // Paths give the shape; only without them do regions and ties hold places together.
  const edges =
    finePaths.length > 0 ? finePaths : [...paths, ...belonging, ...pairs('tie').filter(([, to]) => isPlace(to))];
  const cells = boardCells(interpretation);
  const graph =
    earlier && !earlier.isBoard && !cells && isGraphOf(earlier.graph, places, edges)
      ? earlier.graph
      : { places, edges, spots: layOutGraph(places, edges, cells) };
  const spots = new Map(graph.spots);
  for (const name of spots.keys()) if (!isPlace(name)) spots.delete(name);
  placeAmid(unheld, pairs('tie'), finePaths, spots);
  placeInRows(
    unheld.filter((name) => !spots.has(name)),
    spots,
    cells ? 1 : THING_GAP,
  );
  return { spots, isBoard: cells !== undefined, paths: finePaths, graph };
}

function isGraphOf(graph: DrawnGraph, places: string[], edges: [string, string][]): boolean {
  return (
    graph.places.length === places.length &&
    graph.edges.length === edges.length &&
    graph.places.every((place, at) => place === places[at]) &&
    graph.edges.every(([from, to], at) => from === edges[at][0] && to === edges[at][1])
  );
}

function boardCells({ senses, survey }: Interpretation): Map<string, GroundPoint> | undefined {
  const paths = [...senses].flatMap(([name, sense]) => (sense.kind === 'path' ? [{ name, ...sense }] : []));
  // Without a third argument, it takes four predicates to name four directions.
  if (paths.length < 4 && paths.every(({ name }) => survey.relations.get(name)?.ranges.length === 2)) return undefined;
  return layOutLattice(
    paths.flatMap(({ name, from, to }) =>
      (survey.relations.get(name)?.rows ?? []).map((row) => ({
        from: row[from],
        to: row[to],
        direction: [name, ...row.filter((_, slot) => slot !== from && slot !== to)].join(' '),
      })),
    ),
  );
}

function layOutGraph(
  places: string[],
  edges: [string, string][],
  cells?: Map<string, GroundPoint>,
): Map<string, GroundPoint> {
  if (edges.length === 0 && places.length <= MOST_IN_A_RING) {
    return new Map(ringPoints(places.length, 1.2).map((point, at) => [places[at], point]));
  }
  const adjacent = new Map(places.map((name) => [name, new Set<string>()]));
  for (const [from, to] of edges) {
    if (!adjacent.get(from)?.add(to)) adjacent.set(from, new Set([to]));
    if (!adjacent.get(to)?.add(from)) adjacent.set(to, new Set([from]));
  }
  const components = connectedParts(adjacent);
  const groups = components.map((members): GroundPoint[] => {
    if (cells || members.length === 1) return members.map((name) => cells?.get(name) ?? [0, 0]);
    const local = new Map(members.map((name, at) => [name, at]));
    const neighbours = members.map((name) => [...(adjacent.get(name) ?? [])].map((other) => local.get(other) ?? 0));
    return spreadOut(curlUp(squareUp(layOutByStress(neighbours), neighbours)), PLACE_GAP);
  });
  const packed = packGroups(groups, cells ? 2 : 1.3, adjacent.size > places.length);
  return new Map(components.flatMap((members, group) => members.map((name, at) => [name, packed[group][at]])));
}

function connectedParts(adjacent: Map<string, Set<string>>): string[][] {
  const seen = new Set<string>();
  const components: string[][] = [];
  for (const start of adjacent.keys()) {
    if (seen.has(start)) continue;
    const members = new Set([start]);
    for (const member of members) for (const other of adjacent.get(member) ?? []) members.add(other);
    for (const member of members) seen.add(member);
    components.push([...members]);
  }
  return components;
}

/** Gives what is tied to places a clear spot amid them. */
function placeAmid(
  objects: string[],
  ties: [string, string][],
  paths: [string, string][],
  spots: Map<string, GroundPoint>,
): void {
  const anchors = new Map(objects.map((name): [string, GroundPoint[]] => [name, []]));
  for (const [from, to] of ties) {
    const spot = spots.get(to);
    if (spot) anchors.get(from)?.push(spot);
  }
  if ([...anchors.values()].every((own) => own.length === 0)) return;
  const [solids, roads] = [new Neighbourhood(THING_GAP + 0.05), new Neighbourhood(0.25)];
  for (const spot of spots.values()) solids.add(spot);
  for (const [a, b] of paths.map((ends) => ends.map((name): GroundPoint => spots.get(name) ?? [0, 0]))) {
    const steps = Math.min(8, Math.ceil(distance(a, b) / 0.25));
    for (let step = 1; step < steps; step++)
      roads.add([a[0] + ((b[0] - a[0]) * step) / steps, a[1] + ((b[1] - a[1]) * step) / steps]);
  }
  for (const [name, own] of anchors) if (own.length > 0) spots.set(name, solids.claimNear(boundsOf(own).centre, roads));
}

/** Lines objects up behind everything else, or over the whole ground where there is nothing else. */
function placeInRows(objects: string[], spots: Map<string, GroundPoint>, gap: number): void {
  if (objects.length === 0) return;
  const { centre, width, depth } = boundsOf([...spots.values()]);
  const columns = Math.min(objects.length, Math.ceil(Math.max(Math.sqrt(objects.length * 2), width / gap, 4)));
  const front = centre[1] - depth / 2 - Math.max(gap, 0.6);
  for (const [at, name] of objects.entries()) {
    spots.set(name, [centre[0] + ((at % columns) - (columns - 1) / 2) * gap, front - Math.floor(at / columns) * gap]);
  }
}
