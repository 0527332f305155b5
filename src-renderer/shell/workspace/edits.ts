/** How panels change and show a project's files. */
import type { Place } from '../../../src-main/engine/pddl/diagnostic';
import { type JsonPath, withJsonValue } from '../../../src-main/engine/project/json-edit';
import { call } from '../bridge/call';
import { showPanel } from '../frame/layout';
import { rangeOf } from '../monaco/monaco';
import { documentState, PROJECT_FILE, projectRoot, useWorkspace } from '../project/store';
import { showError } from '../ui/toast';
import { inDiskQueue, reread, saveDocument } from './disk';
import { type Document, textOf } from './document';
import { editAsOneStep, openDocument, publishSource, replaceText, savedByForms } from './documents';
import { actionOf, addActionStep, markStep, nextStep, takeStep } from './history';
import { addTab, requestReveal } from './tabs';

export interface FileTextEdit extends Omit<Place, 'file'> {
  text: string;
}

export interface SettingChange {
  path: JsonPath;
  /** Undefined removes the key or the element. */
  value: unknown;
  /** In an array, this inserts the value before the element at that index, where it would otherwise replace it. */
  insert?: boolean;
}

/** Shows a file in the editor, with `range` selected. A failure is shown to the user. */
export async function openFile(
  file: string,
  options: { range?: Omit<Place, 'file'>; focus?: boolean } = {},
): Promise<void> {
  if (!(await openDocument(file).catch(showError))) return;
  showPanel('editor');
  addTab(file, { activate: true });
  requestReveal({ file, range: options.range, focus: options.focus ?? true });
}

export function revealPlace(place: Place, options: { focus?: boolean } = {}): Promise<void> {
  return openFile(place.file, { ...options, range: place });
}

/** Edits a file, open or not, as one step of Undo. It is left unsaved, in a tab. */
export function applyEdits(file: string, edits: FileTextEdit[]): Promise<void> {
  return applyEditsToFiles(new Map([[file, edits]]));
}

/** Edits several files as one step of Undo. If one cannot be read, none is edited. */
export async function applyEditsToFiles(editsByFile: ReadonlyMap<string, FileTextEdit[]>): Promise<void> {
  const opened = await Promise.all([...editsByFile.keys()].map(openDocument));
  markStep();
  for (const document of opened) {
    const edits = editsByFile.get(document.file) ?? [];
    editAsOneStep(
      document,
      edits.map((edit) => ({ range: rangeOf(edit), text: edit.text })),
    );
  }
  publishSource();
}

/**
 * Writes a new file, or makes a folder if there is no `text`. Rejects if the name is taken. `source` includes the file
 * by the time that it resolves.
 */
export function createFile(file: string, text?: string): Promise<void> {
  const root = projectRoot();
  return inDiskQueue(async () => {
    await call('workspace.create', { root, file, text });
    await reread();
  });
}

export function setSetting(path: JsonPath, value: unknown): Promise<void> {
  return changeSettings([{ path, value }]);
}

/**
 * Changes alibi.json, keeping its layout and comments, as one step of Undo. It is saved at once unless it
 * holds unsaved typing. A bare domain and problem get an alibi.json first.
 */
export async function changeSettings(changes: SettingChange[]): Promise<void> {
  await createSettingsIfBare();
  const document = await openDocument(PROJECT_FILE);
  await changeAsForm(new Map([[document, withSettings(textOf(document), changes)]]));
}

/** Returns what some changes would do to alibi.json, for `changeTexts` to apply together with other files. */
export async function settingsRewrite(
  changes: SettingChange[],
): Promise<{ file: string; before: string; after: string }> {
  const before = textOf(await openDocument(PROJECT_FILE));
  return { file: PROJECT_FILE, before, after: withSettings(before, changes) };
}

function withSettings(original: string, changes: SettingChange[]): string {
  return changes.reduce((text, { path, value, insert }) => withJsonValue(text, path, value, insert), original);
}

/** Does what `changeSettings` does, for any file that a tool rewrites. Rejects if the file no longer holds `before`. */
export async function changeFile(file: string, before: string | Uint8Array, after: string | Uint8Array): Promise<void> {
  if (typeof before !== 'string' && typeof after !== 'string') {
    await replaceBytes(file, before, after);
    addActionStep((direction) =>
      direction === 'undo' ? replaceBytes(file, after, before) : replaceBytes(file, before, after),
    );
    return;
  }
  if (typeof before !== 'string' || typeof after !== 'string') throw changedMeanwhile(file);
  await changeTexts([{ file, before, after }]);
}

/** Does what `changeFile` does, for several texts as one step of Undo. If one has changed meanwhile, none is edited. */
export async function changeTexts(rewrites: { file: string; before: string; after: string }[]): Promise<void> {
  const opened = await Promise.all(rewrites.map(({ file }) => openDocument(file)));
  const stale = opened.find((document, at) => textOf(document) !== rewrites[at].before);
  if (stale) throw changedMeanwhile(stale.file);
  await changeAsForm(new Map(opened.map((document, at) => [document, rewrites[at].after])));
}

function changedMeanwhile(file: string): Error {
  return new Error(`${file} changed meanwhile, and was left as it is.`);
}

function replaceBytes(file: string, base: Uint8Array, bytes: Uint8Array): Promise<void> {
  const root = projectRoot();
  return inDiskQueue(async () => {
    await call('workspace.saveBytes', { root, file, bytes, base });
    await reread();
  });
}

/** The documents that a form or a tool has changed. Undoing such a change saves the document too. */
const changedByForms = new WeakSet<Document>();

function changeAsForm(texts: Map<Document, string>): Promise<void> {
  for (const document of texts.keys()) changedByForms.add(document);
  return savingIfClean([...texts.keys()], () => {
    markStep();
    for (const [document, text] of texts) replaceText(document, text);
  });
}

/** Undoes or redoes the latest change made from outside the editors. Resolves with whether there was one. */
export async function stepThroughEdits(direction: 'undo' | 'redo'): Promise<boolean> {
  const step = nextStep(direction);
  if (!step) return false;
  const documents = [...step.keys()];
  const isSetting = documents.every((document) => document.file === PROJECT_FILE || changedByForms.has(document));
  if (isSetting) await savingIfClean(documents, () => takeStep(step, direction));
  else takeStep(step, direction);
  await actionOf(step)?.(direction);
  publishSource();
  return true;
}

const latestChange = new WeakMap<Document, { version: number }>();

/** Makes a change, and saves the documents unless one of them holds unsaved typing, so that the files always agree. */
async function savingIfClean(documents: Document[], change: () => void): Promise<void> {
  const awaitsSave = (document: Document): boolean =>
    latestChange.get(document)?.version === document.model.getVersionId();
  const isClean = documents.every((document) => awaitsSave(document) || !documentState(document.file)?.dirty);
  if (isClean) for (const document of documents) savedByForms.add(document);
  change();
  for (const document of documents) savedByForms.delete(document);
  publishSource();
  if (isClean) await Promise.all(documents.map(saveChange));
}

async function saveChange(document: Document): Promise<void> {
  const ours = { version: document.model.getVersionId() };
  latestChange.set(document, ours);
  await saveDocument(document.file);
  if (latestChange.get(document) === ours) latestChange.delete(document);
}

async function createSettingsIfBare(): Promise<void> {
  const { source, disk } = useWorkspace.getState();
  if (!source?.bare) return;
  const { domain, problem } = source.bare;
  if (!problem) throw new Error(`A project needs a problem. Write one for ${domain} first.`);
  if (disk?.tree.some(({ path }) => path === PROJECT_FILE)) {
    throw new Error(
      `This folder's ${PROJECT_FILE} belongs to another project. Move ${domain} and ${problem} to a folder of their own.`,
    );
  }
  await createFile(PROJECT_FILE, await call('language.bareSettings', source));
}
