import type { Call } from '../model';
import type { Read } from '../syntax/read-result';
import type { List, SyntaxNode } from '../syntax/syntax';
import { type ReadContext, readWith } from './parts/read-context';
import { readName } from './parts/typed-list';

/** Step numbers (`0:`, `1.`, `step 3:`) and durations (`[1.0]`, `[D:1; C:1]`) that planners print around calls. */
const DECORATION = /^(step|[\d.]*:?|\[[\w.:]*\]?|[\d.]*\])$/;

function readGroundCall(reading: ReadContext, list: List): Call | undefined {
  if (list.items.length === 0) return reading.expected(list, 'an action, as (NAME OBJECT ...)');
  const names: string[] = [];
  for (const item of list.items) {
    const word = readName(reading, item, names.length === 0 ? 'an action' : 'an object');
    if (!word) return undefined;
    reading.note(word, names.length === 0 ? 'action' : 'object', 'use');
    names.push(word.text);
  }
  return reading.at(list, { name: names[0], terms: names.slice(1) });
}

export function callsAmong(reading: ReadContext, nodes: readonly SyntaxNode[]): Call[] {
  let faultyLine = 0;
  return nodes.flatMap((node) => {
    if (node.kind === 'list') return readGroundCall(reading, node) ?? [];
    if (DECORATION.test(node.text)) return [];
    const line = reading.tree.lines.line(node.start);
    if (line !== faultyLine) reading.expected(node, 'an action in parentheses, as (NAME OBJECT ...)');
    faultyLine = line;
    return [];
  });
}

/** Reads the ground calls of a text, in the order written. Their names are not checked. */
export function readCalls(text: string, file: string): Read<Call[]> {
  return readWith(text, file, (reading) => callsAmong(reading, reading.tree.roots));
}
