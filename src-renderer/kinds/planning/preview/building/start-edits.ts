/** Each function here makes one undoable edit of how the chosen site starts. */
import type { StartEdit } from '../../../../../src-main/engine/tools/language/start/start-edits';
import { type Outcome, orToast, rewrite } from '../../../../panels/forms/store';
import { ask } from '../../../../panels/language/client';
import { useWorld } from '../../../../run/store';
import { pick } from '../../../../shell/commands/picker';
import { askText } from '../../../../shell/ui/text-dialog';
import { showError, toast } from '../../../../shell/ui/toast';
import { stepThroughEdits } from '../../../../shell/workspace/edits';
import { currentScene } from '../model/store';

export async function editStart(edit: StartEdit): Promise<Outcome> {
  const { site } = useWorld.getState();
  let note: string | undefined;
  const refusal = await rewrite(async () => {
    const answer = await ask('editStart', { site, edit });
    if ('refusal' in answer) return answer;
    note = answer.note;
    return answer.rewrites;
  });
  if (!refusal && edit.kind === 'remove') {
    const action = { label: 'Undo', run: () => void stepThroughEdits('undo').catch(showError) };
    toast(`Deleted ${edit.name}. ${note ?? ''}`.trim(), { action });
  }
  return refusal;
}

export async function deleteObject(name: string): Promise<void> {
  const isGone = await orToast(editStart({ kind: 'remove', name }));
  if (isGone && useWorld.getState().selectedObject === name) useWorld.getState().selectObject(undefined);
}

/** The name as the problem will have it. */
export function asName(typed: string): string {
  return typed.trim().replace(/\s+/g, '-').toLowerCase().normalize();
}

export async function askToRename(name: string): Promise<void> {
  await askText({
    title: `Rename ${name} in every file`,
    label: 'Name',
    initial: name,
    verb: 'Rename',
    async submit(to) {
      const refusal = await editStart({ kind: 'rename', name, to });
      if (refusal) throw new Error(refusal);
      useWorld.getState().selectObject(asName(to));
    },
  });
}

export function placeNames(): string[] {
  return currentScene()?.objects.flatMap(({ name, role }) => (role === 'place' ? name : [])) ?? [];
}

/** The places that a path joins to this one at the start. */
export function neighboursOf(place: string): string[] {
  const { objects = [], paths = [] } = currentScene() ?? {};
  const at = objects.findIndex(({ name }) => name === place);
  return [...new Set(paths.flatMap(([from, to]) => (from === at ? to : to === at ? from : [])))].map(
    (index) => objects[index].name,
  );
}

/** Joins two places, or parts them if they are joined. */
export async function toggleJoin(from: string, to: string): Promise<void> {
  await orToast(editStart({ kind: neighboursOf(from).includes(to) ? 'part' : 'join', from, to }));
}

function pickPlace(question: string, places: string[]): Promise<string | undefined> {
  return pick(
    question,
    places.map((id) => ({ id, title: id })),
  );
}

export async function askToJoin(from: string, kind: 'join' | 'part'): Promise<void> {
  const joined = neighboursOf(from);
  const to = await (kind === 'part'
    ? pickPlace(`Part ${from} from`, joined)
    : pickPlace(
        `Join ${from} to`,
        placeNames().filter((name) => name !== from && !joined.includes(name)),
      ));
  if (to) await orToast(editStart({ kind, from, to }));
}

export async function askToMove(name: string): Promise<void> {
  const place = await pickPlace(`Start ${name} at`, placeNames());
  if (place) await orToast(editStart({ kind: 'move', name, place }));
}
