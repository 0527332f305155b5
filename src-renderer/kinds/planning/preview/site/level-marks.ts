/** The size of the mark that shows an agent's level over its head. */

/** A mark's width is a share of the agent's size, but at least some pixels. */
const WIDTHS = { coarse: { share: 0.33, pixels: 8 }, fine: { share: 0.42, pixels: 12 } };
/** The mark of an agent that is smaller than this, in pixels, shrinks with it, or a far town would be all marks. */
const SMALLEST_FULLY_MARKED = 8;
/** Among more agents than this the least width shrinks, or the marks would hide the town. */
const CROWD = { agents: 100, factor: 0.55 };

/** Returns the width of a mark in pixels, which is also its height, for an agent that is `pixels` large, among `agents`. */
export function markPixels(level: number, pixels: number, agents: number): number {
  const { share, pixels: least } = level > 1 ? WIDTHS.fine : WIDTHS.coarse;
  const factor = agents > CROWD.agents ? CROWD.factor : 1;
  return Math.max(share * pixels, least * factor * Math.min(1, pixels / SMALLEST_FULLY_MARKED));
}
