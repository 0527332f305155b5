import { create } from 'zustand';

export const PAGES = ['Settings', 'Scene', 'Differences'] as const;

interface LevelsState {
  page: (typeof PAGES)[number];
  /** The coarser of the two levels that are compared. */
  compared: number;
}

export const useLevels = create<LevelsState>(() => ({ page: 'Settings', compared: 1 }));
