import { type Job, throwIfStopped, UNWATCHED } from '../../../base/job';
import { callText } from '../../../pddl/model';
import type { SiteHistory, SiteTurn } from '../site/site-turn';
import type { Contradiction, ForgottenTime, OutsideChange, PastEvent } from '../site/views';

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
  alibi?: TurnRecord[];
}

export interface HistoryFile {
  format: typeof HISTORY_FORMAT;
  /** This is present only if the start of the run has been forgotten. */
  forgotten?: ForgottenTime & { events: PastEvent[] };
  turns: TurnRecord[];
}

function recordOf({ level, start, actions, change, isAnchor, alibi }: SiteTurn): TurnRecord {
  const record: TurnRecord = { level, time: start, actions: actions.map(callText) };
  if (change) record.change = change;
  if (isAnchor) record.anchor = true;
  if (!alibi) return record;
  if (alibi.explains.length > 1) record.covers = alibi.explains.length;
  if (alibi.contradictions.length > 0) record.contradictions = alibi.contradictions;
  return { ...record, alibi: alibi.turns.map(recordOf) };
}

/** The records take far more memory than a compact log, so the job is asked as they are made. */
export function historyFile(history: SiteHistory, job: Job = UNWATCHED): HistoryFile {
  const turns: TurnRecord[] = [];
  for (const turn of history.between(0, history.time)) {
    throwIfStopped(job);
    turns.push(recordOf(turn));
  }
  const forgotten = history.forgotten && { ...history.forgotten, events: [...history.past.events] };
  return { format: HISTORY_FORMAT, ...(forgotten && { forgotten }), turns };
}
