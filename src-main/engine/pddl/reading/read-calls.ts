import type { Call } from '../model';
import type { Read } from '../syntax/read-result';
import { type List, type SyntaxNode, wordText } from '../syntax/syntax';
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

const TIME = /^\d+(\.\d+)?:$/;

interface Line {
  time: number | undefined;
  calls: Call[];
}

function nodesByLine({ tree }: ReadContext): SyntaxNode[][] {
  const lines = new Map<number, SyntaxNode[]>();
  for (const node of tree.roots) {
    const line = tree.lines.line(node.start);
    if (lines.get(line)?.push(node) === undefined) lines.set(line, [node]);
  }
  return [...lines.values()];
}

function readLine(reading: ReadContext, nodes: SyntaxNode[]): Line {
  const first = wordText(nodes[0]) === 'step' ? 1 : 0;
  const stamp = wordText(nodes[first]) ?? '';
  if (!TIME.test(stamp)) return { time: undefined, calls: callsAmong(reading, nodes) };
  const time = Number.parseFloat(stamp);
  const items = nodes.slice(first + 1);
  if (items.length === 0 || items.some(({ kind }) => kind === 'list'))
    return { time, calls: callsAmong(reading, items) };
  // FF writes "0: MOVE A B".
  const span = { start: items[0].start, end: items[items.length - 1].end };
  return { time, calls: callsAmong(reading, [{ kind: 'list', items, closed: true, ...span }]) };
}

/**
 * Reads the steps of a plan. If each has a time, such as `2.5:`, they are sorted by it, as the planning competitions
 * do.
 */
export function readPlan(text: string, file: string): Read<Call[]> {
  return readWith(text, file, (reading) => {
    const lines = nodesByLine(reading)
      .map((nodes) => readLine(reading, nodes))
      .filter(({ calls }) => calls.length > 0);
    if (lines.every(({ time }) => time !== undefined)) lines.sort((a, b) => (a.time ?? 0) - (b.time ?? 0));
    return lines.flatMap(({ calls }) => calls);
  });
}
