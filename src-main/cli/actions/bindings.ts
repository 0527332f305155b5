import { bindingsOf } from '../../engine/tools/bindings/bindings';
import { BINDINGS_MARK } from '../../engine/tools/bindings/identifiers';
import { fileOfOption } from '../../files/outputs';
import { readStart } from '../../files/read';
import { statsOf } from '../../files/same-file';
import { saveFile } from '../../files/save';
import { checkProjectOutputs } from '../input/output-files';
import { openProject } from '../input/project-input';
import { CommandFailure, type OutputOptions, printResult } from '../process/output';

export interface BindingsOptions extends OutputOptions {
  csharp?: string;
  typescript?: string;
  namespace?: string;
}

/** A formatter or a licence header may have moved the mark down a little. */
const MARK_WITHIN_BYTES = 4096;

export async function writeBindings(path: string, options: BindingsOptions): Promise<void> {
  const outputs = (['csharp', 'typescript'] as const).flatMap((language) => {
    const file = options[language];
    return file === undefined ? [] : [{ language, file }];
  });
  if (outputs.length === 0) throw new CommandFailure('give --csharp FILE, --typescript FILE or both');
  if (options.namespace !== undefined && options.csharp === undefined)
    throw new CommandFailure('--namespace is only for --csharp');
  checkProjectOutputs(
    path,
    outputs.map(({ language, file }) => fileOfOption(`--${language}`, file)),
  );
  for (const { file } of outputs) requireNotHandWritten(file);
  const project = openProject(path);
  const texts = outputs.map(({ language }) => bindingsOf(project, language, options.namespace));
  const files = outputs.map(({ file }) => file);
  for (const [index, file] of files.entries()) await saveFile(file, texts[index]);
  printResult(options, { files }, () => files.join('\n'));
}

function requireNotHandWritten(file: string): void {
  const stats = statsOf(file);
  if (stats?.isFile() && stats.size > 0 && !readStart(file, MARK_WITHIN_BYTES).includes(BINDINGS_MARK))
    throw new CommandFailure(
      `${file}: "alibi bindings" did not write this file, so it is left as it is; choose another name`,
    );
}
