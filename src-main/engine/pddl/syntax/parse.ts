import type { Diagnostic } from '../diagnostic';
import { LineIndex } from './line-index';
import { anchorDepth, repairParentheses } from './recovery';
import { scan, type TokenSink } from './scanner';
import type { List, SyntaxNode, SyntaxTree, Word } from './syntax';

/** Lists nest at most this deep, so that code may recurse over trees and models. */
export const NESTING_LIMIT = 400;

const COLON = 58;

class TreeBuilder implements TokenSink {
  readonly diagnostics: Diagnostic[] = [];
  /** The finished nodes of all open lists, outermost first. At the end, the roots. */
  readonly nodes: SyntaxNode[] = [];
  /** For each open list: its offset, then the index of its first item in `nodes`. */
  private readonly openings: number[] = [];
  private skippedDepth = 0;
  private misplaced = false;

  constructor(private readonly lines: LineIndex) {}

  /** Whether the parentheses balance, with every section and field at its depth. */
  get sound(): boolean {
    return !this.misplaced && this.openings.length === 0;
  }

  open(offset: number): void {
    if (this.openings.length < 2 * NESTING_LIMIT) this.openings.push(offset, this.nodes.length);
    else if (this.skippedDepth++ === 0 && this.diagnostics.length === 0) {
      const place = this.lines.place({ start: offset, end: offset + 1 });
      const message = `parentheses are nested more than ${NESTING_LIMIT} deep`;
      this.diagnostics.push({ ...place, severity: 'error', code: 'too-deep', message });
    }
  }

  close(offset: number, written = true): void {
    if (this.skippedDepth > 0) this.skippedDepth--;
    else if (this.openings.length === 0) this.misplaced = true;
    else {
      const items = this.nodes.splice(this.openings.pop() as number);
      const start = this.openings.pop() as number;
      const list: List = { kind: 'list', items, start, end: written ? offset + 1 : offset, closed: written };
      this.nodes.push(list);
    }
  }

  word(word: Word): void {
    if (this.skippedDepth > 0) return;
    if (word.text.charCodeAt(0) === COLON) {
      const depth = anchorDepth(word.text);
      if (depth !== undefined && depth * 2 !== this.openings.length) this.misplaced = true;
    }
    this.nodes.push(word);
  }
}

/**
 * Parses a text into a tree. If the parentheses do not match, it returns the likeliest tree, with an error for each
 * repair.
 */
export function parse(text: string, file: string): SyntaxTree {
  const lines = new LineIndex(text, file);
  const plain = new TreeBuilder(lines);
  const comments = scan(text, plain);
  if (plain.sound) return { text, lines, roots: plain.nodes, comments, diagnostics: plain.diagnostics };

  const { tokens, diagnostics } = repairParentheses(text, lines);
  const repaired = new TreeBuilder(lines);
  for (const token of tokens) {
    if (token.kind === 'word') repaired.word(token);
    else if (token.kind === 'open') repaired.open(token.start);
    else repaired.close(token.start, token.end > token.start);
  }
  return { text, lines, roots: repaired.nodes, comments, diagnostics: [...diagnostics, ...repaired.diagnostics] };
}
