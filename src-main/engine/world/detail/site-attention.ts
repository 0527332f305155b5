import { attentionAfter } from '../../regions/attention';
import type { SavedDetail } from './saved-detail';

/** Attention that is this near to where it is heading has arrived there. */
const CLOSE_ENOUGH = 0.005;

type Saved = NonNullable<SavedDetail['attention']>;

const NONE: Saved = { strength: 0, time: 0, gaze: 0, weighedAt: 0 };

/** How much of the observer's attention one site has. It is worked out from the last change of the gaze. */
export class SiteAttention {
  /** From 0 to 1, as of the last call of `weigh`. */
  value = 0;
  private state = NONE;

  constructor(private readonly memorySeconds: () => number) {}

  /** Whether `value` stays as it is until the gaze changes. */
  get isSettled(): boolean {
    return this.value === this.state.gaze;
  }

  /** Takes how central, near and visible the site is from a time on. */
  look(gaze: number, time: number): void {
    if (gaze !== this.state.gaze) this.state = { strength: this.at(time), time, gaze, weighedAt: time };
  }

  weigh(time: number): void {
    if (this.state === NONE) return;
    this.value = this.at(time);
    this.state = { ...this.state, weighedAt: time };
  }

  save(): Saved | undefined {
    return this.state === NONE ? undefined : this.state;
  }

  restore(saved = NONE): void {
    this.state = saved;
    this.value = this.at(saved.weighedAt);
  }

  private at(time: number): number {
    const { strength, gaze, time: since } = this.state;
    const attention = attentionAfter(strength, gaze, time - since, this.memorySeconds());
    return Math.abs(attention - gaze) < CLOSE_ENOUGH ? gaze : attention;
  }
}
