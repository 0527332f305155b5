/** How people walk, in metres and seconds. The pulls are fitted to Weidmann's speeds, and the rest to doors and lanes. */

/** The forward pull of the markers at which one stands, and at which one walks freely. */
export const IDLE_PULL = 0.055;
export const FULL_PULL = 0.205;
/** The pull of the course itself, which decides where markers are few. It grows while there is no progress. */
export const RESOLVE = 0.12;
/** The time in which the velocity follows. */
export const LAG = 0.2;

/** The least speed. After `PATIENCE` seconds without progress it becomes `HASTE`, and the course swings by `DODGE`. */
export const CREEP = 0.2;
export const PATIENCE = 0.8;
export const HASTE = 0.9;
export const DODGE = 0.9;
/** The furthest that a body veers, as the tangent of the angle to its aim. */
export const MOST_VEER = 1.5;

/** Within this gap, two bodies move apart, at `SHOVE` where they touch. */
export const COMFORT = 0.14;
export const SHOVE = 0.6;
/**
 * After these seconds without progress, a body insists on its right of way. Those whom it touches back off at `RETREAT`,
 * and make those behind them do the same, which clears a door that is too narrow for two.
 */
export const INSISTING = 2;
export const RETREAT = 1;
/** Within this gap, one of two bodies gives way. */
export const BRAKING = 0.17;

const AVOIDING = 0.15;
const FOLLOWING = 0.03;
/** Someone dead ahead counts as being this far to the left, so that both pass on the right. */
const KEEP_RIGHT = 0.1;

/**
 * How far to turn right for a neighbour, who is `before` metres ahead and `aside` to the right, and whose course makes
 * the cosine `alike` with one's own. Stepping out of the line of oncomers and in behind companions makes lanes.
 */
export function veerFrom(before: number, aside: number, alike: number): number {
  const following = FOLLOWING * (Math.abs(alike) + alike) * aside;
  const avoiding = AVOIDING * (Math.abs(alike) - alike) * (aside - KEEP_RIGHT);
  const offLine = aside * aside;
  return ((before + Math.abs(before)) * (following - avoiding)) / ((before * before + offLine + 0.3) * (offLine + 0.2));
}

/** From 0 to 1, how much to brake for one with the right of way, beyond a gap and at an angle of the given cosine. */
export function inTheWay(gap: number, cosine: number): number {
  return gap < BRAKING && cosine > 0.2 ? Math.min(30 * (BRAKING - gap) * (cosine - 0.2), 1) : 0;
}
