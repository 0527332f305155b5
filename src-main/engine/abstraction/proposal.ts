import type { StateSaving } from './census';
import type { LevelKind } from './levels/draft';
import type { Reach } from './levels/outcomes';
import type { ProjectEdit } from './project-edit';
import type { Saving } from './savings';
import type { PairVerdict } from './verification/verdict';

/** A derived level, measured and verified against the level that it comes from. */
export interface Proposal extends Pick<PairVerdict, 'verdict' | 'summary' | 'counterexample'> {
  id: number;
  kind: LevelKind;
  title: string;
  description: string;
  /** The proposal that it is derived from, unless that is the project's own coarsest level. */
  buildsOn?: number;
  /** It is on the row of levels, each derived from the one before, that would be kept unattended. */
  recommended: boolean;
  /** Its domain's file, and that of the level that it comes from. */
  file: string;
  finerFile: string;
  /** A unified diff of the two domains, both in the printer's layout. */
  diff: string;
  turnSeconds: number;
  /** The predicates that it adds to `allowExtra`. */
  allowExtra: string[];
  states: StateSaving;
  groundActions: Saving;
  /** Microseconds for each world second. */
  cost: Saving;
  /** Of the project's whole goal, at this level. */
  goal: Reach | 'unstated';
  /** What accepting it does to the project, beginning with the edit of the proposal that it builds on. */
  edit: ProjectEdit;
}

export interface Proposals {
  /** The recommended ones first, from fine to coarse. */
  proposals: Proposal[];
  /** False where it was stopped, or ran out of time, with drafts left to try. */
  complete: boolean;
}
