/** Changes the `:objects` and the `:init` of a problem's text. Its layout and all of its comments stay. */

import { type Call, callText, type FluentValue, type TypedName } from '../../../pddl/model';
import { printExpression } from '../../../pddl/printing/print';
import { parse } from '../../../pddl/syntax/parse';
import { headOf, type List, type SyntaxNode, type SyntaxTree, wordText } from '../../../pddl/syntax/syntax';
import type { AnalysedDocument } from '../analysis/analysis';
import { addedToSection, typedEntry } from '../checks/list-edits';

export interface ProblemChange {
  declare?: TypedName;
  /** The object goes with everything in `:init` that names it. */
  undeclare?: string;
  /** A fact takes the place in the text of a removed one of its predicate that is about the same object. */
  add?: Call[];
  /** Facts, and numbers by their fluents. */
  remove?: Call[];
  set?: FluentValue[];
  /** What is new goes beside the last entry that names this object. Otherwise it gets a line of its own. */
  beside?: string;
}

const LONGEST_LINE = 116;
const INDENT = '  ';

export function changedProblem(document: AnalysedDocument, change: ProblemChange): string {
  const { declare, undeclare, beside } = change;
  let { tree } = document.read;
  const changed = withEntriesChanged(tree, change);
  let { text } = changed;
  /** A large problem is slow to parse, so that is done only for a step that needs the tree. */
  const parsed = (): SyntaxTree => {
    if (text !== tree.text) tree = parse(text, document.file);
    return tree;
  };
  const ensure = (keyword: string): void => {
    if (sectionsOf(parsed(), keyword).length > 0) return;
    const added = addedToSection({ ...document, read: { ...document.read, tree } }, keyword, '');
    const offset = added ? tree.lines.offset(added.place.line, added.place.column) : 0;
    text = splice(text, offset, offset, added?.text.replace(' )', ')') ?? '');
  };
  if (changed.fresh.length > 0) {
    ensure(':init');
    text = withEntries(parsed(), changed.fresh, beside);
  }
  if (declare) ensure(':objects');
  if (declare) return withObject(parsed(), declare);
  return undeclare === undefined ? text : withoutObject(parsed(), undeclare);
}

function sectionsOf({ roots }: SyntaxTree, keyword: string): List[] {
  return roots
    .flatMap((root) => (root.kind === 'list' && headOf(root.items[1]) === 'problem' ? root.items : []))
    .filter((node): node is List => headOf(node) === keyword);
}

function entriesOf(tree: SyntaxTree): List[] {
  const entries: List[] = [];
  const gather = ({ items }: List): void => {
    for (const item of items) {
      if (headOf(item) === 'and') gather(item as List);
      else if (item.kind === 'list') entries.push(item);
    }
  };
  sectionsOf(tree, ':init').forEach(gather);
  return entries;
}

/** The fact of an entry, or the fluent of a value, in the form of `callText`. */
function subjectOf(entry: SyntaxNode | undefined): string {
  if (entry?.kind !== 'list') return `(${wordText(entry)})`;
  return headOf(entry) === '=' ? subjectOf(entry.items[1]) : `(${entry.items.map(wordText).join(' ')})`;
}

function names(entry: SyntaxNode, object: string): boolean {
  return entry.kind === 'word' ? entry.text === object : entry.items.some((item, at) => at > 0 && names(item, object));
}

/** Removes and replaces entries, and returns the texts of those that replace none. */
function withEntriesChanged(
  tree: SyntaxTree,
  { undeclare, add = [], remove = [], set = [] }: ProblemChange,
): { text: string; fresh: string[] } {
  const heads = new Set(['not', '=', ...[...add, ...remove].map(({ name }) => name)]);
  const entries = entriesOf(tree).filter((entry) => undeclare !== undefined || heads.has(headOf(entry) ?? ''));
  const subjects = entries.map(subjectOf);
  const present = new Set(subjects);
  const wanted = new Set(add.map(callText));
  const removed = new Map(remove.filter((call) => !wanted.has(callText(call))).map((call) => [callText(call), call]));
  const facts = new Map(add.filter((fact) => !present.has(callText(fact))).map((fact) => [callText(fact), fact]));
  const values = new Map(
    set.map(({ fluent, value }) => [callText(fluent), printExpression({ kind: 'number', value })]),
  );
  let { text } = tree;
  for (let at = entries.length - 1; at >= 0; at--) {
    const [entry, old, value] = [entries[at], removed.get(subjects[at]), values.get(subjects[at])];
    const heir = old && [...facts.values()].find((fact) => succeeds(fact, old));
    const isDenial = headOf(entry) === 'not' && wanted.has(subjectOf(entry.items[1]));
    if (value !== undefined) text = splice(text, entry.items[2].start, entry.items[2].end, value);
    else if (heir && facts.delete(callText(heir))) text = splice(text, entry.start, entry.end, callText(heir));
    else if (old || isDenial || (undeclare !== undefined && names(entry, undeclare)))
      text = cut(text, entry.start, entry.end);
  }
  const numbers = [...values].flatMap(([fluent, value]) => (present.has(fluent) ? [] : `(= ${fluent} ${value})`));
  return { text, fresh: [...facts.keys(), ...numbers] };
}

function succeeds(fact: Call, old: Call): boolean {
  return fact.name === old.name && fact.terms.filter((term, at) => term !== old.terms[at]).length === 1;
}

function withEntries(tree: SyntaxTree, fresh: string[], beside: string | undefined): string {
  const { text, lines } = tree;
  const entries = entriesOf(tree);
  const neighbour = beside === undefined ? undefined : entries.findLast((entry) => names(entry, beside));
  const joined = fresh.join(' ');
  if (neighbour && lineAround(text, neighbour.end).join('').length + joined.length < LONGEST_LINE)
    return splice(text, neighbour.end, neighbour.end, ` ${joined}`);
  const kin = neighbour ?? entries.findLast((entry) => fresh[0].startsWith(`(${headOf(entry)} `)) ?? entries.at(-1);
  const sections = sectionsOf(tree, ':init');
  const section = sections.findLast(({ start }) => !kin || start < kin.start) ?? sections[0];
  const last = section.items.findLast((item) => kin && lines.line(item.start) <= lines.line(kin.start));
  return onNewLine(text, section, last ?? section.items[0], fresh);
}

/** Puts words on a line of their own after `last`, which is the last item of the section on its line. */
function onNewLine(text: string, section: List, last: SyntaxNode, words: string[]): string {
  const [before] = lineAround(text, last.start);
  const [first, second] = section.items;
  const isOpeningLine = last.start - before.length <= first.start;
  const margin = /^[ \t]*/.exec(before)?.[0] ?? '';
  const isAligned = isOpeningLine && second && last !== first;
  const opening = isAligned ? lineAround(text, second.start)[0].replace(/\S/g, ' ') : margin + INDENT;
  const indent = isOpeningLine ? opening : margin;
  const rows = [''];
  for (const word of words) {
    const row = rows[rows.length - 1];
    if (row && indent.length + row.length + word.length >= LONGEST_LINE) rows.push(word);
    else rows[rows.length - 1] = row ? `${row} ${word}` : word;
  }
  const end = last.end + (/^[ \t]*;[^\r\n]*/.exec(lineAround(text, last.end)[1])?.[0].length ?? 0);
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n';
  return splice(text, end, end, rows.map((row) => `${lineEnd}${indent}${row}`).join(''));
}

function withObject(tree: SyntaxTree, object: TypedName): string {
  const sections = sectionsOf(tree, ':objects');
  const section = sections[sections.length - 1];
  const { items } = section;
  const dash = items.findLastIndex(
    (item, at) => wordText(item) === '-' && wordText(items[at + 1]) === object.types.join(),
  );
  const entry = typedEntry(items.slice(1), object);
  const last = items[items.length - 1];
  const isBareList = entry === object.name && wordText(items.at(-2)) !== '-';
  const neighbour = dash > 0 ? items[dash - 1] : isBareList ? last : undefined;
  return neighbour
    ? splice(tree.text, neighbour.end, neighbour.end, ` ${object.name}`)
    : onNewLine(tree.text, section, last, [entry]);
}

function withoutObject(tree: SyntaxTree, object: string): string {
  const isGluedType = (node: SyntaxNode | undefined): boolean => /^-./.test(wordText(node) ?? '');
  let { text } = tree;
  for (const { items } of sectionsOf(tree, ':objects').reverse()) {
    for (let at = items.length - 1; at > 0; at--) {
      if (wordText(items[at]) !== object || wordText(items[at - 1]) === '-') continue;
      const startsRun = at === 1 || wordText(items[at - 2]) === '-' || isGluedType(items[at - 1]);
      const typeWords = wordText(items[at + 1]) === '-' ? 2 : Number(isGluedType(items[at + 1]));
      for (const item of items.slice(at, at + 1 + (startsRun ? typeWords : 0)).reverse())
        text = cut(text, item.start, item.end);
    }
  }
  return text;
}

/** The text of a line before an offset and after it, without the line's end. */
function lineAround(text: string, offset: number): [before: string, after: string] {
  const end = text.indexOf('\n', offset);
  const after = text.slice(offset, end < 0 ? undefined : end).replace(/\r$/, '');
  return [text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset), after];
}

/** Removes a span with the space beside it, and its line if nothing else is on that. Only space before it moves. */
function cut(text: string, start: number, end: number): string {
  const [[before], [, after]] = [lineAround(text, start), lineAround(text, end)];
  if (before.trim() !== '') {
    const gap = /^[^\s()]/.test(after) ? ' ' : '';
    return splice(text, start - (before.length - before.trimEnd().length), end, gap);
  }
  if (after.trim() === '') return splice(text, start - before.length, text.indexOf('\n', end) + 1, '');
  const previous = text.slice(0, start).trimEnd().length;
  // The closing parenthesis moves up, unless that would put it into a comment.
  if (after.startsWith(')') && !lineAround(text, previous)[0].includes(';')) return splice(text, previous, end, '');
  return splice(text, start, end + after.length - after.trimStart().length, '');
}

function splice(text: string, start: number, end: number, middle: string): string {
  return text.slice(0, start) + middle + text.slice(end);
}
