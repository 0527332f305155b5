/**
 * This folder has what the Schedule, Actions, Rules and Vocabulary panels share. Their edits are checked by the language
 * worker, and one that it refuses changes nothing.
 */
import { useEffect } from 'react';
import { create } from 'zustand';
import type { EditRefusal } from '../../../src-main/engine/tools/language/analysis/results';
import type { FileRewrite } from '../../../src-main/engine/tools/language/forms/checked-edit';
import type { FormsModel } from '../../../src-main/engine/tools/language/forms/forms-model';
import type { SettingEdit } from '../../../src-main/engine/tools/language/forms/settings-edits';
import { PROJECT_FILE, useWorkspace } from '../../shell/project/store';
import { errorText, toast } from '../../shell/ui/toast';
import { asSentence } from '../../shell/ui/wording';
import { changeSettings, changeTexts } from '../../shell/workspace/edits';
import { ask, reportUnlessStopped } from '../language/client';
import { ListGuard } from './list-guard';

export type { SettingEdit };

/** Why an edit was not made, as a sentence. It is undefined if the edit was made. */
export type Outcome = string | undefined;

export const useForms = create<{ root?: string; model?: FormsModel }>(() => ({}));

async function refresh(signal?: AbortSignal): Promise<void> {
  const { root } = useWorkspace.getState();
  useForms.setState({ root, model: await ask('forms', undefined, signal) });
}

/** Returns what the forms show, and keeps that up to date while `active` is set. */
export function useFormsModel(active: boolean): FormsModel | undefined {
  const source = useWorkspace((state) => state.source);
  const root = useWorkspace((state) => state.root);
  useEffect(() => {
    if (!source || !active) return;
    const outdated = new AbortController();
    refresh(outdated.signal).catch(reportUnlessStopped);
    return () => outdated.abort();
  }, [source, active]);
  return useForms((state) => (state.root === root ? state.model : undefined));
}

let queue: Promise<unknown> = Promise.resolve();

/** Makes the rewrite that `propose` gives, after all earlier ones. By the time that it resolves, the forms show it. */
export function rewrite(propose: () => Promise<FileRewrite | FileRewrite[] | EditRefusal>): Promise<Outcome> {
  const { root } = useWorkspace.getState();
  const isOpen = (): boolean => useWorkspace.getState().root === root;
  const work = async (): Promise<Outcome> => {
    const proposal = isOpen() ? await propose() : undefined;
    if (!proposal || !isOpen()) return undefined;
    if ('refusal' in proposal) return asSentence(proposal.refusal);
    const rewrites = [proposal].flat();
    // This gives a bare domain and problem the alibi.json that the proposal starts from.
    if (rewrites.some(({ file }) => file === PROJECT_FILE) && useWorkspace.getState().source?.bare)
      await changeSettings([]);
    await changeTexts(rewrites.filter(({ before, after }) => before !== after));
    await refresh();
  };
  const outcome = queue.then(work).catch((error: unknown) => asSentence(errorText(error)));
  queue = outcome;
  return outcome;
}

const lists = new ListGuard();

/** Edits alibi.json as one step of Undo. */
export function editSettings(edits: SettingEdit[]): Promise<Outcome> {
  const isCurrent = lists.watch(edits);
  return rewrite(async () => {
    if (!isCurrent()) return { refusal: 'the list was still being changed, so this was left out. Try it again' };
    return ask('editSettings', { edits });
  }).then((refusal) => {
    if (!refusal) lists.noteMade(edits);
    return refusal;
  });
}

/** Shows a refusal that has no field to stand at. Resolves with whether the edit was made. */
export async function orToast(outcome: Promise<Outcome>): Promise<boolean> {
  const refusal = await outcome;
  if (refusal) toast(refusal, { tone: 'warning' });
  return !refusal;
}

export function change(...edits: SettingEdit[]): Promise<boolean> {
  return orToast(editSettings(edits));
}
