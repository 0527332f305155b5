/** Writes JSON a little at a time, so that the work on a large value can be paused. */

/** A piece holds about this many values, where so many characters of a text count as one. */
const [VALUES_PER_PIECE, CHARACTERS_PER_VALUE] = [4096, 8];

/** Lists pieces that together are `JSON.stringify(value)`. None ends within a character. */
export function* jsonPieces(value: unknown): Generator<string, void, void> {
  if (roomAfter(value, VALUES_PER_PIECE) >= 0) yield JSON.stringify(value);
  else if (typeof value === 'string') yield* textPieces(value);
  else if (Array.isArray(value)) yield* listPieces(value);
  else {
    let separator = '{';
    for (const [key, each] of Object.entries(value as object)) {
      if (each === undefined) continue;
      yield `${separator}${JSON.stringify(key)}:`;
      yield* jsonPieces(each);
      separator = ',';
    }
    yield separator === '{' ? '{}' : '}';
  }
}

/** Unlike `join`, this copies nothing until the result is read. */
export function concatenated(pieces: readonly string[]): string {
  return pieces.reduce((text, piece) => text + piece, '');
}

function* listPieces(list: readonly unknown[]): Generator<string, void, void> {
  for (let from = 0, to = 0; from < list.length; from = to) {
    for (let room = VALUES_PER_PIECE; to < list.length; to++) {
      room = roomAfter(list[to], room);
      if (room < 0) break;
    }
    const separator = from === 0 ? '[' : ',';
    if (to > from) yield separator + JSON.stringify(list.slice(from, to)).slice(1, -1);
    else {
      yield separator;
      yield* jsonPieces(list[to++]);
    }
  }
  yield ']';
}

function* textPieces(text: string): Generator<string, void, void> {
  yield '"';
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = from + VALUES_PER_PIECE * CHARACTERS_PER_VALUE;
    if ((text.codePointAt(to - 1) ?? 0) > 0xffff) to++;
    yield JSON.stringify(text.slice(from, to)).slice(1, -1);
  }
  yield '"';
}

/** Subtracts the size of a value from `room`, and stops counting once that is negative. */
function roomAfter(value: unknown, room: number): number {
  if (typeof value === 'string') return room - 1 - Math.floor(value.length / CHARACTERS_PER_VALUE);
  if (typeof value !== 'object' || value === null) return room - 1;
  const parts: unknown[] = Array.isArray(value) ? value : Object.values(value);
  let left = room - 1;
  for (let at = 0; at < parts.length && left >= 0; at++) left = roomAfter(parts[at], left);
  return left;
}
