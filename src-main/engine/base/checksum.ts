import { finish, type Paced } from './paced';

const CHARACTERS_PER_STEP = 2 ** 16;

/** Sixteen hexadecimal digits that change with any accidental change of a text. */
export function checksumOf(text: string): string {
  return finish(checksumming([text]));
}

/** Works like `checksumOf` on the text that some pieces make up. */
export function* checksumming(pieces: readonly string[]): Paced<string> {
  const halves = Int32Array.of(
    0x811c9dc5,
    pieces.reduce((sum, { length }) => sum + length, 0),
  );
  for (const piece of pieces)
    for (let from = 0; from < piece.length; from += CHARACTERS_PER_STEP) {
      mix(halves, piece, from, Math.min(from + CHARACTERS_PER_STEP, piece.length));
      yield;
    }
  return Array.from(halves, (half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

function mix(halves: Int32Array, text: string, from: number, to: number): void {
  let [first, second] = halves;
  for (let at = from; at < to; at++) {
    first = Math.imul(first ^ text.charCodeAt(at), 0x01000193);
    second = Math.imul(second + first, 0x85ebca6b) ^ (second >>> 15);
  }
  halves.set([first, second]);
}
