/** Patterns for the text before the cursor, by which Enter indents the next line. */

const MAX_NESTING = 8;
const PLAIN = '[^();]*';

function balanced(depth: number): string {
  return depth === 0 ? PLAIN : String.raw`${PLAIN}(?:\(${balanced(depth - 1)}\)${PLAIN})*`;
}

const BALANCED = balanced(MAX_NESTING);

export const OPENS_LIST = new RegExp(String.raw`^${BALANCED}(?:\(${BALANCED})+(?:;.*)?$`);

/** A line that starts with its closing parenthesis is outdented already. */
export const CLOSES_LIST = new RegExp(String.raw`^(?!\s*\))${BALANCED}(?:\)${BALANCED})+(?:;.*)?$`);
