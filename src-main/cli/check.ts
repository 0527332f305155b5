import { statSync } from 'node:fs';
import { type Diagnostic, hasErrors } from '../engine/pddl/diagnostic';
import { readDomain } from '../engine/pddl/read-domain';
import { readProblem } from '../engine/pddl/read-problem';
import { readTextFile } from '../files/read';
import { type OutputOptions, printResult, requireNoErrors } from './output';
import { loadProjectAt } from './project-input';

export function check(path: string, problem: string | undefined, options: OutputOptions): void {
  const isProject = !problem && (/\.json$/i.test(path) || statSync(path, { throwIfNoEntry: false })?.isDirectory());
  const all = isProject ? loadProjectAt(path).diagnostics : checkFiles(path, problem);
  const diagnostics = all.filter(({ severity }) => severity !== 'hint');
  const ok = !hasErrors(diagnostics);
  const warnings = diagnostics.length === 1 ? '1 warning' : `${diagnostics.length || 'no'} warnings`;
  printResult(options, { ok, diagnostics }, () => (ok ? `No errors, ${warnings}.` : ''));
  requireNoErrors(diagnostics);
}

function checkFiles(domainPath: string, problemPath: string | undefined): Diagnostic[] {
  const domain = readDomain(readTextFile(domainPath).text, domainPath);
  if (!problemPath || hasErrors(domain.diagnostics)) return domain.diagnostics;
  return [...domain.diagnostics, ...readProblem(readTextFile(problemPath).text, problemPath, domain.model).diagnostics];
}
