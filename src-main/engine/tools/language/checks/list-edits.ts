/** Edits that add to and take from the lists of a PDDL file, in its own layout. */

import { DOMAIN_SECTIONS, PROBLEM_SECTIONS, PROJECTION_SECTIONS } from '../../../pddl/keywords';
import { ROOT_TYPE, type TypedName } from '../../../pddl/model';
import { printTypedNames } from '../../../pddl/printing/print';
import type { Span } from '../../../pddl/syntax/line-index';
import { headOf, type List, type SyntaxNode, type SyntaxTree, wordText } from '../../../pddl/syntax/syntax';
import type { AnalysedDocument } from '../analysis/analysis';
import type { TextEdit } from '../analysis/results';

const SECTION_ORDER = { domain: DOMAIN_SECTIONS, problem: PROBLEM_SECTIONS, projection: PROJECTION_SECTIONS };

export function insertion({ lines }: SyntaxTree, offset: number, text: string): TextEdit {
  return { place: lines.place({ start: offset, end: offset }), text };
}

function lineBefore({ text, lines }: SyntaxTree, offset: number): string {
  return text.slice(lines.offset(lines.line(offset), 1), offset);
}

/** What to put before a new neighbour of the node: a line of its own if the node has one. */
export function gapLike(tree: SyntaxTree, node: SyntaxNode): string {
  const before = lineBefore(tree, node.start);
  return before.trim() === '' ? `\n${before}` : ' ';
}

/** After the list's last item, and after the comment that belongs to that. */
export function appended(tree: SyntaxTree, list: List, text: string): TextEdit {
  const last = list.items.at(-1);
  if (!last) return insertion(tree, list.start + 1, text);
  const gap = last.kind === 'list' ? gapLike(tree, last) : ' ';
  const comment = gap === ' ' ? undefined : /^[ \t]*;.*/.exec(tree.text.slice(last.end, list.end))?.[0];
  return insertion(tree, last.end + (comment?.length ?? 0), gap + text);
}

/** Names without a type at the end of a list would take on the new one's, so they get their own first. */
export function typedEntry(items: SyntaxNode[], entry: TypedName): string {
  const text = printTypedNames([entry]);
  const endsBare = items.length > 0 && wordText(items.at(-2)) !== '-' && !wordText(items.at(-1))?.startsWith('-');
  return endsBare && text !== entry.name ? `- ${ROOT_TYPE} ${text}` : text;
}

/** Adds to a section, which is made in its usual place where there is none. */
export function addedToSection(
  { kind, read: { tree } }: AnalysedDocument,
  keyword: string,
  entry: string | TypedName,
): TextEdit | undefined {
  const root = tree.roots.find((node) => node.kind === 'list' && headOf(node.items[1]) === kind);
  if (root?.kind !== 'list' || kind === 'calls' || kind === 'loose') return undefined;
  const text = (items: SyntaxNode[]): string => (typeof entry === 'string' ? entry : typedEntry(items, entry));
  const section = root.items.findLast((node) => headOf(node) === keyword);
  if (section?.kind === 'list') return appended(tree, section, text(section.items.slice(1)));
  const earlier = SECTION_ORDER[kind].slice(0, SECTION_ORDER[kind].indexOf(keyword));
  const previous = root.items.findLast((node) => earlier.includes(headOf(node) ?? '')) ?? root.items[1];
  const neighbour: SyntaxNode | undefined = root.items[2];
  return insertion(tree, previous.end, `${neighbour ? gapLike(tree, neighbour) : '\n  '}(${keyword} ${text([])})`);
}

/** Removes the span with the space before it, or its whole line if nothing else is on it. */
function removal(tree: SyntaxTree, { start, end }: Span): TextEdit {
  const { text, lines } = tree;
  const before = lineBefore(tree, start);
  const restOfLine = /^[ \t]*(;.*)?(\r\n?|\n)/.exec(text.slice(end, end + 1000))?.[0];
  const spaceAfter = /^[ \t]*/.exec(text.slice(end, end + 1000))?.[0] ?? '';
  let span = { start: start - (before.length - before.trimEnd().length), end };
  if (before.trim() === '' && restOfLine) span = { start: start - before.length, end: end + restOfLine.length };
  else if ((before.trim() === '' || before.endsWith('(')) && text[end] !== ')') {
    span = { start, end: end + spaceAfter.length };
  } else if (before.trim() === '' && start > before.length) {
    // The closing parenthesis moves up, unless that would put it into a comment.
    const isAfterComment = lineBefore(tree, start - before.length - 1).includes(';');
    span = { start: isAfterComment ? start : text.slice(0, start).trimEnd().length, end };
  }
  return { place: lines.place(span), text: '' };
}

/** Removes an item, with its `- type` where no other name shares that. */
export function withoutItem(tree: SyntaxTree, { items }: List, index: number): TextEdit {
  const previous = wordText(items[index - 1]);
  const startsRun = index === 0 || previous?.startsWith(':') || wordText(items[index - 2]) === '-';
  const last = startsRun && wordText(items[index + 1]) === '-' ? (items[index + 2] ?? items[index + 1]) : items[index];
  return removal(tree, { start: items[index].start, end: last.end });
}
