import type { EdgeView, GraphView, GroupView, NodeView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { boxOf, type Camera, HEADING_HEIGHT, rangeOf } from './camera';
import type { Caption } from './captions';
import type { Palette } from './colours';
import { boundsOf, type Curve, curveOf, distanceTo, edgeFigures, isOnRoute } from './edges';
import { bandOf, groupsAt, namesEachGroup } from './groups';
import { headingShapes } from './headings';
import { type Bounds, byImportance, gapsOf, labelDot, labelEdge, labelGroup } from './labels';
import { Lettering } from './lettering';
import { minimapBox, minimapShapes } from './minimap';
import {
  type Box,
  centreOf,
  clamp,
  contains,
  grown,
  LINE_HEIGHT,
  type Measure,
  overlap,
  type Point,
  type Shape,
  type Size,
} from './shapes';
import {
  cardFigures,
  colourOf,
  DOT_RADIUS,
  dotFigures,
  hasCards,
  isMarked,
  type Spot,
  spotOf,
  writeCard,
} from './states';

/** Between cards, with no more edges than this in sight, even the unmarked ones are labelled. */
const MOST_LABELLED_EDGES = 30;
/** A graph with more `links` is crowded, and one with a smaller `row` pitch is seen from afar. */
const CROWD = { links: 400, row: 6 };
/** The pointer finds a dot or an edge from this many pixels away. */
const REACH = 6;
/** A state this far to the side of the picture can still have its label in it. */
const LABEL_REACH = 360;

/** A view with all that stays the same while the camera moves. */
export interface Subject {
  view: GraphView;
  captions: Map<string, Caption>;
  palette: Palette;
}

export type Target = { node: NodeView } | { link: EdgeView } | { group: GroupView };

export interface Picture {
  /** The shapes in the order of painting. No two of the texts overlap. */
  shapes: Shape[];
  spots: Spot[];
  minimap?: Box;
  targetAt(pixel: Point): Target | undefined;
}

/** Draws a graph as a camera sees it. `stressed` is the id of the node or edge that the pointer is on. */
export function pictureOf(subject: Subject, camera: Camera, size: Size, measure: Measure, stressed?: string): Picture {
  const { view, captions, palette } = subject;
  const sight = { x: 0, y: 0, ...size };
  const heading = { ...sight, height: HEADING_HEIGHT };
  const minimap = minimapBox(view, camera, size);
  const lettering = new Lettering(measure, sight, minimap ? [heading, minimap] : [heading]);
  const spots = view.nodes.flatMap((node) => {
    const caption = captions.get(node.id);
    return caption ? [spotOf(node, caption, camera)] : [];
  });
  const byId = new Map(spots.map((spot) => [spot.node.id, spot]));
  const groups = groupsAt(view, camera);
  const selected = String(view.selection?.state);
  const isStressed = ({ id, source, target }: EdgeView): boolean =>
    id === stressed || [source, target].some((end) => end === stressed || end === selected);
  const curves = curvesOf(view, linksAt(view, groups, byId, camera, size, isStressed), byId).filter((curve) =>
    overlap(grown(boundsOf(curve), REACH), sight),
  );

  const labels = placeLabels(subject, { camera, size, lettering, byId, curves, groups });
  const labelled = new Set(labels.flatMap(({ target }) => ('node' in target ? [target.node] : [])));
  const isProminent = ({ node }: Spot): boolean => labelled.has(node) || isMarked(node);
  const seen = spots.filter(({ box }) => overlap(grown(box, 2 * REACH), sight));
  const opacity = clamp(12 / Math.sqrt(curves.length), 0.25, 0.8);
  const hasArrow = camera.row >= 12 && camera.column >= 40;
  const shapes = [
    ...groups.flatMap((group) => bandOf(group, byId, curves, camera, view.highlighted !== undefined)),
    ...lastIf(curves, ({ link }) => isOnRoute(link) || isStressed(link)).flatMap((curve) =>
      edgeFigures(curve, { palette, opacity, hasArrow, isStressed: isStressed(curve.link) }),
    ),
    ...lastIf(seen, isProminent).flatMap((spot) => {
      if (hasCards(camera)) return cardFigures(spot, palette);
      const radius = isProminent(spot) ? DOT_RADIUS : spot.box.width / 2;
      return dotFigures(spot.node, centreOf(spot.box), radius, colourOf(spot.caption, palette), palette.history);
    }),
    ...lettering.shapes,
    ...headingShapes(view.columns, camera, size, measure),
    ...(minimap ? minimapShapes(view, minimap, camera, size, palette.history) : []),
  ];
  const targetAt = (pixel: Point): Target | undefined => {
    if (contains(heading, pixel) || (minimap && contains(minimap, pixel))) return undefined;
    const label = labels.find(({ box }) => contains(box, pixel));
    return label?.target ?? nearestTarget(pixel, seen, curves);
  };
  return { shapes, spots, minimap, targetAt };
}

function lastIf<Item>(items: Item[], isLast: (item: Item) => boolean): Item[] {
  return [...items.filter((item) => !isLast(item)), ...items.filter(isLast)];
}

/** A crowded graph leaves out the edges that only pass by, and from afar all but the first edge to each state. */
function linksAt(
  { links }: GraphView,
  groups: GroupView[],
  byId: ReadonlyMap<string, Spot>,
  camera: Camera,
  { height }: Size,
  isStressed: (link: EdgeView) => boolean,
): EdgeView[] {
  if (links.length <= CROWD.links) return links;
  const grouped = new Set(groups.flatMap(({ nodes }) => nodes));
  const isLevelWithSight = (id: string): boolean => {
    const y = byId.get(id)?.box.y ?? 0;
    return y > -camera.row && y < height;
  };
  return links.filter((link) => {
    const { source, target, marks } = link;
    if (isOnRoute(link) || isStressed(link)) return true;
    if (!isLevelWithSight(source) && !isLevelWithSight(target)) return false;
    return camera.row >= CROWD.row || marks.length > 0 || (grouped.has(source) && grouped.has(target));
  });
}

function curvesOf({ nodes, columns }: GraphView, links: EdgeView[], byId: ReadonlyMap<string, Spot>): Curve[] {
  const below = new Map(nodes.slice(1).map(({ id }, index) => [nodes[index].id, id]));
  const ranks = new Map<string, number>();
  return links.flatMap((link) => {
    const [from, to] = [byId.get(link.source), byId.get(link.target)];
    if (!from || !to) return [];
    const pair = link.source < link.target ? `${link.source}>${link.target}` : `${link.target}>${link.source}`;
    const rank = ranks.get(pair) ?? 0;
    ranks.set(pair, rank + 1);
    const { column } = from.node;
    const isNext =
      columns[column].kind === 'history' && column === to.node.column && below.get(link.source) === link.target;
    // Beyond a few, edges between the same two states share a curve.
    return [curveOf(link, from, to, Math.min(rank, 3), isNext)];
  });
}

interface Layout {
  camera: Camera;
  size: Size;
  lettering: Lettering;
  byId: ReadonlyMap<string, Spot>;
  curves: Curve[];
  groups: GroupView[];
}

/** Labels the marked states first, then the groups, the other states and the edges, for as long as there is room. */
function placeLabels({ view, captions }: Subject, layout: Layout): { box: Box; target: Target }[] {
  const { camera, size, lettering, byId, curves, groups } = layout;
  const whole = boxOf(camera, rangeOf(view.nodes));
  const fits: Bounds = ({ x, y }, { width, height }) =>
    x >= Math.min(0, whole.x - 16) &&
    y >= Math.min(HEADING_HEIGHT, whole.y - 12) &&
    x + width <= Math.max(size.width, whole.x + whole.width) &&
    y + height <= Math.max(size.height, whole.y + whole.height + 12);
  const near = [...byId.values()].filter(({ box }) => box.x > -LABEL_REACH && box.x < size.width + LABEL_REACH);
  for (const { box } of near) lettering.reserve(grown(box, 2));
  const labels: { box: Box; target: Target }[] = [];
  const note = (box: Box | undefined, target: Target): void => {
    if (box) labels.push({ box, target });
  };
  const dots = hasCards(camera) ? [] : byImportance(near);
  const gaps = gapsOf(dots, camera);
  const labelDots = (spots: Spot[]): void => {
    for (const spot of spots) note(labelDot(spot, gaps.get(spot) ?? 0, camera, lettering, fits), { node: spot.node });
  };
  if (hasCards(camera)) {
    for (const spot of near) if (overlap(spot.box, { x: 0, y: 0, ...size })) writeCard(spot, lettering);
  }
  // The name of a group may take the place of a label in a crowd, but not of one that has room of its own.
  const isFirst = (spot: Spot): boolean => isMarked(spot.node) || (gaps.get(spot) ?? 0) >= LINE_HEIGHT;
  labelDots(dots.filter(isFirst));
  const named = new Set<number>();
  for (const group of groups) {
    if (named.has(group.row) && !namesEachGroup(camera)) continue;
    const box = labelGroup(
      group,
      group.nodes.flatMap((id) => byId.get(id) ?? []),
      lettering,
      fits,
    );
    if (box) named.add(group.row);
    note(box, { group });
  }
  labelDots(dots.filter((spot) => !isFirst(spot)));
  const selected = String(view.selection?.state);
  for (const curve of curves) {
    const { link } = curve;
    const caption = captions.get(link.id);
    const isWanted =
      (hasCards(camera) && curves.length <= MOST_LABELLED_EDGES) || isOnRoute(link) || link.source === selected;
    if (caption && isWanted && !link.marks.includes('primary'))
      note(labelEdge(curve, caption, lettering, fits), { link });
  }
  return labels;
}

function nearestTarget(pixel: Point, spots: Spot[], curves: Curve[]): Target | undefined {
  const away = ({ box }: Spot): number => Math.hypot(centreOf(box).x - pixel.x, centreOf(box).y - pixel.y);
  const [spot] = spots
    .filter(({ box }) => contains(grown(box, REACH / 2), pixel))
    .sort((one, other) => away(one) - away(other));
  if (spot) return { node: spot.node };
  const [nearest] = curves
    .filter((curve) => contains(grown(boundsOf(curve), REACH), pixel))
    .map((curve) => ({ link: curve.link, distance: distanceTo(curve, pixel) }))
    .sort((one, other) => one.distance - other.distance);
  return nearest && nearest.distance <= REACH / 2 ? { link: nearest.link } : undefined;
}
