import type { Bounds, Scenery } from '../../../src-main/engine/regions/map/views';
import { around } from '../../run/map/bounds';
import { lookAt } from '../../run/map/requests';
import { mapState, type Surface, viewpointOf } from '../../run/map/store';
import { useWorld } from '../../run/store';
import { PAINT_ON_CPU } from '../../shell/ui/canvas';
import { pixelOf } from '../../shell/ui/pointer';
import { LabelLayer } from '../preview/scene/label-layer';
import { bodyColours, type Colours, coloursOf } from './drawing/colours';
import { click, dragGrip, gripAt, type MapProjection } from './drawing/gestures';
import { labelsOf } from './drawing/labels';
import { footprintMarks, observerMarks, overlayMarks, watchedMarks } from './drawing/marks';
import { paintBodies, paintMarks, paintScenery } from './drawing/paint';
import { type CanvasPainter, type GroundPen, PanZoomCanvas } from './drawing/pan-zoom-canvas';

/** Paints the running world from above. */
export class MapPainter implements CanvasPainter {
  readonly panZoom: PanZoomCanvas;
  readonly projection: MapProjection = {
    toGround: (pixel) => this.panZoom.toGround(pixel),
    toScreen: (at) => {
      const [x, y] = this.panZoom.toScreen(at);
      return x >= 0 && y >= 0 && x <= this.panZoom.width && y <= this.panZoom.height ? [x, y] : undefined;
    },
    metresPerPixel: () => 1 / this.panZoom.scale,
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
    this.panZoom = new PanZoomCanvas(canvas, this);
    this.labels = new LabelLayer(labels);
  }

  frame(framing: 'world' | 'observer'): void {
    this.framing = framing;
    this.panZoom.follow();
  }

  subject(): Bounds | undefined {
    const state = mapState();
    const viewpoint = this.framing === 'observer' ? viewpointOf(state) : undefined;
    return viewpoint ? around(viewpoint.at, viewpoint.range * 1.8) : state.map?.layout.bounds;
  }

  paint(pen: GroundPen): void {
    const state = mapState();
    const { map: world, mapView: view, scenery } = state;
    if (!world || !view || !scenery) return;
    const { panZoom, projection } = this;
    const { layout } = world;
    const { bodies } = view.frame;
    const [colours, viewpoint, pixel] = [coloursOf(layout), viewpointOf(state), 1 / panZoom.scale];
    const tints = bodyColours(colours, state.coloursByLevel[this.surface]);
    pen.resetTransform();
    pen.drawImage(this.backdropOf(scenery, layout.bounds, colours), 0, 0);
    panZoom.transform(pen);
    paintMarks(
      pen,
      [...overlayMarks(view.frame, colours, projection.metresPerPixel), ...footprintMarks(bodies, layout, tints)],
      pixel,
    );
    paintBodies(pen, bodies, layout.looks, layout.levels.length, tints, pixel);
    paintMarks(pen, observerMarks(state, viewpoint, colours, projection.metresPerPixel), pixel);
    paintMarks(pen, watchedMarks(state, bodies, colours, projection.metresPerPixel), pixel);
    this.labels.show(labelsOf(state, bodies, viewpoint, colours, projection), panZoom.width, panZoom.height);
    lookAt(this.surface, panZoom.bounds);
  }

  press(event: PointerEvent): boolean {
    const grip = gripAt(this.projection, pixelOf(event, this.panZoom.canvas));
    if (grip === undefined) return false;
    this.panZoom.hold();
    dragGrip(grip, event, this.projection, this.panZoom.canvas);
    return true;
  }

  click(event: PointerEvent): void {
    click(event, this.projection, this.panZoom.canvas);
  }

  hide(): void {
    this.labels.show([], 0, 0);
    lookAt(this.surface, undefined);
  }

  private backdropOf(scenery: Scenery, bounds: Bounds, colours: Colours): OffscreenCanvas {
    const { panZoom, backdrop } = this;
    const { width, height } = panZoom.canvas;
    const place = JSON.stringify([panZoom.bounds, width, height]);
    if (backdrop?.scenery === scenery && backdrop.colours === colours && backdrop.place === place)
      return backdrop.canvas;
    const canvas = Object.assign(backdrop?.canvas ?? new OffscreenCanvas(0, 0), { width, height });
    const pen = canvas.getContext('2d', PAINT_ON_CPU);
    if (pen) {
      panZoom.transform(pen);
      paintScenery(pen, scenery, bounds, colours, 1 / panZoom.scale);
    }
    this.backdrop = { canvas, scenery, colours, place };
    return canvas;
  }
}
