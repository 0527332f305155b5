import type { MapView } from '../../../../src-main/engine/studio/maps/views';
import { type Chart, fill, type Pen, xOf } from '../../../panels/timeline/chart';
import { RULER_HEIGHT } from '../../../panels/timeline/geometry';

export const LANE_HEIGHT = 22;

/** Everything that one painting of a map's timeline shows. */
export interface BodyChart extends Chart {
  rowHeight: number;
  lanesTop: number;
  scrollTop: number;
  view: MapView;
  lanes: number[];
}

/** Shades the time that the run has not reached. */
export function paintFuture(pen: Pen, chart: Chart, end: number): void {
  fill(pen, chart.palette.sunken, 1);
  pen.fillRect(Math.max(0, xOf(chart, end)), RULER_HEIGHT, chart.width, chart.height);
}

/** Paints the number of bodies at each level, a dot for each order, and the episodes of the watched bodies. */
export function paint(pen: Pen, chart: BodyChart): void {
  const { gutter, width, height, palette, view } = chart;
  for (const level of view.census.keys()) paintLevel(pen, chart, level);
  fill(pen, palette.accent, 1);
  for (const { time } of view.orders) {
    pen.beginPath();
    pen.arc(xOf(chart, time), RULER_HEIGHT, 3.5, 0, 2 * Math.PI);
    pen.fill();
  }
  pen.beginPath();
  pen.rect(gutter, chart.lanesTop, width, height);
  pen.clip();
  for (const lane of chart.lanes.keys()) paintLane(pen, chart, lane);
}

/** Each level has a vertical scale of its own, because the finest may hold only a few of very many bodies. */
function paintLevel(pen: Pen, chart: BodyChart, level: number): void {
  const { view, palette, rowHeight, width, gutter } = chart;
  const { seconds, counts } = view.history;
  const levels = view.census.length;
  const points = Array.from({ length: counts.length / levels }, (_, index) => [
    index * seconds,
    counts[index * levels + level],
  ]);
  // At time 0 no reading has been taken yet, and its counts would dwarf the rest.
  if (points.length > 1) points[0][1] = points[1][1];
  if (view.time > (points.at(-1)?.[0] ?? 0)) points.push([view.time, view.census[level]]);
  const most = points.reduce((high, [, count]) => Math.max(high, count), 0);
  const base = RULER_HEIGHT + (level + 1) * rowHeight;
  fill(pen, palette.border, 1);
  pen.fillRect(gutter, base, width, 1);
  if (most === 0 || points.length < 2) return;
  pen.beginPath();
  for (const [time, count] of points) pen.lineTo(xOf(chart, time), base - (count / most) * (rowHeight - 5));
  pen.strokeStyle = palette.level(level + 1);
  pen.lineWidth = 1.25;
  pen.stroke();
  pen.lineTo(xOf(chart, points[points.length - 1][0]), base);
  pen.lineTo(xOf(chart, 0), base);
  fill(pen, palette.level(level + 1), 0.22);
  pen.fill();
  const scale = `peak ${most.toLocaleString('en')}`;
  fill(pen, palette.faint, 1);
  pen.fillText(scale, width - pen.measureText(scale).width - 6, base - rowHeight + 9);
}

/** An episode that was simulated in full is drawn solid, and an alibi is drawn as an outline. */
function paintLane(pen: Pen, chart: BodyChart, lane: number): void {
  const { view, palette, gutter, width } = chart;
  const top = chart.lanesTop + lane * LANE_HEIGHT - chart.scrollTop + 3;
  for (const { start, end, level, text } of view.stories.get(chart.lanes[lane])?.episodes ?? []) {
    const left = Math.max(gutter - 5, xOf(chart, start));
    const right = Math.min(width + 5, xOf(chart, Math.min(end, view.time)));
    if (right < left) continue;
    const isFinest = level === view.census.length;
    pen.beginPath();
    pen.roundRect(left + 0.5, top + 0.5, Math.max(1, right - left - 2), LANE_HEIGHT - 6, 3);
    fill(pen, palette.level(level), isFinest ? 0.42 : 0.12);
    pen.fill();
    Object.assign(pen, { globalAlpha: 0.8, strokeStyle: palette.level(level), lineWidth: 1 });
    if (!isFinest) pen.stroke();
    if (right - left < 26) continue;
    const textLeft = Math.max(left, gutter) + 5;
    fill(pen, palette.text, 1);
    pen.fillText(shortened(pen, text, right - textLeft - 4), textLeft, top + LANE_HEIGHT / 2 - 2);
  }
}

function shortened(pen: Pen, text: string, room: number): string {
  const { width } = pen.measureText(text);
  return width <= room
    ? text
    : `${text.slice(0, Math.max(0, Math.floor((text.length * room) / width) - 2)).trimEnd()}…`;
}
