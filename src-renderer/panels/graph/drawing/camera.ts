import type { GraphView, NodeView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { type Box, clamp, type Point, type Size } from './shapes';

/** The distances between columns and between rows. Zooming changes them separately, and never the size of the text. */
export interface Pitches {
  column: number;
  row: number;
}

/** `x` and `y` are the pixel of column 0 and row 0. */
export type Camera = Point & Pitches;

/** What the camera should bring into view. Without `ids`, that is the whole graph. */
export interface Framing {
  ids?: string[];
  /** Leaves room for a label at each state, around the first, even if the others then do not fit. */
  readable?: boolean;
  /** Changes the camera no more than it has to. */
  onlyIfNeeded?: boolean;
}

/** At these pitches every state has a full card. */
export const NEAREST: Pitches = { column: 340, row: 76 };
export const READABLE: Pitches = { column: 120, row: 17 };
export const HEADING_HEIGHT = 34;
const MARGIN = { left: 18, right: 4, top: HEADING_HEIGHT + 12, bottom: 12 };

/** The first and the last column and row of some nodes. */
type Range = Record<keyof Pitches, [first: number, last: number]>;

export function rangeOf(nodes: readonly NodeView[]): Range {
  const [columns, rows] = [nodes.map(({ column }) => column), nodes.map(({ row }) => row)];
  return { column: [Math.min(...columns), Math.max(...columns)], row: [Math.min(...rows), Math.max(...rows)] };
}

export function pointOf(camera: Camera, { column, row }: Pitches): Point {
  return { x: camera.x + column * camera.column, y: camera.y + row * camera.row };
}

/** The pixels that a range takes up. A column reaches from its states to those of the next. */
export function boxOf(camera: Camera, { column: [left, right], row: [top, bottom] }: Range): Box {
  return {
    ...pointOf(camera, { column: left, row: top - 0.5 }),
    width: (right - left + 1) * camera.column,
    height: (bottom - top + 1) * camera.row,
  };
}

function roomIn({ width, height }: Size): Box {
  return {
    x: MARGIN.left,
    y: MARGIN.top,
    width: Math.max(1, width - MARGIN.left - MARGIN.right),
    height: Math.max(1, height - MARGIN.top - MARGIN.bottom),
  };
}

function fitting(range: Range, size: Size): Pitches {
  const [room, cells] = [roomIn(size), boxOf({ x: 0, y: 0, column: 1, row: 1 }, range)];
  return {
    column: Math.min(NEAREST.column, room.width / cells.width),
    row: Math.min(NEAREST.row, room.height / cells.height),
  };
}

/** The size of a picture that holds the whole graph at these pitches. */
export function sizeFor({ nodes }: GraphView, pitches: Pitches): Size {
  const { width, height } = boxOf({ x: 0, y: 0, ...pitches }, rangeOf(nodes));
  return {
    width: Math.ceil(width + MARGIN.left + MARGIN.right),
    height: Math.ceil(height + MARGIN.top + MARGIN.bottom),
  };
}

export function showsAll(camera: Camera, nodes: readonly NodeView[], size: Size): boolean {
  const { x, y, width, height } = boxOf(camera, rangeOf(nodes));
  return x >= 0 && y >= HEADING_HEIGHT && x + width <= size.width + 1 && y + height <= size.height + 1;
}

/** Keeps the graph in sight. Along an axis on which all of it fits, it is centred. */
export function confined(camera: Camera, { nodes }: GraphView, size: Size): Camera {
  const [room, box] = [roomIn(size), boxOf(camera, rangeOf(nodes))];
  const shift = (start: number, length: number, from: number, space: number): number =>
    (length <= space + 1
      ? from + (space - length) / 2
      : clamp(start, from + space * 0.75 - length, from + space * 0.25)) - start;
  return {
    ...camera,
    x: camera.x + shift(box.x, box.width, room.x, room.width),
    y: camera.y + shift(box.y, box.height, room.y, room.height),
  };
}

/** Returns the camera for a framing. `before` is the present camera, if there is one. */
export function framed(view: GraphView, { ids, readable, onlyIfNeeded }: Framing, size: Size, before?: Camera): Camera {
  const wanted = new Set(ids);
  const nodes = ids ? view.nodes.filter(({ id }) => wanted.has(id)) : view.nodes;
  if (nodes.length === 0) return before ?? framed(view, {}, size);
  const range = rangeOf(nodes);
  const fit = fitting(range, size);
  const kept = onlyIfNeeded ? before : undefined;
  const pitchOf = (axis: keyof Pitches): number =>
    Math.max(Math.min(fit[axis], kept?.[axis] ?? fit[axis]), readable ? READABLE[axis] : 0);
  const camera = { x: 0, y: 0, column: pitchOf('column'), row: pitchOf('row') };
  const isAsNear = kept && kept.column >= camera.column && kept.row >= camera.row;
  if (isAsNear && showsAll(kept, nodes, size)) return kept;
  const [room, box] = [roomIn(size), boxOf(camera, range)];
  const first = pointOf(camera, nodes.find(({ id }) => id === ids?.[0]) ?? nodes[0]);
  const centre = (start: number, length: number, focus: number, space: number): number =>
    length <= space ? start + length / 2 : clamp(focus, start + space / 2, start + length - space / 2);
  const x = room.x + room.width / 2 - centre(box.x, box.width, first.x + camera.column / 2, room.width);
  const y = room.y + room.height / 2 - centre(box.y, box.height, first.y, room.height);
  return confined({ ...camera, x, y }, view, size);
}

/**
 * Zooms about a pixel, in towards full cards or out towards the whole graph. The pitch that has further to go changes by
 * `factor`, and the other keeps pace, so that both arrive together.
 */
export function zoomed(camera: Camera, factor: number, about: Point, view: GraphView, size: Size): Camera {
  const end = factor > 1 ? NEAREST : fitting(rangeOf(view.nodes), size);
  const [across, down] = [Math.log(end.column / camera.column), Math.log(end.row / camera.row)];
  const distance = Math.max(Math.abs(across), Math.abs(down));
  const share = distance === 0 ? 0 : Math.min(1, Math.abs(Math.log(factor)) / distance);
  const [wider, taller] = [Math.exp(share * across), Math.exp(share * down)];
  const x = about.x - (about.x - camera.x) * wider;
  const y = about.y - (about.y - camera.y) * taller;
  return confined({ x, y, column: camera.column * wider, row: camera.row * taller }, view, size);
}
