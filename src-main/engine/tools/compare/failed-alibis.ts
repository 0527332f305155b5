import type { Outcome } from '../../regions/region';

/** What went wrong with the alibis of a comparison's runs. */
export interface FailedAlibis {
  /** The runs in which a rise found no alibi, at any time. They stayed coarse, which flatters their cost. */
  failedRuns: number;
  /** The first such failure, with its seed and its site. */
  firstFailure: string | null;
  /** The anchors that stood in for an alibi, in all runs together. */
  anchors: number;
}

export function failedAlibisOf(runs: readonly { seed: number; outcome: Outcome }[]): FailedAlibis {
  const failed = runs.filter(({ outcome }) => outcome.failure !== undefined);
  return {
    failedRuns: failed.length,
    firstFailure: failed.length > 0 ? `with seed ${failed[0].seed}, ${failed[0].outcome.failure}` : null,
    anchors: runs.reduce((sum, { outcome }) => sum + (outcome.anchors ?? 0), 0),
  };
}

/** Joins the failures of several comparisons, such as the points of a sweep. */
export function allFailedAlibis(each: readonly FailedAlibis[]): FailedAlibis {
  return {
    failedRuns: each.reduce((sum, { failedRuns }) => sum + failedRuns, 0),
    firstFailure: each.find(({ firstFailure }) => firstFailure !== null)?.firstFailure ?? null,
    anchors: each.reduce((sum, { anchors }) => sum + anchors, 0),
  };
}
