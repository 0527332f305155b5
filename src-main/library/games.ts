import type { Game } from '../api/game';

/** The game behind each world that the library has opened. */
export const games = new WeakMap<object, Game>();
