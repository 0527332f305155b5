/** Draws a state as a card where there is room for one, and otherwise as a dot. */

import type { NodeView } from '../../../../src-main/engine/tools/graph/explorer/views';
import { type Camera, pointOf } from './camera';
import type { Caption } from './captions';
import { COLOURS, type Palette } from './colours';
import { type Lettering, run } from './lettering';
import {
  type Box,
  type Colour,
  centreOf,
  circle,
  clamp,
  type Figure,
  grown,
  LINE_HEIGHT,
  type Point,
  path,
  rectangle,
} from './shapes';

const CARD = { leastColumn: 190, leastRow: 27, share: 0.74, padding: 4, indent: 11, gap: 5, leastForDetails: 165 };
/** A dot that is labelled or marked has this radius, however crowded its column is. */
export const DOT_RADIUS = 4;

/** A node at its place in the picture. */
export interface Spot {
  node: NodeView;
  caption: Caption;
  box: Box;
}

export type StateLook = Pick<NodeView, 'role' | 'marks'>;

export function hasCards({ column, row }: Camera): boolean {
  return column >= CARD.leastColumn && row >= CARD.leastRow;
}

export function spotOf(node: NodeView, caption: Caption, camera: Camera): Spot {
  const { x, y } = pointOf(camera, node);
  if (!hasCards(camera)) {
    const radius = isMarked(node)
      ? DOT_RADIUS
      : clamp(Math.min(camera.row * 0.42, camera.column * 0.3), 1.3, DOT_RADIUS);
    return { node, caption, box: grown({ x, y, width: 0, height: 0 }, radius) };
  }
  const width = camera.column * CARD.share;
  const room = width < CARD.leastForDetails ? 1 : Math.floor((camera.row - CARD.gap - 2 * CARD.padding) / LINE_HEIGHT);
  const height = Math.min(room, 1 + caption.details.length) * LINE_HEIGHT + 2 * CARD.padding;
  return { node, caption, box: { x, y: y - height / 2, width, height } };
}

export function isMarked({ role, marks }: StateLook): boolean {
  return (role !== 'inner' && role !== 'frontier') || marks.some((mark) => mark !== 'expandable');
}

function ringOf({ marks }: StateLook, history: Colour): Colour | undefined {
  if (marks.includes('match')) return COLOURS.match;
  if (marks.includes('path')) return COLOURS.path;
  return marks.includes('history') || marks.includes('current') ? history : undefined;
}

/** `colour` is that of the action that leads to the state. */
export function dotFigures(look: StateLook, at: Point, radius: number, colour: Colour, history: Colour): Figure[] {
  const { role, marks } = look;
  const ring = ringOf(look, history);
  const figures: Figure[] = [];
  if (marks.includes('current')) figures.push({ path: circle(at, radius + 6), fill: history, opacity: 0.35 });
  if (ring) figures.push({ path: circle(at, radius + 1.5), fill: COLOURS.background, stroke: ring, width: 1.5 });
  if (marks.includes('selected')) figures.push({ path: circle(at, radius + 4), stroke: COLOURS.selected, width: 2 });
  const { x, y } = at;
  const arm = radius + 1.5;
  if (role === 'goal') figures.push({ path: star(at, arm + 0.5), fill: COLOURS.goal });
  else if (role === 'dead-end') {
    const cross = path`M${x - 3} ${y - 3}l6 6m0 -6l-6 6`;
    figures.push({ path: cross, stroke: COLOURS.deadEnd, width: 2 });
  } else if (role === 'macro') {
    figures.push({
      path: path`M${x - arm} ${y}L${x} ${y - arm}L${x + arm} ${y}L${x} ${y + arm}z`,
      fill: COLOURS.pattern,
    });
  } else if (role === 'fold')
    figures.push({ path: path`M${x - 3} ${y}h6m-3 -3v6`, stroke: ring ?? COLOURS.muted, width: 1.5 });
  else if (marks.includes('current')) figures.push({ path: circle(at, arm), fill: history });
  else if (marks.includes('expandable') && radius >= 3) {
    figures.push({ path: circle(at, radius - 1), fill: COLOURS.background, stroke: colour, width: 1.5 });
  } else figures.push({ path: circle(at, ring ? radius - 0.5 : radius), fill: colour });
  return figures;
}

function star({ x, y }: Point, radius: number): string {
  const corners = Array.from({ length: 10 }, (_, index) => {
    const [angle, reach] = [(index * Math.PI) / 5, index % 2 === 0 ? radius : radius / 2];
    return path`${x + reach * Math.sin(angle)} ${y - reach * Math.cos(angle)}`;
  });
  return `M${corners.join('L')}z`;
}

export function colourOf({ action }: Caption, { actions }: Palette): Colour {
  return actions.get(action ?? '') ?? COLOURS.faint;
}

/** A card has its state's dot on its left edge, so that one legend serves at every zoom. */
export function cardFigures({ node, caption, box }: Spot, palette: Palette): Figure[] {
  const { role, marks } = node;
  const outline = rectangle(box, 6);
  const ring = ringOf(node, palette.history);
  const tints: Partial<Record<NodeView['role'], Colour>> = {
    goal: COLOURS.goal,
    'dead-end': COLOURS.deadEnd,
    macro: COLOURS.pattern,
  };
  const tint = marks.includes('current') ? palette.history : tints[role];
  const dot = { x: box.x, y: centreOf(box).y };
  return [
    { path: outline, fill: COLOURS.card },
    ...(tint ? [{ path: outline, fill: tint, opacity: 0.16 }] : []),
    { path: outline, stroke: ring ?? tint ?? COLOURS.border, width: ring ? 1.5 : 1 },
    ...(marks.includes('selected') ? [{ path: rectangle(grown(box, 3), 8), stroke: COLOURS.selected, width: 2 }] : []),
    ...dotFigures(
      { role, marks: marks.filter((mark) => mark !== 'selected') },
      dot,
      DOT_RADIUS,
      colourOf(caption, palette),
      palette.history,
    ),
  ];
}

export function writeCard({ caption: { wordings, details }, box }: Spot, lettering: Lettering): void {
  const width = box.width - CARD.indent - CARD.padding;
  const titles = wordings.flatMap((lines) => (lines.length === 1 ? lines : []));
  const title = titles.find((line) => lettering.widthOf(line) <= width) ?? [lettering.shortened(titles[0][0], width)];
  const room = Math.round((box.height - 2 * CARD.padding) / LINE_HEIGHT) - 1;
  const lines = details.slice(0, room).map((text, index) => {
    const goesOn = index === room - 1 && room < details.length;
    const colour = text.startsWith('+') ? COLOURS.text : COLOURS.muted;
    return [lettering.shortened(run(goesOn ? `${text} …` : text, colour), width)];
  });
  lettering.write([title, ...lines], { x: box.x + CARD.indent, y: box.y + CARD.padding });
}
