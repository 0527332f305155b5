import type { WebGLRenderer } from 'three';
import { isSoftware } from './webgl';

/** Without a GPU, the next picture waits `times` as long as the last one took, within these bounds. */
const REST = { times: 1.5, leastMs: 30, mostMs: 600 };

/** Spaces pictures out on a machine without a GPU, so that the sensor and the rest of the app keep their share. */
export class FramePacer {
  private readonly context?: WebGL2RenderingContext;
  private drawing?: { fence: WebGLSync; since: number };
  private readyAt = 0;

  constructor(renderer: WebGLRenderer) {
    const context = renderer.getContext();
    if (isSoftware(renderer) && context instanceof WebGL2RenderingContext) this.context = context;
  }

  isReady(now: number): boolean {
    const { context, drawing } = this;
    if (context && drawing) {
      if (context.clientWaitSync(drawing.fence, 0, 0) === context.TIMEOUT_EXPIRED) return false;
      context.deleteSync(drawing.fence);
      this.drawing = undefined;
      this.readyAt = now + Math.min(REST.mostMs, Math.max(REST.leastMs, (now - drawing.since) * REST.times));
    }
    return now >= this.readyAt;
  }

  /** Whether the last picture is still being drawn, so that `isReady` must be asked again to time it. */
  get isTiming(): boolean {
    return this.drawing !== undefined;
  }

  noteDrawn(now: number): void {
    const fence = this.context?.fenceSync(this.context.SYNC_GPU_COMMANDS_COMPLETE, 0);
    this.drawing = fence ? { fence, since: now } : undefined;
  }
}
