import { create } from 'zustand';
import type { TurnView } from '../../../../src-main/engine/regions/planning/site/views';
import type { LaneQuery } from '../../../../src-main/engine/studio/realm-views';
import type { TimeAxis } from '../../../panels/timeline/time-axis';
import { useWorld } from '../../../run/store';
import { type Folds, isUnfolded } from './blocks';

/** Widths of a turn, in pixels. */
const USUAL_TURN = 150;
const WIDEST_FITTED_TURN = 600;
const WIDEST_TURN = 4000;
/** A running level whose turns are narrower than the first is zoomed in on, to the second. */
const RUNNING_TURN = { narrowest: 12, zoomed: 64 };
/** The share of the width at which the followed playhead stays. */
const FOLLOW_AT = 0.86;
/** The share of the width that a history shown whole takes. */
const FITTED = 0.98;

export interface TimelineState {
  /** The world time at the left edge. */
  from: number;
  /** Pixels a second. */
  scale: number;
  /** Of the part that shows time, in pixels. */
  width: number;
  isFollowing: boolean;
  folds: Folds;
  /** Which lanes are listed. */
  lanes: Pick<LaneQuery, 'filter' | 'areAllOpen' | 'opened'>;
  /** Whether the designer has set the scale, which then no longer follows the level. */
  isZoomed: boolean;
  /** The latest proposals, drawn until the worker's answer has them. */
  recent: TurnView[];
}

export const useTimeline = create<TimelineState>(() => ({
  from: 0,
  scale: USUAL_TURN,
  width: 600,
  isFollowing: true,
  folds: { byDefault: 'unfolded', toggled: new Set() },
  lanes: { filter: '', areAllOpen: false, opened: [] },
  isZoomed: false,
  recent: [],
}));

function turnSeconds(): number {
  return useWorld.getState().world?.levels[0].turnSeconds ?? 1;
}

function historySeconds(): number {
  return Math.max(useWorld.getState().status?.time ?? 0, turnSeconds());
}

function moveTo(from: number, scale = useTimeline.getState().scale): void {
  const last = historySeconds() + turnSeconds() - useTimeline.getState().width / scale / 2;
  useTimeline.setState({ scale, from: Math.max(0, Math.min(from, last)) });
}

/** A run that opens with a history, as a script's does, is shown whole where it stays readable. */
export function resetView(): void {
  const { width, folds } = useTimeline.getState();
  const fitted = useWorld.getState().status?.turnCount ? (width * FITTED * turnSeconds()) / historySeconds() : 0;
  const scale = Math.min(WIDEST_FITTED_TURN, Math.max(USUAL_TURN, fitted)) / turnSeconds();
  useTimeline.setState({
    from: 0,
    scale,
    isFollowing: true,
    isZoomed: false,
    recent: [],
    folds: { ...folds, toggled: new Set() },
  });
  suitLevel();
}

/** Where the levels' turns differ much in length, keeps those of the running one readable. */
export function suitLevel(): void {
  const { world, status } = useWorld.getState();
  const { isZoomed, isFollowing, scale: old } = useTimeline.getState();
  const seconds = world?.levels[(status?.level ?? 1) - 1]?.turnSeconds;
  if (!seconds || isZoomed || !isFollowing) return;
  const usual = USUAL_TURN / turnSeconds();
  if (usual * (world.levels.at(-1)?.turnSeconds ?? 1) >= RUNNING_TURN.narrowest) return;
  const scale = usual * seconds < RUNNING_TURN.narrowest ? RUNNING_TURN.zoomed / seconds : usual;
  if (scale !== old) moveTo(useWorld.getState().time - (useTimeline.getState().width / scale) * FOLLOW_AT, scale);
}

export function changeLanes(change: Partial<TimelineState['lanes']>): void {
  useTimeline.setState(({ lanes }) => ({ lanes: { ...lanes, ...change } }));
}

export function toggleAllSites(): void {
  changeLanes({ areAllOpen: !useTimeline.getState().lanes.areAllOpen, opened: [] });
}

export function setSiteOpen(site: string, isOpen: boolean): void {
  changeLanes({ opened: [...new Map(useTimeline.getState().lanes.opened).set(site, isOpen)] });
}

export function panBy(pixels: number): void {
  const { from, scale } = useTimeline.getState();
  moveTo(from + pixels / scale);
  if (useTimeline.getState().from !== from) useTimeline.setState({ isFollowing: false });
}

/** Keeps the time at `x` in its place: by default the playhead's, or the nearest in view. */
export function zoomBy(factor: number, x?: number): void {
  const { from, scale, width } = useTimeline.getState();
  const pivot = x ?? Math.max(0, Math.min(width, (useWorld.getState().time - from) * scale));
  const finestSeconds = useWorld.getState().world?.levels.at(-1)?.turnSeconds ?? 1;
  const least = Math.min(width / historySeconds() / 2, 8 / turnSeconds());
  const zoomed = Math.max(least, Math.min(WIDEST_TURN / finestSeconds, scale * factor));
  useTimeline.setState({ isZoomed: true });
  moveTo(from + pivot / scale - pivot / zoomed, zoomed);
}

export function zoomToFit(): void {
  useTimeline.setState({ isZoomed: true });
  moveTo(0, (useTimeline.getState().width * FITTED) / historySeconds());
}

export function followPlayhead(): void {
  const { from, scale, width, isFollowing } = useTimeline.getState();
  const { time, playing } = useWorld.getState();
  const share = ((time - from) * scale) / width;
  if (!isFollowing) return;
  if (share < 0) moveTo(time - (width / scale) * 0.3);
  else if (share > (playing ? FOLLOW_AT : 1)) moveTo(time - (width / scale) * FOLLOW_AT);
}

export function setFollowing(isFollowing: boolean): void {
  useTimeline.setState({ isFollowing });
  followPlayhead();
}

export function setUnfolded(turnId: number, unfolded = !isUnfolded(useTimeline.getState().folds, turnId)): void {
  const { folds } = useTimeline.getState();
  const toggled = new Set(folds.toggled);
  if (unfolded === (folds.byDefault === 'unfolded')) toggled.delete(turnId);
  else toggled.add(turnId);
  useTimeline.setState({ folds: { ...folds, toggled } });
}

export function toggleAllFolds(): void {
  const byDefault = useTimeline.getState().folds.byDefault === 'folded' ? 'unfolded' : 'folded';
  useTimeline.setState({ folds: { byDefault, toggled: new Set() } });
}

export const TIME_AXIS: TimeAxis = {
  zoomBy,
  zoomToFit,
  pan: (share) => panBy(share * useTimeline.getState().width),
  isFollowing: () => useTimeline.getState().isFollowing,
  toggleFollowing: () => setFollowing(!useTimeline.getState().isFollowing),
};
