import type { CellArea } from '../../../../src-main/engine/regions/crowd/maps/grid';
import type { Bounds } from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import { clamped } from '../../../run/map/bounds';
import { followPointer, pixelOf } from '../../../shell/ui/pointer';
import { errorText, toast } from '../../../shell/ui/toast';
import { addItem, paint, selectItem, trySetting } from '../../design/edits';
import {
  areaBetween,
  brushArea,
  cellsAlong,
  hasCorner,
  isPlacedList,
  middleOf,
  newItem,
  type Piece,
  pieceAt,
  piecesOf,
  writtenPlace,
} from '../../design/pieces';
import { type Brush, type PlacedList, type Stroke, useDesign } from '../../design/store';
import { LabelLayer } from '../../preview/scene/label-layer';
import { type CanvasPainter, type GroundPen, PanZoomCanvas } from '../drawing/pan-zoom-canvas';
import { type CrowdDesign, paintCells, paintDraft, paintPieces } from './paint-design';

const GRIP_PIXELS = 6;

/** Edits a crowd's map with the pointer. Its canvas is measured in cells. */
export class MapEditor implements CanvasPainter {
  readonly panZoom: PanZoomCanvas;
  private readonly labels: LabelLayer;
  /**
   * Counts the gestures that have begun. A gesture's draft stays until its edit is made, or until the next gesture
   * begins.
   */
  private gestures = 0;
  private hovered?: Point;
  private stroke?: Stroke;
  private dragged?: Piece;
  private draft?: { list: PlacedList; from: Point; to: Point };

  constructor(canvas: HTMLCanvasElement, labels: HTMLElement) {
    this.panZoom = new PanZoomCanvas(canvas, this);
    this.labels = new LabelLayer(labels);
  }

  private get crowd(): CrowdDesign | undefined {
    return useDesign.getState().design?.crowd;
  }

  subject(): Bounds | undefined {
    const grid = this.crowd?.grid;
    return grid && { min: [0, 0], max: [grid.columns, grid.rows] };
  }

  /** Notes where the pointer is, and returns the cell under it. */
  hover(event: MouseEvent | undefined): Point | undefined {
    const { panZoom } = this;
    this.hovered = event && this.cellAt(event);
    const isOnPiece = event && useDesign.getState().tool === 'select' && this.gripAt(event);
    panZoom.canvas.style.cursor =
      useDesign.getState().tool !== 'select'
        ? 'crosshair'
        : isOnPiece
          ? isOnPiece.resizes
            ? 'nwse-resize'
            : 'move'
          : '';
    panZoom.invalidate();
    return this.hovered;
  }

  paint(pen: GroundPen): void {
    const { crowd, panZoom, dragged, stroke, hovered } = this;
    if (!crowd) return;
    const { strokes, proposal, selected, tool, brushSize } = useDesign.getState();
    const pixel = 1 / panZoom.scale;
    const pieces = piecesOf(crowd.settings).map((piece) =>
      piece.path.join() === dragged?.path.join() ? dragged : piece,
    );
    paintCells(pen, crowd.grid, stroke ? [...strokes, stroke] : strokes, proposal, panZoom.bounds, pixel);
    paintPieces(pen, crowd.settings, pieces, selected, pixel);
    const cursor = hovered && tool !== 'select' ? brushArea(hovered, isPlacedList(tool) ? 1 : brushSize) : undefined;
    paintDraft(pen, this.draft, cursor, pixel);
    const labels = pieces.toReversed().flatMap(({ list, index, path, area, label }) => {
      const [x, y] = panZoom.toScreen([middleOf(area)[0], area[3] + 1]);
      const isSelected = selected?.list === list && selected.index === index;
      const isShown = x > 0 && y > 0 && x < panZoom.width && y < panZoom.height && !path.slice(3).some(Boolean);
      return isShown ? [{ key: path.join(), text: label, style: 'place', x, y: y + 3, isSelected } as const] : [];
    });
    this.labels.show(labels, panZoom.width, panZoom.height, []);
  }

  press(event: PointerEvent): boolean {
    const { tool } = useDesign.getState();
    if (tool === 'select') return this.drag(event);
    if (isPlacedList(tool)) this.place(tool, event);
    else this.brush(tool, event);
    return true;
  }

  click(): void {
    selectItem(undefined);
  }

  private spotOf(event: MouseEvent): Point {
    return this.panZoom.toGround(pixelOf(event, this.panZoom.canvas));
  }

  /** Returns the cell of the map that is nearest to the pointer. */
  private cellAt(event: MouseEvent): Point {
    const { columns = 1, rows = 1 } = this.crowd?.grid ?? {};
    const [x, y] = this.spotOf(event);
    return clamped([Math.floor(x), Math.floor(y)], { min: [0, 0], max: [columns - 1, rows - 1] });
  }

  /** Returns the piece under the pointer. At the corner of a selected area, a drag resizes it. */
  private gripAt(event: MouseEvent): { piece: Piece; resizes: boolean } | undefined {
    const pieces = this.crowd ? piecesOf(this.crowd.settings) : [];
    const { selected } = useDesign.getState();
    const [spot, slack] = [this.spotOf(event), GRIP_PIXELS / this.panZoom.scale];
    const cornered = pieces.find(
      (piece) =>
        hasCorner(piece, selected) && Math.hypot(piece.area[2] + 1 - spot[0], piece.area[3] + 1 - spot[1]) < slack,
    );
    const piece = cornered ?? pieceAt(pieces, spot, slack / 2);
    return piece && { piece, resizes: piece === cornered };
  }

  /** Follows a drag, and calls `move` for the press too. Escape cancels the drag. */
  private follow(press: PointerEvent, move: (from: Point, to: Point) => void, end: () => unknown): void {
    const from = this.cellAt(press);
    const gesture = ++this.gestures;
    const clear = (): void => {
      [this.stroke, this.dragged, this.draft] = [undefined, undefined, undefined];
      this.panZoom.invalidate();
    };
    const moveTo = (event: MouseEvent): void => {
      move(from, this.cellAt(event));
      this.panZoom.invalidate();
    };
    clear();
    moveTo(press);
    followPointer(press, {
      move: moveTo,
      end: () => void Promise.resolve(end()).finally(() => this.gestures === gesture && clear()),
      cancel: clear,
    });
  }

  /** Paints along a drag. With Shift it fills a rectangle. */
  private brush(brush: Brush, press: PointerEvent): void {
    const { columns = 0, rows = 0 } = this.crowd?.grid ?? {};
    const stroke = { brush, cells: new Set<number>() };
    const fill = ([left, top, right, bottom]: CellArea): void => {
      for (let row = Math.max(top, 0); row <= Math.min(bottom, rows - 1); row++)
        for (let column = Math.max(left, 0); column <= Math.min(right, columns - 1); column++)
          stroke.cells.add(row * columns + column);
    };
    let last: Point | undefined;
    const move = (from: Point, to: Point): void => {
      this.stroke = stroke;
      if (press.shiftKey) stroke.cells.clear();
      for (const area of press.shiftKey
        ? [areaBetween(from, to)]
        : cellsAlong(last ?? from, to, useDesign.getState().brushSize))
        fill(area);
      last = to;
    };
    this.follow(press, move, () => void paint(stroke));
  }

  /** Adds an item to a list. With Shift it adds a cell or an area to the selected item. */
  private place(list: PlacedList, press: PointerEvent): void {
    const finish = (): void => {
      const { crowd, draft } = this;
      const { selected } = useDesign.getState();
      if (!crowd || !draft) return;
      try {
        const item = newItem(list, draft.from, draft.to, crowd.settings);
        const own =
          press.shiftKey &&
          selected?.list === list &&
          list !== 'groups' &&
          list !== 'events' &&
          crowd.settings[list][selected.index];
        if (own && Array.isArray(item.at)) void trySetting([list, selected.index, 'at', own.at.length], item.at[0]);
        else void addItem([list], item);
      } catch (error) {
        toast(errorText(error), { tone: 'warning' });
      }
    };
    this.follow(press, (from, to) => Object.assign(this, { draft: { list, from, to } }), finish);
  }

  private drag(press: PointerEvent): boolean {
    const [grip, crowd] = [this.gripAt(press), this.crowd];
    if (!grip || !crowd) return false;
    const { piece, resizes } = grip;
    const [left, top, right, bottom] = piece.area;
    const room: Bounds = { min: [-left, -top], max: [crowd.grid.columns - 1 - right, crowd.grid.rows - 1 - bottom] };
    let { area } = piece;
    const move = (from: Point, to: Point): void => {
      const [dx, dy] = clamped(
        [to[0] - from[0], to[1] - from[1]],
        resizes ? { ...room, min: [left - right, top - bottom] } : room,
      );
      area = resizes ? [left, top, right + dx, bottom + dy] : [left + dx, top + dy, right + dx, bottom + dy];
      this.dragged = { ...piece, area };
    };
    selectItem({ list: piece.list, index: piece.index });
    this.follow(
      press,
      move,
      () =>
        area.join() !== piece.area.join() &&
        trySetting(piece.path, writtenPlace(piece.list, area, crowd.settings.cellSize)),
    );
    return true;
  }
}
