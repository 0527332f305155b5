import { useWorkspace } from '../../shell/project/store';
import { toast } from '../../shell/ui/toast';
import { changeSettings, createFile, openFile } from '../../shell/workspace/edits';
import { ask } from '../language/client';

export async function addLevel(side: 'finer' | 'coarser'): Promise<void> {
  const taken = useWorkspace.getState().disk?.tree.map(({ path }) => path) ?? [];
  const level = await ask('addLevel', { side, taken });
  if ('refusal' in level) {
    toast(level.refusal, { tone: 'warning' });
    return;
  }
  for (const { file, text } of level.files) await createFile(file, text);
  await changeSettings(level.settings);
  await openFile(level.files[level.files.length - 1].file);
}
