import type { Diagnostic } from '../../../pddl/diagnostic';
import { derivedLevelWarnings } from '../../abstraction/derived/staleness';
import type { ProjectAnalysis } from '../analysis/analysis';
import { unusedNames } from './unused';

const RANK = { error: 0, warning: 1, hint: 2 };
/** One slip in a declaration can spoil every fact of a large problem. */
const MOST_PER_FILE = 500;

const results = new WeakMap<ProjectAnalysis, Diagnostic[]>();

/** All that can be said without grounding, of every file, whatever errors the others have. */
export function diagnose(analysis: ProjectAnalysis): Diagnostic[] {
  let diagnostics = results.get(analysis);
  if (!diagnostics) {
    const { source, documents, loaded, unreadFile } = analysis;
    const read = documents.flatMap((document) => (document.file === unreadFile ? [] : document.read.diagnostics));
    const derived = loaded.project ? derivedLevelWarnings(source, loaded.project) : [];
    diagnostics = byFile([...loaded.diagnostics, ...read, ...unusedNames(analysis), ...derived]).flatMap(shortened);
    results.set(analysis, diagnostics);
  }
  return diagnostics;
}

/** Each diagnostic once. */
function byFile(diagnostics: Diagnostic[]): Diagnostic[][] {
  const files = new Map<string, Map<string, Diagnostic>>();
  for (const diagnostic of diagnostics) {
    const { file, line, column, message } = diagnostic;
    files.set(file, (files.get(file) ?? new Map()).set(`${line}:${column}:${message}`, diagnostic));
  }
  return Array.from(files.values(), (distinct) => [...distinct.values()]);
}

function shortened(diagnostics: Diagnostic[]): Diagnostic[] {
  const inOrder = (a: Diagnostic, b: Diagnostic): number => a.line - b.line || a.column - b.column;
  const gravestFirst = diagnostics.toSorted((a, b) => RANK[a.severity] - RANK[b.severity] || inOrder(a, b));
  const shown = gravestFirst.slice(0, MOST_PER_FILE);
  const rest = gravestFirst.slice(MOST_PER_FILE).filter(({ severity }) => severity !== 'hint');
  if (rest.length > 0) {
    const message = `${rest.length} more problems in this file are not shown`;
    shown.push({ ...rest[0], code: 'too-many', message, data: undefined });
  }
  return shown.sort(inOrder);
}
