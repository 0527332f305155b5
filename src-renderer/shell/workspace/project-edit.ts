import type { ProjectEdit } from '../../../src-main/engine/project/loading/project-edit';
import type { ProjectSource } from '../../../src-main/engine/project/source/source';
import { useWorkspace } from '../project/store';
import { changeSettings, changeTexts, createFile, settingsRewrite } from './edits';

/**
 * Puts an edit that a worker made from `source` into the project's files, as one step of Undo. A file that it
 * creates is not removed by Undo.
 */
export async function applyProjectEdit(source: ProjectSource, { files, settings }: ProjectEdit): Promise<void> {
  if (source.bare && settings.length > 0) {
    if (!source.bare.problem || useWorkspace.getState().disk?.tree.some(({ path }) => path === 'alibi.json')) {
      throw new Error(
        'Levels need a project of their own: a folder with this domain and a problem, and no other alibi.json.',
      );
    }
    // A lone domain and problem are recognised by being the only files, so they get an alibi.json before another domain
    // is added.
    await changeSettings([]);
  }
  const rewrites = [];
  for (const [file, text] of new Map(files.map(({ file, text }) => [file, text]))) {
    if (Object.hasOwn(source.files, file)) rewrites.push({ file, before: source.files[file], after: text });
    else await createFile(file, text);
  }
  if (settings.length > 0) rewrites.push(await settingsRewrite(settings));
  await changeTexts(rewrites);
}
