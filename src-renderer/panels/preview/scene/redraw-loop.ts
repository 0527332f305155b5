import type { WebGLRenderer } from 'three';
import { FramePacer } from './frame-pacer';
import { releaseRenderer } from './webgl';

/** The outcome of a call to draw. After `moving`, another picture follows. */
export type Drawn = 'nothing' | 'still' | 'moving';

/** Keeps a renderer's canvas in a viewport, and draws only when something has changed or still moves. */
export class RedrawLoop {
  private readonly pacer: FramePacer;
  private readonly resizes = new ResizeObserver(() => this.invalidate());
  private request = 0;
  private isStale = true;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly viewport: HTMLElement,
    /** It is given the size in CSS pixels, which is never zero. */
    private readonly draw: (now: number, width: number, height: number) => Drawn,
    private readonly onHidden?: () => void,
  ) {
    this.pacer = new FramePacer(renderer);
    viewport.prepend(renderer.domElement);
    this.resizes.observe(viewport);
  }

  invalidate(): void {
    this.isStale = true;
    this.request ||= requestAnimationFrame((now) => this.tick(now));
  }

  /** Stops drawing, and frees the renderer. */
  dispose(): void {
    cancelAnimationFrame(this.request);
    this.resizes.disconnect();
    this.renderer.domElement.remove();
    releaseRenderer(this.renderer);
  }

  private tick(now: number): void {
    if (this.pacer.isReady(now) && this.isStale) {
      const drawn = this.drawIfShown(now);
      if (drawn !== 'nothing') this.pacer.noteDrawn(now);
      this.isStale = drawn === 'moving';
    }
    this.request = this.isStale || this.pacer.isTiming ? requestAnimationFrame((next) => this.tick(next)) : 0;
  }

  private drawIfShown(now: number): Drawn {
    const { clientWidth: width, clientHeight: height } = this.viewport;
    if (width === 0 || height === 0) {
      this.onHidden?.();
      return 'nothing';
    }
    const canvas = this.renderer.domElement;
    const fits =
      canvas.width === Math.floor(width * devicePixelRatio) && canvas.height === Math.floor(height * devicePixelRatio);
    if (!fits) this.renderer.setDrawingBufferSize(width, height, devicePixelRatio);
    return this.draw(now, width, height);
  }
}
