import type { Diagnostic } from '../diagnostic';
import type { LineIndex, Span } from './line-index';

export interface Word extends Span {
  kind: 'word';
  /** The word in lower case and NFC, without invisible characters. The span gives the author's own spelling. */
  text: string;
}

export interface List extends Span {
  kind: 'list';
  items: SyntaxNode[];
  /** False where the closing parenthesis is missing; the list then ends with its last item. */
  closed: boolean;
}

export type SyntaxNode = Word | List;

export interface SyntaxTree {
  text: string;
  lines: LineIndex;
  roots: SyntaxNode[];
  /** The comments in order, each from its `;` to the end of its line. */
  comments: Span[];
  /** Faults of parentheses and nesting. */
  diagnostics: Diagnostic[];
}

export function wordText(node: SyntaxNode | undefined): string | undefined {
  return node?.kind === 'word' ? node.text : undefined;
}

/** The word that a list starts with. */
export function headOf(node: SyntaxNode | undefined): string | undefined {
  return node?.kind === 'list' ? wordText(node.items[0]) : undefined;
}

/** Returns the span to underline for a node. For a list, which may be pages long, this is only its opening. */
export function openingOf(node: SyntaxNode): Span {
  if (node.kind === 'word' || node.items.length === 0) return node;
  return { start: node.start, end: node.items[0].kind === 'word' ? node.items[0].end : node.start + 1 };
}

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/;

export function numberOf(node: SyntaxNode | undefined): number | undefined {
  if (node?.kind !== 'word' || !NUMBER.test(node.text)) return undefined;
  const value = Number(node.text);
  // Adding zero turns -0 into 0.
  return Number.isFinite(value) ? value + 0 : undefined;
}
