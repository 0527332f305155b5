import { modelFromJson, modelToJson } from '../../engine/pddl/json/json';
import { printDomain, printProblem } from '../../engine/pddl/printing/print';
import { readDomain } from '../../engine/pddl/reading/read-domain';
import { readTextFile } from '../../files/read';
import { readTaskFiles } from '../input/input';
import {
  CommandFailure,
  type OutputOptions,
  printDiagnostics,
  printResult,
  printText,
  requireNoErrors,
} from '../process/output';

export interface ConvertOptions extends OutputOptions {
  only?: 'domain' | 'problem';
}

function printAsPddl(text: string, path: string, options: ConvertOptions): void {
  const { model, diagnostics } = modelFromJson(text, path);
  printDiagnostics(diagnostics);
  if (!model) throw new CommandFailure('');
  if (options.only === 'problem' && !model.problem) throw new CommandFailure(`${path} holds no problem`);
  const parts = {
    domain: options.only === 'problem' ? undefined : printDomain(model.domain),
    problem: options.only === 'domain' ? undefined : model.problem && printProblem(model.problem),
  };
  printResult(options, parts, () => Object.values(parts).filter(Boolean).join('\n'));
}

export function convert(path: string, problemPath: string | undefined, options: ConvertOptions): void {
  const { text } = readTextFile(path);
  if (/\.json$/i.test(path) || /^\s*\{/.test(text)) {
    if (problemPath) throw new CommandFailure('a JSON file holds its own problem: give no second file');
    printAsPddl(text, path, options);
  } else if (options.only) throw new CommandFailure('--only applies to a JSON file');
  else if (problemPath) printText(modelToJson(readTaskFiles(path, problemPath)));
  else {
    const domain = readDomain(text, path);
    requireNoErrors(domain.diagnostics);
    printText(modelToJson({ domain: domain.model }));
  }
}
