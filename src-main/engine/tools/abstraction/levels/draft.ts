import type { Domain, Projection } from '../../../pddl/model';
import type { Project } from '../../../project/project';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import type { ComposedMacro } from '../../macros/macro';

export type LevelKind = 'removal' | 'regions' | 'macros';

/** A level that might go above a project's coarsest, before it is measured and verified. */
export interface LevelDraft {
  kind: LevelKind;
  /** The name for its files. */
  name: string;
  title: string;
  description: string;
  domain: Domain;
  projection?: Projection;
  macros?: ComposedMacro[];
  /** How many finer turns one of its turns lasts. */
  turns: number;
  /**
   * True if the level is worth having even if it saves no states, because it drops a static restriction such as an
   * obstacle.
   */
  isSimpler?: boolean;
}

/** What levels are derived from. */
export interface Base {
  project: Project;
  /** The project's coarsest level. */
  level: GroundLevel;
  /** The names that the designer pinned. */
  pinned: ReadonlySet<string>;
  /** The pinned names, and all that the goal mentions. */
  essential: ReadonlySet<string>;
}
