import type { FrameCosts } from '../rpc/frame-meter';

const KEPT_FRAMES = 300;

/** What the latest frames have cost a game, in milliseconds. */
export interface CostView {
  /** Oldest first. */
  frames: number[];
  /** The mean cost of each call in a frame, dearest first. */
  calls: { name: string; milliseconds: number }[];
}

export class CostHistory {
  private readonly feeds: FrameCosts[] = [];
  private frameCount = 0;

  add(costs: FrameCosts): void {
    const { feeds } = this;
    const last = feeds.at(-1);
    this.frameCount += costs.frames.length;
    // Calls that came between frames count for the frame that follows.
    if (last?.frames.length === 0) feeds[feeds.length - 1] = { frames: costs.frames, byCall: sumOf([last, costs]) };
    else feeds.push(costs);
    while (this.frameCount - feeds[0].frames.length >= KEPT_FRAMES)
      this.frameCount -= feeds.shift()?.frames.length ?? 0;
  }

  get view(): CostView {
    const frames = this.feeds.flatMap((each) => each.frames);
    const calls = Object.entries(sumOf(this.feeds))
      .map(([name, sum]) => ({ name, milliseconds: sum / Math.max(frames.length, 1) }))
      .sort((one, other) => other.milliseconds - one.milliseconds);
    return { frames: frames.slice(-KEPT_FRAMES), calls };
  }
}

function sumOf(feeds: FrameCosts[]): Record<string, number> {
  const sums = new Map<string, number>();
  for (const { byCall } of feeds)
    for (const [name, milliseconds] of Object.entries(byCall)) sums.set(name, (sums.get(name) ?? 0) + milliseconds);
  return Object.fromEntries(sums);
}
