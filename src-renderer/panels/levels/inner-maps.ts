/** Adding a crowd map to a planning project, and going into a map to edit it and back. */
import { create } from 'zustand';
import { runCommand } from '../../shell/commands/registry';
import { summaryOf } from '../../shell/project/settings';
import { PROJECT_FILE, projectRoot, useWorkspace } from '../../shell/project/store';
import { toast } from '../../shell/ui/toast';
import { changeSettings, createFile, openFile } from '../../shell/workspace/edits';
import { openProject } from '../../shell/workspace/project';
import { ask } from '../language/client';

/** The planning project that was left for one of its maps, and the folder of that map. */
export const useOuterProject = create<{ outer?: { root: string; name: string; inner: string } }>(() => ({}));

export async function addCrowdMap(site: number): Promise<void> {
  const taken = useWorkspace.getState().disk?.tree.map(({ path }) => path) ?? [];
  const map = await ask('addCrowdMap', { site, taken });
  if ('refusal' in map) {
    toast(map.refusal, { tone: 'warning' });
    return;
  }
  for (const { file, text } of map.files) await createFile(file, text);
  await changeSettings([map.setting]);
  toast(`${map.folder} has a map with a square for each place. Edit it to draw walls and add people.`, {
    tone: 'success',
  });
}

/** Opens a map's folder as a project, in the map editor. A settings file of another name can only be edited as text. */
export async function editInnerMap(file: string): Promise<void> {
  if (!file.endsWith(`/${PROJECT_FILE}`)) return openFile(file);
  const state = useWorkspace.getState();
  const root = projectRoot();
  await openProject(`${root}/${file}`);
  const inner = projectRoot();
  if (inner === root) return;
  useOuterProject.setState({ outer: { root, inner, name: summaryOf(state).name ?? state.folderName ?? root } });
  // The map's own dock is laid out in the next frame.
  await new Promise(requestAnimationFrame);
  runCommand('crowd.editMap');
}
