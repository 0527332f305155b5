import type { Diagnostic } from './diagnostic';
import { formatTree } from './layout';
import { parse } from './parse';

export interface Formatted {
  /** With `\n` for line ends. Unset where the text has syntax errors: a guess at its structure must not be saved. */
  text: string | undefined;
  diagnostics: Diagnostic[];
}

/** Lays out any PDDL file. Only white space changes, and a second pass changes nothing. */
export function formatPddl(text: string, file: string): Formatted {
  const tree = parse(text, file);
  return { text: tree.diagnostics.length === 0 ? formatTree(tree) : undefined, diagnostics: tree.diagnostics };
}
