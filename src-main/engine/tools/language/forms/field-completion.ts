import { type JsonPath, withJsonValue } from '../../../project/json-edit';
import { settingsText } from '../../../project/loading/load';
import { PROJECT_FILE } from '../../../project/source/source';
import type { ProjectAnalysis } from '../analysis/analysis';
import { parametersOf } from '../analysis/cursor';
import type { Completion } from '../analysis/results';
import { complete } from '../help/completion';
import { writtenPath } from './settings-edits';

/** The text in the field for a setting, which has not been written to the file. */
export interface FieldDraft {
  path: JsonPath;
  text: string;
  cursor: number;
}

export interface FieldSuggestion extends Pick<Completion, 'label' | 'kind' | 'detail'> {
  text: string;
  /** The parts of `text` that are still to be filled in, in order. */
  gaps: [start: number, end: number][];
}

export interface FieldSuggestions {
  /** The part of the field's text that a suggestion replaces. */
  start: number;
  end: number;
  items: FieldSuggestion[];
}

const MOST_SUGGESTIONS = 50;
const SNIPPET_PART = /\\(.)|\$\d+|\$\{\d+:((?:\\.|[^}\\])*)\}|[^$\\]+/gs;

/** Suggests what the editor would, if the draft stood in alibi.json. */
export function completeField(analysis: ProjectAnalysis, { path, text, cursor }: FieldDraft): FieldSuggestions {
  const before = settingsText(analysis.source);
  const written = writtenPath(before, path);
  const edited = analysis.withFile(PROJECT_FILE, withJsonValue(before, written, text));
  const { settings, lexicon } = edited;
  const marked = settings.stringAt((settings.nodeAt(written)?.offset ?? -2) + 1);
  const at = marked?.offsets[cursor];
  const found = at === undefined ? undefined : complete(edited, settings.lines.place({ start: at, end: at }));
  if (!marked || !found) return { start: cursor, end: cursor, items: [] };
  const { line, column, endLine, endColumn } = found.place;
  const start = marked.offsets.indexOf(settings.lines.offset(line, column));
  const end = marked.offsets.indexOf(settings.lines.offset(endLine, endColumn));
  const typed = text.slice(start, cursor).toLowerCase();
  const bound = new Set([
    ...marked.variables,
    ...parametersOf(lexicon, marked.action).map(({ name }) => name),
    ...(text.slice(0, start).match(/\?[^\s()]+/g) ?? []),
  ]);
  const starting = found.items.filter(({ label }) => label.startsWith(typed));
  const items = [
    ...starting.filter(({ label }) => label === typed),
    ...starting.filter(({ label }) => label !== typed),
    ...found.items.filter(({ label }) => label.indexOf(typed) > 0),
  ];
  return {
    start,
    end,
    items: items
      .slice(0, MOST_SUGGESTIONS)
      .map(({ label, kind, detail, insert }) => ({ label, kind, detail, ...expanded(insert, bound) })),
  };
}

/** Turns a snippet into plain text. A stop that holds a variable which is in scope needs no filling in. */
function expanded(snippet: string, bound: ReadonlySet<string>): Pick<FieldSuggestion, 'text' | 'gaps'> {
  let text = '';
  const gaps: FieldSuggestion['gaps'] = [];
  for (const [part, escaped, placeholder] of snippet.matchAll(SNIPPET_PART)) {
    const isStop = part.startsWith('$');
    const plain = isStop ? (placeholder ?? '').replace(/\\(.)/g, '$1') : (escaped ?? part);
    if (isStop && !bound.has(plain)) gaps.push([text.length, text.length + plain.length]);
    text += plain;
  }
  return { text, gaps };
}
