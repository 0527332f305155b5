import { create } from 'zustand';
import type { Bounds } from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import type { Obstacle } from '../../../../src-main/engine/regions/units/settings/schema';
import type { Design } from '../../../../src-main/engine/tools/design/design';
import { clamped } from '../../../run/map/bounds';
import { followPointer, pixelOf } from '../../../shell/ui/pointer';
import { errorText, toast } from '../../../shell/ui/toast';
import { selectItem, trySettings } from '../../design/edits';
import { useDesign } from '../../design/store';
import { type Label, LabelLayer } from '../../preview/scene/label-layer';
import { type CanvasPainter, type GroundPen, PanZoomCanvas } from '../drawing/pan-zoom-canvas';
import { addObstacle, obstacleGripAt, rectangleOf } from './obstacle-edits';
import { paintCity, paintDraftLine, paintField, paintGround } from './paint-sketch';
import { addRoad, roadEnd, roadGripAt } from './road-edits';
import { afterChanges, type Grip, gapBetween, type SketchChange, snapped } from './sketch';

export type SketchTool = 'select' | 'road' | Obstacle['role'];

/** The tool in hand, and what new roads are like. */
export const useSketch = create(() => ({ tool: 'select' as SketchTool, lanes: 1, oneWay: false }));

const GRIP_PIXELS = 8;
/** The steps, in metres, to which the pointer snaps. The least one that is `STEP_PIXELS` wide applies. */
const STEPS = [0.1, 0.5, 1, 2, 5, 10, 20, 50, 100, 1000, 10_000];
const STEP_PIXELS = 4;
/** A city is framed with this share of its size free on each side, to draw in. */
const ROOM = 0.15;
/** Junctions are named on the map while no more than this many are in view. */
const MOST_NAMED = 70;

/** Edits the roads of a city, or the obstacles of a map of units, with the pointer. */
export class SketchEditor implements CanvasPainter {
  readonly panZoom: PanZoomCanvas;
  private readonly labels: LabelLayer;
  private hovered?: Point;
  /** Where the thing that Delete removes was taken hold of, and the design in which it was. */
  private held?: { grip: Grip; spot: Point; design?: Design };
  /** The corners of a polygon so far, or the line of the drag under way. */
  private draft: Point[] = [];
  /** Changes that are shown on `design` until the file has been read back. */
  private shown?: { design?: Design; changes: SketchChange[] };

  constructor(canvas: HTMLCanvasElement, labels: HTMLElement) {
    this.panZoom = new PanZoomCanvas(canvas, this);
    this.labels = new LabelLayer(labels);
  }

  private get design(): Design | undefined {
    return useDesign.getState().design;
  }

  private get step(): number {
    return STEPS.find((step) => step * this.panZoom.scale >= STEP_PIXELS) ?? STEPS[STEPS.length - 1];
  }

  private get slack(): number {
    return GRIP_PIXELS / this.panZoom.scale;
  }

  subject(): Bounds | undefined {
    const { city, field } = this.design ?? {};
    if (!city) return field && { min: [0, 0], max: field.size };
    const points = Object.values(city.junctions);
    const [x, y] = [0, 1].map((axis) => {
      const [least, most] = [Math.min, Math.max].map((pick) =>
        points.reduce((best, at) => pick(best, at[axis]), points.at(0)?.[axis] ?? 0),
      );
      const room = Math.max(60, (most - least) * ROOM);
      return [least - room, most + room];
    });
    return { min: [x[0], y[0]], max: [x[1], y[1]] };
  }

  /** Notes where the pointer is, and returns the point to which it snaps. */
  hover(event: MouseEvent | undefined): Point | undefined {
    const isSelecting = useSketch.getState().tool === 'select';
    this.hovered = event && this.pointAt(event);
    this.panZoom.canvas.style.cursor = !isSelecting
      ? 'crosshair'
      : event && this.gripAt(this.spotOf(event))
        ? 'move'
        : '';
    if (!isSelecting) this.panZoom.invalidate();
    return this.hovered;
  }

  paint(pen: GroundPen): void {
    const { design, panZoom, hovered, held, shown } = this;
    const { selected } = useDesign.getState();
    const [pixel, view] = [1 / panZoom.scale, panZoom.bounds];
    const changes = shown && shown.design === design ? shown.changes : [];
    const [city, field] = [
      design?.city && afterChanges(design.city, changes),
      design?.field && afterChanges(design.field, changes),
    ];
    const ground: Bounds = field ? { min: [0, 0], max: field.size } : view;
    paintGround(pen, { min: clamped(view.min, ground), max: clamped(view.max, ground) }, this.step, pixel);
    if (city) paintCity(pen, city, selected, pixel);
    if (field) paintField(pen, field, selected, pixel);
    if (useSketch.getState().tool !== 'select')
      paintDraftLine(pen, hovered ? [...this.draft, hovered] : this.draft, pixel);
    else if (held?.grip.at && held.design === design && changes.length === 0)
      paintDraftLine(pen, [held.grip.at], pixel);
    const named = [
      ...Object.entries(city?.junctions ?? {}),
      ...(field?.obstacles.flatMap(({ name, corners }) => (name ? [[name, footOf(corners)] as const] : [])) ?? []),
    ];
    const labels = named.flatMap(([text, at], index): Label[] => {
      const [x, y] = panZoom.toScreen(at);
      return x > 0 && y > 0 && x < panZoom.width && y < panZoom.height
        ? [{ key: `${index}`, text, style: 'place', x, y: y + 7 }]
        : [];
    });
    this.labels.show(city && labels.length > MOST_NAMED ? [] : labels, panZoom.width, panZoom.height);
  }

  press(event: PointerEvent): boolean {
    const { tool } = useSketch.getState();
    if (this.design?.city && this.design.city.source !== 'roads') return false;
    if (tool === 'select') return this.drag(event);
    const [from, corners] = [this.pointAt(event), this.draft];
    let to = from;
    followPointer(event, {
      move: (moved) => {
        to = this.pointAt(moved);
        if (corners.length === 0) this.draw(tool === 'road' ? [from] : [to, ...rectangleOf(to, from).slice(1)]);
      },
      end: (hasMoved) => {
        if (tool === 'road') this.layRoad(hasMoved ? (corners.at(0) ?? from) : corners.at(0), to);
        else if (hasMoved && corners.length === 0) this.finish(rectangleOf(from, to));
        else if (corners.length > 0 && gapBetween(corners[0], to) <= this.slack) this.finish();
        else if (String(corners.at(-1)) !== String(to)) this.draw([...corners, to]);
      },
      cancel: () => this.draw([]),
    });
    return true;
  }

  click(): void {
    this.held = undefined;
    selectItem(undefined);
  }

  /** Makes an obstacle of the corners so far. */
  finish(corners = this.draft): void {
    const { tool } = useSketch.getState();
    const obstacles = this.design?.field?.obstacles;
    this.draw([]);
    if (obstacles && tool !== 'select' && tool !== 'road' && corners.length > 0)
      this.commit(() => addObstacle(obstacles, tool, corners));
  }

  /** Drops the draft, and returns whether there was one. */
  dropDraft(): boolean {
    const hadOne = this.draft.length > 0;
    this.draw([]);
    return hadOne;
  }

  /** Removes what was last taken hold of, if it is still there. */
  remove(): void {
    const { held } = this;
    const grip = held && this.gripAt(held.spot);
    if (!grip || grip.path.slice(0, 2).join() !== held.grip.path.slice(0, 2).join()) return;
    this.click();
    this.commit(grip.removed);
  }

  private draw(draft: Point[]): void {
    this.draft = draft;
    this.panZoom.invalidate();
  }

  /** A road is one drag, or two clicks. */
  private layRoad(from: Point | undefined, to: Point): void {
    const { lanes, oneWay } = useSketch.getState();
    const city = this.design?.city;
    this.draw(from ? [] : [to]);
    if (city && from) this.commit(() => addRoad(city, from, to, { lanes, oneWay }));
  }

  private drag(press: PointerEvent): boolean {
    const [spot, from, { design }] = [this.spotOf(press), this.pointAt(press), this];
    const grip = this.gripAt(spot);
    if (!grip) return false;
    const [list, index] = grip.path;
    this.held = { grip, spot, design };
    selectItem(typeof index === 'number' ? { list: String(list), index } : undefined);
    let to = from;
    const show = (changes: SketchChange[]): void => {
      this.shown = { design, changes };
      this.panZoom.invalidate();
    };
    followPointer(press, {
      move: (event) => {
        try {
          const changes = grip.moved(from, this.pointAt(event));
          to = this.pointAt(event);
          show(changes);
        } catch {
          // The outline stays at the last place at which it did not cross itself.
        }
      },
      end: () => {
        if (String(to) === String(from)) return show([]);
        this.held = {
          grip,
          spot: grip.at || list === 'roads' ? to : [spot[0] + to[0] - from[0], spot[1] + to[1] - from[1]],
          design,
        };
        this.commit(() => grip.moved(from, to));
      },
      cancel: () => show([]),
    });
    return true;
  }

  private commit(changesOf: () => SketchChange[]): void {
    const { design, panZoom } = this;
    try {
      const shown = { design, changes: changesOf() };
      if (shown.changes.length === 0) return;
      this.shown = shown;
      panZoom.hold();
      void trySettings(shown.changes, design).finally(() => {
        if (this.shown === shown) this.shown = undefined;
        panZoom.invalidate();
      });
    } catch (error) {
      toast(errorText(error), { tone: 'warning' });
    }
  }

  private spotOf(event: MouseEvent): Point {
    return this.panZoom.toGround(pixelOf(event, this.panZoom.canvas));
  }

  private pointAt(event: MouseEvent): Point {
    const { city, field } = this.design ?? {};
    const spot = this.spotOf(event);
    if (city && useSketch.getState().tool === 'road') return roadEnd(city, spot, this.slack, this.step);
    return field ? clamped(snapped(spot, this.step), { min: [0, 0], max: field.size }) : snapped(spot, this.step);
  }

  private gripAt(spot: Point): Grip | undefined {
    const { city, field } = this.design ?? {};
    const { selected } = useDesign.getState();
    if (city) return city.source === 'roads' ? roadGripAt(city, spot, this.slack) : undefined;
    return (
      field &&
      obstacleGripAt(field.obstacles, selected?.list === 'obstacles' ? selected.index : undefined, spot, this.slack)
    );
  }
}

/** The point under an outline from which its name hangs. */
function footOf(corners: Point[]): Point {
  return [corners.reduce((sum, [x]) => sum + x, 0) / corners.length, Math.max(...corners.map(([, y]) => y))];
}
