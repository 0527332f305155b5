/** Frames that nobody has asked about are dropped beyond so many. */
const MOST_FRAMES = 600;

/** What the world has cost the game, in real milliseconds. A frame lasts from one `advance` to the next. */
export interface FrameCosts {
  /** All calls of each frame together, oldest first. */
  frames: number[];
  /** By the name of a call, its sum over those frames. */
  byCall: Record<string, number>;
}

export class FrameMeter {
  private costs: FrameCosts = { frames: [], byCall: {} };
  private frame = 0;

  add(name: string, milliseconds: number): void {
    if (this.costs.frames.length >= MOST_FRAMES) this.take();
    const { frames, byCall } = this.costs;
    byCall[name] = (byCall[name] ?? 0) + milliseconds;
    this.frame += milliseconds;
    if (name !== 'advance') return;
    frames.push(this.frame);
    this.frame = 0;
  }

  /** The costs since the last call. */
  take(): FrameCosts {
    const { costs } = this;
    this.costs = { frames: [], byCall: {} };
    return costs;
  }
}
