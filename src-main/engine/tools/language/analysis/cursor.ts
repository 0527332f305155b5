import { firstPast } from '../../../base/binary-search';
import type { Place } from '../../../pddl/diagnostic';
import { ROOT_TYPE, type Signature, type TypedName } from '../../../pddl/model';
import type { Span } from '../../../pddl/syntax/line-index';
import { parse } from '../../../pddl/syntax/parse';
import { headOf, type List, type SyntaxNode, type SyntaxTree, type Word } from '../../../pddl/syntax/syntax';
import type { AnalysedDocument, ProjectAnalysis } from './analysis';
import { type GrammarRole, roleInScript, roleOfItem, variablesBoundBy } from './grammar';
import type { CalleeKind, Lexicon } from './lexicon';
import type { TextPosition } from './results';
import { holdsPddl, type MarkedString, spanInFile } from './settings-document';

/** A piece of PDDL: a file, or a text inside alibi.json. */
export interface Fragment {
  tree: SyntaxTree;
  /** The role of an outermost list that starts at the offset. */
  roleAt(offset: number): GrammarRole;
  lexicon: Lexicon;
  /** Variables that are bound outside it. */
  variables: TypedName[];
  document?: AnalysedDocument;
  place(span: Span): Place;
}

export interface CursorFrame {
  list: List;
  role: GrammarRole;
  /** The index of the item at the cursor, or of one that would be typed there. */
  index: number;
}

export interface Cursor {
  fragment: Fragment;
  offset: number;
  /** The lists around it, outermost first. */
  frames: CursorFrame[];
  /** The word that it touches. */
  word?: Word;
}

export function fragmentOf(document: AnalysedDocument): Fragment {
  const { tree } = document.read;
  const roleAt = (offset: number): GrammarRole =>
    document.kind === 'calls' ? roleInScript(tree, offset) : 'definition';
  return { tree, roleAt, lexicon: document.lexicon, variables: [], document, place: (span) => tree.lines.place(span) };
}

export function parametersOf(lexicon: Lexicon, action: string | undefined): TypedName[] {
  const all = lexicon.overloads('action', action ?? '').flatMap(({ parameters }) => parameters);
  return all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
}

/** Returns the types of the agents that a setting's variables, such as `?self`, stand for. */
function agentTypesAt({ settings, lexicon }: ProjectAnalysis, marked: MarkedString): string[] {
  const types = settings
    .agentsAt(marked.start)
    .flatMap((name) => (lexicon.hierarchy.declares(name) ? [name] : (lexicon.objects.get(name)?.types ?? [])));
  return types.length > 0 ? types : [ROOT_TYPE];
}

export function embeddedFragment(analysis: ProjectAnalysis, marked: MarkedString): Fragment {
  const { settings, lexicon } = analysis;
  return {
    tree: parse(marked.value, settings.lines.file),
    roleAt: () => (marked.meta === 'call' ? 'step' : 'formula'),
    lexicon,
    variables: [
      ...parametersOf(lexicon, marked.action),
      ...marked.variables.map((name) => ({ name, types: agentTypesAt(analysis, marked) })),
    ],
    place: (span) => settings.lines.place(spanInFile(marked, span)),
  };
}

/** Describes the cursor's surroundings. Returns `undefined` if the position is not in PDDL. */
export function cursorAt(analysis: ProjectAnalysis, position: TextPosition): Cursor | undefined {
  const { line, column } = position;
  if (analysis.isSettings(position.file)) {
    const offset = analysis.settings.lines.offset(line, column);
    const marked = analysis.settings.stringAt(offset);
    if (!marked || !holdsPddl(marked.meta)) return undefined;
    const inner = marked.offsets.findLastIndex((each) => each <= offset);
    return cursorIn(embeddedFragment(analysis, marked), inner);
  }
  const document = analysis.documentAt(position);
  return document && cursorIn(fragmentOf(document), document.read.tree.lines.offset(line, column));
}

/** How many of the spans, which are in order, start at or before the offset. */
export function countStartingBy(spans: readonly Span[], offset: number): number {
  return firstPast(spans, ({ start }) => start > offset);
}

/** A list that lacks its closing parenthesis reaches up to whatever follows it. */
export function cursorIn(fragment: Fragment, offset: number): Cursor {
  const frames: CursorFrame[] = [];
  let items = fragment.tree.roots;
  for (;;) {
    let count = countStartingBy(items, offset);
    if (count > 0 && items[count - 1].start === offset && fragment.tree.text[offset] === '(') count--;
    const node: SyntaxNode | undefined = items[count - 1];
    const isInside = node && (node.kind === 'word' ? offset <= node.end : offset < node.end || !node.closed);
    const outer = frames.at(-1);
    if (outer) outer.index = isInside ? count - 1 : count;
    if (!isInside) return { fragment, offset, frames };
    if (node.kind === 'word') return { fragment, offset, frames, word: node };
    frames.push({
      list: node,
      role: outer ? roleOfItem(outer.list, outer.role, outer.index) : fragment.roleAt(node.start),
      index: 0,
    });
    items = node.items;
  }
}

export function isInComment({ fragment, offset }: Cursor): boolean {
  const { comments } = fragment.tree;
  const comment: Span | undefined = comments[countStartingBy(comments, offset - 1) - 1];
  return comment !== undefined && offset <= comment.end;
}

/** Innermost first, without those that are hidden. */
export function variablesInScope({ fragment, frames }: Cursor): TypedName[] {
  const scope = new Map(fragment.variables.map((variable) => [variable.name, variable]));
  const order: string[][] = [[...scope.keys()]];
  for (const { list, role } of frames) {
    const bound = variablesBoundBy(fragment.tree, list, role);
    const rule = headOf(list) === ':derived' ? calleeOf(fragment.lexicon, list.items[1], 'head') : undefined;
    bound.forEach(({ word, types }, index) => {
      const declared = types[0] === ROOT_TYPE ? rule?.overloads[0].parameters[index]?.types : undefined;
      scope.set(word.text, { name: word.text, types: declared ?? types });
    });
    order.unshift(bound.map(({ word }) => word.text));
  }
  return [...new Set(order.flat())].flatMap((name) => scope.get(name) ?? []);
}

/** The list that binds a variable at the cursor. */
export function binderOf({ fragment, frames }: Cursor, name: string): List | undefined {
  return frames.findLast(({ list, role }) =>
    variablesBoundBy(fragment.tree, list, role).some(({ word }) => word.text === name),
  )?.list;
}

const CALLEE_KINDS: Partial<Record<GrammarRole, CalleeKind[]>> = {
  condition: ['predicate'],
  effect: ['predicate'],
  literal: ['predicate'],
  fact: ['predicate'],
  head: ['predicate', 'function'],
  target: ['function'],
  expression: ['function'],
  step: ['action'],
  formula: ['predicate'],
};

/** What may be called by a list in this role. */
export function calleeKinds(role: GrammarRole): CalleeKind[] {
  return CALLEE_KINDS[role] ?? [];
}

/** What a list calls. Where its name has several meanings, one that takes as many arguments wins. */
export function calleeOf(
  lexicon: Lexicon,
  node: SyntaxNode | undefined,
  role: GrammarRole,
): { kind: CalleeKind; overloads: Signature[] } | undefined {
  if (node?.kind !== 'list') return undefined;
  const kinds: CalleeKind[] = role === 'unknown' ? ['predicate', 'function'] : calleeKinds(role);
  const meanings = kinds
    .map((kind) => ({ kind, overloads: lexicon.overloads(kind, headOf(node) ?? '') }))
    .filter(({ overloads }) => overloads.length > 0);
  const fits = ({ parameters }: Signature): boolean => parameters.length === node.items.length - 1;
  return meanings.find(({ overloads }) => overloads.some(fits)) ?? meanings[0];
}
