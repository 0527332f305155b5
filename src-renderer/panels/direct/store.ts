import { create } from 'zustand';
import type { ChangeOrder } from '../../run/directing';
import { focusPanel } from '../../shell/frame/layout';

export type DirectPage = 'act' | 'change' | 'pause' | 'branches' | 'observer';

interface DirectState {
  page: DirectPage;
  change: ChangeOrder['kind'];
}

export const useDirect = create<DirectState>(() => ({ page: 'act', change: 'set' }));

export function showPage(page: DirectPage, change = useDirect.getState().change): void {
  useDirect.setState({ page, change });
  // The page's own field can take the focus only once it is drawn.
  setTimeout(() => focusPanel('direct'));
}
