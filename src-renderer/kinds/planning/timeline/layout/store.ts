import { create } from 'zustand';
import type { TurnView } from '../../../../../src-main/engine/regions/planning/site/views';
import type { LaneQuery } from '../../../../../src-main/engine/studio/sites/timeline-views';
import { type Folds, isUnfolded } from './blocks';

/** Which alibis are unfolded and which lanes are listed. */
export interface TimelineState {
  folds: Folds;
  /** Which lanes are listed. */
  lanes: Pick<LaneQuery, 'filter' | 'areAllOpen' | 'opened'>;
  /** The latest proposed turns. They are drawn from here until the worker's answer includes them. */
  recent: TurnView[];
}

export const useTimeline = create<TimelineState>(() => ({
  folds: { byDefault: 'unfolded', toggled: new Set() },
  lanes: { filter: '', areAllOpen: false, opened: [] },
  recent: [],
}));

export function changeLanes(change: Partial<TimelineState['lanes']>): void {
  useTimeline.setState(({ lanes }) => ({ lanes: { ...lanes, ...change } }));
}

export function toggleAllSites(): void {
  changeLanes({ areAllOpen: !useTimeline.getState().lanes.areAllOpen, opened: [] });
}

export function setSiteOpen(site: string, isOpen: boolean): void {
  changeLanes({ opened: [...new Map(useTimeline.getState().lanes.opened).set(site, isOpen)] });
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
