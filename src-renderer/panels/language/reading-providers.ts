/** The Monaco providers that explain and find. */
import type { languages } from 'monaco-editor/editor';
import type { Place } from '../../../src-main/engine/pddl/diagnostic';
import type { ColouredName, OutlineItem } from '../../../src-main/engine/tools/language/analysis/results';
import { type Monaco, rangeOf, uriOf } from '../../shell/monaco/monaco';
import { ALL_LANGUAGES, fileIn, PDDL_LANGUAGES, plainMarkdown, positionIn, request } from './requests';

const SYMBOL_ICONS: Record<OutlineItem['kind'], keyof typeof languages.SymbolKind> = {
  definition: 'Module',
  section: 'Namespace',
  type: 'Class',
  predicate: 'Function',
  function: 'Number',
  action: 'Event',
  rule: 'Interface',
  object: 'Constant',
  key: 'Property',
};

/** The editor theme's token for each kind of name. */
const TOKENS: Record<ColouredName['kind'], string> = {
  type: 'type',
  predicate: 'function',
  function: 'property',
  action: 'method',
  object: 'enumMember',
  variable: 'parameter',
};
const TOKEN_TYPES = Object.values(TOKENS);

function locationOf(place: Place): languages.Location {
  return { uri: uriOf(place.file), range: rangeOf(place) };
}

function symbolOf(
  monaco: Monaco,
  { name, detail = '', kind, place, selection, children }: OutlineItem,
): languages.DocumentSymbol {
  return {
    name,
    detail,
    kind: monaco.languages.SymbolKind[SYMBOL_ICONS[kind]],
    tags: [],
    range: rangeOf(place),
    selectionRange: rangeOf(selection),
    children: children.map((child) => symbolOf(monaco, child)),
  };
}

/** Encodes each name as five numbers, with its position relative to the name before, as Monaco expects. */
function encoded(names: ColouredName[]): Uint32Array {
  return Uint32Array.from(
    names.flatMap(({ line, column, length, kind, writes }, index) => {
      const previous = names[index - 1] ?? { line: 1, column: 1 };
      const start = column - (line === previous.line ? previous.column : 1);
      return [line - previous.line, start, length, TOKEN_TYPES.indexOf(TOKENS[kind]), Number(writes)];
    }),
  );
}

function registerHelp({ languages }: Monaco): void {
  languages.registerHoverProvider(ALL_LANGUAGES, {
    async provideHover(model, position, token) {
      const hover = await request('hover', positionIn(model, position), token);
      const code = hover?.code ? [{ value: `\`\`\`pddl\n${hover.code}\n\`\`\`` }] : [];
      const prose = hover?.paragraphs.map((text) => plainMarkdown(text).value).join('  \n') ?? '';
      return hover && { range: rangeOf(hover.place), contents: [...code, { value: prose }] };
    },
  });
  languages.registerSignatureHelpProvider(ALL_LANGUAGES, {
    signatureHelpTriggerCharacters: [' '],
    signatureHelpRetriggerCharacters: [')'],
    async provideSignatureHelp(model, position, token) {
      const help = await request('signatureHelp', positionIn(model, position), token);
      if (!help) return undefined;
      const signatures = help.signatures.map((it) => ({
        ...it,
        parameters: it.parameters.map((label) => ({ label })),
      }));
      return { value: { ...help, signatures }, dispose() {} };
    },
  });
}

function registerNavigation({ languages }: Monaco): void {
  languages.registerDefinitionProvider(ALL_LANGUAGES, {
    provideDefinition: async (model, position, token) =>
      (await request('definition', positionIn(model, position), token))?.map(locationOf),
  });
  languages.registerReferenceProvider(ALL_LANGUAGES, {
    provideReferences: async (model, position, { includeDeclaration }, token) =>
      (await request('references', positionIn(model, position), token))
        ?.filter(({ role }) => includeDeclaration || role !== 'declaration')
        .map(({ place }) => locationOf(place)),
  });
}

function registerStructure(monaco: Monaco): void {
  const { languages } = monaco;
  languages.registerDocumentSymbolProvider(ALL_LANGUAGES, {
    provideDocumentSymbols: async (model, token) =>
      (await request('outline', fileIn(model), token))?.map((item) => symbolOf(monaco, item)),
  });
  languages.registerFoldingRangeProvider('pddl', {
    provideFoldingRanges: async (model, _, token) =>
      (await request('folds', fileIn(model), token))?.map(({ line, endLine, isComment }) => ({
        start: line,
        end: endLine,
        kind: isComment ? languages.FoldingRangeKind.Comment : undefined,
      })),
  });
  // Tokens are provided by range, so that a large problem costs only the lines in view.
  languages.registerDocumentRangeSemanticTokensProvider(PDDL_LANGUAGES, {
    getLegend: () => ({ tokenTypes: TOKEN_TYPES, tokenModifiers: ['modification'] }),
    async provideDocumentRangeSemanticTokens(model, { startLineNumber: line, endLineNumber: endLine }, token) {
      const names = await request('colours', { ...fileIn(model), line, endLine }, token);
      return names && { data: encoded(names) };
    },
  });
}

export function registerReading(monaco: Monaco): void {
  registerHelp(monaco);
  registerNavigation(monaco);
  registerStructure(monaco);
}
