import { checkOutputs, type NamedFile, ownFiles } from '../../files/outputs';
import { readProjectSource } from '../../files/project-folder';

/** Ends a command on a project, before its work, if one of its outputs cannot be written without a loss. */
export function checkProjectOutputs(project: string, outputs: NamedFile[], inputs: NamedFile[] = []): void {
  if (outputs.some(({ path }) => path !== undefined))
    checkOutputs(outputs, [...ownFiles(readProjectSource(project)), ...inputs]);
}
