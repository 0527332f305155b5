import type { Bounds } from '../../../../src-main/engine/regions/map/views';
import type { Point } from '../../../../src-main/engine/regions/observer';
import { centreOf } from '../../../run/map/bounds';
import { PAINT_ON_CPU } from '../../../shell/ui/canvas';
import { followPointer, pixelOf } from '../../../shell/ui/pointer';

export type GroundPen = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

export interface CanvasPainter {
  /** Returns the area that is kept in frame until the designer pans or zooms. */
  subject(): Bounds | undefined;
  /** The pen draws in metres. */
  paint(pen: GroundPen): void;
  /** Returns whether the painter takes the press. If it does not, a drag pans. */
  press(event: PointerEvent): boolean;
  click?(event: PointerEvent): void;
  /** Called when the canvas has no room, as when another tab covers it. */
  hide?(): void;
}

const MARGIN_PIXELS = 14;
const PIXELS_PER_METRE = { least: 0.002, most: 200 };
/** After painting, the canvas waits this many times as long as the painting took. */
const REST = 2;

/** A canvas that shows the ground from above, and pans and zooms. */
export class PanZoomCanvas {
  /** The scale, in pixels per metre. */
  scale = 1;
  width = 0;
  height = 0;
  private centre: Point = [0, 0];
  private isFollowing = true;
  private request = 0;
  private readyAt = 0;
  private readonly listening = new AbortController();
  private readonly resizes = new ResizeObserver(() => this.invalidate());

  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly painter: CanvasPainter,
  ) {
    const { signal } = this.listening;
    canvas.addEventListener('pointerdown', (event) => this.press(event), { signal });
    canvas.addEventListener('wheel', (event) => this.zoom(Math.exp(-event.deltaY / 500), pixelOf(event, canvas)), {
      signal,
      passive: true,
    });
    this.resizes.observe(canvas);
  }

  get bounds(): Bounds {
    return { min: this.toGround([0, 0]), max: this.toGround([this.width, this.height]) };
  }

  toGround([x, y]: Point): Point {
    const { centre, scale, width, height } = this;
    return [centre[0] + (x - width / 2) / scale, centre[1] + (y - height / 2) / scale];
  }

  toScreen([x, y]: Point): Point {
    const { centre, scale, width, height } = this;
    return [(x - centre[0]) * scale + width / 2, (y - centre[1]) * scale + height / 2];
  }

  /** Sets a pen's transform so that it draws in metres. Its canvas must be the size of this one. */
  transform(pen: GroundPen): void {
    const [x, y] = this.toScreen([0, 0]);
    const scale = this.scale * devicePixelRatio;
    pen.setTransform(scale, 0, 0, scale, x * devicePixelRatio, y * devicePixelRatio);
  }

  follow(): void {
    this.isFollowing = true;
    this.invalidate();
  }

  hold(): void {
    this.isFollowing = false;
  }

  invalidate(): void {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      if (performance.now() < this.readyAt) this.invalidate();
      else this.draw();
    });
  }

  dispose(): void {
    cancelAnimationFrame(this.request);
    this.listening.abort();
    this.resizes.disconnect();
    this.painter.hide?.();
  }

  private draw(): void {
    const { canvas, painter } = this;
    const start = performance.now();
    [this.width, this.height] = [canvas.clientWidth, canvas.clientHeight];
    const [pen, subject] = [canvas.getContext('2d', PAINT_ON_CPU), painter.subject()];
    if (!pen || !subject || this.width <= 2 * MARGIN_PIXELS || this.height <= 2 * MARGIN_PIXELS) {
      painter.hide?.();
      return;
    }
    if (this.isFollowing) {
      this.centre = centreOf(subject);
      const fits = [this.width, this.height].map(
        (pixels, axis) => (pixels - 2 * MARGIN_PIXELS) / (subject.max[axis] - subject.min[axis]),
      );
      this.scale = Math.min(...fits, PIXELS_PER_METRE.most);
    }
    const [width, height] = [this.width, this.height].map((pixels) => Math.round(pixels * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.reset();
    this.transform(pen);
    painter.paint(pen);
    // Reading a pixel forces the painting to be done now, so that it can be timed.
    pen.getImageData(0, 0, 1, 1);
    this.readyAt = performance.now() + (performance.now() - start) * REST;
  }

  private zoom(factor: number, pixel: Point): void {
    const before = this.toGround(pixel);
    this.scale = Math.max(PIXELS_PER_METRE.least, Math.min(PIXELS_PER_METRE.most, this.scale * factor));
    this.keepAt(before, pixel);
  }

  private keepAt(ground: Point, pixel: Point): void {
    const [x, y] = this.toGround(pixel);
    this.centre = [this.centre[0] + ground[0] - x, this.centre[1] + ground[1] - y];
    this.hold();
    this.invalidate();
  }

  private press(event: PointerEvent): void {
    if (event.button === 0 && this.painter.press(event)) return;
    const held = this.toGround(pixelOf(event, this.canvas));
    followPointer(event, {
      move: (moved) => this.keepAt(held, pixelOf(moved, this.canvas)),
      end: (hasMoved) => hasMoved || event.button !== 0 || this.painter.click?.(event),
    });
  }
}
