import type { Place } from '../../../pddl/diagnostic';
import type { ProjectEdit } from '../../../project/loading/project-edit';
import type { HistoryFile } from '../../../regions/planning/inspection/history-file';
import type { RefinementFailure } from '../../../regions/planning/site/views';

export type Verdict = 'proved' | 'refuted' | 'undecided';

export interface SuggestedFix {
  kind: 'allow-extra' | 'condition' | 'advice';
  text: string;
  /** The predicates to add to `allowExtra`. */
  allowExtra?: string[];
  /** Set where it can be made without the designer's judgement. */
  edit?: ProjectEdit;
}

/** A history whose last turn has no alibi. The turns before it lead up to the fault, finest level first. */
export interface Counterexample extends HistoryFile {
  /** The level of the last turn, and its first action. It has several only if they must share a turn. */
  level: number;
  action: string;
  /** Where that action is declared. */
  place: Place;
  obstacles: RefinementFailure['obstacles'];
  mend: SuggestedFix;
}

export type VerifyLimit = 'stopped' | 'states' | 'searches' | 'search' | 'unmodelled';

export interface PairVerdict {
  coarse: number;
  fine: number;
  verdict: Verdict;
  /** One sentence on how the verdict was reached. */
  summary: string;
  /** How a proof was made. Exhaustion covers the actions that no argument does. */
  method?: 'argument' | 'exhaustion' | 'construction';
  /** The coarse actions that are proved by argument. */
  argued: string[];
  /** The finer states checked in breadth-first order, and those checked on random walks and runs. */
  states: number;
  sampled: number;
  /** The predicates and functions that nothing reads. States that differ only in them count as one. */
  ignored: string[];
  /** What left it undecided. */
  limit?: VerifyLimit;
  /** The keys of alibi.json that no proof can cover, and `total-cost` where a coarse action reads it. */
  unmodelled?: string[];
  counterexample?: Counterexample;
}

export interface Verification {
  verdict: Verdict;
  /** The counterexample of the first refuted pair. */
  counterexample: Counterexample | null;
  /** Coarsest first. */
  pairs: PairVerdict[];
}

export function worstOf(verdicts: readonly Verdict[]): Verdict {
  return verdicts.includes('refuted') ? 'refuted' : verdicts.includes('undecided') ? 'undecided' : 'proved';
}
