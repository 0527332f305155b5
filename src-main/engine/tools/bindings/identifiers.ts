/** Turns a user's names into identifiers and literals that mean nothing else in C# or TypeScript. */

/**
 * The letters that even old compilers know: Latin, Greek, Cyrillic, Hebrew, Arabic, kana, Chinese characters and Hangul.
 * Any other letter or symbol is spelled by its code.
 */
const KNOWN_LETTER = /[A-Za-z0-9À-ÖØ-öø-ȳΆΈ-ΊΌΎ-ΡΣ-ώЀ-џ\u05d0-\u05ea\u0621-\u063a\u0641-\u064aぁ-ゔァ-ヺー一-龥가-힣]/;
const WORD = /[\p{L}\p{M}\p{N}\p{So}]+/gu;

export type Casing = 'pascal' | 'camel';

/** The first line of every file of bindings, by which a later run knows that it may replace the file. */
export const BINDINGS_MARK =
  '// `alibi bindings` wrote this file. Do not edit it, but write it again when the project changes.';

export function identifierOf(name: string, casing: Casing): string {
  const words = (name.match(WORD) ?? []).map((word, index) => {
    const [first, ...rest] = word;
    const cased = index === 0 && casing === 'camel' ? first.toLowerCase() : first.toUpperCase();
    return [...cased, ...rest].map((letter) => (KNOWN_LETTER.test(letter) ? letter : spelled(letter))).join('');
  });
  return words.join('').replace(/^(?=\d|$)/, casing === 'camel' ? 'n' : 'N');
}

/**
 * Gives each name its own identifier. A reserved word gets an underscore. Names that would share an identifier all get
 * a suffix that follows from the name alone, so that adding a name never changes what an identifier stands for.
 */
export function identifiersOf(
  names: readonly string[],
  casing: Casing,
  reserved: ReadonlySet<string> = new Set(),
): (name: string) => string {
  const counts = new Map<string, number>();
  const plain = new Map(names.map((name) => [name, identifierOf(name, casing)]));
  for (const identifier of plain.values()) counts.set(identifier, (counts.get(identifier) ?? 0) + 1);
  return (name) => {
    const identifier = plain.get(name) ?? identifierOf(name, casing);
    if (counts.get(identifier) !== 1) return `${identifier}_${suffixOf(name)}`;
    return reserved.has(identifier) ? `${identifier}_` : identifier;
  };
}

/** A string literal in ASCII, which both languages read alike. */
export function literalOf(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/g, escaped);
}

/** A text for one line of a comment, which it can neither end nor leave. */
export function commentText(text: string): string {
  return text.replace(/[^\p{L}\p{N} -~]|(?<=\*)\/|[<>&@]/gu, (found) => found.replace(/[\s\S]/g, escaped));
}

function escaped(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

function spelled(letter: string): string {
  return `U${letter.codePointAt(0)?.toString(16).toUpperCase()}`;
}

/** The 32-bit FNV-1a hash of a name. */
function suffixOf(name: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < name.length; index++) hash = Math.imul(hash ^ name.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}
