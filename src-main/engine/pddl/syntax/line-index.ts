import { firstPast } from '../../base/binary-search';
import type { Place } from '../diagnostic';

/** Offsets into the text, in UTF-16 units; the end is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Turns offsets into lines and columns, and back. Lines end with LF, CRLF or CR, and are found on first use. */
export class LineIndex {
  private lineStarts: number[] | undefined;

  constructor(
    private readonly text: string,
    readonly file: string,
  ) {}

  private get starts(): number[] {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    return this.lineStarts;
  }

  line(offset: number): number {
    return Math.max(
      1,
      firstPast(this.starts, (start) => start > offset),
    );
  }

  offset(line: number, column: number): number {
    return Math.min((this.starts[line - 1] ?? this.text.length) + column - 1, this.text.length);
  }

  place({ start, end }: Span): Place {
    const line = this.line(start);
    const endLine = this.line(end);
    const column = start - this.starts[line - 1] + 1;
    return { file: this.file, line, column, endLine, endColumn: end - this.starts[endLine - 1] + 1 };
  }
}
