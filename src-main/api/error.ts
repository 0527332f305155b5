/** A fault at a place in one of a project's files. Lines and columns count from 1. */
export interface Diagnostic {
  file: string;
  line: number;
  column: number;
  severity: 'error' | 'warning';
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
    readonly code: ErrorCode,
    message: string,
    readonly diagnostics: Diagnostic[] = [],
  ) {
    super(message);
  }
}
