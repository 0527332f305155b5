import { create } from 'zustand';

/** The welcome page shows where there is no project, once the start is over, and when it is asked for. */
export const useWelcome = create<{ isStarting: boolean; isAskedFor: boolean }>(() => ({
  isStarting: true,
  isAskedFor: false,
}));
