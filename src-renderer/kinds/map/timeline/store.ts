import { create } from 'zustand';
import type { TimeAxis } from '../../../panels/timeline/time-axis';
import { useWorld } from '../../../run/store';

const SHORTEST_SECONDS = 1;
const FIRST_SECONDS = 30;
/** The share of the width at which the followed playhead stays. */
const FOLLOW_AT = 0.86;

interface TimeWindow {
  /** The world time at the left edge, and the seconds across. */
  from: number;
  seconds: number;
}

/** Without a window it shows the whole run, with room to grow. */
export const useTimeWindow = create<{ window?: TimeWindow; isFollowing: boolean }>(() => ({ isFollowing: true }));

export function wholeRun(end: number): TimeWindow {
  return { from: 0, seconds: FIRST_SECONDS * 2 ** Math.max(0, Math.ceil(Math.log2(end / 0.95 / FIRST_SECONDS))) };
}

function runEnd(): number {
  return useWorld.getState().mapView?.end ?? 0;
}

function shownWindow(): TimeWindow {
  return useTimeWindow.getState().window ?? wholeRun(runEnd());
}

function moveTo(from: number, seconds: number): void {
  const last = Math.max(0, wholeRun(runEnd()).seconds - seconds);
  useTimeWindow.setState({ window: { from: Math.max(0, Math.min(from, last)), seconds } });
}

/** By a share of the width. */
export function panBy(share: number): void {
  const { window } = useTimeWindow.getState();
  if (!window) return;
  moveTo(window.from + share * window.seconds, window.seconds);
  useTimeWindow.setState({ isFollowing: false });
}

/** Keeps the time at a share of the width in its place: by default the playhead's, or the nearest in view. */
export function zoomBy(factor: number, share?: number): void {
  const { from, seconds } = shownWindow();
  const pivot = share ?? Math.max(0, Math.min(1, ((useWorld.getState().mapView?.time ?? 0) - from) / seconds));
  const zoomed = Math.max(SHORTEST_SECONDS, Math.min(wholeRun(runEnd()).seconds * 16, seconds / factor));
  moveTo(from + pivot * (seconds - zoomed), zoomed);
}

function zoomToFit(): void {
  useTimeWindow.setState({ window: undefined });
}

export function followPlayhead(): void {
  const { window, isFollowing } = useTimeWindow.getState();
  const { mapView: view, playing } = useWorld.getState();
  if (!window || !isFollowing || !view) return;
  const share = (view.time - window.from) / window.seconds;
  if (share < 0 || share > (playing ? FOLLOW_AT : 1))
    moveTo(view.time - window.seconds * (share < 0 ? 0.3 : FOLLOW_AT), window.seconds);
}

function toggleFollowing(): void {
  useTimeWindow.setState(({ isFollowing }) => ({ isFollowing: !isFollowing }));
  followPlayhead();
}

export const TIME_AXIS: TimeAxis = {
  zoomBy,
  zoomToFit,
  pan: panBy,
  isFollowing: () => useTimeWindow.getState().isFollowing,
  toggleFollowing,
};
