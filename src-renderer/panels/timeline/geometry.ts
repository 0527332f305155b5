/** Where the ruler's marks and the lanes lie, in pixels. */
import type { LaneLayout, Room } from './kind';

export const RULER_HEIGHT = 18;
const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
const ROUND_HOURS = [2, 3, 6, 12, 24];
/** The least distance between two marks, in pixels. */
const TICK_GAP = 72;

/** The seconds between the ruler's marks. */
export function tickSeconds(scale: number): number {
  const least = TICK_GAP / scale;
  const decimal = (unit: number): number => {
    const power = 10 ** Math.floor(Math.log10(least / unit));
    return [1, 2, 5, 10].map((step) => step * power * unit).find((step) => step >= least) ?? least;
  };
  return least < 1 ? decimal(1) : (ROUND_SECONDS.find((step) => step >= least) ?? decimal(3600));
}

/** The hours between the ruler's marks in a world with a clock, given the pixels of an hour. */
export function tickHours(scale: number): number {
  const least = TICK_GAP / scale;
  if (least <= 1) return Math.max(1, tickSeconds(scale / 3600)) / 3600;
  return ROUND_HOURS.find((step) => step >= least) ?? 24 * 2 ** Math.ceil(Math.log2(least / 24));
}

/** The first lane in view, and the one after the last. */
export function lanesInView(
  { lanesTop, laneHeight, laneCount }: LaneLayout,
  { height, scrollTop }: Room,
): [first: number, end: number] {
  return [
    Math.floor(scrollTop / laneHeight),
    Math.min(laneCount, Math.ceil((scrollTop + height - lanesTop) / laneHeight)),
  ];
}
