import { create } from 'zustand';
import { showPanelIfOpen } from '../shell/frame/layout';
import { useWorld } from './store';

/** Whether a card shows and edits the project's start, or the running world. */
export type CardSide = 'start' | 'now';

interface CardState {
  side: CardSide;
  /** The card came to the front by itself, and gives way to the next turn that is selected. */
  isPeeking: boolean;
}

export const useCard = create<CardState>(() => ({ side: 'start', isPeeking: false }));

/** Selects an object and brings its card to the front, unless a turn is being read. */
export function selectWithCard(name: string | undefined): void {
  const { selectObject, selectedTurnId } = useWorld.getState();
  selectObject(name);
  if (name === undefined || selectedTurnId !== undefined) return;
  useCard.setState({ isPeeking: true });
  showPanelIfOpen('card');
}
