/** Keeps documents and their files in step. */

import pLimit from 'p-limit';
import { call } from '../bridge/call';
import { loadMonaco } from '../monaco/monaco';
import { documentState, setDocumentState, useWorkspace } from '../project/store';
import { ask } from '../ui/dialog';
import { errorText } from '../ui/toast';
import { keepBackup } from './backups';
import { type Document, textOf } from './document';
import {
  createDocument,
  disposeDocument,
  documents,
  publishSource,
  replaceText,
  updateDocumentState,
} from './documents';
import { unlinkChanges } from './history';
import { addTab, hasTab } from './tabs';

let waitingRefresh: Promise<void> | undefined;

/** Disk work runs one piece at a time, so that a stale read never follows a save. */
export const inDiskQueue = pLimit(1);

/** Rereads the project's folder. A change is recognised by a file's content, never by its time. */
export function refreshFromDisk(): Promise<void> {
  waitingRefresh ??= inDiskQueue(() => {
    waitingRefresh = undefined;
    return reread();
  });
  return waitingRefresh;
}

/** Does what `refreshFromDisk` does, for a caller that is already running inside the disk queue. */
export async function reread(): Promise<void> {
  const { root } = useWorkspace.getState();
  if (root === undefined) return;
  const monaco = await loadMonaco();
  const disk = await call('workspace.snapshot', { root });
  const texts = new Map<string, string | undefined>(Object.entries(disk.source.files));
  for (const file of [...documents.keys()].filter((open) => !texts.has(open))) {
    // A file that cannot be read just now is left as it is.
    await call('workspace.read', { root, file }).then((read) => texts.set(file, read?.text), console.warn);
  }
  for (const [file, text] of texts) {
    const document = documents.get(file);
    if (document) reconcile(document, text);
    else if (text !== undefined) createDocument(monaco, file, text, text);
  }
  unlinkChanges();
  useWorkspace.setState({ disk });
  publishSource();
}

/**
 * Saves a document, and resolves with whether its text is now on disk. If it is not, the file's tab comes forward and
 * says why.
 */
export async function saveDocument(file: string, asUtf8 = false): Promise<boolean> {
  const outcome = await inDiskQueue(() => write(file, asUtf8));
  if (outcome === 'saved') return true;
  addTab(file, { activate: true });
  if (outcome === 'failed') return false;
  const answer = await ask(`Save ${file} as UTF-8?`, `Nothing was saved: ${outcome.unencodable}.`, ['Save as UTF-8']);
  return answer !== undefined && saveDocument(file, true);
}

/**
 * Ends a conflict. Either the disk's text replaces the editor's, which can be undone, or the editor's stays until it is
 * saved.
 */
export function resolveConflict(file: string, winner: 'disk' | 'editor'): void {
  const document = documents.get(file);
  const text = documentState(file)?.conflict;
  if (!document || text === undefined) return;
  document.base = text;
  setDocumentState(file, { conflict: undefined });
  if (winner === 'disk') replaceText(document, text);
  updateDocumentState(document);
}

/** Gives up a document's unsaved text. */
export function revertDocument(file: string): void {
  const document = documents.get(file);
  if (!document) return;
  if (documentState(file)?.missing || document.base === undefined) discardDocument(document);
  else if (documentState(file)?.conflict !== undefined) resolveConflict(file, 'disk');
  else replaceText(document, document.base);
  publishSource();
}

/** Forgets a document and its backup. */
export function discardDocument({ root, file }: Document): void {
  keepBackup(root, file, () => undefined);
  disposeDocument(file);
}

async function write(file: string, asUtf8: boolean): Promise<'saved' | 'failed' | { unencodable: string }> {
  const document = documents.get(file);
  if (!document || documentState(file)?.conflict !== undefined) return 'failed';
  const { root, base } = document;
  try {
    const outcome = await call('workspace.save', { root, file, text: textOf(document), base, asUtf8 });
    if (outcome.status === 'unencodable') return { unencodable: outcome.reason };
    if (outcome.status === 'saved') document.base = outcome.disk.text;
    setDocumentState(file, { format: outcome.disk.format, saveFault: undefined });
    reconcile(document, outcome.disk.text);
    updateDocumentState(document);
    publishSource();
    return outcome.status === 'saved' ? 'saved' : 'failed';
  } catch (error) {
    setDocumentState(file, { saveFault: errorText(error) });
    return 'failed';
  }
}

function reconcile(document: Document, diskText: string | undefined): void {
  const { file } = document;
  const { dirty, conflict } = documentState(file) ?? {};
  if (diskText === undefined && !dirty && !hasTab(file)) {
    discardDocument(document);
    return;
  }
  const hasChanged = diskText !== undefined && diskText !== document.base;
  const isConflict = hasChanged && dirty && diskText !== textOf(document);
  setDocumentState(file, { missing: diskText === undefined, conflict: isConflict ? diskText : undefined });
  if (hasChanged && !isConflict) {
    document.base = diskText;
    replaceText(document, diskText);
  }
  if (hasChanged || conflict !== undefined) updateDocumentState(document);
}
