/** Asks the language worker about the texts as they are at this moment, sending it only those that changed. */
import { useEffect, useState } from 'react';
import type { Args, Result } from '../../../src-main/contract/contract';
import type { LanguageArea } from '../../../src-main/contract/language';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { call, isStopped, onEvent } from '../../shell/bridge/call';
import { useWorkspace } from '../../shell/project/store';
import { showError } from '../../shell/ui/toast';
import { type Document, textOf } from '../../shell/workspace/document';
import { documents } from '../../shell/workspace/documents';

export type Question = Exclude<keyof LanguageArea, 'sync'>;
export type LanguageAnswer<Q extends Question> = Result<`language.${Q}`>;

export const SCRIPT_FILE = /\.(script|plan)$/i;

const texts = new WeakMap<Document, { version: number; text: string }>();
let sent: ProjectSource = { files: {} };

onEvent('jobs.workerLost', ({ area }) => {
  if (area === 'language') sent = { files: {} };
});

function currentText(document: Document): string {
  const version = document.model.getVersionId();
  const known = texts.get(document);
  const text = known?.version === version ? known.text : textOf(document);
  texts.set(document, { version, text });
  return text;
}

/**
 * Sends the worker the texts that changed. It cannot use the workspace's source, which follows typing only after a
 * pause and holds no scripts.
 */
function sync(): void {
  const { files: published, bare, binaries } = useWorkspace.getState().source ?? { files: {} };
  const typed = [...documents.values()]
    .filter(({ file }) => Object.hasOwn(published, file) || SCRIPT_FILE.test(file) || /\.pddl$/i.test(file))
    .map((document) => [document.file, currentText(document)]);
  const files: ProjectSource['files'] = { ...published, ...Object.fromEntries(typed) };
  const changed = Object.entries(files).filter(([file, text]) => sent.files[file] !== text);
  const newBinaries = binaries === sent.binaries && Object.keys(sent.files).length > 0 ? undefined : (binaries ?? {});
  const isSameProject = !newBinaries && bare?.domain === sent.bare?.domain && bare?.problem === sent.bare?.problem;
  if (changed.length === 0 && isSameProject && Object.keys(files).length === Object.keys(sent.files).length) return;
  sent = { files, bare, binaries };
  call('language.sync', {
    changed: Object.fromEntries(changed),
    files: Object.keys(files),
    bare,
    binaries: newBinaries,
  }).catch(() => {
    sent = { files: {} };
  });
}

export function ask<Q extends Question>(
  question: Q,
  args: Args<`language.${Q}`>,
  signal?: AbortSignal,
): Promise<LanguageAnswer<Q>> {
  sync();
  return call(`language.${question}` as 'language.diagnose', args as undefined, { signal }) as Promise<
    LanguageAnswer<Q>
  >;
}

export function reportUnlessStopped(error: unknown): undefined {
  if (!isStopped(error)) showError(error);
}

/** Returns the latest answer, and asks again whenever the project changes. Nothing is asked unless `active` is set. */
export function useLanguageAnswer<Q extends Question>(
  question: Q,
  args: Args<`language.${Q}`>,
  active: boolean,
): LanguageAnswer<Q> | undefined {
  const source = useWorkspace((state) => state.source);
  const key = JSON.stringify({ args });
  const [latest, setLatest] = useState<{ key: string; answer: LanguageAnswer<Q> }>();
  useEffect(() => {
    if (!source || !active) return;
    const outdated = new AbortController();
    ask(question, JSON.parse(key).args, outdated.signal).then(
      (answer) => setLatest({ key, answer }),
      reportUnlessStopped,
    );
    return () => outdated.abort();
  }, [question, key, source, active]);
  return latest?.key === key ? latest.answer : undefined;
}
