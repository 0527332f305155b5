import type { Diagnostic } from '../diagnostic';
import { ASSIGNMENTS, COMPARATORS, OPERATORS } from '../keywords';
import type { LineIndex, Span } from './line-index';
import type { Word } from './syntax';

export type Token = Word | (Span & { kind: 'open' | 'close'; text: string });

export interface TokenRange {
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
const BEFORE_LISTS = new Set([':parameters', ':precondition', ':effect', ':derived', ':functions', 'define']);
/** The most arguments that a list with this head takes. Other heads that are no keyword take no lists. */
const CAPACITY = new Map<string, number>([
  ['not', 1],
  ['sum', 3],
  ...BINARY.map((head): [string, number] => [head, 2]),
  ...['and', 'or', 'define', ...OPERATORS].map((head): [string, number] => [head, Infinity]),
]);

/** Whether a list can take no further list. */
function isFull({ head, items }: OpenList): boolean {
  return head !== undefined && !head.startsWith(':') && items > (CAPACITY.get(head) ?? 0);
}

function lacksArguments({ head = '', items }: OpenList): boolean {
  return items < 3 && CAPACITY.get(head) === 2;
}

/** Balances a text one token range at a time. It guesses from the grammar first and from the indentation second. */
export class StretchRepair {
  readonly tokens: Token[] = [];
  readonly diagnostics: Diagnostic[] = [];
  private open: OpenList[] = [];
  /** Closing parentheses that this stretch still lacks; negative for a surplus. */
  private lacking = 0;
  private guesses = 0;

  constructor(
    private readonly text: string,
    private readonly lines: LineIndex,
  ) {}

  mend(stretch: TokenRange, endDepth: number): void {
    if (stretch.lacksOpening) this.addOpening(stretch.tokens[0]);
    const before = { tokens: this.tokens.length, diagnostics: this.diagnostics.length, open: this.open };
    const count = (kind: string): number => stretch.tokens.filter((token) => token.kind === kind).length;
    const lacking = this.open.length + count('open') - count('close') - endDepth;
    const attempt = (guesses: number): number => {
      this.tokens.length = before.tokens;
      this.diagnostics.length = before.diagnostics;
      this.open = before.open.map((list) => ({ ...list }));
      this.lacking = lacking;
      this.guesses = guesses;
      return this.walk(stretch, endDepth) + Math.abs(this.lacking);
    };
    // What the grammar leaves unexplained may show in the indentation.
    const unexplained = attempt(0);
    if (unexplained > 0) attempt(unexplained);
    this.closeDownTo(endDepth);
  }

  /** Walks a range, and returns how many closing parentheses were dropped only because they would end it early. */
  private walk({ tokens, depth }: TokenRange, endDepth: number): number {
    const lastContent = tokens.findLastIndex((token) => token.kind !== 'close');
    let forced = 0;
    for (const [index, token] of tokens.entries()) {
      const next: Token | undefined = tokens[index + 1];
      if (token.kind === 'close') {
        const floor = index < lastContent ? depth : endDepth - 1;
        const isForced = this.open.length === 0 || (this.lacking < 0 && this.open.length - 1 <= floor);
        if (isForced) forced++;
        if (
          isForced ||
          (this.lacking < 0 && (this.closesTooSoon(next) || this.guess(() => this.looksUnfinished(next))))
        ) {
          this.dropClosing(token, index >= lastContent);
          continue;
        }
      } else if (
        token.kind === 'open' &&
        this.lacking > 0 &&
        (next ? next.kind === 'open' : endDepth === 1 || this.open.length === 0)
      ) {
        this.report(token, { code: 'extra-parenthesis', message: 'extra "(": a list starts with a word' });
        this.lacking--;
        continue;
      }
      while (
        this.lacking > 0 &&
        this.open.length > 0 &&
        (this.refuses(token, next) || this.guess(() => this.isOutdented(token, depth)))
      ) {
        this.addClosing();
      }
      if (this.lacking < 0 && this.wantsOpening(token)) this.addOpening(token);
      this.push(token);
    }
    return forced;
  }

  /** Uses up a guess if one is left and `isLikely` says so. */
  private guess(isLikely: () => boolean): boolean {
    if (this.guesses === 0 || !isLikely()) return false;
    this.guesses--;
    return true;
  }

  private push(token: Token): void {
    const list = this.open.at(-1);
    this.tokens.push(token);
    if (token.kind === 'close') this.open.pop();
    else if (list && list.items++ === 0 && token.kind === 'word') list.head = token.text;
    if (token.kind === 'open') this.open.push({ start: token.start, head: undefined, items: 0 });
  }

  /** Whether the innermost list cannot hold `token`. */
  private refuses(token: Token, next: Token | undefined): boolean {
    const list = this.open[this.open.length - 1];
    const outer = this.open.at(-2);
    if (token.kind === 'open') return next?.text !== 'either' && isFull(list);
    if (token.kind === 'close' || !isFull(list)) return false;
    if (outer?.head === ':functions') return token.text === '-' && next?.text === 'number';
    return outer !== undefined && lacksArguments(outer) && /^-?\d/.test(token.text) && next?.kind === 'close';
  }

  /** Whether `token` is a name where only a list can stand. */
  private wantsOpening(token: Token): boolean {
    if (token.kind !== 'word' || token.text.startsWith(':')) return false;
    const previous = this.tokens.at(-1)?.text;
    if (BEFORE_LISTS.has(previous ?? '')) return true;
    const head = this.open.at(-1)?.head;
    return head === undefined
      ? this.open.length === 0 && !/^[\d[]/.test(token.text)
      : OF_LISTS.has(head) || head === ':derived';
  }

  /** Whether closing the innermost list would leave it short of arguments, or a variable outside its atom. */
  private closesTooSoon(next: Token | undefined): boolean {
    if (next?.kind === 'open') return lacksArguments(this.open[this.open.length - 1]);
    return next?.text[0] === '?' && OF_LISTS.has(this.open.at(-2)?.head ?? '');
  }

  /** The text of the line before `offset`, with tabs as spaces. Cut short, so that one endless line stays cheap. */
  private textBefore(offset: number): string {
    const lineStart = this.lines.offset(this.lines.line(offset), 1);
    const pieces = this.text.slice(lineStart, Math.min(offset, lineStart + 200)).split('\t');
    return pieces.reduce((text, piece) => text.padEnd((Math.floor(text.length / 8) + 1) * 8) + piece);
  }

  private column(offset: number): number {
    return this.textBefore(offset).length;
  }

  private indentation(offset: number): number {
    const before = this.textBefore(offset);
    return before.length - before.trimStart().length;
  }

  private startsLine(token: Token): boolean {
    return this.indentation(token.start) === this.column(token.start);
  }

  /** Whether `token` starts a line too far left to belong to the innermost list. */
  private isOutdented(token: Token, depth: number): boolean {
    if (!this.startsLine(token) || lacksArguments(this.open[this.open.length - 1])) return false;
    const column = this.column(token.start);
    const { start } = this.open[this.open.length - 1];
    if (token.kind === 'close') return column < this.indentation(start);
    return this.open.length > depth + 1 && column <= this.indentation(start);
  }

  /** Whether `next` is indented as a part of the innermost list, or that is an `and` or `or` of one part. */
  private looksUnfinished(next: Token | undefined): boolean {
    const { head = '', items, start } = this.open[this.open.length - 1];
    if (next?.kind !== 'open' || !OF_LISTS.has(head)) return false;
    if (this.startsLine(next)) return this.column(next.start) > this.column(start);
    return items === 2 && (head === 'and' || head === 'or');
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
