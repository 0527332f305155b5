/** A fault at a place in one of a project's files. */
export interface Diagnostic {
  /** The file's path within the project. */
  file: string;
  /** The line, counted from 1. */
  line: number;
  /** The column, counted from 1. */
  column: number;
  /** A project with an `error` cannot be opened. One with only warnings can. */
  severity: 'error' | 'warning';
  /** What is wrong, in words that are fit to show. */
  message: string;
}

/**
 * `argument`: a value has the wrong form. `project`: the project has errors or cannot be read. `refused`: the world
 * cannot do that, and is as it was. `limit`: the work was too large or took too long.
 */
export type ErrorCode = 'argument' | 'project' | 'refused' | 'limit';

/** All that the library throws. The message is fit to show. */
export class AlibiError extends Error {
  override name = 'AlibiError';

  constructor(
    /** What kind of fault it is, for a program to act on. */
    readonly code: ErrorCode,
    message: string,
    /** With the code `project`, each error and warning of the project, with its place. Otherwise it is empty. */
    readonly diagnostics: Diagnostic[] = [],
  ) {
    super(message);
  }
}
