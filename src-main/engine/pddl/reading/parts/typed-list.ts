import { isVariable, ROOT_TYPE, type TypedName } from '../../model';
import { headOf, type SyntaxNode, type Word, wordText } from '../../syntax/syntax';
import type { ReadContext } from './read-context';

export interface TypedWord {
  word: Word;
  types: string[];
}

const PLAIN_NAME = /^\w[\w-]*$/;

export function isValidName(name: string): boolean {
  if (PLAIN_NAME.test(name)) return true;
  // Unicode classes take milliseconds to build, so they stand where plain names never reach them.
  return /^[\p{L}\p{N}\p{So}_][\p{L}\p{M}\p{N}\p{So}_.'+*/@!$%&~^-]*$/u.test(name) && !name.includes('\ufffd');
}

/** The word that `node` is, if it can name `what`. */
export function readName(reading: ReadContext, node: SyntaxNode, what: string): Word | undefined {
  if (node.kind === 'list') return reading.expected(node, `the name of ${what}`);
  if (isValidName(node.text)) return node;
  const hint = node.text.includes(',') ? 'separate names with spaces, not commas' : 'use letters, digits, "-" and "_"';
  reading.refused.add(node.text).add(node.text.replaceAll(',', ''));
  return reading.error(node, 'bad-name', `"${node.text}" cannot be the name of ${what}: ${hint}`);
}

function slice(word: Word, from: number, to: number): Word {
  const end = word.end - (word.text.length - to);
  return { kind: 'word', text: word.text.slice(from, to), start: word.start + from, end };
}

/** Gives a dash that touches a neighbour, as in `?b -bar` and `?b- bar`, a word of its own. */
export function separateDashes(reading: ReadContext, items: readonly SyntaxNode[]): SyntaxNode[] {
  const separated: SyntaxNode[] = [];
  items.forEach((item, index) => {
    const next = items[index + 1];
    if (item.kind === 'list' || item.text.length === 1) separated.push(item);
    else if (item.text.startsWith('-')) separated.push(slice(item, 0, 1), slice(item, 1, item.text.length));
    else if (item.text.endsWith('-') && (headOf(next) === 'either' || reading.types.declares(wordText(next) ?? ''))) {
      separated.push(slice(item, 0, item.text.length - 1), slice(item, item.text.length - 1, item.text.length));
    } else separated.push(item);
  });
  return separated;
}

function countWords(nodes: readonly SyntaxNode[], text: string): number {
  return nodes.reduce(
    (sum, node) => sum + (node.kind === 'word' ? Number(node.text === text) : countWords(node.items, text)),
    0,
  );
}

/**
 * Works like `separateDashes` for `truck- vehicle` in `:types`, where no type is known yet. A name in use keeps its
 * dash.
 */
export function separateParents(reading: ReadContext, items: readonly SyntaxNode[]): SyntaxNode[] {
  return items.flatMap((item, index): SyntaxNode[] => {
    const next = wordText(items[index + 1]) ?? '-';
    if (item.kind === 'list' || !/.-$/.test(item.text) || next.startsWith('-')) return [item];
    if (countWords(reading.tree.roots, item.text) > 1) return [item];
    return [slice(item, 0, item.text.length - 1), slice(item, item.text.length - 1, item.text.length)];
  });
}

type TypeResolver = (reading: ReadContext, word: Word) => string | undefined;

function declaredType(reading: ReadContext, word: Word): string | undefined {
  reading.note(word, 'type', 'use');
  if (reading.types.declares(word.text)) return word.text;
  if (word.text === 'number') return reading.unsupported(word, 'numeric parameters');
  if (reading.refused.has(word.text)) return undefined;
  return reading.unknown(
    word,
    { code: 'undeclared-type', message: `undeclared type "${word.text}"` },
    reading.typeNames,
  );
}

/** Marks the types of a name whose own type had an error. Type checks recognise this very array and skip it. */
export const UNKNOWN_TYPES: string[] = [ROOT_TYPE];

function readTypes(reading: ReadContext, node: SyntaxNode, resolve: TypeResolver): string[] {
  if (node.kind === 'list' && (headOf(node) !== 'either' || node.items.length < 2)) {
    reading.expected(node, 'a type or (either TYPE ...)');
    return UNKNOWN_TYPES;
  }
  const types = (node.kind === 'word' ? [node] : node.items.slice(1)).flatMap((member) =>
    member.kind === 'word' ? (resolve(reading, member) ?? []) : readTypes(reading, member, resolve),
  );
  return types.length > 0 ? [...new Set(types)] : UNKNOWN_TYPES;
}

/** Reads `a b - type c - (either x y) d`. */
export function readTypedList(
  reading: ReadContext,
  nodes: readonly SyntaxNode[],
  resolve: TypeResolver = declaredType,
): TypedWord[] {
  const items = separateDashes(reading, nodes);
  const entries: TypedWord[] = [];
  let typed = 0;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    if (item.kind === 'list') reading.expected(item, 'a name');
    else if (item.text !== '-') entries.push({ word: item, types: [ROOT_TYPE] });
    else {
      const type: SyntaxNode | undefined = items[index + 1];
      let types = UNKNOWN_TYPES;
      if (!type || isVariable(wordText(type) ?? '')) reading.error(item, 'syntax', 'expected a type after "-"');
      else {
        if (typed === entries.length) reading.warn(item, 'type-without-names', 'no names stand before this type');
        reading.need(':typing', item);
        types = readTypes(reading, items[++index], resolve);
      }
      for (; typed < entries.length; typed++) entries[typed].types = types;
    }
  }
  if (resolve === declaredType) for (const { word } of entries.slice(typed)) warnOfGluedType(reading, word);
  return entries;
}

/** `?t-truck` is one untyped name, where `?t - truck` is most likely meant. */
function warnOfGluedType(reading: ReadContext, word: Word): void {
  const type = reading.typeNames.find((name) => word.text.endsWith(`-${name}`));
  if (!type) return;
  const meant = `${word.text.slice(0, -type.length - 1)} - ${type}`;
  reading.warn(word, 'glued-type', `"${word.text}" is one name, without a type; did you mean "${meant}"?`);
}

/** Reads a typed list of variables. A name without its `?` is reported and taken as if it had one. */
export function readVariables(reading: ReadContext, nodes: readonly SyntaxNode[]): TypedWord[] {
  return readTypedList(reading, nodes).flatMap(({ word, types }) => {
    if (!isVariable(word.text)) {
      const lacksDash = reading.types.declares(word.text);
      const suggestion = lacksDash ? `- ${word.text}` : `?${word.text}`;
      reading.error(word, 'syntax', `expected a variable, not "${word.text}"; did you mean "${suggestion}"?`, {
        suggestion,
      });
      reading.refused.add(word.text);
      return lacksDash || !isValidName(word.text) ? [] : [{ word: { ...word, text: suggestion }, types }];
    }
    if (!isValidName(word.text.slice(1))) {
      readName(reading, word, 'a variable');
      return [];
    }
    reading.note(word, 'variable', 'declaration', { binder: { start: word.start, end: word.end }, types });
    return [{ word, types }];
  });
}

export function typedName(reading: ReadContext, { word, types }: TypedWord): TypedName {
  return reading.at(word, { name: word.text, types });
}

/** Runs `read` with the variables in scope. */
export function withVariables<T>(reading: ReadContext, entries: TypedWord[], read: (variables: TypedName[]) => T): T {
  const hidden = entries.map(({ word }) => reading.variables.get(word.text));
  const own = new Map<string, TypedName>();
  for (const entry of entries) {
    const { word } = entry;
    if (own.has(word.text)) {
      reading.error(word, 'duplicate-variable', `the variable "${word.text}" is declared twice`);
      continue;
    }
    if (reading.variables.has(word.text)) {
      reading.warn(word, 'shadowed-variable', `"${word.text}" hides an outer variable of the same name`);
    }
    const variable = typedName(reading, entry);
    own.set(word.text, variable);
    reading.variables.set(word.text, { variable, binder: word });
  }
  const result = read([...own.values()]);
  entries.forEach(({ word }, index) => {
    const outer = hidden[index];
    if (outer) reading.variables.set(word.text, outer);
    else reading.variables.delete(word.text);
  });
  return result;
}
