import type { Span } from '../syntax/line-index';
import type { SyntaxTree } from '../syntax/syntax';

const BLANK_LINE = /(\r\n|\n|\r(?!\n))[^\r\n]*[\r\n]/;

/** Writes the tokens of a tree in their order, putting each comment back before the token that followed it. */
export class LineWriter {
  /** The indent of the current line. */
  indent = 0;
  private readonly lines: string[] = [];
  private line = '';
  private nextComment = 0;
  /** The end, in the source, of what was written last. */
  private written = 0;
  private endsInComment = false;

  constructor(private readonly tree: SyntaxTree) {}

  get column(): number {
    return this.line.length;
  }

  hasCommentBefore(offset: number): boolean {
    return (this.tree.comments[this.nextComment]?.start ?? Infinity) < offset;
  }

  /** Whether the author broke the line between what was written last and `offset`. */
  private hasBreakBefore(offset: number): boolean {
    return /[\r\n]/.test(this.tree.text.slice(this.written, offset));
  }

  /** Appends `text`, which stands for `source`. */
  write(text: string, source: Span): void {
    this.line += text;
    this.written = source.end;
  }

  space(): void {
    this.line += ' ';
  }

  /** Starts a line for the token at `offset`. One blank line is kept where the author had any, or added if `apart`. */
  breakBefore(offset: number, indent: number, apart = false): void {
    const hadOwnLine = this.writeComments(offset, indent, apart);
    this.newLine(indent, (apart && !hadOwnLine) || this.hasBlankBefore(offset));
  }

  /** Writes the closing parenthesis of a list that ends at `end` and was opened on a line with this indent. */
  close(end: number, indent: number): void {
    this.writeComments(end, indent + 2, false);
    if (this.endsInComment) this.newLine(indent, false);
    this.write(')', { start: end - 1, end });
  }

  finish(): string {
    this.writeComments(Infinity, 0, false);
    this.newLine(0, false);
    return this.lines.map((line) => `${line}\n`).join('');
  }

  private hasBlankBefore(offset: number): boolean {
    return offset - this.written > 1 && BLANK_LINE.test(this.tree.text.slice(this.written, offset));
  }

  /** Writes the comments before `offset`, and returns whether any of them got a line of its own. */
  private writeComments(offset: number, indent: number, apart: boolean): boolean {
    let hadOwnLine = false;
    while (this.hasCommentBefore(offset)) {
      const comment = this.tree.comments[this.nextComment++];
      if (this.line !== '' && !this.hasBreakBefore(comment.start)) this.space();
      else {
        this.newLine(indent, (apart && !hadOwnLine) || this.hasBlankBefore(comment.start));
        hadOwnLine = true;
      }
      this.write(this.tree.text.slice(comment.start, comment.end).trimEnd(), comment);
      this.endsInComment = true;
    }
    return hadOwnLine;
  }

  private newLine(indent: number, blank: boolean): void {
    if (this.line !== '') this.lines.push(this.line, ...(blank ? [''] : []));
    this.line = ' '.repeat(indent);
    this.indent = indent;
    this.endsInComment = false;
  }
}
