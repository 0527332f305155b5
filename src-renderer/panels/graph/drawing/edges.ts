import type { EdgeView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { COLOURS, type Palette } from './colours';
import { type Box, centreOf, clamp, type Figure, type Point, path } from './shapes';
import type { Spot } from './states';

const PARALLEL_GAP = 9;
const STEPS_IN_HIT_TEST = 24;

/** An edge as a cubic Bézier curve. */
export interface Curve {
  link: EdgeView;
  points: [Point, Point, Point, Point];
  /** It leads to the same depth or an earlier one. */
  isBack: boolean;
}

/** `rank` counts the earlier edges between the same two states, so that each gets a curve of its own. */
export function curveOf(link: EdgeView, from: Spot, to: Spot, rank: number, isStraightDown: boolean): Curve {
  const [start, end] = [from, to].map(({ box }) => centreOf(box));
  const leftOf = ({ box }: Spot, { y }: Point): Point => ({ x: box.x - (box.width > box.height ? 5 : 1), y });
  const rightOf = ({ box }: Spot, { y }: Point): Point => ({ x: box.x + box.width + 1, y });
  const shifted = ({ x, y }: Point, dx: number, dy: number): Point => ({ x: x + dx, y: y + dy });
  const bow = rank * PARALLEL_GAP;
  const curve = (isBack: boolean, ...points: Curve['points']): Curve => ({ link, points, isBack });
  if (from === to) {
    const side = rightOf(from, start);
    const reach = Math.min(22, from.box.height * 1.6) + bow;
    const [leaves, enters] = [shifted(side, 0, -2), shifted(side, 0, 2)];
    return curve(true, leaves, shifted(side, reach, -reach * 0.7), shifted(side, reach, reach * 0.7), enters);
  }
  if (isStraightDown) {
    const leaves = { x: start.x, y: from.box.y + from.box.height };
    const enters = { x: end.x, y: to.box.y - 2 };
    return curve(false, leaves, leaves, { x: end.x, y: (leaves.y + enters.y) / 2 - 0.1 }, enters);
  }
  if (from.node.column === to.node.column) {
    const [leaves, enters] = [rightOf(from, start), rightOf(to, end)];
    const reach = clamp(Math.abs(end.y - start.y) / 3, 10, 48) + bow;
    return curve(true, leaves, shifted(leaves, reach, 0), shifted(enters, reach, 0), enters);
  }
  const isBack = to.node.column < from.node.column;
  const [leaves, enters] = isBack ? [leftOf(from, start), rightOf(to, end)] : [rightOf(from, start), leftOf(to, end)];
  const half = (enters.x - leaves.x) / 2;
  return curve(isBack, leaves, shifted(leaves, half, bow), shifted(enters, -half, bow), enters);
}

export function pointAlong({ points }: Curve, share: number): Point {
  const rest = 1 - share;
  const weights = [rest ** 3, 3 * rest * rest * share, 3 * rest * share * share, share ** 3];
  const along = (axis: keyof Point): number => points.reduce((sum, point, at) => sum + weights[at] * point[axis], 0);
  return { x: along('x'), y: along('y') };
}

export function boundsOf({ points }: Curve): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

export function distanceTo(curve: Curve, { x, y }: Point): number {
  let nearest = Number.POSITIVE_INFINITY;
  let from = curve.points[0];
  for (let step = 1; step <= STEPS_IN_HIT_TEST; step++) {
    const to = pointAlong(curve, step / STEPS_IN_HIT_TEST);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const share = clamp(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
    nearest = Math.min(nearest, Math.hypot(from.x + share * dx - x, from.y + share * dy - y));
    from = to;
  }
  return nearest;
}

export function pathOf({ points: [a, b, c, d] }: Curve): string {
  return path`M${a.x} ${a.y}C${b.x} ${b.y} ${c.x} ${c.y} ${d.x} ${d.y}`;
}

export function isOnRoute({ marks }: EdgeView): boolean {
  return marks.includes('history') || marks.includes('path');
}

export interface EdgeLook {
  palette: Palette;
  /** The opacity of an ordinary edge, which is lower in a crowd. */
  opacity: number;
  hasArrow: boolean;
  /** It touches the selected state, or what the pointer is on. */
  isStressed: boolean;
}

export function edgeFigures(curve: Curve, { palette, opacity, hasArrow, isStressed }: EdgeLook): Figure[] {
  const { link, isBack, points } = curve;
  const { marks, lines } = link;
  const ofAction = lines.length === 0 ? COLOURS.pattern : (palette.actions.get(lines[0]) ?? COLOURS.faint);
  const stroke = marks.includes('path') ? COLOURS.path : marks.includes('history') ? palette.history : ofAction;
  const isStrong = isOnRoute(link) || isStressed;
  const line: Figure = {
    path: pathOf(curve),
    stroke,
    width: isOnRoute(link) ? 2.5 : isStressed ? 1.5 : 1,
    opacity: isStrong ? 1 : opacity * (marks.includes('primary') ? 1 : 0.55),
    isDashed: isBack && (hasArrow || isStrong),
  };
  if (!hasArrow && !isStrong) return [line];
  const [from, { x, y }] = [pointAlong(curve, 0.94), points[3]];
  const length = Math.hypot(x - from.x, y - from.y) || 1;
  const [dx, dy] = [(6 * (x - from.x)) / length, (6 * (y - from.y)) / length];
  const head = path`M${x} ${y}l${-dx - dy / 2} ${-dy + dx / 2}l${dy} ${-dx}z`;
  return [line, { path: head, fill: stroke, opacity: line.opacity }];
}
