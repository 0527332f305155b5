import { shell } from 'electron';
import { z } from 'zod';
import { confinedPath } from '../../files/confine';
import { FileError } from '../../files/file-error';
import { defineArea } from '../area';
import { closeProject, filesOf, openProject, snapshot } from '../open-project';
import { backups } from '../profile';

const path = z.string().min(1).max(4096);
const fileRef = z.object({ root: path, file: path });
const edited = fileRef.extend({ text: z.string(), base: z.string().optional() });

export default defineArea('workspace', {
  open: { args: z.object({ path }), run: ({ path }) => openProject(path) },
  close: { args: z.undefined(), run: closeProject },
  snapshot: { args: z.object({ root: path }), run: ({ root }) => snapshot(root) },
  read: { args: fileRef, run: ({ root, file }) => filesOf(root).read(file) },
  save: {
    args: edited.extend({ asUtf8: z.boolean().optional() }),
    run: ({ root, file, text, base, asUtf8 }) => filesOf(root).save(file, text, base, asUtf8),
  },
  saveBytes: {
    args: fileRef.extend({ bytes: z.instanceof(Uint8Array), base: z.instanceof(Uint8Array) }),
    run: ({ root, file, bytes, base }) => filesOf(root).saveBytes(file, bytes, base),
  },
  create: {
    args: fileRef.extend({ text: z.string().optional() }),
    run: ({ root, file, text }) => filesOf(root).create(file, text),
  },
  rename: { args: fileRef.extend({ to: path }), run: ({ root, file, to }) => filesOf(root).rename(file, to) },
  trash: {
    args: fileRef,
    run: ({ root, file }) =>
      shell.trashItem(filesOf(root).entryPath(file)).catch((error: Error) => {
        throw new FileError(file, `could not be moved to the trash, and is still there (${error.message})`);
      }),
  },
  showInFolder: {
    args: fileRef,
    run: ({ root, file }) => shell.showItemInFolder(confinedPath(filesOf(root).root, file)),
  },
  // A backup is stored in the profile, so it can still be written just after its project was closed.
  backUp: { args: edited, run: ({ root, ...backup }) => backups.put(root, backup) },
  dropBackup: { args: fileRef, run: ({ root, file }) => backups.drop(root, file) },
});
