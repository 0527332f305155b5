import { SaxesParser } from 'saxes';
import type { Diagnostic } from '../../../pddl/diagnostic';
import type { LineIndex, Span } from '../../../pddl/syntax/line-index';

export const MAX_NETWORK_CHARACTERS = 128 * 2 ** 20;
const MAX_DEPTH = 20;

export type Attributes = Record<string, string | undefined>;

/** A fault at a place in one of SUMO's files. */
export class SumoFault extends Error {
  constructor(
    message: string,
    readonly span: Span,
  ) {
    super(message);
  }
}

/** Gives what `read` returns. If it throws a `SumoFault`, reports that and gives `undefined`. */
export function reportingFaults<Result>(
  lines: LineIndex,
  code: string,
  report: (diagnostic: Diagnostic) => void,
  read: () => Result,
): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof SumoFault)) throw error;
    report({ ...lines.place(error.span), severity: 'error', code, message: error.message });
    return undefined;
  }
}

/** Walks the tags of one of SUMO's files, and throws a `SumoFault` at the first fault. */
export abstract class SumoReader {
  /** The root has depth 1. */
  protected depth = 0;
  private readonly parser = new SaxesParser();
  /** XML allows nothing before its declaration, but editors leave blanks there. */
  private readonly skipped: number;
  private tag = '';

  constructor(private readonly text: string) {
    this.skipped = text.length - text.trimStart().length;
  }

  protected abstract open(tag: string, attributes: Attributes): void;

  /** This is called at the end of each child of the root. */
  protected abstract closeChild(): void;

  protected walk(): void {
    const { parser, text } = this;
    if (text.length > MAX_NETWORK_CHARACTERS) {
      throw new SumoFault(`the file passes the limit of ${MAX_NETWORK_CHARACTERS / 2 ** 20} MB`, { start: 0, end: 0 });
    }
    parser.on('error', ({ message }) => {
      const at = Math.max(this.skipped + parser.position - 1, 0);
      const cause = message.replace(/^\d+:\d+: |\.$/g, '');
      throw new SumoFault(`this is not well-formed XML: ${cause}`, { start: at, end: at + 1 });
    });
    parser.on('opentag', ({ name, attributes }) => {
      this.tag = name;
      if (++this.depth > MAX_DEPTH) this.fail(`this is nested too deeply; the limit is ${MAX_DEPTH}`);
      this.open(name, attributes);
    });
    parser.on('closetag', () => {
      if (--this.depth === 1) this.closeChild();
    });
    parser.write(text.trim()).close();
  }

  protected required(attributes: Attributes, name: string): string {
    return attributes[name] ?? this.fail(`this <${this.tag}> has no "${name}"`);
  }

  protected number(written: string): number {
    const value = written.trim() === '' ? Number.NaN : Number(written);
    return Number.isFinite(value) ? value : this.fail(`"${written.slice(0, 40)}" is not a number`);
  }

  /** Reads a time, which SUMO writes in seconds or as hours, minutes and seconds, with or without days. */
  protected seconds(written: string): number {
    const parts = written.split(':').reverse();
    if (parts.length === 2 || parts.length > 4) this.fail(`"${written.slice(0, 40)}" is not a time`);
    return parts.reduce((sum, part, at) => sum + this.number(part) * [1, 60, 3600, 86_400][at], 0);
  }

  /** Returns the span of the tag that was just read. */
  protected span(): Span {
    const end = this.skipped + this.parser.position;
    return { start: Math.max(this.text.lastIndexOf('<', end - 1), 0), end };
  }

  protected fail(message: string): never {
    throw new SumoFault(message, this.span());
  }
}
