/** How wide the turns of a planning world are drawn. */
import type { ZoomRules } from '../../../../panels/timeline/time-axis';
import { useWorld } from '../../../../run/store';

/** Widths of a turn, in pixels. */
const TURN_WIDTH = { narrowest: 8, usual: 150, widestFitted: 600, widest: 4000 };
/** Where the turns of the running level would be narrower than `narrowest`, they are drawn `zoomed` pixels wide. */
const RUNNING_TURN = { narrowest: 12, zoomed: 64 };
/** The share of the width that a history shown whole takes. */
const FITTED = 0.98;

/** The length of a turn at a level. Level 1 is index 0, and the finest is -1. */
function turnSeconds(index: number): number {
  return useWorld.getState().world?.levels.at(index)?.turnSeconds ?? 1;
}

function historySeconds(): number {
  return Math.max(useWorld.getState().status?.time ?? 0, turnSeconds(0));
}

/** The world time from which the run on show has been seen at its present level. */
let levelSince = 0;

/** Call this when the level changes, and when another run or site is put on show. */
export function noteNewLevel(): void {
  levelSince = useWorld.getState().status?.time ?? 0;
}

/**
 * The scale that keeps the running level's turns readable. It is absent where one scale suits all levels. After a rise
 * the alibis stay in view, until the finer level has run for long enough to fill `width` pixels.
 */
export function scaleForRunningLevel(width: number): number | undefined {
  const usual = TURN_WIDTH.usual / turnSeconds(0);
  if (usual * turnSeconds(-1) >= RUNNING_TURN.narrowest) return undefined;
  const { level = 1, time = 0 } = useWorld.getState().status ?? {};
  const seconds = turnSeconds(level - 1);
  const zoomed = RUNNING_TURN.zoomed / seconds;
  const isFilled = levelSince === 0 || (time - levelSince) * zoomed >= width;
  return usual * seconds < RUNNING_TURN.narrowest && isFilled ? zoomed : usual;
}

export const ZOOM: ZoomRules = {
  wholeSeconds: () => historySeconds() / FITTED,
  scaleLimits: (width) => [
    Math.min(width / historySeconds() / 2, TURN_WIDTH.narrowest / turnSeconds(0)),
    TURN_WIDTH.widest / turnSeconds(-1),
  ],
  // A run that opens with a history, as a script's does, is shown whole if it stays readable.
  openingScale(width) {
    const fitted = useWorld.getState().status?.turnCount ? (width * FITTED * turnSeconds(0)) / historySeconds() : 0;
    const turnWidth = Math.min(TURN_WIDTH.widestFitted, Math.max(TURN_WIDTH.usual, fitted));
    return scaleForRunningLevel(width) ?? turnWidth / turnSeconds(0);
  },
};
