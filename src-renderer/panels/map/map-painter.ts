import type { Bounds, Scenery } from '../../../src-main/engine/regions/map/views';
import { around } from '../../run/map/bounds';
import { lookAt } from '../../run/map/playback';
import { mapState, type Surface, viewpointOf } from '../../run/map/store';
import { useWorld } from '../../run/store';
import { ON_THE_PROCESSOR } from '../../shell/ui/canvas';
import { pixelOf } from '../../shell/ui/pointer';
import { LabelLayer } from '../preview/scene/label-layer';
import { bodyColours, type Colours, coloursOf } from './drawing/colours';
import { click, dragGrip, gripAt, type Projection } from './drawing/gestures';
import { labelsOf } from './drawing/labels';
import { footprintMarks, observerMarks, overlayMarks, watchedMarks } from './drawing/marks';
import { paintBodies, paintMarks, paintScenery } from './drawing/paint';
import { type Pen, Sheet, type SheetPainter } from './drawing/sheet';

/** The running world from above. */
export class MapPainter implements SheetPainter {
  readonly sheet: Sheet;
  readonly projection: Projection = {
    toGround: (pixel) => this.sheet.toGround(pixel),
    toScreen: (at) => {
      const [x, y] = this.sheet.toScreen(at);
      return x >= 0 && y >= 0 && x <= this.sheet.width && y <= this.sheet.height ? [x, y] : undefined;
    },
    metresPerPixel: () => 1 / this.sheet.scale,
    bodies: () => useWorld.getState().mapView?.frame.bodies,
  };
  private readonly labels: LabelLayer;
  private framing: 'world' | 'observer' = 'world';
  /** The scenery is painted anew only when it or the view of it changes. */
  private backdrop?: { canvas: OffscreenCanvas; scenery: Scenery; colours: Colours; place: string };

  constructor(
    canvas: HTMLCanvasElement,
    labels: HTMLElement,
    private readonly surface: Surface,
  ) {
    this.sheet = new Sheet(canvas, this);
    this.labels = new LabelLayer(labels);
  }

  frame(framing: 'world' | 'observer'): void {
    this.framing = framing;
    this.sheet.follow();
  }

  subject(): Bounds | undefined {
    const state = mapState();
    const viewpoint = this.framing === 'observer' ? viewpointOf(state) : undefined;
    return viewpoint ? around(viewpoint.at, viewpoint.range * 1.8) : state.map?.layout.bounds;
  }

  paint(pen: Pen): void {
    const state = mapState();
    const { map: world, mapView: view, scenery } = state;
    if (!world || !view || !scenery) return;
    const { sheet, projection } = this;
    const { layout } = world;
    const { bodies } = view.frame;
    const [colours, viewpoint, pixel] = [coloursOf(layout), viewpointOf(state), 1 / sheet.scale];
    const tints = bodyColours(colours, state.coloursByLevel[this.surface]);
    pen.resetTransform();
    pen.drawImage(this.backdropOf(scenery, layout.bounds, colours), 0, 0);
    sheet.transform(pen);
    paintMarks(
      pen,
      [...overlayMarks(view.frame, colours, projection.metresPerPixel), ...footprintMarks(bodies, layout, tints)],
      pixel,
    );
    paintBodies(pen, bodies, layout.looks, layout.levels.length, tints, pixel);
    paintMarks(pen, observerMarks(state, viewpoint, colours, projection.metresPerPixel), pixel);
    paintMarks(pen, watchedMarks(state, bodies, colours, projection.metresPerPixel), pixel);
    this.labels.show(labelsOf(state, bodies, viewpoint, colours, projection), sheet.width, sheet.height);
    lookAt(this.surface, sheet.bounds);
  }

  press(event: PointerEvent): boolean {
    const grip = gripAt(this.projection, pixelOf(event, this.sheet.canvas));
    if (grip === undefined) return false;
    this.sheet.hold();
    dragGrip(grip, event, this.projection, this.sheet.canvas);
    return true;
  }

  click(event: PointerEvent): void {
    click(event, this.projection, this.sheet.canvas);
  }

  hide(): void {
    this.labels.show([], 0, 0);
    lookAt(this.surface, undefined);
  }

  private backdropOf(scenery: Scenery, bounds: Bounds, colours: Colours): OffscreenCanvas {
    const { sheet, backdrop } = this;
    const { width, height } = sheet.canvas;
    const place = JSON.stringify([sheet.bounds, width, height]);
    if (backdrop?.scenery === scenery && backdrop.colours === colours && backdrop.place === place)
      return backdrop.canvas;
    const canvas = Object.assign(backdrop?.canvas ?? new OffscreenCanvas(0, 0), { width, height });
    const pen = canvas.getContext('2d', ON_THE_PROCESSOR);
    if (pen) {
      sheet.transform(pen);
      paintScenery(pen, scenery, bounds, colours, 1 / sheet.scale);
    }
    this.backdrop = { canvas, scenery, colours, place };
    return canvas;
  }
}
