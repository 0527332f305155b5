/** Recording and replaying the observer's path. */

import { play } from '../../run/playback';
import { askInTurn, inTurn } from '../../run/queue';
import { useWorld } from '../../run/store';
import { counted } from '../../run/wording';
import { call } from '../../shell/bridge/call';
import { toast } from '../../shell/ui/toast';
import { setSetting } from '../../shell/workspace/edits';

export function tapeMode(): 'recording' | 'replaying' | undefined {
  return useWorld.getState().status?.tape;
}

/** Plays a new run from its start. */
export async function startTape(mode: 'recording' | 'replaying'): Promise<void> {
  await inTurn((options) => call('world.startTape', { mode }, options));
  if (tapeMode() === mode) await play();
}

/** Ends a replay, or a recording, whose path then goes into alibi.json. Where that cannot be written, it goes on. */
export async function stopTape(keepsPath = true): Promise<void> {
  const path = await askInTurn((options) => call('world.tapedPath', {}, options));
  if (keepsPath && tapeMode() === 'recording' && path.length > 0) {
    await setSetting(['observer', 'path'], path);
    toast(`Stored a path of ${counted(path.length, 'point')} in alibi.json.`, { tone: 'success' });
  }
  await askInTurn((options) => call('world.stopTape', {}, options));
}
