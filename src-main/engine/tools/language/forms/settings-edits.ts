import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { normalName } from '../../../pddl/syntax/scanner';
import { type JsonPath, withJsonValue } from '../../../project/json-edit';
import { settingsText } from '../../../project/loading/load';
import { PROJECT_FILE } from '../../../project/source/source';
import type { ProjectAnalysis } from '../analysis/analysis';
import type { EditRefusal } from '../analysis/results';
import { keyMeta, schemasAt } from '../analysis/schema-tree';
import { type FileRewrite, refusalOf } from './checked-edit';
import { fieldProblems } from './forms-model';

/** One change of alibi.json. With only a path, it removes that key or element. */
export interface SettingEdit {
  path: JsonPath;
  value?: unknown;
  /** In an array, this inserts the value before the element at that index, where it would otherwise replace it. */
  insert?: boolean;
  /** Gives the key at the path this name. */
  renameTo?: string;
  /** Moves the element at the path to this index, with its comments. */
  moveTo?: number;
}

/** Applies edits to the text of alibi.json, unless they are faulty or would break a sound project. */
export function editSettings(
  analysis: ProjectAnalysis,
  { edits }: { edits: SettingEdit[] },
): FileRewrite | EditRefusal {
  const before = settingsText(analysis.source);
  let after = before;
  for (const edit of edits) {
    const path = writtenPath(after, edit.path);
    if (edit.renameTo !== undefined && nodeAt(after, writtenPath(after, path.with(-1, edit.renameTo))))
      return { refusal: `"${edit.renameTo}" is there already` };
    if (edit.renameTo !== undefined) after = withRenamedKey(after, path, edit.renameTo);
    else if (edit.moveTo !== undefined) after = withMovedElement(after, path, edit.moveTo);
    else after = withJsonValue(after, path, edit.value, edit.insert);
  }
  const edited = analysis.withFile(PROJECT_FILE, after);
  const written = edits.filter(({ value }) => value !== undefined).map(({ path }) => writtenPath(after, path));
  const own = fieldProblems(edited).find(
    ({ path, severity }) =>
      severity === 'error' && written.some((start) => start.every((part, at) => part === path[at])),
  );
  // The schema's messages begin with the path, which the field makes plain.
  if (own) return { refusal: own.message.replace(/^".*?": /, '') };
  return refusalOf(analysis, edited) ?? { file: PROJECT_FILE, before, after };
}

function nodeAt(text: string, path: JsonPath): Node | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, path);
}

/** Spells each key that is a PDDL name as the file does, since such names ignore letter case. */
export function writtenPath(text: string, path: JsonPath): JsonPath {
  const written: JsonPath = [];
  for (const part of path) {
    const members = keyMeta(schemasAt(written, 'planning')) ? (nodeAt(text, written)?.children ?? []) : [];
    const keys = members.map(({ children }) => String(children?.[0].value));
    written.push(keys.findLast((key) => normalName(key.trim()) === part) ?? part);
  }
  return written;
}

function withRenamedKey(text: string, path: JsonPath, name: string): string {
  const key = nodeAt(text, path)?.parent?.children?.[0];
  return key ? text.slice(0, key.offset) + JSON.stringify(name) + text.slice(key.offset + key.length) : text;
}

/** An element of an array, with the comment lines above it and the comment at the end of its line. */
interface Piece {
  start: number;
  end: number;
  above: string;
  value: string;
  /** The comma, if the element has its line to itself. It stays in its place. */
  comma: string;
  beside: string;
}

function pieceOf(text: string, { offset, length }: Node): Piece {
  const value = text.slice(offset, offset + length);
  const lines = text.slice(0, offset).split('\n');
  const rest = /^([ \t]*,)?([ \t]*\/\/.*|[ \t]*\/\*.*?\*\/)?(?=[ \t]*\r?\n)/.exec(text.slice(offset + length));
  if (!rest || lines.at(-1)?.trim())
    return { start: offset, end: offset + length, above: '', value, comma: '', beside: '' };
  let first = lines.length - 1;
  while (first > 0 && /^\s*(\/\/.*|\/\*.*\*\/\s*)$/.test(lines[first - 1].trimEnd())) first--;
  const above = lines.slice(first).join('\n').trimStart();
  const [all, comma = '', beside = ''] = rest;
  return { start: offset - above.length, end: offset + length + all.length, above, value, comma, beside };
}

function withMovedElement(text: string, path: JsonPath, to: number): string {
  const element = nodeAt(text, path);
  const siblings = element?.parent?.children ?? [];
  if (!element || !siblings[to]) return text;
  const slots = siblings.map((node) => pieceOf(text, node));
  const from = siblings.indexOf(element);
  const order = slots.toSpliced(from, 1).toSpliced(to, 0, slots[from]);
  // A line comment would swallow whatever shares the line that it is moved to, so comments then stay where they are.
  const endsLines = slots.every(({ end }) => /^[ \t]*\r?\n/.test(text.slice(end)));
  return slots.reduceRight((moved, slot, index) => {
    const { above, value } = order[index];
    const { beside } = endsLines ? order[index] : slot;
    return moved.slice(0, slot.start) + above + value + slot.comma + beside + moved.slice(slot.end);
  }, text);
}
