/** A session's runs as plain data, from which a new session on the same project goes on. */
import { LimitError } from '../base/job';
import { Refusal } from '../base/refusal';
import type { KeptBranches } from './branches';
import type { Session } from './session';

export interface KeptSession extends KeptBranches {
  watches: string[];
}

export function keptSession({ branches, watches }: Session): KeptSession {
  return { ...branches.kept, watches: watches.texts };
}

/**
 * Gives a newly loaded session the kept runs, and says whether the one that was on show is so again. If that is not
 * wanted, is stopped or no longer fits the project, they all wait as branches beside the new run.
 */
export function recoverSession(session: Session, kept: KeptSession, mayResume: boolean): boolean {
  let isResumed = false;
  try {
    if (mayResume) session.branches.resume(kept);
    isResumed = mayResume;
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof LimitError)) throw error;
  } finally {
    if (!isResumed) session.branches.setAside(kept);
  }
  session.watches.readAgain(session.world.project, kept.watches);
  session.switchTo(session.branches.shownId);
  return isResumed;
}
