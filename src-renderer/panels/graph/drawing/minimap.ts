import type { GraphView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { boxOf, type Camera, HEADING_HEIGHT, pointOf, rangeOf, showsAll } from './camera';
import { COLOURS } from './colours';
import {
  type Box,
  type Colour,
  circle,
  clamp,
  grown,
  type Point,
  path,
  rectangle,
  type Shape,
  type Size,
} from './shapes';

const INSET = 8;
const PADDING = 6;

/** Returns where the minimap goes, which is on the side where a graph is sparse. There is none while the whole graph is in sight. */
export function minimapBox(view: GraphView, camera: Camera, size: Size): Box | undefined {
  if (showsAll(camera, view.nodes, size)) return undefined;
  const [width, height] = [clamp(size.width * 0.18, 64, 150), clamp(size.height * 0.26, 52, 150)];
  return { x: INSET, y: HEADING_HEIGHT + INSET, width, height };
}

/** The camera that fits the graph into the minimap. */
function smallCamera({ nodes }: GraphView, box: Box): Camera {
  const room = grown(box, -PADDING);
  const cells = boxOf({ x: 0, y: 0, column: 1, row: 1 }, rangeOf(nodes));
  const [column, row] = [room.width / cells.width, room.height / cells.height];
  return { x: room.x, y: room.y - cells.y * row, column, row };
}

/** Returns the pixel of the second camera that shows what a pixel of the first does. */
function carried({ x, y }: Point, from: Camera, to: Camera): Point {
  return pointOf(to, { column: (x - from.x) / from.column, row: (y - from.y) / from.row });
}

/** Returns the camera that centres what a pixel of the minimap shows. */
export function centredOn(pixel: Point, view: GraphView, box: Box, camera: Camera, size: Size): Camera {
  const { x, y } = carried(pixel, smallCamera(view, box), camera);
  return { ...camera, x: camera.x + size.width / 2 - x, y: camera.y + (size.height + HEADING_HEIGHT) / 2 - y };
}

/** The graph in the minimap stays the same while the camera moves, so the last one is kept for each view. */
const miniatures = new WeakMap<GraphView, { frame: string; shapes: Shape[] }>();

export function minimapShapes(view: GraphView, box: Box, camera: Camera, size: Size, history: Colour): Shape[] {
  const small = smallCamera(view, box);
  const frame = rectangle(box, 5);
  const known = miniatures.get(view);
  const shapes = known?.frame === frame ? known.shapes : miniatureOf(view, small, history);
  miniatures.set(view, { frame, shapes });
  const [from, to] = [
    { x: 0, y: HEADING_HEIGHT },
    { x: size.width, y: size.height },
  ]
    .map((corner) => carried(corner, camera, small))
    .map(({ x, y }) => ({ x: clamp(x, box.x, box.x + box.width), y: clamp(y, box.y, box.y + box.height) }));
  const sight = rectangle({ ...from, width: to.x - from.x, height: Math.max(2, to.y - from.y) });
  return [
    { path: frame, fill: COLOURS.card, stroke: COLOURS.border },
    ...shapes,
    { path: sight, fill: COLOURS.selected, opacity: 0.18 },
    { path: sight, stroke: COLOURS.selected },
  ];
}

function miniatureOf({ nodes, links }: GraphView, small: Camera, history: Colour): Shape[] {
  const length = Math.max(1, small.column * 0.4);
  const points = new Map(nodes.map((node) => [node.id, pointOf(small, node)]));
  const ticks = new Set([...points.values()].map(({ x, y }) => path`M${x} ${Math.round(y) + 0.5}h${length}`));
  const linesOf = (mark: 'primary' | 'history'): string => {
    const lines = links.flatMap(({ source, target, marks }) => {
      const [from, to] = [points.get(source), points.get(target)];
      if (!from || !to || !marks.includes(mark)) return [];
      return path`M${from.x + (from.x < to.x ? length : 0)} ${Math.round(from.y)}L${to.x} ${Math.round(to.y)}`;
    });
    return [...new Set(lines)].join('');
  };
  const marked = nodes.flatMap((node): Shape[] => {
    const { marks } = node;
    const fill =
      (marks.includes('selected') && COLOURS.selected) ||
      (marks.includes('current') && history) ||
      (marks.includes('match') && COLOURS.match);
    return fill ? [{ path: circle(pointOf(small, node), 2), fill }] : [];
  });
  return [
    { path: linesOf('primary'), stroke: COLOURS.faint, opacity: 0.3 },
    { path: [...ticks].join(''), stroke: COLOURS.faint },
    { path: linesOf('history'), stroke: history },
    ...marked,
  ];
}
