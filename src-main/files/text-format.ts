import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { decodeText, type Encoding } from '../engine/base/decode-text';
import { evenLineEnds, type LineEnds, restoreLineEnds } from './line-ends';

/** How a text is laid out in its file. Saving keeps it. */
export interface TextFormat extends LineEnds {
  encoding: Encoding;
  bom: boolean;
}

export interface DecodedText extends TextFormat {
  /** Without a byte order mark, and with `\n` for every line end. */
  text: string;
}

export const PLAIN_FORMAT: TextFormat = { encoding: 'utf-8', bom: false, lineEnd: '\n' };

export class UnencodableError extends Error {
  constructor(character: string, line: number, encoding: Encoding) {
    super(`line ${line} has the character "${character}", which the file's encoding (${encoding}) cannot hold`);
    this.name = 'UnencodableError';
  }
}

const ENCODERS: Record<Encoding, (text: string) => Uint8Array> = {
  'utf-8': (text) => Buffer.from(text, 'utf8'),
  'utf-16le': (text) => Buffer.from(text, 'utf16le'),
  'utf-16be': (text) => Buffer.from(text, 'utf16le').swap16(),
  'windows-1252': (text) => createSinglebyteEncoder('windows-1252')(text),
};

/** A file's text, and the format to save it in again. Throws a `NotTextError`. */
export function decodeFile(bytes: Uint8Array): DecodedText {
  const decoded = decodeText(bytes);
  return { ...decoded, ...evenLineEnds(decoded.text) };
}

/** The inverse of `decodeFile`. Throws an `UnencodableError` rather than lose a character. */
export function encodeText(text: string, format: TextFormat): Uint8Array {
  const encode = ENCODERS[format.encoding];
  if (format.encoding === 'windows-1252') {
    for (const { 0: character, index } of text.matchAll(/[^\0-\x7f]/gu)) {
      try {
        encode(character);
      } catch {
        throw new UnencodableError(character, text.slice(0, index).split(/\r\n?|\n/).length, format.encoding);
      }
    }
  }
  return encode((format.bom ? '\ufeff' : '') + restoreLineEnds(text, format));
}
