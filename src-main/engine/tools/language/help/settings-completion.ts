import { getLocation, type Location } from 'jsonc-parser';
import { typesText } from '../../../pddl/printing/print';
import type { Span } from '../../../pddl/syntax/line-index';
import type { PddlMeta } from '../../../project/settings/schema-parts';
import { PROJECT_FILE } from '../../../project/source/source';
import type { ProjectAnalysis } from '../analysis/analysis';
import { parametersOf } from '../analysis/cursor';
import type { Completion, Completions, TextPosition } from '../analysis/results';
import {
  childSchemas,
  choicesOf,
  descriptionOf,
  keyMeta,
  type SettingSchema,
  valueMeta,
} from '../analysis/schema-tree';
import { holdsPddl, type MarkedString } from '../analysis/settings-document';
import { escapeSnippet } from './keyword-help';
import { shortlist } from './shortlist';

/** The keys, values and names that the schema and the levels allow at a position of alibi.json. */
export function completeSetting(analysis: ProjectAnalysis, { line, column }: TextPosition): Completions | undefined {
  const { settings } = analysis;
  const offset = settings.lines.offset(line, column);
  const marked = settings.stringAt(offset);
  if (marked?.meta === 'phrase') return completePhrase(analysis, marked, offset);
  const location = getLocation(settings.text, offset);
  const token = tokenAt(settings.text, location, offset);
  if (!token) return undefined;
  const items = location.isAtPropertyKey ? keysAt(analysis, location, token) : valuesAt(analysis, location);
  const typed = settings.text.slice(token.start, offset).replace('"', '');
  return shortlist(items, typed, settings.lines.place(token));
}

/** What a completion replaces: the string around the offset with its quotes, or a bare word. Nothing in a comment. */
function tokenAt(text: string, { previousNode: node }: Location, offset: number): Span | undefined {
  const before = text.slice(text.lastIndexOf('\n', offset - 1) + 1, offset);
  if (before.replace(/"(?:\\.|[^"\\])*"?/g, '').includes('//')) return undefined;
  if (node && text[node.offset] === '"' && node.offset < offset && offset <= node.offset + node.length) {
    const isClosed = node.length > 1 && text[node.offset + node.length - 1] === '"';
    return { start: node.offset, end: isClosed ? node.offset + node.length : offset };
  }
  return { start: offset - (/[\w.$-]*$/.exec(before)?.[0].length ?? 0), end: offset };
}

function completePhrase({ settings, lexicon }: ProjectAnalysis, marked: MarkedString, offset: number): Completions {
  const typed = /\?[\p{L}\p{N}_-]*$/u.exec(settings.text.slice(marked.start, offset))?.[0];
  const items = parametersOf(lexicon, typed && marked.action).map(
    ({ name, types }): Completion => ({
      label: name,
      kind: 'variable',
      detail: typesText(types),
      insert: escapeSnippet(name),
    }),
  );
  return shortlist(items, '', settings.lines.place({ start: offset - (typed?.length ?? 0), end: offset }));
}

function quoted(value: unknown): string {
  return escapeSnippet(JSON.stringify(value));
}

function namesFor({ lexicon, source }: ProjectAnalysis, meta: PddlMeta | undefined): Completion[] {
  if (!meta || holdsPddl(meta) || meta === 'phrase') return [];
  if (meta === 'file') {
    const files = Object.keys({ ...source.files, ...source.binaries }).filter((file) => file !== PROJECT_FILE);
    return files.sort().map((label) => ({ label, kind: 'file', insert: quoted(label) }));
  }
  const kinds = [meta].flat();
  // Beside types, a predicate stands for a kind of object.
  const isKindOfObject = (name: string): boolean =>
    lexicon.overloads('predicate', name).some(({ parameters }) => parameters.length === 1);
  return kinds.flatMap((kind) =>
    lexicon
      .names(kind)
      .filter((name) => kind !== 'predicate' || !kinds.includes('type') || isKindOfObject(name))
      .map((label) => ({ label, kind, detail: kind, insert: quoted(label) })),
  );
}

function siteNames({ settings }: ProjectAnalysis): Completion[] {
  return (settings.nodeAt(['sites'])?.children ?? []).flatMap((_, index): Completion[] => {
    const label: unknown = settings.nodeAt(['sites', index, 'name'])?.value;
    return typeof label === 'string' ? [{ label, kind: 'value', detail: 'site', insert: quoted(label) }] : [];
  });
}

function valueSnippet(schemas: SettingSchema[]): string {
  const [{ type, default: usual } = {} as SettingSchema] = schemas.filter((schema) => schema.type);
  const choices = choicesOf(schemas);
  if (choices.length === 1) return quoted(choices[0]);
  if (type === 'object' || type === 'array' || type === 'string') {
    return { object: '{$1}', array: '[$1]', string: '"$1"' }[type];
  }
  return usual === undefined ? '$1' : `\${1:${quoted(usual)}}`;
}

function keysAt(analysis: ProjectAnalysis, location: Location, token: Span): Completion[] {
  const { settings } = analysis;
  const path = location.path.slice(0, -1);
  const schemas = settings.schemasAt(path);
  const written = (settings.nodeAt(path)?.children ?? []).flatMap(({ children }) =>
    children?.[0] && children[0].offset !== token.start ? [children[0].value as string] : [],
  );
  const known = [...new Set(schemas.flatMap(({ properties }) => Object.keys(properties ?? {})))]
    .filter((label) => label !== '$schema')
    .map((label): Completion => {
      const documentation = descriptionOf(childSchemas(schemas, label));
      return { label, kind: 'key', documentation, insert: quoted(label) };
    });
  const following = settings.text.slice(token.end).trimStart()[0];
  return [...known, ...namesFor(analysis, keyMeta(schemas))]
    .filter(({ label }) => !written.includes(label))
    .map((item) => {
      if (following === ':') return item;
      const values = childSchemas(schemas, item.label);
      const continues = choicesOf(values).length > 1 || (valueMeta(values) ?? 'phrase') !== 'phrase';
      return { ...item, continues, insert: `${item.insert}: ${valueSnippet(values)}${following === '"' ? ',' : ''}` };
    });
}

function valuesAt(analysis: ProjectAnalysis, { path }: Location): Completion[] {
  const { settings } = analysis;
  const schemas = settings.schemasAt(path);
  const list = typeof path.at(-1) === 'number' ? settings.nodeAt(path.slice(0, -1))?.children : undefined;
  const siblings = (list ?? []).filter((_, index) => index !== path.at(-1)).map(({ value }) => value as unknown);
  const choices = choicesOf(schemas).map(
    (choice): Completion => ({ label: String(choice), kind: 'value', insert: quoted(choice) }),
  );
  const sites = schemas.some((schema) => schema.names === 'site') ? siteNames(analysis) : [];
  return [...choices, ...sites, ...namesFor(analysis, valueMeta(schemas))].filter(
    ({ label }) => !siblings.includes(label),
  );
}
