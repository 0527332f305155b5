import type { OpenRun, ProposedTurn } from '../../contract/world';
import { type Job, relayedJob, UNWATCHED } from '../../engine/base/job';
import { proposalView, worldView } from '../../engine/regions/planning/inspection/turn-views';
import type { RunStatus } from '../../engine/studio/directing-views';
import { keptSession } from '../../engine/studio/recovery';
import { Session } from '../../engine/studio/session';
import { SnapshotWriter } from '../runtime/snapshot-writer';

/** A session outlives its calls, so its job passes everything on to that of the call being answered. */
let current: Job = UNWATCHED;
const job = relayedJob(() => current);

const now = (): number => performance.now();

export let session = new Session(job, now);

export const keeper = new SnapshotWriter(() => (session.branches.isEmpty ? undefined : keptSession(session)));

export function startSession(): void {
  session = new Session(job, now);
}

/** A handler whose work in the session reports to its call, and stops with it. */
export function working<Argument, Result>(work: (args: Argument) => Result): (args: Argument, job: Job) => Result {
  return (args, callJob) => {
    current = callJob;
    try {
      return work(args);
    } finally {
      current = UNWATCHED;
      keeper.touch();
    }
  };
}

/** A handler that changes the session, and answers with a view of it. */
export function changing<Argument, View>(
  view: () => View,
  change: (args: Argument) => unknown,
): (args: Argument, job: Job) => View {
  return working((args) => {
    change(args);
    return view();
  });
}

export function status(): RunStatus {
  return session.status;
}

export function openRun(): OpenRun {
  const { world, branches } = session;
  return {
    world: { ...worldView(world), seed: branches.run.seed },
    site: branches.siteIndex,
    status: status(),
    branchId: branches.shownId,
    branches: branches.summaries,
  };
}

export function proposedTurn(): ProposedTurn {
  const turn = session.world.propose();
  return { status: status(), proposal: proposalView(session.world, turn), shot: session.shotOf(turn) };
}
