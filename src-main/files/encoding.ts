import { isUtf8 } from 'node:buffer';
import { createRequire } from 'node:module';
import { evenLineEnds, type LineEnds, restoreLineEnds } from './line-ends';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** How a text is laid out in its file. */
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

const UTF8_BOM = [0xef, 0xbb, 0xbf];
const BOMS: Record<Encoding, number[]> = {
  'utf-8': UTF8_BOM,
  'utf-16le': [0xff, 0xfe],
  'utf-16be': [0xfe, 0xff],
  // A UTF-8 file that an older editor has since written to.
  'windows-1252': UTF8_BOM,
};

/** Never fails: bytes that are neither UTF-8 nor UTF-16 are read as Windows-1252. */
export function decodeText(bytes: Uint8Array): DecodedText {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const encoding = detectEncoding(buffer);
  const bom = startsWithBom(buffer, encoding);
  return { ...evenLineEnds(decode(buffer.subarray(bom ? BOMS[encoding].length : 0), encoding)), encoding, bom };
}

/** The inverse of `decodeText`. Throws an `UnencodableError` rather than lose a character. */
export function encodeText(text: string, format: TextFormat): Uint8Array {
  const body = encode(restoreLineEnds(text, format), format.encoding);
  return format.bom ? Buffer.concat([Buffer.from(BOMS[format.encoding]), body]) : body;
}

function startsWithBom(buffer: Buffer, encoding: Encoding): boolean {
  return BOMS[encoding].every((byte, i) => buffer[i] === byte);
}

function detectEncoding(buffer: Buffer): Encoding {
  if (startsWithBom(buffer, 'utf-16le')) return 'utf-16le';
  if (startsWithBom(buffer, 'utf-16be')) return 'utf-16be';
  // In UTF-16, every other byte of Latin text is zero.
  const sampled = Math.min(buffer.length, 4096);
  const zeros = [0, 0];
  for (let i = 0; i < sampled; i++) if (buffer[i] === 0) zeros[i % 2]++;
  if (Math.abs(zeros[1] - zeros[0]) > sampled / 8) return zeros[1] > zeros[0] ? 'utf-16le' : 'utf-16be';
  return isUtf8(buffer) ? 'utf-8' : 'windows-1252';
}

function decode(body: Buffer, encoding: Encoding): string {
  if (encoding === 'utf-8') return body.toString('utf8');
  if (encoding === 'windows-1252') {
    const characters = windows1252();
    return body.toString('latin1').replace(/[\x80-\x9f]/g, (byte) => characters[byte.charCodeAt(0)]);
  }
  const units = Buffer.from(body.subarray(0, body.length - (body.length % 2)));
  return (encoding === 'utf-16be' ? units.swap16() : units).toString('utf16le');
}

function encode(text: string, encoding: Encoding): Buffer {
  if (encoding === 'utf-8') return Buffer.from(text, 'utf8');
  if (encoding === 'utf-16le') return Buffer.from(text, 'utf16le');
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16();
  const characters = windows1252();
  const bytes = text.replace(/[\u{80}-\u{10ffff}]/gu, (character, offset: number) => {
    const byte = characters.indexOf(character);
    if (byte < 0) throw new UnencodableError(character, text.slice(0, offset).split(/\r\n?|\n/).length, encoding);
    return String.fromCharCode(byte);
  });
  return Buffer.from(bytes, 'latin1');
}

/** The character of each byte. The five bytes without one stand for themselves, so that they survive a save. */
function windows1252(): string[] {
  // Loaded here, so that plain UTF-8 costs the command line nothing at start-up.
  const iconv: typeof import('iconv-lite') = createRequire(import.meta.url)('iconv-lite');
  const everyByte = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
  return [...iconv.decode(everyByte, 'windows-1252')].map((character, byte) =>
    character === '\ufffd' ? String.fromCharCode(byte) : character,
  );
}
