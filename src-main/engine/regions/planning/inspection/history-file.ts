import { type Job, throwIfStopped, UNWATCHED } from '../../../base/job';
import { callText } from '../../../pddl/model';
import type { SiteHistory, SiteTurn } from '../site/site-turn';
import type { Contradiction, ForgottenTime, Omission, OutsideChange, PastEvent } from '../site/views';

export const HISTORY_FORMAT = 1;

export interface TurnRecord {
  level: number;
  /** The world time at which the entry starts, in seconds. */
  time: number;
  actions: string[];
  /** This is set if the entry is an outside change and not a turn. */
  change?: OutsideChange;
  /** True if the state was set directly and not reached by actions. */
  anchor?: true;
  covers?: number;
  contradictions?: Contradiction[];
  /** How many world seconds longer the alibi takes than its turns had. */
  overrun?: number;
  omissions?: Omission[];
  alibi?: TurnRecord[];
}

export interface HistoryFile {
  format: typeof HISTORY_FORMAT;
  /** This is present only if the start of the run has been forgotten. */
  forgotten?: ForgottenTime & { events: PastEvent[] };
  turns: TurnRecord[];
}

function recordOf(history: SiteHistory, turn: SiteTurn): TurnRecord {
  const { level, start, actions, change, isAnchor, alibi } = turn;
  const record: TurnRecord = { level, time: start, actions: actions.map(callText) };
  if (change) record.change = change;
  if (isAnchor) record.anchor = true;
  if (!alibi) return record;
  if (alibi.explains.length > 1) record.covers = alibi.explains.length;
  if (alibi.contradictions.length > 0) record.contradictions = alibi.contradictions;
  const [overrun, omissions] = [history.overrunOf(turn), history.omissionsOf(turn)];
  if (overrun) record.overrun = overrun;
  if (omissions.length > 0) record.omissions = omissions;
  return { ...record, alibi: alibi.turns.map((finer) => recordOf(history, finer)) };
}

/** The records take far more memory than a compact log, so the job is asked as they are made. */
export function historyFile(history: SiteHistory, job: Job = UNWATCHED): HistoryFile {
  const turns: TurnRecord[] = [];
  for (const turn of history.between(0, history.time)) {
    throwIfStopped(job);
    turns.push(recordOf(history, turn));
  }
  const forgotten = history.forgotten && { ...history.forgotten, events: [...history.past.events] };
  return { format: HISTORY_FORMAT, ...(forgotten && { forgotten }), turns };
}
