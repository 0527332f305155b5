export const MAX_JSON_DEPTH = 100;

/** Where JSON nests too deeply for the parser, which recurses. */
export function offsetPastDepth(text: string): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"|\/\/.*|[[\]{}]/g)) {
    if (token === '[' || token === '{') depth++;
    if (token === ']' || token === '}') depth = Math.max(depth - 1, 0);
    if (depth > MAX_JSON_DEPTH) return index;
  }
  return undefined;
}
