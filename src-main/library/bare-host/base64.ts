import { fromBase64 } from '@exodus/bytes/base64.js';
import { latin1toString } from '@exodus/bytes/single-byte.js';

/** Stands for `atob` in the single-file builds. */
export function decodeBase64(text: string): string {
  return latin1toString(fromBase64(text));
}
