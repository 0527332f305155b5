import type { Diagnostic } from './diagnostic';
import { ASSIGNMENTS, COMPARATORS, OPERATORS } from './keywords';
import type { LineIndex } from './line-index';
import type { Span, Word } from './syntax';

export type Token = Word | (Span & { kind: 'open' | 'close'; text: string });

export interface Stretch {
  tokens: Token[];
  /** How many lists are open where it starts. */
  depth: number;
  /** It starts with a keyword that should follow a parenthesis. */
  lacksOpening: boolean;
}

interface OpenList {
  start: number;
  head: string | undefined;
  items: number;
}

const BINARY = ['imply', 'when', 'forall', 'exists', ...COMPARATORS, ...ASSIGNMENTS];
const OF_LISTS = new Set(['and', 'or', 'not', 'imply', 'when', 'forall', 'exists', ':init', ':predicates', ':goal']);
/** The most arguments that a list with this head takes. Other heads that are no keyword take no lists. */
const CAPACITY = new Map<string, number>([
  ['not', 1],
  ['sum', 3],
  ...BINARY.map((head): [string, number] => [head, 2]),
  ...['and', 'or', 'define', ...OPERATORS].map((head): [string, number] => [head, Infinity]),
]);

/** Balances a text stretch by stretch, guessing from the grammar first and the indentation second. */
export class StretchRepair {
  readonly tokens: Token[] = [];
  readonly diagnostics: Diagnostic[] = [];
  private open: OpenList[] = [];
  /** Closing parentheses that this stretch still lacks; negative for a surplus. */
  private lacking = 0;

  constructor(
    private readonly text: string,
    private readonly lines: LineIndex,
  ) {}

  mend(stretch: Stretch, endDepth: number): void {
    if (stretch.lacksOpening) this.addOpening(stretch.tokens[0]);
    const before = { tokens: this.tokens.length, diagnostics: this.diagnostics.length, open: this.open };
    const count = (kind: string): number => stretch.tokens.filter((token) => token.kind === kind).length;
    const lacking = this.open.length + count('open') - count('close') - endDepth;
    const attempt = (guesses: number): void => {
      this.tokens.length = before.tokens;
      this.diagnostics.length = before.diagnostics;
      this.open = before.open.map((list) => ({ ...list }));
      this.lacking = lacking;
      this.walk(stretch, endDepth, guesses);
    };
    attempt(0);
    // What the grammar leaves unexplained may show in the indentation.
    if (this.lacking !== 0) attempt(Math.abs(this.lacking));
    this.closeDownTo(endDepth);
  }

  private walk({ tokens, depth }: Stretch, endDepth: number, allowedGuesses: number): void {
    const lastContent = tokens.findLastIndex((token) => token.kind !== 'close');
    let guesses = allowedGuesses;
    for (const [index, token] of tokens.entries()) {
      const next = tokens[index + 1];
      if (token.kind === 'close') {
        const floor = index < lastContent ? depth : endDepth - 1;
        const early = this.lacking < 0 && this.open.length - 1 <= floor;
        const guessed = !early && this.lacking < 0 && guesses > 0 && this.isIndentedInside(next);
        if (guessed) guesses--;
        if (early || guessed || this.open.length === 0 || this.cutsOffTerm(next)) {
          this.dropClosing(token, index >= lastContent);
          continue;
        }
      }
      while (this.lacking > 0 && this.open.length > 0) {
        if (this.refuses(token, next)) this.addClosing();
        else if (guesses > 0 && this.isOutdented(token, depth)) {
          guesses--;
          this.addClosing();
        } else break;
      }
      if (this.lacking < 0 && this.wantsOpening(token)) this.addOpening(token);
      this.push(token);
    }
  }

  private push(token: Token): void {
    const list = this.open.at(-1);
    this.tokens.push(token);
    if (token.kind === 'close') this.open.pop();
    else if (list && list.items++ === 0 && token.kind === 'word') list.head = token.text;
    if (token.kind === 'open') this.open.push({ start: token.start, head: undefined, items: 0 });
  }

  /** Whether the innermost list cannot hold the list that `token` opens. */
  private refuses(token: Token, next: Token | undefined): boolean {
    const { head, items } = this.open[this.open.length - 1];
    if (token.kind !== 'open' || head === undefined || head.startsWith(':') || next?.text === 'either') return false;
    return items > (CAPACITY.get(head) ?? 0);
  }

  /** Whether `token` is a name where only a list can stand. */
  private wantsOpening(token: Token): boolean {
    if (token.kind !== 'word' || token.text.startsWith(':')) return false;
    const previous = this.tokens.at(-1)?.text;
    if (previous === ':parameters' || previous === ':precondition' || previous === ':effect') return true;
    const head = this.open.at(-1)?.head;
    return head === undefined ? this.open.length === 0 && !/^[\d[]/.test(token.text) : OF_LISTS.has(head);
  }

  /** Whether a closing parenthesis would leave a variable outside its atom. */
  private cutsOffTerm(next: Token | undefined): boolean {
    const outer = this.open.at(-2)?.head ?? '';
    return this.lacking < 0 && next?.text[0] === '?' && OF_LISTS.has(outer) && outer !== 'forall' && outer !== 'exists';
  }

  private column(offset: number): number {
    return offset - this.lines.offset(this.lines.line(offset), 1);
  }

  private indentation(offset: number): number {
    const lineStart = offset - this.column(offset);
    let end = lineStart;
    while (end < offset && this.text.charCodeAt(end) <= 32) end++;
    return end - lineStart;
  }

  private startsLine(token: Token): boolean {
    return this.indentation(token.start) === this.column(token.start);
  }

  /** Whether `token` starts a line too far left to belong to the innermost list. */
  private isOutdented(token: Token, depth: number): boolean {
    if (!this.startsLine(token)) return false;
    const column = this.column(token.start);
    const { start } = this.open[this.open.length - 1];
    if (token.kind === 'close') return column < this.indentation(start);
    return this.open.length > depth + 1 && column <= this.indentation(start);
  }

  /** Whether `next` starts a line that is indented as a part of the innermost list. */
  private isIndentedInside(next: Token | undefined): boolean {
    const list = this.open.at(-1);
    if (!list || next?.kind !== 'open' || !OF_LISTS.has(list.head ?? '')) return false;
    return this.startsLine(next) && this.column(next.start) > this.column(list.start);
  }

  private closeDownTo(depth: number): void {
    const count = this.open.length - depth;
    if (count > 0) this.addClosing(count);
  }

  private addClosing(count = 1): void {
    const { start, head } = this.open[this.open.length - 1];
    const offset = this.tokens[this.tokens.length - 1].end;
    const list = `"(${head ?? ''}" of line ${this.lines.line(start)}`;
    const message =
      count === 1 ? `missing ")" to close the ${list}` : `missing ${count} ")", the first to close the ${list}`;
    const data = { insert: { text: ')'.repeat(count), offset } };
    this.report({ start: offset - 1, end: offset }, { code: 'missing-parenthesis', message, data });
    for (let added = 0; added < count; added++) this.push({ kind: 'close', text: ')', start: offset, end: offset });
    this.lacking -= count;
  }

  private addOpening(before: Token): void {
    const data = { insert: { text: '(', offset: before.start } };
    this.report(before, { code: 'missing-parenthesis', message: `missing "(" before "${before.text}"`, data });
    this.push({ kind: 'open', text: '(', start: before.start, end: before.start });
    this.lacking++;
  }

  private dropClosing(token: Token, isTrailing: boolean): void {
    const list = this.open.at(-1);
    const message =
      list && !(isTrailing && this.open.length > 2)
        ? `extra ")": it would close the "(${list.head ?? ''}" of line ${this.lines.line(list.start)} too early`
        : 'extra ")": it closes nothing';
    this.report(token, { code: 'extra-parenthesis', message });
    this.lacking++;
  }

  private report(span: Span, fault: Pick<Diagnostic, 'code' | 'message' | 'data'>): void {
    this.diagnostics.push({ ...this.lines.place(span), severity: 'error', ...fault });
  }
}
