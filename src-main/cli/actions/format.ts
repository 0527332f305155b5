import { formatPddl } from '../../engine/pddl/printing/format';
import { readTextFile } from '../../files/read';
import { saveFile } from '../../files/save';
import { encodeText } from '../../files/text-format';
import { CommandFailure, type OutputOptions, printDiagnostics, printResult } from '../process/output';

export interface FormatOptions extends OutputOptions {
  write?: boolean;
}

export async function format(path: string, options: FormatOptions): Promise<void> {
  const source = readTextFile(path);
  const { text, diagnostics } = formatPddl(source.text, path);
  printDiagnostics(diagnostics);
  if (text === undefined) throw new CommandFailure('');
  const changed = text !== source.text;
  if (options.write && changed) await saveFile(path, encodeText(text, source));
  printResult(options, { changed, text }, () => (options.write ? '' : text));
}
