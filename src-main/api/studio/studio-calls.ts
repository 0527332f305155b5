import { WORLD_CALLS } from '../world-calls';
import { ACCOUNT_CALLS } from './account-calls';
import { ATTACHING_CALLS } from './game-calls';
import { PLAYBACK_CALLS } from './playback-calls';
import { RUN_CALLS } from './run-calls';
import { SITE_CALLS } from './site-calls';
import { VIEW_CALLS } from './view-calls';

// In the window only the playhead moves the clock, and only `load` takes a project.
const { reload, advance, accept, runSchedule, ...GAME_CALLS } = WORLD_CALLS;

/** The window's `world.*` channels: the very calls that a game has, and those that only a designer needs. */
export const STUDIO_CALLS = {
  ...GAME_CALLS,
  ...RUN_CALLS,
  ...PLAYBACK_CALLS,
  ...SITE_CALLS,
  ...ACCOUNT_CALLS,
  ...VIEW_CALLS,
  ...ATTACHING_CALLS,
};

/** The calls that the window makes again and again, and that change a run only where they move its clock. */
export const LOOKING_CALLS: ReadonlySet<string> = new Set([
  'show',
  'agent',
  'counters',
  'prepare',
  'keptRuns',
  'gameStatus',
  ...Object.keys(VIEW_CALLS),
]);
