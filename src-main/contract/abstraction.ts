import type { ProjectSource } from '../engine/project/source/source';
import type { DeriveResult } from '../engine/tools/abstraction/proposals/proposal';
import type { Verification } from '../engine/tools/abstraction/verification/verdict';

/** The project's coarsest level, from which others are derived. */
export interface AbstractionBase {
  file: string;
  /** Its predicates, functions and types. Those of the goal are kept whether pinned or not. An errand level has none. */
  names: { name: string; isInGoal: boolean }[];
}

/** Each method rejects with the first error of a project that has one. */
export interface AbstractionArea {
  base(args: { source: ProjectSource }): AbstractionBase;
  propose(args: { source: ProjectSource; pins: string[]; seconds: number }): DeriveResult;
  /** Errors that lie only in the derived levels do not hinder it. */
  renew(args: { source: ProjectSource; seconds: number }): DeriveResult;
}

export interface VerificationArea {
  verify(args: { source: ProjectSource }): Verification;
}

declare module './contract' {
  interface Areas {
    abstraction: AbstractionArea;
    verification: VerificationArea;
  }
}
