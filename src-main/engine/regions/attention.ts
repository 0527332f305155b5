/** How looking gives something the observer's attention, and how the memory of that fades. All values go from 0 to 1. */

import { pow } from '../base/maths';

/** In so many seconds of looking, attention covers half of the way to what the gaze gives it. */
const NOTICING_SECONDS = 2;

/** How near something is to the middle of the view. Both angles are from the line of sight, in the same unit. */
export function centrality(angle: number, angleOfEdge: number): number {
  return Math.max(1 - angle / angleOfEdge, 0);
}

/**
 * The attention that something has after some seconds of a steady `gaze`, which tells how central, near and visible it is.
 * Attention rises to the gaze within seconds. It falls to a weaker one only as memory does, by `memorySeconds` a half.
 */
export function attentionAfter(attention: number, gaze: number, seconds: number, memorySeconds: number): number {
  const halfLife = gaze > attention ? NOTICING_SECONDS : memorySeconds;
  return halfLife > 0 ? gaze + (attention - gaze) * pow(0.5, seconds / halfLife) : gaze;
}
