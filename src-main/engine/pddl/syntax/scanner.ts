import type { Span } from './line-index';
import type { Word } from './syntax';

export interface TokenSink {
  open(offset: number): void;
  close(offset: number): void;
  word(word: Word): void;
}

const OPEN = 40;
const CLOSE = 41;
const COLON = 58;
const SEMICOLON = 59;
const QUESTION_MARK = 63;
const LETTER = /[a-z]/i;
const WIDE_SPACE = /[\s\u0085]/;
const PRINTABLE_ASCII = /^[ -~]*$/;
const TYPOGRAPHIC_DASH = /[\u2010-\u2015\u2212]/g;

/** Normalises a name to the form that the model holds. */
export function normalName(spelling: string): string {
  if (PRINTABLE_ASCII.test(spelling)) return spelling.toLowerCase();
  // A Unicode class takes milliseconds to build, so it stands where plain names never reach it.
  const visible = spelling.replace(/\p{Default_Ignorable_Code_Point}/gu, '');
  return visible.replace(TYPOGRAPHIC_DASH, '-').toLowerCase().normalize('NFC');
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

const RECENT_SLOTS = 1 << 15;

/** Cuts words out of a text. A spelling met lately gives the same string again, which spares memory and later hashing. */
class WordCutter {
  private readonly spellings: string[];
  private readonly names: string[];
  private readonly mask: number;

  constructor(private readonly text: string) {
    const slots = Math.min(RECENT_SLOTS, 1 << (32 - Math.clz32(text.length >> 4)));
    this.spellings = new Array(slots).fill('');
    this.names = new Array(slots).fill('');
    this.mask = slots - 1;
  }

  /** A word runs to a space, a parenthesis, a comment, the `?` of the next variable or the `:` of the next keyword. */
  cut(start: number): Word {
    const { text, spellings, names } = this;
    let end = start;
    let hash = 0;
    let wide = false;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code > 127) {
        if (isWideSpace(code)) break;
        wide = true;
      } else if (code <= QUESTION_MARK) {
        if (code <= 32 || code === OPEN || code === CLOSE || code === SEMICOLON) break;
        if (end > start && (code === QUESTION_MARK || (code === COLON && LETTER.test(text.charAt(end + 1))))) break;
      }
      hash = (Math.imul(hash, 31) + code) | 0;
    }
    const slot = hash & this.mask;
    const spelling = text.slice(start, end);
    if (spellings[slot] !== spelling) {
      spellings[slot] = spelling;
      names[slot] = wide ? normalName(spelling) : spelling.toLowerCase();
    }
    return { kind: 'word', text: names[slot], start, end };
  }
}

/** Hands every token to `sink` and returns the comments. */
export function scan(text: string, sink: TokenSink): Span[] {
  const comments: Span[] = [];
  const words = new WordCutter(text);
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
      const word = words.cut(offset);
      if (word.text !== '') sink.word(word);
      offset = word.end;
    }
  }
  return comments;
}
