import type { Place } from '../../pddl/diagnostic';
import { ASSIGNMENTS, CONNECTIVES } from '../../pddl/keywords';
import { ROOT_TYPE, TOTAL_COST } from '../../pddl/model';
import { isValidName } from '../../pddl/reading/parts/typed-list';
import type { NameKind } from '../../pddl/syntax/read-result';
import { normalName } from '../../pddl/syntax/scanner';
import { type List, numberOf, type SyntaxNode } from '../../pddl/syntax/syntax';
import { CLOCK_FUNCTIONS, PROJECT_FAMILY, type ProjectAnalysis } from './analysis/analysis';
import { binderOf, cursorIn, fragmentOf, variablesInScope } from './analysis/cursor';
import { occurrencesIn, occurrencesInSettings, PHRASE_VARIABLE } from './analysis/occurrences';
import type { EditRefusal, TextEdit, TextPosition } from './analysis/results';
import { type Mention, mentionsOf, type NameSymbol, symbolAt } from './analysis/symbols';

const BUILT_IN = [ROOT_TYPE, TOTAL_COST];
const RESERVED = [...BUILT_IN, ...CONNECTIVES, ...ASSIGNMENTS, 'either', 'define', 'number'];

/** Kinds that a condition or a setting could not tell apart. */
const RIVALS: Record<Exclude<NameKind, 'variable'>, NameKind[]> = {
  type: ['type'],
  predicate: ['predicate', 'function'],
  function: ['function', 'predicate'],
  action: ['action'],
  object: ['object'],
};

function renamable(
  analysis: ProjectAnalysis,
  position: TextPosition,
): { symbol: NameSymbol; place: Place } | EditRefusal {
  const found = symbolAt(analysis, position);
  if (!found) return { refusal: 'Only a type, predicate, function, action, object or variable can be renamed.' };
  const { kind, name } = found.symbol;
  const isBuiltIn = (kind === 'type' && name === ROOT_TYPE) || (kind === 'function' && name === TOTAL_COST);
  if (kind === 'function' && analysis.hasClock && CLOCK_FUNCTIONS.includes(name)) {
    return { refusal: `The project's clock sets "${name}", so it cannot be renamed.` };
  }
  return isBuiltIn ? { refusal: `"${name}" is part of PDDL, so it cannot be renamed.` } : found;
}

/** The word that a rename at the position would change. */
export function prepareRename(analysis: ProjectAnalysis, position: TextPosition): { place: Place } | EditRefusal {
  const found = renamable(analysis, position);
  return 'refusal' in found ? found : { place: found.place };
}

/** The edits to every file that writes the name. A variable may be given without its `?`. */
export function rename(
  analysis: ProjectAnalysis,
  request: TextPosition & { newName: string },
): { edits: TextEdit[] } | EditRefusal {
  const found = renamable(analysis, request);
  if ('refusal' in found) return found;
  const { symbol } = found;
  const typed = request.newName.trim();
  const text = symbol.kind === 'variable' && !typed.startsWith('?') ? `?${typed}` : typed;
  const name = normalName(text);
  const mentions = mentionsOf(analysis, symbol);
  const refusal = badName(symbol, text, mentions) ?? (name === symbol.name ? undefined : clash(analysis, symbol, name));
  return refusal ? { refusal } : { edits: mentions.map(({ place }) => ({ place, text })) };
}

/** Returns why the project's levels cannot declare this name, if they cannot. */
export function faultOfNewName(analysis: ProjectAnalysis, kind: NameKind, text: string): string | undefined {
  const symbol = { kind, name: normalName(text), family: PROJECT_FAMILY };
  return badName(symbol, text, []) ?? clash(analysis, symbol, symbol.name);
}

function badName({ kind }: NameSymbol, text: string, mentions: Mention[]): string | undefined {
  const name = normalName(text);
  const isNumber = numberOf({ kind: 'word', text: name, start: 0, end: 0 }) !== undefined;
  const fitsPhrase = kind !== 'variable' || text.match(PHRASE_VARIABLE)?.[0] === text;
  const isInSettings = mentions.some(({ document }) => !document);
  if (!isValidName(kind === 'variable' ? name.slice(1) : name) || isNumber || name.endsWith('-')) {
    return `"${text}" cannot be a name: use letters, digits, "-" and "_".`;
  }
  if (isInSettings && !fitsPhrase) return `"${text}" would not read as one variable in alibi.json.`;
  return RESERVED.includes(name) ? `"${name}" is a keyword of PDDL.` : undefined;
}

function clash(analysis: ProjectAnalysis, symbol: NameSymbol, name: string): string | undefined {
  if (symbol.kind === 'variable') {
    return capturesVariable(analysis, symbol, name) ? `There is already a variable ${name} here.` : undefined;
  }
  const rivals = [...RIVALS[symbol.kind]];
  // A setting that takes a type or a predicate means the type where there are both.
  const settings = symbol.family === PROJECT_FAMILY ? occurrencesInSettings(analysis) : [];
  const isSet = (kind: NameKind, wanted: string): boolean =>
    settings.some((it) => it.kind === kind && it.name === wanted && takesTypeOrPredicate(analysis, it.start));
  if (symbol.kind === 'predicate' && isSet('predicate', symbol.name)) rivals.push('type');
  if (symbol.kind === 'type' && isSet('predicate', name)) rivals.push('predicate');
  for (const document of analysis.family(symbol.family)) {
    const taken = occurrencesIn(document).find(
      (it) => it.name === name && it.role === 'declaration' && rivals.includes(it.kind),
    );
    if (taken) return `${document.file} already declares the ${taken.kind} "${name}".`;
  }
  return undefined;
}

function takesTypeOrPredicate({ settings }: ProjectAnalysis, offset: number): boolean {
  const meta = settings.stringAt(offset)?.meta;
  return Array.isArray(meta) && meta.includes('type');
}

function writes(node: SyntaxNode, name: string): boolean {
  return node.kind === 'word' ? node.text === name : node.items.some((item) => writes(item, name));
}

/** Whether the new name is written where the variable is in scope, or is in scope where it is written. */
function capturesVariable(analysis: ProjectAnalysis, symbol: NameSymbol, name: string): boolean {
  const { scope } = symbol;
  if (scope) {
    const outer = variablesInScope(cursorIn(scope.fragment, scope.list.start + 1));
    return writes(scope.list, name) || outer.some((variable) => variable.name === name);
  }
  if (mentionsOf(analysis, { ...symbol, name }).some(({ role }) => role === 'declaration')) return true;
  const actions = mentionsOf(analysis, symbol).flatMap(({ document, role, start }): List | List[] =>
    document && role === 'declaration' ? (binderOf(cursorIn(fragmentOf(document), start), symbol.name) ?? []) : [],
  );
  return actions.some((action) => writes(action, name));
}
