import { create } from 'zustand';

/** The welcome page shows when the user asks for it, and when the app has started and no project is open. */
export const useWelcome = create<{ isStarting: boolean; isAskedFor: boolean }>(() => ({
  isStarting: true,
  isAskedFor: false,
}));
