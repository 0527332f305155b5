import type { TypedName } from './model';

/** A range in a file. Lines and columns count from 1, columns are in UTF-16 units, and the end is exclusive. */
export interface Place {
  file: string;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

export type Severity = 'error' | 'warning' | 'hint';

/** What a quick fix needs to know. */
export interface DiagnosticData {
  /** The name at fault. */
  name?: string;
  /** The nearest known name, to put in place of the diagnostic's text. */
  suggestion?: string;
  /** The requirement to declare, with its colon. */
  requirement?: string;
  /** For an undeclared predicate or function, the parameters that this use implies. */
  parameters?: TypedName[];
  /** For an undeclared object or variable, the types that its position requires. */
  types?: string[];
  /** For a missing parenthesis, the text to insert and its offset in the file. */
  insert?: { text: string; offset: number };
}

export interface Diagnostic extends Place {
  severity: Severity;
  /** The kind of fault, in kebab case, as `undeclared-predicate`. */
  code: string;
  message: string;
  data?: DiagnosticData;
}

export function startOfFile(file: string): Place {
  return { file, line: 1, column: 1, endLine: 1, endColumn: 1 };
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some((diagnostic) => diagnostic.severity === 'error');
}

export function diagnosticText({ file, line, column, severity, message }: Diagnostic): string {
  return `${file}:${line}:${column}: ${severity}: ${message}`;
}
