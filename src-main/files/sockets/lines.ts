export const MAX_REQUEST_BYTES = 128 * 2 ** 20;

const LINE_FEED = 10;

/** The lines of a stream of UTF-8. In place of one that is too long comes `undefined`, as soon as that is known. */
export async function* linesOf(
  input: AsyncIterable<Buffer>,
  most = MAX_REQUEST_BYTES,
): AsyncGenerator<string | undefined> {
  let parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of input) {
    for (let start = 0; start < chunk.length; ) {
      const feed = chunk.indexOf(LINE_FEED, start);
      const part = chunk.subarray(start, feed < 0 ? undefined : feed);
      if (size <= most && size + part.length > most) yield undefined;
      size += part.length;
      if (size <= most) parts.push(part);
      else parts = [];
      if (feed < 0) break;
      if (size <= most) yield Buffer.concat(parts).toString();
      [parts, size, start] = [[], 0, feed + 1];
    }
  }
  if (parts.length > 0) yield Buffer.concat(parts).toString();
}
