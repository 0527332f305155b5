/**
 * Reads and writes files that the user picks. These functions tell the user how it went, and resolve with undefined
 * unless they succeed.
 */
import type { Args, Channel, Chunks, Result } from '../../../src-main/contract/contract';
import type { FileFilter, SaveDialog } from '../../../src-main/contract/dialogs';
import { type CallOptions, call } from '../bridge/call';
import { showError, toast } from './toast';

type ChunkChannel = { [C in Channel]: Result<C> extends Chunks ? C : never }[Channel];

export function exportData(dialog: SaveDialog, data: string | Uint8Array): Promise<string | undefined> {
  return announce(call('dialogs.exportData', { ...dialog, data }));
}

/** Has a worker write the chunks that its method returns, so that they never pass through the window. */
export function exportFromWorker<C extends ChunkChannel>(
  dialog: SaveDialog,
  channel: C,
  args: Args<C>,
  options: CallOptions = {},
): Promise<string | undefined> {
  const label = `Exporting ${dialog.name}`;
  return announce(call('dialogs.exportFromWorker', { ...dialog, channel, args }, { label, ...options }));
}

export function pickTextFile(filters: FileFilter[]): Promise<{ name: string; text: string } | undefined> {
  return call('dialogs.pickTextFile', { filters }).catch(showError);
}

async function announce(exporting: Promise<string | undefined>): Promise<string | undefined> {
  const path = await exporting.catch(showError);
  if (path) toast(`Exported to ${path}`, { tone: 'success' });
  return path;
}
