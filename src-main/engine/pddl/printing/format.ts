import type { Diagnostic } from '../diagnostic';
import { parse } from '../syntax/parse';
import { headOf, openingOf, type SyntaxTree } from '../syntax/syntax';
import { formatTree } from './layout';

export interface Formatted {
  /**
   * The formatted text, with `\n` line ends. It is absent after a syntax error, because a guess at the structure must
   * not be saved.
   */
  text: string | undefined;
  diagnostics: Diagnostic[];
}

/** Lays out PDDL definitions. Only white space changes, and a second pass changes nothing. */
export function formatPddl(text: string, file: string): Formatted {
  const tree = parse(text, file);
  const diagnostics = tree.diagnostics.length > 0 ? tree.diagnostics : strayText(tree);
  return { text: diagnostics.length === 0 ? formatTree(tree) : undefined, diagnostics };
}

/** Outside a definition white space may carry meaning, as in a script's lines and JSON's strings. */
function strayText({ roots, lines }: SyntaxTree): Diagnostic[] {
  const stray = roots.find((root) => headOf(root) !== 'define' && headOf(root) !== 'in-package');
  if (!stray) return [];
  const message = 'this is not inside a "(define ...)"; only domains, problems and projections can be formatted';
  return [{ ...lines.place(openingOf(stray)), severity: 'error', code: 'not-a-definition', message }];
}
