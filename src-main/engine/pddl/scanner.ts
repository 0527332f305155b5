import type { Span, Word } from './syntax';

export interface TokenSink {
  open(offset: number): void;
  close(offset: number): void;
  word(word: Word): void;
}

const OPEN = 40;
const CLOSE = 41;
const SEMICOLON = 59;
const QUESTION_MARK = 63;
const WIDE_SPACE = /[\s\u0085]/;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const TYPOGRAPHIC_DASH = /[\u2010-\u2015\u2212]/g;

/** A name as the model holds it. */
export function normalName(spelling: string): string {
  return spelling.replace(INVISIBLE, '').replace(TYPOGRAPHIC_DASH, '-').toLowerCase().normalize('NFC');
}

/** U+FEFF counts as a space for `\s`, but inside a word it is only invisible. */
function isWideSpace(code: number): boolean {
  return code !== 0xfeff && WIDE_SPACE.test(String.fromCharCode(code));
}

function endOfLine(text: string, from: number): number {
  let end = from;
  while (end < text.length && text.charCodeAt(end) !== 10 && text.charCodeAt(end) !== 13) end++;
  return end;
}

/** A word runs to a space, a parenthesis, a comment or the `?` of the next variable. */
function scanWord(text: string, start: number): Word {
  let end = start;
  let upper = false;
  let wide = false;
  for (; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (code > 127) {
      if (isWideSpace(code)) break;
      wide = true;
    } else if (code <= 90) {
      if (code >= 65) upper = true;
      else if (code <= 32 || code === OPEN || code === CLOSE || code === SEMICOLON) break;
      else if (code === QUESTION_MARK && end > start) break;
    }
  }
  const spelling = text.slice(start, end);
  return { kind: 'word', text: wide ? normalName(spelling) : upper ? spelling.toLowerCase() : spelling, start, end };
}

/** Hands every token to `sink` and returns the comments. */
export function scan(text: string, sink: TokenSink): Span[] {
  const comments: Span[] = [];
  let offset = 0;
  while (offset < text.length) {
    const code = text.charCodeAt(offset);
    if (code <= 32 || code === 0xfeff || (code > 127 && isWideSpace(code))) offset++;
    else if (code === OPEN) sink.open(offset++);
    else if (code === CLOSE) sink.close(offset++);
    else if (code === SEMICOLON) {
      const end = endOfLine(text, offset);
      comments.push({ start: offset, end });
      offset = end;
    } else {
      const word = scanWord(text, offset);
      if (word.text !== '') sink.word(word);
      offset = word.end;
    }
  }
  return comments;
}
