/** Paints a city or a map of units for editing. The pen draws in metres, and `pixel` is the metres of one pixel. */

import type { Bounds } from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { RoadList, UnitsField } from '../../../../src-main/engine/tools/design/design';
import type { Item } from '../../design/store';
import { coloursOf, lookColour, mixed } from '../drawing/colours';
import type { GroundPen } from '../drawing/pan-zoom-canvas';
import { edgeMiddles, rectangleOf } from './obstacle-edits';
import { lineOf } from './road-edits';
import { gapBetween, pointAlong } from './sketch';

const LANE_METRES = 3.5;
/** The grid has a line at every so many of the steps to which the pointer snaps. */
const STEPS_IN_A_SQUARE = 10;

export function paintGround(pen: GroundPen, { min, max }: Bounds, step: number, pixel: number): void {
  const colours = coloursOf(undefined);
  const [width, height, side] = [max[0] - min[0], max[1] - min[1], step * STEPS_IN_A_SQUARE];
  pen.fillStyle = colours.ground;
  pen.fillRect(...min, width, height);
  pen.fillStyle = colours.grid;
  for (let x = Math.ceil(min[0] / side) * side; x <= max[0]; x += side) pen.fillRect(x, min[1], pixel, height);
  for (let y = Math.ceil(min[1] / side) * side; y <= max[1]; y += side) pen.fillRect(min[0], y, width, pixel);
}

export function paintCity(pen: GroundPen, city: RoadList, selected: Item | undefined, pixel: number): void {
  const colours = coloursOf(undefined);
  Object.assign(pen, { lineJoin: 'round', lineCap: 'round' });
  for (const [index, road] of city.roads.entries()) {
    const line = lineOf(city, road);
    if (line.length === 0) continue;
    const isSelected = selected?.list === 'roads' && selected.index === index;
    const width = Math.max((road.lanes ?? 1) * (road.oneWay ? 1 : 2) * LANE_METRES, 3 * pixel);
    stroke(pen, line, isSelected ? colours.accent : mixed(colours.road, colours.text, 0.3), width);
    if (road.oneWay) paintArrow(pen, line[0], line[1], pixel);
    for (const bend of road.via ?? []) paintHandle(pen, bend, 2.5 * pixel, pixel);
  }
  for (const at of Object.values(city.junctions)) paintHandle(pen, at, Math.min(4 * pixel, 12), pixel);
}

export function paintField(pen: GroundPen, field: UnitsField, selected: Item | undefined, pixel: number): void {
  const colours = coloursOf(undefined);
  pen.lineJoin = 'round';
  for (const [index, { corners, role }] of [...field.rocks, ...field.obstacles].entries()) {
    pen.globalAlpha = index < field.rocks.length ? 0.4 : 1;
    stroke(pen, [...corners, corners[0]], mixed(colours[role], colours.text, 0.4), 2 * pixel);
    pen.fillStyle = colours[role];
    pen.fill();
  }
  pen.globalAlpha = 1;
  for (const [index, { colour = lookColour(index), at, from, to = [] }] of field.groups.entries()) {
    pen.setLineDash([4 * pixel, 4 * pixel]);
    for (const area of from ? [from, ...to] : to) stroke(pen, [...rectangleOf(...area), area[0]], colour, pixel);
    pen.setLineDash([]);
    pen.fillStyle = colour;
    for (const [x, y] of at) pen.fillRect(x - 2 * pixel, y - 2 * pixel, 4 * pixel, 4 * pixel);
  }
  const corners = selected?.list === 'obstacles' ? field.obstacles.at(selected.index)?.corners : undefined;
  if (!corners) return;
  stroke(pen, [...corners, corners[0]], colours.accent, 2 * pixel);
  for (const corner of corners) paintHandle(pen, corner, 4 * pixel, pixel);
  for (const middle of edgeMiddles(corners)) paintHandle(pen, middle, 2 * pixel, pixel);
}

/** Paints the line that is being drawn, or with one point, a mark on it. */
export function paintDraftLine(pen: GroundPen, line: Point[], pixel: number): void {
  const { accent } = coloursOf(undefined);
  stroke(pen, line, accent, 2.5 * pixel);
  for (const at of line) paintHandle(pen, at, 4 * pixel, pixel, accent);
}

function paintHandle(pen: GroundPen, at: Point, radius: number, pixel: number, fill?: string): void {
  const { panel, text } = coloursOf(undefined);
  Object.assign(pen, { fillStyle: fill ?? panel, strokeStyle: text, lineWidth: 1.2 * pixel });
  pen.beginPath();
  pen.arc(...at, radius, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke();
}

function paintArrow(pen: GroundPen, from: Point, to: Point, pixel: number): void {
  const [x, y] = pointAlong(from, to, 0.5);
  const [dx, dy] = [0, 1].map((axis) => ((to[axis] - from[axis]) / (gapBetween(from, to) || 1)) * 4 * pixel);
  stroke(
    pen,
    [
      [x - dx - dy, y - dy + dx],
      [x + dx, y + dy],
      [x - dx + dy, y - dy - dx],
    ],
    coloursOf(undefined).text,
    1.5 * pixel,
  );
}

function stroke(pen: GroundPen, line: Point[], strokeStyle: string, lineWidth: number): void {
  Object.assign(pen, { strokeStyle, lineWidth });
  pen.beginPath();
  for (const at of line) pen.lineTo(...at);
  pen.stroke();
}
