/** How looking makes the observer remember something, and how that memory fades. All values go from 0 to 1. */

import { pow } from '../base/maths';

/** In so many seconds of full attention, the observer takes in half of what it had not yet taken in. */
const NOTICING_SECONDS = 2;

/** How near something is to the middle of the view. Both angles are from the line of sight, in the same unit. */
export function centrality(angle: number, angleOfEdge: number): number {
  return Math.max(1 - angle / angleOfEdge, 0);
}

/** The memory of something after it has had a share of the observer's attention for some seconds. */
export function strengthened(memory: number, attention: number, seconds: number): number {
  return 1 - (1 - memory) * pow(0.5, (attention * seconds) / NOTICING_SECONDS);
}

/** The memory of something after it has been out of sight for some seconds. */
export function faded(memory: number, seconds: number, halfLife: number): number {
  return halfLife > 0 ? memory * pow(0.5, seconds / halfLife) : 0;
}
