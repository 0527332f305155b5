import { create } from 'zustand';
import type { ChangeOrder } from '../../run/directing';
import { focusPanel } from '../../shell/frame/layout';

export type DirectPage = 'act' | 'change' | 'goals' | 'game' | 'pause' | 'branches' | 'observer';

interface DirectState {
  page: DirectPage;
  change: ChangeOrder['kind'];
  /** Whether a picked action is done at once, and not put into the next turn. */
  actsAtOnce: boolean;
}

export const useDirect = create<DirectState>(() => ({ page: 'act', change: 'set', actsAtOnce: false }));

export function showPage(page: DirectPage, change = useDirect.getState().change): void {
  useDirect.setState({ page, change });
  // The page's own field can take the focus only once it is drawn.
  setTimeout(() => focusPanel('direct'));
}

export function showActions(actsAtOnce: boolean): void {
  useDirect.setState({ actsAtOnce });
  showPage('act');
}
