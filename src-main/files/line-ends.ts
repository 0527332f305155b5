import { diffArrays } from 'diff';

export type LineEnd = '\n' | '\r\n' | '\r';

export interface LineEnds {
  /** The commonest line end, which new lines get. */
  lineEnd: LineEnd;
  /** Where a file mixes line ends, its text as it was read, so that each line can keep its own. */
  mixedText?: string;
}

const LINE_END = /\r\n?|\n/g;
/** Past this many changed lines, the text counts as rewritten and gets one kind of line end. */
const MAX_CHANGED_LINES = 4000;

/** Turns every line end into `\n`, and says what they were. */
export function evenLineEnds(raw: string): LineEnds & { text: string } {
  if (!raw.includes('\r')) return { text: raw, lineEnd: '\n' };
  const counts = new Map<LineEnd, number>();
  const text = raw.replace(LINE_END, (end) => {
    counts.set(end as LineEnd, (counts.get(end as LineEnd) ?? 0) + 1);
    return '\n';
  });
  const [[lineEnd]] = [...counts].sort((a, b) => b[1] - a[1]);
  return counts.size > 1 ? { text, lineEnd, mixedText: raw } : { text, lineEnd };
}

/** The inverse of `evenLineEnds`, also after edits: a line that did not change keeps its end. */
export function restoreLineEnds(text: string, { lineEnd, mixedText }: LineEnds): string {
  if (mixedText === undefined) return text.replace(LINE_END, lineEnd);
  const lines = text.split(LINE_END);
  const oldEnds = mixedText.match(LINE_END) ?? [];
  const ends: string[] = lines.map(() => lineEnd);
  let oldLine = 0;
  let newLine = 0;
  for (const change of diffArrays(mixedText.split(LINE_END), lines, { maxEditLength: MAX_CHANGED_LINES }) ?? []) {
    if (!change.added && !change.removed) {
      for (let i = 0; i < change.count; i++) ends[newLine + i] = oldEnds[oldLine + i] ?? lineEnd;
    }
    if (!change.added) oldLine += change.count;
    if (!change.removed) newLine += change.count;
  }
  ends[lines.length - 1] = '';
  // A lone CR before an empty line that ends in LF would read back as one CRLF.
  for (let i = 1; i < lines.length; i++)
    if (ends[i - 1] === '\r' && lines[i] === '' && ends[i] === '\n') ends[i] = '\r';
  return lines.map((line, i) => line + ends[i]).join('');
}
