/** The timeline's rows from the top, in pixels: the ruler, the curve, a row for each level, then the lanes. */
export const RULER_HEIGHT = 18;
export const LEVEL_HEIGHT = 17;
/** The least height of a line of text in a lane. */
const LINE_HEIGHT = 17;
const THINNEST_LANE = 22;
const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
const ROUND_HOURS = [2, 3, 6, 12, 24];
const TICK_GAP = 72;

export interface Geometry {
  /** The width of the names on the left. */
  gutter: number;
  width: number;
  height: number;
  curveHeight: number;
  levelsTop: number;
  lanesTop: number;
  laneHeight: number;
  /** How many turns a lane can stack. */
  laneRows: number;
}

export function geometryOf(
  width: number,
  height: number,
  levels: number,
  lanes: readonly string[],
  isGrouped = false,
): Geometry {
  const longestName = lanes.reduce((longest, name) => Math.max(longest, name.length), isGrouped ? 17 : 0);
  const curveHeight = Math.round(Math.max(30, Math.min(64, height * 0.18)));
  const levelsTop = RULER_HEIGHT + curveHeight + 3;
  const lanesTop = levelsTop + levels * LEVEL_HEIGHT + 3;
  const shared = isGrouped ? 0 : Math.floor((height - lanesTop) / Math.max(1, lanes.length));
  const laneHeight = Math.max(THINNEST_LANE, Math.min(levels * 22 + 10, shared));
  const gutter = Math.max(92, Math.min(170, longestName * 7 + 20));
  const laneRows = Math.max(1, Math.floor((laneHeight - 4) / LINE_HEIGHT));
  return { gutter, width, height, curveHeight, levelsTop, lanesTop, laneHeight, laneRows };
}

/** The first lane in view, and the one after the last. */
export function lanesInView(geometry: Geometry, scrollTop: number, count: number): [first: number, end: number] {
  const { height, lanesTop, laneHeight } = geometry;
  return [Math.floor(scrollTop / laneHeight), Math.min(count, Math.ceil((scrollTop + height - lanesTop) / laneHeight))];
}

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

/** The times to ask the worker for: a little more than is in view, changing only now and then while it scrolls. */
export function windowAround(from: number, seconds: number): { from: number; to: number } {
  const step = seconds / 4;
  const start = (Math.floor(from / step) - 1) * step;
  return { from: Math.max(0, start), to: start + step * 7 };
}
