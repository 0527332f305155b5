/** The heights of a planning world's rows, in pixels. From the top: the ruler, the curve, the levels, the lanes. */
import { RULER_HEIGHT } from '../../../../panels/timeline/geometry';

export const LEVEL_HEIGHT = 17;
/** The least height of a line of text in a lane. */
const LINE_HEIGHT = 17;
const THINNEST_LANE = 22;
const LANES_BEFORE_CURVE = 8;

export interface Geometry {
  /** The width of the names on the left. */
  gutter: number;
  curveHeight: number;
  levelsTop: number;
  lanesTop: number;
  laneHeight: number;
  /** How many turns a lane can stack. */
  laneRows: number;
}

export function geometryOf(height: number, levels: number, lanes: readonly string[], isGrouped = false): Geometry {
  const longestName = lanes.reduce((longest, name) => Math.max(longest, name.length), isGrouped ? 17 : 0);
  // The curve takes what the lanes leave, within its bounds.
  const spare =
    height - RULER_HEIGHT - levels * LEVEL_HEIGHT - 6 - Math.min(lanes.length, LANES_BEFORE_CURVE) * THINNEST_LANE;
  const curveHeight = Math.round(Math.max(24, Math.min(64, height * 0.18, spare)));
  const levelsTop = RULER_HEIGHT + curveHeight + 3;
  const lanesTop = levelsTop + levels * LEVEL_HEIGHT + 3;
  const shared = isGrouped ? 0 : Math.floor((height - lanesTop) / Math.max(1, lanes.length));
  const laneHeight = Math.max(THINNEST_LANE, Math.min(levels * 22 + 10, shared));
  const gutter = Math.max(92, Math.min(170, longestName * 7 + 20));
  const laneRows = Math.max(1, Math.floor((laneHeight - 4) / LINE_HEIGHT));
  return { gutter, curveHeight, levelsTop, lanesTop, laneHeight, laneRows };
}

/**
 * Returns the times to ask the worker for. They cover a little more than is in view, and change only now and then while
 * the view scrolls.
 */
export function windowAround(from: number, seconds: number): { from: number; to: number } {
  const step = seconds / 4;
  const start = (Math.floor(from / step) - 1) * step;
  return { from: Math.max(0, start), to: start + step * 7 };
}
