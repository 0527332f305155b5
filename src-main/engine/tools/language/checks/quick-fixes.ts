import type { Diagnostic, Place } from '../../../pddl/diagnostic';
import { type Domain, ROOT_TYPE, type TypedName } from '../../../pddl/model';
import { printSignature } from '../../../pddl/printing/print';
import { headOf, wordText } from '../../../pddl/syntax/syntax';
import type { AnalysedDocument, ProjectAnalysis } from '../analysis/analysis';
import { type Cursor, cursorIn, fragmentOf } from '../analysis/cursor';
import type { QuickFix, TextEdit } from '../analysis/results';
import { actionNameOf } from '../analysis/symbols';
import { diagnose } from './diagnostics';
import { addedToSection, appended, gapLike, insertion, typedEntry, withoutItem } from './list-edits';

const MOST_DIAGNOSTICS = 20;
const RENEWING: QuickFix = { title: 'Renew the derived levels', edits: [], command: 'renew' };
const SUGGESTION = /(?:did you mean|the nearest known key is) "([^"]+)"/;

function overlaps(a: Place, b: Place): boolean {
  const isBefore = (first: Place, second: Place): boolean =>
    first.endLine < second.line || (first.endLine === second.line && first.endColumn < second.column);
  return a.file === b.file && !isBefore(a, b) && !isBefore(b, a);
}

/** The fixes for the diagnostics that touch the place, the likeliest first. */
export function quickFixes(analysis: ProjectAnalysis, place: Place): QuickFix[] {
  const fixes = diagnose(analysis)
    .filter((diagnostic) => overlaps(diagnostic, place))
    .slice(0, MOST_DIAGNOSTICS)
    .flatMap((diagnostic) => {
      if (['stale-level', 'unread-file'].includes(diagnostic.code)) return [RENEWING];
      const document = analysis.documentAt(diagnostic);
      return [...respelling(analysis, diagnostic), ...(document ? fixesIn(analysis, document, diagnostic) : [])];
    });
  return [...new Map(fixes.map((each) => [each.title, each])).values()];
}

function fix(title: string, edit: TextEdit | undefined): QuickFix[] {
  return edit ? [{ title, edits: [edit] }] : [];
}

function placeOf({ file, line, column, endLine, endColumn }: Place): Place {
  return { file, line, column, endLine, endColumn };
}

function respelling(analysis: ProjectAnalysis, diagnostic: Diagnostic): QuickFix[] {
  const { file, line, column, data, message } = diagnostic;
  const isSetting = analysis.isSettings(file);
  const suggestion = data?.suggestion ?? (isSetting ? SUGGESTION.exec(message)?.[1] : undefined);
  if (suggestion === undefined) return [];
  const isQuoted = isSetting && analysis.settings.text[analysis.settings.lines.offset(line, column)] === '"';
  const text = isQuoted ? JSON.stringify(suggestion) : suggestion;
  return fix(`Change to "${suggestion}"`, { place: placeOf(diagnostic), text });
}

function fixesIn(analysis: ProjectAnalysis, document: AnalysedDocument, diagnostic: Diagnostic): QuickFix[] {
  const {
    code,
    line,
    column,
    data: { name = '', requirement, parameters, types = [ROOT_TYPE], insert } = {},
  } = diagnostic;
  const { tree } = document.read;
  const start = tree.lines.offset(line, column);
  const cursor = cursorIn(fragmentOf(document), tree.text[start] === '(' ? start + 1 : start);
  const domain = document.domain ?? document;
  const where = domain === document ? '' : ` in ${domain.file}`;
  if (insert) return fix(`Insert "${insert.text}"`, insertion(tree, insert.offset, insert.text));
  if (requirement) return fix(`Add ${requirement}${where}`, addedToSection(domain, ':requirements', requirement));
  switch (code) {
    case 'extra-parenthesis':
      return fix('Remove ")"', { place: placeOf(diagnostic), text: '' });
    case 'undeclared-predicate':
    case 'undeclared-function': {
      const section = code === 'undeclared-predicate' ? ':predicates' : ':functions';
      const takesLists = cursor.frames.at(-1)?.list.items.some(({ kind }) => kind === 'list');
      if (!parameters || takesLists || (section === ':functions' && domain.kind !== 'domain')) return [];
      const signature = printSignature({ name, parameters });
      return fix(`Declare ${signature}${where}`, addedToSection(domain, section, signature));
    }
    case 'undeclared-type':
      return domain.kind === 'domain'
        ? fix(`Declare the type "${name}"${where}`, addedToSection(domain, ':types', name))
        : [];
    case 'undeclared-object': {
      const [section, what] = document.kind === 'domain' ? [':constants', 'constant'] : [':objects', 'object'];
      return fix(
        `Declare the ${what} "${name}"`,
        addedToSection(document, section, { name, types: types.slice(0, 1) }),
      );
    }
    case 'unbound-variable':
      return fix(`Add the parameter ${name}`, addedParameter(cursor, { name, types }));
    case 'missing-at-finer-level':
      return declarationAtFinerLevel(analysis, document, cursor);
    case 'duplicate-fact':
      return fix('Remove the repeated fact', removed(cursor, 'list'));
    case 'unused-predicate':
    case 'unused-function':
      return fix(`Remove "${name}"`, removed(cursor, 'list'));
    default:
      return code.startsWith('unused-') ? fix(`Remove "${name}"`, removed(cursor, 'word')) : [];
  }
}

function removed({ fragment, frames }: Cursor, what: 'word' | 'list'): TextEdit | undefined {
  const frame = frames.at(what === 'word' ? -1 : -2);
  return frame && withoutItem(fragment.tree, frame.list, frame.index);
}

function addedParameter({ fragment: { tree }, frames }: Cursor, parameter: TypedName): TextEdit | undefined {
  const action = frames[1]?.list;
  if (!actionNameOf(action)) return undefined;
  const keyword = action.items.findIndex((item) => wordText(item) === ':parameters');
  const list = action.items[keyword + 1];
  if (keyword >= 0) return list?.kind === 'list' ? appended(tree, list, typedEntry(list.items, parameter)) : undefined;
  const text = `${gapLike(tree, action.items[2])}:parameters (${typedEntry([], parameter)})`;
  return insertion(tree, action.items[1].end, text);
}

function declarationAtFinerLevel(
  analysis: ProjectAnalysis,
  { level, read }: AnalysedDocument,
  cursor: Cursor,
): QuickFix[] {
  const finer = level === undefined ? undefined : analysis.levels[level];
  const section = headOf(cursor.frames[1]?.list) ?? '';
  const { predicates, functions } = read.model as Domain;
  const name = cursor.word?.text;
  if (!finer || name === undefined) return [];
  const signature = (section === ':functions' ? functions : predicates).find((each) => each.name === name);
  const entry = section === ':types' ? name : section !== ':constants' && signature && printSignature(signature);
  return entry ? fix(`Declare ${entry} in ${finer.file}`, addedToSection(finer, section, entry)) : [];
}
