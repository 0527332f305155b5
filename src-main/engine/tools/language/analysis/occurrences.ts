import { hasErrors } from '../../../pddl/diagnostic';
import { isVariable } from '../../../pddl/model';
import type { NameKind, Occurrence, Read } from '../../../pddl/syntax/read-result';
import { normalName } from '../../../pddl/syntax/scanner';
import { headOf, type List, type SyntaxNode, type Word, wordText } from '../../../pddl/syntax/syntax';
import type { AnalysedDocument, ProjectAnalysis } from './analysis';
import { calleeOf, embeddedFragment, type Fragment, fragmentOf } from './cursor';
import { type GrammarRole, roleOfItem } from './grammar';
import { holdsPddl, type MarkedString, spanInFile } from './settings-document';

/** A name in alibi.json. A variable there is a parameter of `action`, if that is set. */
export interface SettingOccurrence extends Occurrence {
  action?: string;
}

export const PHRASE_VARIABLE = /\?[\p{L}\p{M}\p{N}_]+(?:-[\p{L}\p{M}\p{N}_]+)*/gu;
const DECLARING_ROLES: GrammarRole[] = ['definition', 'header', 'section', 'signature', 'variables', 'head'];

const inDocuments = new WeakMap<Read<unknown>, Occurrence[]>();
const inSettings = new WeakMap<ProjectAnalysis, SettingOccurrence[]>();

/** Every name of a document in order, also those in the parts that the reader gave up on. */
export function occurrencesIn(document: AnalysedDocument): Occurrence[] {
  const { read } = document;
  let occurrences = inDocuments.get(read);
  if (!occurrences) {
    occurrences = read.occurrences();
    if (document.kind === 'calls' || hasErrors(read.diagnostics)) {
      const known = new Set(occurrences.map(({ start }) => start));
      const missed = guessOccurrences(fragmentOf(document), known, document.kind);
      occurrences = [...occurrences, ...missed].sort((a, b) => a.start - b.start);
    }
    inDocuments.set(read, occurrences);
  }
  return occurrences;
}

/** Tells names by their place alone, leaving out those that start at a `known` offset. */
function guessOccurrences({ tree, roleAt, lexicon }: Fragment, known: Set<number>, kind?: string): Occurrence[] {
  const found: Occurrence[] = [];
  const kindOf = ({ text }: Word, list: List, listRole: GrammarRole, index: number): NameKind | undefined => {
    if (isVariable(text)) return 'variable';
    if (index === 0) return calleeOf(lexicon, list, listRole)?.kind;
    const isTyping = wordText(list.items[index - 1]) === '-' || headOf(list) === 'either';
    if (isTyping && lexicon.declares('type', text)) return 'type';
    if (DECLARING_ROLES.includes(listRole)) return undefined;
    return (['object', 'function'] as const).find((each) => lexicon.declares(each, text));
  };
  const visit = (list: List, listRole: GrammarRole): void => {
    list.items.forEach((item, index) => {
      if (item.kind === 'list') visit(item, roleOfItem(list, listRole, index));
      else if (!known.has(item.start)) {
        const guess = kindOf(item, list, listRole, index);
        if (guess) found.push({ kind: guess, name: item.text, role: 'use', start: item.start, end: item.end });
      }
    });
  };
  const isOwn = (root: SyntaxNode): root is List =>
    root.kind === 'list' && (headOf(root) !== 'define' || tree.roots.length === 1 || headOf(root.items[1]) === kind);
  for (const root of tree.roots.filter(isOwn)) visit(root, roleAt(root.start));
  // The pool or the agent that a script's line names.
  for (const root of kind === 'calls' ? tree.roots : []) {
    if (root.kind === 'list' || roleAt(root.start) !== 'formula') continue;
    const guess = (['object', 'type'] as const).find((each) => lexicon.declares(each, root.text));
    if (guess) found.push({ kind: guess, name: root.text, role: 'use', start: root.start, end: root.end });
  }
  return found;
}

function occurrencesInString(analysis: ProjectAnalysis, marked: MarkedString): Occurrence[] {
  const { meta, value } = marked;
  if (meta === 'file') return [];
  if (holdsPddl(meta)) return guessOccurrences(embeddedFragment(analysis, marked), new Set());
  const use = (kind: NameKind, written: string, start: number): Occurrence => {
    return { kind, name: normalName(written), role: 'use', start, end: start + written.length };
  };
  if (meta === 'phrase') {
    return Array.from(value.matchAll(PHRASE_VARIABLE), (match) => use('variable', match[0], match.index));
  }
  const kinds = [meta].flat();
  const written = value.trim();
  const kind = kinds.find((each) => analysis.lexicon.declares(each, normalName(written))) ?? kinds[0];
  return written ? [use(kind, written, value.indexOf(written))] : [];
}

export function occurrencesInSettings(analysis: ProjectAnalysis): SettingOccurrence[] {
  let occurrences = inSettings.get(analysis);
  if (!occurrences) {
    occurrences = (analysis.source.bare ? [] : analysis.settings.strings).flatMap((marked) =>
      occurrencesInString(analysis, marked).map((occurrence) => ({
        ...occurrence,
        ...spanInFile(marked, occurrence),
        action: marked.action,
      })),
    );
    inSettings.set(analysis, occurrences);
  }
  return occurrences;
}
