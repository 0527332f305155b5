import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { chardet } from 'jschardet';

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

/** The encodings that are read, by the detector's names for them. It may choose no other. */
const ENCODINGS: Record<string, Encoding> = {
  ascii: 'utf-8',
  'utf-8': 'utf-8',
  'utf-8-sig': 'utf-8',
  'utf-16': 'utf-16le',
  'utf-16-le': 'utf-16le',
  'utf-16-be': 'utf-16be',
  cp1252: 'windows-1252',
};

/** The detector looks at every byte, because a file's only accent may be on its last line. */
const DETECTION = { includeEncodings: Object.keys(ENCODINGS), compatNames: false, maxBytes: Number.MAX_SAFE_INTEGER };

/** The bytes are not text. The message gives the cause, and the caller adds the name of the file. */
export class NotTextError extends Error {}

/**
 * Turns a file's bytes into its text, without the byte order mark, and says how it was stored.
 * Throws a `NotTextError` rather than replace a byte that it cannot read, which a save would then lose.
 */
export function decodeText(bytes: Uint8Array): { text: string; encoding: Encoding; bom: boolean } {
  const marked = getBOMEncoding(bytes);
  const encoding: Encoding | undefined = marked ?? ENCODINGS[String(chardet.detect(bytes, DETECTION).encoding)];
  if (!encoding) throw new NotTextError('this is not a text file in UTF-8, UTF-16 or Windows-1252');
  try {
    return { text: new TextDecoder(encoding, { fatal: true }).decode(bytes), encoding, bom: marked !== null };
  } catch {
    throw new NotTextError(
      `it begins as ${encoding.toUpperCase()} text, but is cut short or goes on in another encoding; save it again as UTF-8`,
    );
  }
}
