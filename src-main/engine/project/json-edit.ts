import { createScanner, findNodeAtLocation, type Node, type ParseError, parseTree } from 'jsonc-parser';

export type JsonPath = (string | number)[];

/** Containers longer than this get a line for each member. */
const LONGEST_INLINE = 90;

/**
 * Sets, inserts or (with undefined) removes one value of a JSON text with comments. Nothing else in the text moves,
 * which jsonc-parser's own `modify` does not promise. Throws where the text has a syntax error.
 */
export function withJsonValue(text: string, path: JsonPath, value: unknown, insert = false): string {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (!root || errors.length > 0)
    throw new Error('alibi.json has a syntax error. Mend that first; Problems shows where.');
  const node = findNodeAtLocation(root, path);
  if (value === undefined)
    return node?.parent ? removed(text, node.parent.type === 'property' ? node.parent : node) : text;
  if (node && insert && node.parent?.type === 'array') return inserted(text, node, node.parent, value);
  if (node) return splice(text, node.offset, endOf(node), print(value, indentAt(text, node.offset)));
  const key = path[path.length - 1];
  const parent = findNodeAtLocation(root, path.slice(0, -1));
  if (parent?.type === (typeof key === 'number' ? 'array' : 'object') && parent.children?.length) {
    return appended(
      text,
      parent,
      (indent) => `${typeof key === 'number' ? '' : `${JSON.stringify(key)}: `}${print(value, indent)}`,
    );
  }
  const wrapped = typeof key === 'number' ? [value] : { [key]: value };
  const comments = parent?.children ? text.slice(parent.offset + 1, endOf(parent) - 1) : '';
  if (!parent || comments.trim() === '') return withJsonValue(text, path.slice(0, -1), wrapped);
  const printed = print(wrapped, indentAt(text, parent.offset));
  return splice(text, parent.offset, endOf(parent), printed[0] + comments + printed.slice(1));
}

/** An array on one line, without comments, gets a line for each element once one of them needs several. */
function inserted(text: string, next: Node, array: Node, value: unknown): string {
  const indent = indentAt(text, next.offset);
  const printed = print(value, indent);
  const isPlainLine = !/\n|\/\*/.test(text.slice(array.offset, endOf(array)));
  if (!isPlainLine || !printed.includes('\n'))
    return splice(text, next.offset, next.offset, `${printed},${startsLine(text, next) ? `\n${indent}` : ' '}`);
  const inner = deeper(indent);
  const elements = (array.children ?? []).flatMap((element) => [
    ...(element === next ? [print(value, inner)] : []),
    text.slice(element.offset, endOf(element)),
  ]);
  return splice(text, array.offset, endOf(array), `[\n${inner}${elements.join(`,\n${inner}`)}\n${indent}]`);
}

function deeper(indent: string): string {
  return `${indent}${indent.startsWith('\t') ? '\t' : '  '}`;
}

function appended(text: string, container: Node, member: (indent: string) => string): string {
  const last = container.children?.at(-1) as Node;
  const indent = indentAt(text, last.offset);
  if (!startsLine(text, last)) return splice(text, endOf(last), endOf(last), `, ${member(indent)}`);
  const comma = commaAfter(text, last);
  const after = comma === undefined ? endOf(last) : comma + 1;
  // A comment at the end of the line stays with its member.
  const lineEnd = after + (/^(?:[ \t]*\/\*.*?\*\/)*(?:[ \t]*\/\/.*)?/.exec(text.slice(after))?.[0].length ?? 0);
  const longer = splice(text, lineEnd, lineEnd, `\n${indent}${member(indent)}${comma === undefined ? '' : ','}`);
  return comma === undefined ? splice(longer, after, after, ',') : longer;
}

function removed(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const comma = commaAfter(text, member);
  const rest = comma === undefined ? text : splice(text, comma, comma + 1, '');
  const before = rest.slice(0, member.offset);
  const after = rest.slice(endOf(member));
  const isAlone = startsLine(text, member) && /^[ \t]*\n/.test(after);
  const keepsGapBefore = startsLine(text, member) || comma !== undefined;
  const joined = isAlone
    ? before.replace(/[ \t]*$/, '') + after.replace(/^[ \t]*\n/, '')
    : keepsGapBefore
      ? before + after.replace(/^[ \t]*/, '')
      : before.replace(/[ \t]*$/, '') + after;
  const spareComma = comma === undefined && previous ? commaAfter(text, previous) : undefined;
  return spareComma === undefined ? joined : splice(joined, spareComma, spareComma + 1, '');
}

function print(value: unknown, indent: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const inner = deeper(indent);
  const members = Array.isArray(value)
    ? value.map((element) => print(element ?? null, inner))
    : Object.entries(value).flatMap(([key, member]) =>
        member === undefined ? [] : `${JSON.stringify(key)}: ${print(member, inner)}`,
      );
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  const inline = members.join(', ');
  if (inline.length > LONGEST_INLINE || inline.includes('\n'))
    return `${open}\n${inner}${members.join(`,\n${inner}`)}\n${indent}${close}`;
  return open === '{' && inline ? `{ ${inline} }` : `${open}${inline}${close}`;
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function lineBefore(text: string, offset: number): string {
  return text.slice(text.lastIndexOf('\n', offset) + 1, offset);
}

function startsLine(text: string, node: Node): boolean {
  return lineBefore(text, node.offset).trim() === '';
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(lineBefore(text, offset))?.[0] ?? '';
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function splice(text: string, start: number, end: number, middle: string): string {
  return text.slice(0, start) + middle + text.slice(end);
}
