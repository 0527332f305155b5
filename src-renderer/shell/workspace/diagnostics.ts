import { create } from 'zustand';
import type { Diagnostic, Severity } from '../../../src-main/engine/pddl/diagnostic';

const SEVERITIES: Severity[] = ['error', 'warning', 'hint'];

const byOwner = new Map<string, readonly Diagnostic[]>();

/** The diagnostics of all owners, without repeats. Errors come first, and then they are sorted by place. */
export const useDiagnostics = create<{ diagnostics: Diagnostic[] }>(() => ({ diagnostics: [] }));

/** Replaces all the diagnostics of `owner`, in the editors and in Problems. Opening another project clears them. */
export function setDiagnostics(owner: string, diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length === 0 && !byOwner.get(owner)?.length) return;
  byOwner.set(owner, diagnostics);
  const unique = new Map([...byOwner.values()].flat().map((diagnostic) => [diagnosticKey(diagnostic), diagnostic]));
  useDiagnostics.setState({ diagnostics: [...unique.values()].sort(compare) });
}

export function clearDiagnostics(): void {
  byOwner.clear();
  useDiagnostics.setState({ diagnostics: [] });
}

export function diagnosticKey({ file, line, column, message }: Diagnostic): string {
  return `${file}:${line}:${column}:${message}`;
}

function compare(a: Diagnostic, b: Diagnostic): number {
  const bySeverity = SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
  return bySeverity || Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column;
}
