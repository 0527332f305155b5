import type { Domain, Problem } from '../../../pddl/model';
import { printSignature, typesText } from '../../../pddl/printing/print';
import { headOf, wordText } from '../../../pddl/syntax/syntax';
import type { ProjectAnalysis } from '../analysis/analysis';
import { cursorAt, cursorIn, fragmentOf, parametersOf, variablesInScope } from '../analysis/cursor';
import { commentOf, documentationOf } from '../analysis/doc-comment';
import type { Hover, TextPosition } from '../analysis/results';
import { actionNameOf, declarationsOf, type Mention, mentionsOf, type NameSymbol, symbolAt } from '../analysis/symbols';
import { KEYWORDS } from './keyword-help';
import { settingHover } from './settings-hover';

export function hover(analysis: ProjectAnalysis, position: TextPosition): Hover | undefined {
  const found = symbolAt(analysis, position);
  if (found) {
    const { symbol, place } = found;
    const text =
      symbol.kind === 'variable' ? aboutVariable(analysis, symbol, position) : aboutName(analysis, symbol, position);
    if (text) return { place, code: text.code, paragraphs: text.paragraphs.filter((it) => it !== undefined) };
  }
  const cursor = cursorAt(analysis, position);
  const help = KEYWORDS.get(cursor?.word?.text ?? '')?.help;
  if (cursor?.word && help) return { place: cursor.fragment.place(cursor.word), paragraphs: [help] };
  return analysis.isSettings(position.file) ? settingHover(analysis, position) : undefined;
}

interface HoverText {
  code: string;
  paragraphs: (string | undefined)[];
}

function aboutVariable(
  analysis: ProjectAnalysis,
  { name, action }: NameSymbol,
  position: TextPosition,
): HoverText | undefined {
  const cursor = cursorAt(analysis, position);
  const scope = cursor ? variablesInScope(cursor) : parametersOf(analysis.lexicon, action);
  const variable = scope.find((each) => each.name === name);
  const paragraphs = [action && `A parameter of ${action}.`];
  return variable && { code: `${name} - ${typesText(variable.types)}`, paragraphs };
}

function aboutName(analysis: ProjectAnalysis, symbol: NameSymbol, position: TextPosition): HoverText | undefined {
  const { kind, name, family } = symbol;
  const mentions = mentionsOf(analysis, symbol);
  const [declaration] = declarationsOf(analysis, mentions, position);
  const document = declaration?.document;
  if (!document || kind === 'variable') return undefined;
  const { lexicon, read } = document;
  const levels = levelsHaving(analysis, symbol);
  if (kind === 'type' || kind === 'object') {
    const declared = (read.model as Domain).types?.find((type) => type.name === name)?.parents;
    const types = (kind === 'type' ? declared : lexicon.objects.get(name)?.types) ?? [];
    const comment = commentOf(read.tree, { start: declaration.start, end: declaration.start });
    return { code: `${name} - ${typesText(types)}`, paragraphs: [comment, levels] };
  }
  const [signature] = lexicon.overloads(kind, name);
  if (!signature) return undefined;
  const list = cursorIn(fragmentOf(document), declaration.start).frames.at(-1)?.list;
  const comment = (list && commentOf(read.tree, list)) ?? documentationOf(analysis, family, kind, name);
  const usage = kind === 'action' ? [] : usageOf(analysis, mentions, position);
  return { code: printSignature(signature), paragraphs: [comment, ...usage, levels] };
}

/** In a domain, by that level's actions; elsewhere, by those of any level. */
function usageOf(analysis: ProjectAnalysis, mentions: Mention[], position: TextPosition): string[] {
  const here = analysis.documentAt(position);
  const users = (role: Mention['role']): string[] => {
    const names = mentions.flatMap(({ document, start, role: own }) => {
      if (own !== role || document?.kind !== 'domain' || (here?.kind === 'domain' && document.file !== here.file))
        return [];
      const section = cursorIn(fragmentOf(document), start).frames[1]?.list;
      if (headOf(section) === ':axiom') return 'an axiom';
      const head = headOf(section?.items[1]);
      return actionNameOf(section) ?? (wordText(section?.items[0]) === ':derived' ? `the rule for ${head}` : []);
    });
    return [...new Set(names)];
  };
  const [readers, writers] = [users('read'), users('write')];
  return [
    readers.length > 0 ? `Read by ${readers.join(', ')}.` : 'No action reads it.',
    writers.length > 0 ? `Written by ${writers.join(', ')}.` : 'No action writes it.',
  ];
}

function levelsHaving(analysis: ProjectAnalysis, { kind, name, family }: NameSymbol): string | undefined {
  const { levels } = analysis;
  if (levels.length < 2 || kind === 'variable' || family !== levels.find(Boolean)?.family) return undefined;
  const isProjected = (level: number): boolean =>
    analysis.loaded.project?.levels[level].problem.objects.some((object) => object.name === name) ??
    hasObject(analysis, level, name);
  const numbers = levels.flatMap((level, index) =>
    level?.lexicon.declares(kind, name) || (kind === 'object' && isProjected(index)) ? [index + 1] : [],
  );
  if (numbers.length === 0) return 'No level has it.';
  if (numbers.length === levels.length) return 'At every level.';
  return `Only at level${numbers.length > 1 ? 's' : ''} ${numbers.join(', ')}.`;
}

/** While the project has errors: whether the level declares the type of that object of the problem. */
function hasObject({ documents, levels }: ProjectAnalysis, level: number, name: string): boolean {
  const problem = documents.find(({ kind }) => kind === 'problem')?.read.model as Problem | undefined;
  const types = problem?.objects.find((object) => object.name === name)?.types ?? [];
  return types.some((type) => levels[level]?.lexicon.declares('type', type));
}
