import { PROJECT_FILE } from '../../../project/source/source';
import type { ProjectAnalysis } from '../analysis/analysis';
import type { EditRefusal } from '../analysis/results';

/** The text of one file before and after an edit. */
export interface FileRewrite {
  file: string;
  before: string;
  after: string;
}

/** Refuses a rewrite that would give an error to a project which has none. */
export function refusalOf(before: ProjectAnalysis, after: ProjectAnalysis): EditRefusal | undefined {
  const firstError = ({ loaded }: ProjectAnalysis) => loaded.diagnostics.find(({ severity }) => severity === 'error');
  const error = firstError(before) ? undefined : firstError(after);
  if (!error) return undefined;
  return {
    refusal: error.file === PROJECT_FILE ? error.message : `${error.file}, line ${error.line}: ${error.message}`,
  };
}
