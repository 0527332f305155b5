import { AGENT_CALLS } from './agent-calls';
import { CLOCK_CALLS } from './clock-calls';
import { CONTROL_CALLS } from './control-calls';
import { DEBUGGING_CALLS } from './debugging-calls';
import { DETAIL_CALLS } from './detail-calls';
import { DIRECTING_CALLS } from './directing-calls';
import { LIVE_CALLS } from './live-calls';
import { MAP_CALLS } from './map-calls';
import { QUESTION_CALLS } from './question-calls';
import { TASK_CALLS } from './task-calls';
import { TRAVEL_CALLS } from './travel-calls';
import { WITNESS_CALLS } from './witness-calls';

/** The calls by their subject, as the reference lists them. */
export const CALLS_BY_SUBJECT = {
  'The clock and the run': CLOCK_CALLS,
  'The observer and the levels': DETAIL_CALLS,
  'Agents and places': AGENT_CALLS,
  Directing: DIRECTING_CALLS,
  'Taking part from a game': CONTROL_CALLS,
  'Edits and new objects': LIVE_CALLS,
  Travel: TRAVEL_CALLS,
  'The present and the past': QUESTION_CALLS,
  Witnesses: WITNESS_CALLS,
  Tasks: TASK_CALLS,
  Maps: MAP_CALLS,
  Debugging: DEBUGGING_CALLS,
};

/**
 * The table of calls on a run. The library's methods, those of `alibi serve`, the reference in the manual and the
 * window's channels are all made from it, and the command line drives its runs through it. After a change, run
 * `npm run generate`.
 */
export const WORLD_CALLS = {
  ...CLOCK_CALLS,
  ...DETAIL_CALLS,
  ...AGENT_CALLS,
  ...DIRECTING_CALLS,
  ...CONTROL_CALLS,
  ...LIVE_CALLS,
  ...TRAVEL_CALLS,
  ...QUESTION_CALLS,
  ...WITNESS_CALLS,
  ...TASK_CALLS,
  ...MAP_CALLS,
  ...DEBUGGING_CALLS,
};
