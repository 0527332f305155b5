import type { ProjectEdit } from '../../../project/loading/project-edit';
import type { Believability, Unmeasured } from '../../compare/believability/believability';
import type { NewLevel } from '../derived/add-level';
import type { LevelKind } from '../levels/draft';
import type { GoalReach } from '../levels/outcomes';
import type { PairVerdict } from '../verification/verdict';
import type { StateSaving } from './state-counter';

/** A derived level, verified against the level that it comes from. */
export interface Candidate extends Pick<PairVerdict, 'verdict' | 'summary' | 'counterexample'> {
  id: number;
  kind: LevelKind | 'errands';
  title: string;
  description: string;
  /** The proposal that it is derived from, unless that is the project's own coarsest level. */
  buildsOn?: number;
  /** True if it is one of the levels, each derived from the one before, that are kept when nobody chooses. */
  recommended: boolean;
  /** Its domain's file, and that of the level that it comes from. */
  file: string;
  finerFile: string;
  /** A unified diff of the two domains, both in the printer's layout. */
  diff: string;
  turnSeconds: number;
  /** The predicates that it adds to `allowExtra`. */
  allowExtra: string[];
  /** These three fields come from grounding, so an errand level has none of them. */
  states?: StateSaving;
  groundActions?: { finer: number; coarser: number };
  /** Whether the project's whole goal can be reached at this level. */
  goal?: GoalReach | 'unstated';
  /** The domain files of the levels whose place it takes, and the settings that only they had words for. */
  replaces?: { files: string[]; settings: string[] };
  level: NewLevel;
  /** What accepting it does to the project, beginning with the edit of the proposal that it builds on. */
  edit: ProjectEdit;
}

export interface LevelProposal extends Candidate {
  /** How the project with this as its level 1 compares with the finest level alone. */
  believability: Believability | Unmeasured;
}

export interface Proposals<Item = LevelProposal> {
  /** The recommended ones first, from fine to coarse. */
  proposals: Item[];
  /** False where it was stopped, or ran out of time, with drafts left to try. */
  complete: boolean;
}

export interface DeriveResult extends Proposals {
  /** Sentences on what is recommended, or why nothing is. */
  conclusion: string;
  /** What puts the recommended levels into the project. Absent where there are none. */
  edit?: ProjectEdit;
  /** The proposals are levels that the project has already, and each one's edit renews them all. */
  isRenewal?: boolean;
}
