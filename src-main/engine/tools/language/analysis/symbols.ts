import type { Place } from '../../../pddl/diagnostic';
import type { NameKind, Occurrence } from '../../../pddl/syntax/read-result';
import { headOf, type List, wordText } from '../../../pddl/syntax/syntax';
import { type AnalysedDocument, PROJECT_FAMILY, type ProjectAnalysis } from './analysis';
import { binderOf, countStartingBy, cursorAt, cursorIn, type Fragment, fragmentOf } from './cursor';
import { occurrencesIn, occurrencesInSettings } from './occurrences';
import type { Reference, TextPosition } from './results';

/** What a name stands for. Namesakes at different levels are one symbol, and so are their like-named parameters. */
export interface NameSymbol {
  kind: NameKind;
  name: string;
  family: string;
  /** For a parameter, the action that it belongs to. */
  action?: string;
  /** For any other variable, the list that binds it. */
  scope?: { fragment: Fragment; list: List };
}

export interface Mention extends Reference {
  /** Absent in alibi.json. */
  document?: AnalysedDocument;
  /** In the document's text. */
  start: number;
}

function occurrenceAt<T extends Occurrence>(occurrences: T[], offset: number): T | undefined {
  const occurrence: T | undefined = occurrences[countStartingBy(occurrences, offset) - 1];
  return occurrence && offset <= occurrence.end ? occurrence : undefined;
}

export function actionNameOf(list: List | undefined): string | undefined {
  return headOf(list) === ':action' ? wordText(list?.items[1]) : undefined;
}

export function symbolAt(
  analysis: ProjectAnalysis,
  position: TextPosition,
): { symbol: NameSymbol; place: Place } | undefined {
  const document = analysis.documentAt(position);
  if (!document && !analysis.isSettings(position.file)) return undefined;
  const { lines } = document?.read.tree ?? analysis.settings;
  const occurrences = document ? occurrencesIn(document) : occurrencesInSettings(analysis);
  const occurrence: (Occurrence & { action?: string }) | undefined = occurrenceAt(
    occurrences,
    lines.offset(position.line, position.column),
  );
  if (!occurrence) return undefined;
  const { kind, name } = occurrence;
  const symbol: NameSymbol = { kind, name, family: document?.family ?? PROJECT_FAMILY };
  if (kind === 'variable') {
    const cursor = cursorAt(analysis, position);
    const list = cursor && binderOf(cursor, name);
    symbol.action = list ? actionNameOf(list) : occurrence.action;
    if (cursor && list && !symbol.action) symbol.scope = { fragment: cursor.fragment, list };
    else if (!symbol.action) return undefined;
  }
  return { symbol, place: lines.place(occurrence) };
}

function mentionsInScope(name: string, { fragment, list }: NonNullable<NameSymbol['scope']>): Mention[] {
  const mentions: Mention[] = [];
  const visit = ({ items }: List): void => {
    for (const item of items) {
      if (item.kind === 'list') visit(item);
      else if (item.text === name && binderOf(cursorIn(fragment, item.start), name) === list) {
        const role = mentions.length === 0 ? 'declaration' : 'read';
        mentions.push({ place: fragment.place(item), role, document: fragment.document, start: item.start });
      }
    }
  };
  visit(list);
  return mentions;
}

/** Every place where the symbol is written, in the whole of its family. */
export function mentionsOf(analysis: ProjectAnalysis, symbol: NameSymbol): Mention[] {
  const { kind, name, family, action, scope } = symbol;
  if (scope) return mentionsInScope(name, scope);
  const isNamed = (occurrence: Occurrence): boolean => occurrence.name === name && occurrence.kind === kind;
  const inDocuments = analysis.family(family).flatMap((document) => {
    const fragment = fragmentOf(document);
    return occurrencesIn(document)
      .filter(isNamed)
      .filter(({ start }) => !action || actionNameOf(binderOf(cursorIn(fragment, start), name)) === action)
      .map((occurrence): Mention => {
        const role = occurrence.role === 'declaration' ? 'declaration' : occurrence.writes ? 'write' : 'read';
        return { place: fragment.place(occurrence), role, document, start: occurrence.start };
      });
  });
  const inSettings = (family === PROJECT_FAMILY ? occurrencesInSettings(analysis) : [])
    .filter((occurrence) => isNamed(occurrence) && (!action || occurrence.action === action))
    .map((found): Mention => ({ place: analysis.settings.lines.place(found), role: 'read', start: found.start }));
  // Two levels may share a file.
  const byPlace = new Map([...inDocuments, ...inSettings].map((it) => [`${it.start} ${it.place.file}`, it]));
  return [...byPlace.values()];
}

/**
 * Lists the declarations. Those that apply at the position come first: in its own file, in its problem's domain, or
 * else the finest.
 */
export function declarationsOf(analysis: ProjectAnalysis, mentions: Mention[], position: TextPosition): Mention[] {
  const domainFile = analysis.documentAt(position)?.domain?.file;
  const rank = ({ place, document }: Mention): number =>
    place.file === position.file ? 1002 : place.file === domainFile ? 1001 : (document?.level ?? 0);
  return mentions.filter(({ role }) => role === 'declaration').sort((a, b) => rank(b) - rank(a));
}
