/** Opens and changes documents, and keeps the project's source in step with them. */

import type { editor } from 'monaco-editor/editor';
import { call } from '../bridge/call';
import { loadMonaco, type Monaco, uriOf } from '../monaco/monaco';
import { overlaySource, writtenKind } from '../project/source';
import { documentState, projectRoot, setDocumentState, useWorkspace } from '../project/store';
import { keepBackup } from './backups';
import { type Document, textOf } from './document';
import { noteChange } from './history';
import { addTab } from './tabs';

/** `source` follows the documents once typing has paused for this long. */
const SOURCE_DELAY_MS = 250;

export const documents = new Map<string, Document>();
let sourceTimer: number | undefined;

/** Opens a file as a document. Rejects if the file cannot be read as text. */
export async function openDocument(file: string): Promise<Document> {
  const root = projectRoot();
  const monaco = await loadMonaco();
  const disk = documents.has(file) ? undefined : await call('workspace.read', { root, file });
  if (root !== projectRoot()) throw new Error(`${file} belongs to a project that is no longer open.`);
  const known = documents.get(file);
  if (known) return known;
  if (!disk) throw new Error(`${file}: no such file`);
  return createDocument(monaco, file, disk.text, disk.text);
}

export function createDocument(monaco: Monaco, file: string, text: string, base: string | undefined): Document {
  const model = monaco.editor.createModel(text, undefined, uriOf(file));
  model.setEOL(monaco.editor.EndOfLineSequence.LF);
  const document = { root: projectRoot(), file, model, base };
  documents.set(file, document);
  model.onDidChangeContent((change) => {
    noteChange(document, change);
    updateDocumentState(document);
  });
  setDocumentState(file, { dirty: false });
  if (text !== base) updateDocumentState(document);
  return document;
}

/** Forgets a document, but not its backup. */
export function disposeDocument(file: string): void {
  documents.get(file)?.model.dispose();
  documents.delete(file);
  setDocumentState(file);
}

/**
 * Updates a document's unsaved mark, tab and backup, and the project's source. Call it after its text, base or conflict
 * changes.
 */
export function updateDocumentState(document: Document): void {
  const { file, model, base } = document;
  const differs = model.getValueLength(undefined, true) !== base?.length || textOf(document) !== base;
  const dirty = differs || documentState(file)?.conflict !== undefined;
  setDocumentState(file, dirty ? { dirty } : { dirty, saveFault: undefined });
  // A document with unsaved text always gets a tab.
  if (dirty && !savedByForms.has(document)) addTab(file);
  keepBackup(document.root, file, () => (dirty ? { text: textOf(document), base: document.base } : undefined));
  clearTimeout(sourceTimer);
  sourceTimer = window.setTimeout(publishSource, SOURCE_DELAY_MS);
}

/** The documents that a form is changing and is about to save. They need no tab. */
export const savedByForms = new Set<Document>();

/**
 * Replaces a document's text as one step of Undo. Only the part that differs is touched, so that cursors stay where
 * they are.
 */
export function replaceText(document: Document, text: string): void {
  const old = textOf(document);
  if (old === text) return;
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  let kept = 0;
  while (kept < shorter - start && old[old.length - 1 - kept] === text[text.length - 1 - kept]) kept++;
  // Neither end of the edit may split a surrogate pair.
  if (/[\ud800-\udbff]/.test(old.charAt(start - 1))) start--;
  if (kept > 0 && /[\udc00-\udfff]/.test(old.charAt(old.length - kept))) kept--;
  const [from, to] = [start, old.length - kept].map((offset) => document.model.getPositionAt(offset));
  const range = {
    startLineNumber: from.lineNumber,
    startColumn: from.column,
    endLineNumber: to.lineNumber,
    endColumn: to.column,
  };
  editAsOneStep(document, [{ range, text: text.slice(start, text.length - kept) }]);
}

export function editAsOneStep({ model }: Document, edits: editor.IIdentifiedSingleEditOperation[]): void {
  model.pushStackElement();
  model.pushEditOperations(null, edits, () => null);
  model.pushStackElement();
}

/** Makes `source` follow the documents now, without waiting for a pause in typing. */
export function publishSource(): void {
  clearTimeout(sourceTimer);
  const { disk, source, kind } = useWorkspace.getState();
  if (!disk) return;
  const present = [...documents.values()].filter(
    ({ file }) => documentState(file)?.dirty || Object.hasOwn(disk.source.files, file),
  );
  const texts = present.map((document): [string, string] => [
    document.file,
    documentState(document.file)?.dirty ? textOf(document) : (document.base ?? ''),
  ]);
  const next = overlaySource(disk.source, texts, source);
  if (next !== source) useWorkspace.setState({ source: next, kind: writtenKind(next) ?? kind });
}

/** Opens a document that is about to be shown, and learns its encoding and line ends. */
export async function loadFormat(file: string): Promise<void> {
  const document = await openDocument(file);
  const disk = await call('workspace.read', { root: document.root, file });
  if (disk && documents.get(file) === document) setDocumentState(file, { format: disk.format });
}
