import './direct.css';
import type { ReactNode } from 'react';
import { openRun } from '../../run/run';
import { pickRunFile, runFileDialog } from '../../run/run-files';
import { useWorld } from '../../run/store';
import { call } from '../../shell/bridge/call';
import { exportFromWorker } from '../../shell/ui/file-dialogs';
import { errorText, toast } from '../../shell/ui/toast';
import { asSentence } from '../../shell/ui/wording';

export async function saveRun(): Promise<void> {
  await exportFromWorker(runFileDialog(useWorld.getState().world?.name), 'world.savedRun', undefined);
}

/** Opens it as a branch. One that is refused leaves everything as it was. */
export async function openSavedRun(): Promise<void> {
  const file = await pickRunFile();
  if (!file) return;
  await openRun(async (options) => {
    const run = await call('world.openSavedRun', file, options).catch((error: unknown) => {
      throw new Error(`${file.name} cannot be opened: ${errorText(error)}`);
    });
    if (run.branches.at(-1)?.notes.length === 0) toast(`Opened ${file.name} as a branch.`, { tone: 'success' });
    return run;
  });
}

export function Notes({ notes }: { notes: string[] }): ReactNode {
  return notes.map((note) => (
    <span key={note} className="direct-loss">
      {asSentence(note)}
    </span>
  ));
}
