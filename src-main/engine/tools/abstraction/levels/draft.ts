import type { Domain, Projection } from '../../../pddl/model';
import type { Project } from '../../../project/project';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import type { ComposedMacro } from '../../macros/macro';

export type LevelKind = 'removal' | 'regions' | 'macros';

/** A level that might go above a project's coarsest, before it is measured and verified. */
export interface LevelDraft {
  kind: LevelKind;
  /** For its files. */
  name: string;
  title: string;
  description: string;
  domain: Domain;
  projection?: Projection;
  macros?: ComposedMacro[];
  /** How many finer turns one of its turns lasts. */
  turns: number;
  /** Worth having even where it saves no states: it does without a fixed ban, such as an obstacle. */
  isSimpler?: boolean;
}

/** What levels are derived from. */
export interface Base {
  project: Project;
  /** The project's coarsest level. */
  level: GroundLevel;
  /** The names that the designer pinned. */
  pinned: ReadonlySet<string>;
  /** Those, and all that the goal names. */
  essential: ReadonlySet<string>;
}
