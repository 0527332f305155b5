import { basename } from 'node:path';
import { z } from 'zod';
import type { SaveDialog } from '../../contract/dialogs';
import { pathInside, pathWithin } from '../../files/confine';
import { checkOutputs, kindByName } from '../../files/outputs';
import { readTextFile } from '../../files/read';
import { saveFile } from '../../files/save';
import { defineArea, RelayedFailure } from '../area';
import { openFiles, openRoot } from '../open-project';
import { askForNewPath, askForPath } from '../system-dialogs';
import { callWorker } from '../workers';

const filters = z.array(z.object({ name: z.string(), extensions: z.array(z.string()) }));
const saveDialog = z.object({ name: z.string(), filters });

async function askWhereToSave({ name, filters }: SaveDialog): Promise<string | undefined> {
  const root = openRoot();
  const chosen = await askForNewPath(basename(name), filters);
  if (chosen === undefined) return undefined;
  // A project may hold a link under the very name that is offered.
  const inProject = root && pathInside(root, chosen);
  const path = root && inProject ? pathWithin(root, inProject) : chosen;
  checkOutputs([{ path, role: name, kind: kindByName(name) }], openFiles());
  return path;
}

export default defineArea('dialogs', {
  exportData: {
    args: saveDialog.extend({ data: z.union([z.string(), z.instanceof(Uint8Array)]) }),
    async run(request) {
      const path = await askWhereToSave(request);
      if (path) await saveFile(path, request.data);
      return path;
    },
  },
  exportFromWorker: {
    args: saveDialog.extend({ channel: z.string(), args: z.unknown() }),
    async run(request, id) {
      const path = await askWhereToSave(request);
      if (!path) return undefined;
      const reply = await callWorker({ id, channel: request.channel, args: request.args }, path);
      if ('failure' in reply) throw new RelayedFailure(reply.failure);
      return path;
    },
  },
  pickTextFile: {
    args: z.object({ filters }),
    async run({ filters }) {
      const path = await askForPath('data', { filters, properties: ['openFile'] });
      return path ? { name: basename(path), text: readTextFile(path).text } : undefined;
    },
  },
});
