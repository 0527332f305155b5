/** Paints a crowd's map for editing, with a pen that draws in cells. `pixel` is the cells that one pixel covers. */
import type { CellArea, CellGrid } from '../../../../src-main/engine/regions/crowd/maps/grid';
import type { CrowdSettings } from '../../../../src-main/engine/regions/crowd/model/schema';
import type { Bounds } from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { Design } from '../../../../src-main/engine/tools/design/design';
import { clamped } from '../../../run/map/bounds';
import { areaBetween, hasCorner, middleOf, type Piece } from '../../design/pieces';
import { BRUSHES, type Item, type PlacedList, type Stroke } from '../../design/store';
import { type Colours, channelsOf, coloursOf, lookColour } from '../drawing/colours';
import { pictureOf } from '../drawing/heat';
import type { GroundPen } from '../drawing/pan-zoom-canvas';

export type CrowdDesign = NonNullable<Design['crowd']>;

const RULED_FROM_PIXELS = 7;
const ROLES = { stations: 'station', sources: 'source', exits: 'exit', closed: 'closed', doors: 'closed' } as const;

let cached: { grid: CellGrid; colours: Colours; picture: OffscreenCanvas } | undefined;

export function paintCells(
  pen: GroundPen,
  grid: CellGrid,
  strokes: Stroke[],
  proposal: number[] | undefined,
  view: Bounds,
  pixel: number,
): void {
  const colours = coloursOf(undefined);
  const { columns, rows, cells } = grid;
  const byKind = [colours.ground, colours.wall, colours.avoid];
  if (cached?.grid !== grid || cached.colours !== colours) {
    const image = new ImageData(columns, rows);
    const channels = byKind.map((colour) => [...channelsOf(colour), 255]);
    for (let cell = 0; cell < cells.length; cell++) image.data.set(channels[cells[cell]], cell * 4);
    cached = { grid, colours, picture: pictureOf(image) };
  }
  pen.imageSmoothingEnabled = pixel > 1;
  pen.drawImage(cached.picture, 0, 0);
  const fill = (painted: Iterable<number>, colour: string, inset: number): void => {
    pen.fillStyle = colour;
    for (const cell of painted)
      pen.fillRect((cell % columns) + inset, Math.floor(cell / columns) + inset, 1 - 2 * inset, 1 - 2 * inset);
  };
  for (const stroke of strokes) fill(stroke.cells, byKind[BRUSHES.indexOf(stroke.brush)], 0);
  fill(proposal ?? [], colours.accent, pixel < 0.25 ? 0.25 : 0);
  if (pixel * RULED_FROM_PIXELS > 1) return;
  const [[left, top], [right, bottom]] = [view.min, view.max].map((corner) =>
    clamped(corner, { min: [0, 0], max: [columns, rows] }),
  );
  Object.assign(pen, { fillStyle: colours.grid, globalAlpha: 0.6 });
  for (let column = Math.ceil(left); column <= right; column++)
    pen.fillRect(column - pixel / 2, top, pixel, bottom - top);
  for (let row = Math.ceil(top); row <= bottom; row++) pen.fillRect(left, row - pixel / 2, right - left, pixel);
  pen.globalAlpha = 1;
}

export function paintPieces(
  pen: GroundPen,
  settings: CrowdSettings,
  pieces: Piece[],
  selected: Item | undefined,
  pixel: number,
): void {
  const colours = coloursOf(undefined);
  for (const piece of pieces) {
    const { list, index, path, area } = piece;
    const isSelected = list === selected?.list && index === selected.index;
    const colour =
      list === 'groups'
        ? (settings.groups[index].colour ?? lookColour(index))
        : list === 'events'
          ? colours.tones.event
          : list === 'places'
            ? colours.accent
            : colours[ROLES[list]];
    Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 1.5 * pixel });
    if (list === 'events') ring(pen, middleOf(area), settings.events[index].radius / settings.cellSize);
    const isStart = list === 'groups' && path[2] === 'from';
    const end =
      isStart && pieces.find((other) => other.list === list && other.index === index && other.path[2] === 'to');
    if (end) dashed(pen, middleOf(area), middleOf(end.area), pixel);
    trace(pen, area, pixel);
    pen.globalAlpha = list === 'places' ? 0.25 : list !== 'groups' ? 0.9 : isStart ? 0.5 : 0.1;
    pen.fill();
    pen.globalAlpha = 1;
    if (isSelected) Object.assign(pen, { strokeStyle: colours.text, fillStyle: colours.text, lineWidth: 2 * pixel });
    pen.stroke();
    if (hasCorner(piece, selected))
      pen.fillRect(area[2] + 1 - 3 * pixel, area[3] + 1 - 3 * pixel, 6 * pixel, 6 * pixel);
  }
}

/** Paints what a drag is about to add, or else the cells under the pointer. */
export function paintDraft(
  pen: GroundPen,
  draft: { list: PlacedList; from: Point; to: Point } | undefined,
  cursor: CellArea | undefined,
  pixel: number,
): void {
  Object.assign(pen, { strokeStyle: coloursOf(undefined).accent, lineWidth: 1.5 * pixel });
  let outline = cursor;
  if (draft) {
    const [from, to] = [draft.from, draft.to].map((cell) => middleOf(areaBetween(cell, cell)));
    if (draft.list === 'groups') dashed(pen, from, to, pixel);
    else if (draft.list === 'events') ring(pen, from, Math.hypot(to[0] - from[0], to[1] - from[1]));
    else if (draft.list !== 'stations') outline = areaBetween(draft.from, draft.to);
  }
  if (!outline) return;
  trace(pen, outline, pixel);
  pen.stroke();
}

/** Adds an area to the pen's path, enlarged if it would be too small to see. */
function trace(pen: GroundPen, [left, top, right, bottom]: CellArea, pixel: number): void {
  const more = Math.max(0, 3 * pixel - 0.5);
  pen.beginPath();
  pen.rect(left - more, top - more, right - left + 1 + 2 * more, bottom - top + 1 + 2 * more);
}

function ring(pen: GroundPen, at: Point, radius: number): void {
  pen.beginPath();
  pen.arc(...at, radius, 0, 2 * Math.PI);
  pen.stroke();
}

function dashed(pen: GroundPen, from: Point, to: Point, pixel: number): void {
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.setLineDash([4 * pixel, 5 * pixel]);
  pen.stroke();
  pen.setLineDash([]);
}
