import type { FocusPeriod } from '../../../../../src-main/engine/regions/planning/site/site-focus';
import type { ActionView, TurnView } from '../../../../../src-main/engine/regions/planning/site/views';
import type { WalkView } from '../../../../../src-main/engine/studio/sites/timeline-views';
import { fill, type Pen, xOf } from '../../../../panels/timeline/chart';
import { RULER_HEIGHT } from '../../../../panels/timeline/geometry';
import { objectsOf } from '../../../../run/wording';
import { LEVEL_HEIGHT } from '../layout/geometry';
import { levelIn, paintAgentLevels } from './agent-levels';
import { fittedName } from './fitting';
import { rowsInView, type TurnChart } from './picture';
import { paintAnswers } from './shading';

const NARROWEST_LABELLED = 16;
const TWO_LINES = 33;
const NARROWEST_ROUNDED = 8;
/** The layers are painted in this order, from the back to the front. */
const LAYERS = [paintSelection, paintOutsideChanges, paintCurve, paintLevels, paintLanes, paintAnswers];

/** Paints the curve of observability, the levels' turns and the agents' actions. */
export function paint(pen: Pen, picture: TurnChart): void {
  const { width, from, scale } = picture;
  const blocks = picture.blocks.filter(({ turn }) => busyUntil(turn) >= from && turn.start <= from + width / scale);
  for (const layer of LAYERS) {
    pen.save();
    layer(pen, { ...picture, blocks });
    pen.restore();
  }
}

/** The colour of a turn that needs the designer's attention. */
function alarmColour({ palette }: TurnChart, { status }: TurnView): string | undefined {
  if (status === 'failed') return palette.error;
  return status === 'near' || status === 'anchored' ? palette.warning : undefined;
}

/** The time at which the last of a turn's actions ends, which may be after the turn. */
function busyUntil({ start, end, actions }: TurnView): number {
  return actions.reduce(
    (latest, action) => Math.max(latest, action.end ?? (action.start ?? start) + (action.seconds ?? 0)),
    end,
  );
}

function spanOf(picture: TurnChart, { start, end }: { start: number; end: number }): [left: number, width: number] {
  const left = Math.round(xOf(picture, start));
  return [left, Math.max(1, Math.round(xOf(picture, end)) - left)];
}

function paintSelection(pen: Pen, picture: TurnChart): void {
  const selected = picture.blocks.find(({ turn }) => turn.id === picture.selectedTurnId);
  if (!selected) return;
  const [left, width] = spanOf(picture, selected.turn);
  fill(pen, picture.palette.accent, 0.12);
  pen.fillRect(left, RULER_HEIGHT, width, picture.height);
}

function paintCurve(pen: Pen, picture: TurnChart): void {
  const { curveHeight, palette, world, latest } = picture;
  const yOf = (value: number): number => RULER_HEIGHT + 2 + (1 - value) * (curveHeight - 3);
  const curve = new Path2D();
  let last: { x: number; y: number } | undefined;
  for (const { turn } of picture.blocks) {
    if (turn.observability === undefined) continue;
    const [left, width] = spanOf(picture, turn);
    last = { x: left + width, y: yOf(turn.observability) };
    curve.lineTo(left, last.y);
    curve.lineTo(last.x, last.y);
    fill(pen, palette.level(turn.level), 0.2);
    pen.fillRect(left, last.y, width, yOf(0) - last.y);
  }
  pen.globalAlpha = 0.75;
  pen.setLineDash([3, 4]);
  for (const { number, observability } of world.levels.slice(1)) {
    pen.strokeStyle = palette.level(number);
    pen.strokeRect(-1, Math.round(yOf(observability)) + 0.5, picture.width + 2, 0);
  }
  pen.setLineDash([]);
  fill(pen, palette.text, 0.9);
  pen.strokeStyle = palette.text;
  pen.lineWidth = 1.25;
  if (latest) {
    const [x, y] = [xOf(picture, latest.time), yOf(latest.observability)];
    if (last && Math.abs(last.x - x) <= 1) curve.lineTo(x, y);
    pen.beginPath();
    pen.arc(x, y, 3, 0, Math.PI * 2);
    pen.fill();
  }
  pen.stroke(curve);
}

function paintLevels(pen: Pen, picture: TurnChart): void {
  const { palette, levelsTop, proposedId } = picture;
  for (const { turn, parent, isAlibiTooFine } of picture.blocks) {
    if (turn.change) continue;
    const [left, width] = spanOf(picture, turn);
    const colour = alarmColour(picture, turn) ?? (turn.overrun ? palette.warning : palette.level(turn.level));
    const isSolid = !parent && turn.id !== proposedId;
    const box = { left, width, top: levelsTop + (turn.level - 1) * LEVEL_HEIGHT, height: LEVEL_HEIGHT };
    paintBox(pen, box, colour, isSolid ? 0.92 : 0.2, isSolid ? undefined : parent ? [] : [4, 3]);
    // A turn with a focus runs at both levels.
    if (turn.isFocused && isSolid) paintBox(pen, { ...box, top: levelsTop }, palette.level(1), 0.92);
    if (isAlibiTooFine) {
      const earlier = width * ((turn.covers ?? 1) - 1);
      fill(pen, palette.level(turn.level + 1), 0.5);
      pen.fillRect(left - earlier, box.top + LEVEL_HEIGHT + 1, width + earlier, LEVEL_HEIGHT - 2);
    }
    if (turn.status !== 'covered' || width < NARROWEST_ROUNDED) continue;
    // A small bridge joins the turn to the next, with which it shares an alibi.
    fill(pen, colour, 0.92);
    pen.fillRect(left + width - 2, box.top + 5, 5, LEVEL_HEIGHT - 9);
  }
}

function paintLanes(pen: Pen, picture: TurnChart): void {
  const { lanes, lanesTop, from, width, scale } = picture;
  const rows = rowsInView(picture);
  pen.beginPath();
  pen.rect(0, lanesTop, width, picture.height);
  pen.clip();
  for (const [site, all] of lanes.blocks) {
    const own = rows.filter(({ lane }) => lane.site === site);
    const tops = new Map(own.map(({ lane, top }) => [lane.agent, top]));
    const blocks = all.filter(({ turn }) => busyUntil(turn) >= from && turn.start <= from + width / scale);
    const unchosen = site !== lanes.chosen && { selectedObject: undefined, proposedId: undefined };
    const horizon = xOf(picture, lanes.forgottenUntil.get(site) ?? -Infinity);
    fill(pen, picture.palette.faint, 0.12);
    for (const { top } of horizon > 0 ? own : []) pen.fillRect(0, top, horizon, picture.laneHeight);
    paintHeading(pen, { ...picture, blocks }, tops.get(undefined));
    const focus = lanes.focus.get(site) ?? [];
    paintWalks(pen, { ...picture, ...unchosen }, tops, lanes.walks.get(site) ?? []);
    paintActions(pen, { ...picture, ...unchosen, blocks }, tops, focus);
    paintAgentLevels(pen, { ...picture, blocks }, tops, focus);
  }
}

/** Paints a strip in a site's heading, which shows the levels at which the site ran. */
function paintHeading(pen: Pen, picture: TurnChart, top: number | undefined): void {
  if (top === undefined) return;
  for (const { turn, parent } of picture.blocks) {
    if (parent || turn.change) continue;
    const [left, width] = spanOf(picture, turn);
    fill(pen, alarmColour(picture, turn) ?? picture.palette.level(turn.level), 0.75);
    pen.fillRect(left, top + picture.laneHeight / 2 - 4, width > NARROWEST_ROUNDED ? width - 1 : width, 7);
  }
}

function paintActions(
  pen: Pen,
  picture: TurnChart,
  tops: ReadonlyMap<string | undefined, number>,
  focus: readonly FocusPeriod[],
): void {
  const { palette, laneHeight, selectedObject } = picture;
  for (const { turn, parent, top, height } of picture.blocks) {
    if (height === 0) continue;
    for (const action of turn.actions) {
      const laneTop = tops.get(action.agent);
      if (laneTop === undefined) continue;
      const span = timeOf(picture, turn, action);
      const [left, width] = spanOf(picture, span);
      const room = laneHeight - 5;
      const box = { left, width, top: Math.round(laneTop + 2 + top * room), height: Math.round(height * room) };
      const isChosen = selectedObject !== undefined && action.call.terms.includes(selectedObject);
      const outline = turn.id === picture.proposedId ? [4, 3] : parent || isChosen ? [] : undefined;
      const colour = palette.level(levelIn(turn, action.agent, focus));
      paintBox(pen, box, colour, (outline ? 0.12 : 0.26) + (isChosen ? 0.28 : 0), outline);
      paintRemarks(pen, picture, turn, action, box, colour);
      fill(pen, palette.text, 1);
      const inView = Math.max(left, picture.gutter);
      paintLabel(pen, action, { ...box, left: inView, width: Math.min(left + width, picture.width) - inView });
    }
  }
}

/** Paints each walk as one bar. One that is under way is dashed. */
function paintWalks(
  pen: Pen,
  picture: TurnChart,
  tops: ReadonlyMap<string | undefined, number>,
  walks: readonly WalkView[],
): void {
  const { palette, laneHeight, world } = picture;
  for (const walk of walks) {
    const laneTop = tops.get(walk.agent);
    if (laneTop === undefined) continue;
    const [left, width] = spanOf(picture, walk);
    const box = { left, width, top: Math.round(laneTop + 2), height: Math.round(laneHeight - 5) };
    const alpha = walk.agent === picture.selectedObject ? 0.4 : 0.14;
    paintBox(pen, box, palette.level(world.levels.length), alpha, walk.turnId === undefined ? [4, 3] : []);
    fill(pen, palette.text, 1);
    const inView = Math.max(left, picture.gutter);
    paintLabel(pen, walk, { ...box, left: inView, width: Math.min(left + width, picture.width) - inView });
  }
}

/** An action fills its turn, unless it is an errand, which has its own time. */
function timeOf({ world }: TurnChart, turn: TurnView, action: ActionView): { start: number; end: number } {
  const { start, end, seconds } = action;
  if (start === undefined) return turn;
  const { turnSeconds } = world.levels[world.levels.length - 1];
  return { start, end: end ?? start + (seconds ?? turnSeconds) };
}

/** Paints a tail for as long as the action keeps its agent busy, and a bright edge if the action was forced. */
function paintRemarks(
  pen: Pen,
  picture: TurnChart,
  turn: TurnView,
  { seconds, told, start }: ActionView,
  box: Box,
  colour: string,
): void {
  const right = box.left + box.width;
  const until = Math.round(xOf(picture, (start ?? turn.start) + (seconds ?? 0)));
  if (seconds && until > right) {
    fill(pen, colour, 0.55);
    pen.fillRect(right, box.top + box.height - 4, until - right, 2);
    pen.fillRect(until - 2, box.top + box.height - 9, 2, 5);
  }
  if (!told) return;
  fill(pen, picture.palette.text, 1);
  pen.fillRect(box.left + 1, box.top + 1, 2.5, box.height - 2);
}

/** Paints a line down from the marker of each outside change. */
function paintOutsideChanges(pen: Pen, picture: TurnChart): void {
  const times = new Set(picture.blocks.flatMap(({ turn }) => (turn.change ? [turn.start] : [])));
  fill(pen, picture.palette.faint, 0.6);
  for (const time of times) pen.fillRect(Math.round(xOf(picture, time)), RULER_HEIGHT, 1, picture.height);
}

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** `outline` is a dash pattern. An empty one gives a solid outline, and without one there is no outline. */
function paintBox(
  pen: Pen,
  { left, top, width, height }: Box,
  colour: string,
  alpha: number,
  outline?: number[],
): void {
  if (width < NARROWEST_ROUNDED) {
    fill(pen, colour, Math.max(alpha, 0.5));
    pen.fillRect(left, top + 1, width, height - 2);
    return;
  }
  fill(pen, colour, alpha);
  pen.beginPath();
  pen.roundRect(left + 1.5, top + 1.5, width - 2, height - 2, 3);
  pen.fill();
  if (!outline) return;
  pen.globalAlpha = 0.65;
  pen.strokeStyle = colour;
  pen.setLineDash(outline);
  pen.stroke();
}

/**
 * Writes the action's name, and as many of its objects as fit whole. They go beside the name, or below it in a tall
 * box.
 */
function paintLabel(pen: Pen, action: ActionView, { left, top, width, height }: Box): void {
  if (width < NARROWEST_LABELLED) return;
  const { name } = action.call;
  const inset = width < 48 ? 4 : 6;
  const room = width - inset - 2;
  const nameWidth = pen.measureText(name).width;
  const objects = objectsOf(action);
  const isStacked = height >= TWO_LINES && objects.length > 0;
  const y = top + height / 2 + 1 - (isStacked ? 7 : 0);
  const shown = fittedName(name, room, (text) => pen.measureText(text).width);
  if (!shown) return;
  pen.fillText(shown, left + inset, y, room);
  const indent = isStacked ? 0 : nameWidth + 4;
  for (let count = objects.length; count > 0 && indent < room; count--) {
    const rest = `${objects.slice(0, count).join(' ')}${count < objects.length ? '…' : ''}`;
    if (indent + pen.measureText(rest).width > room) continue;
    pen.globalAlpha = 0.72;
    pen.fillText(rest, left + inset + indent, y + (isStacked ? 14 : 0));
    return;
  }
}
