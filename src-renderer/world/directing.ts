import type { Snapshot } from '../../src-main/engine/worlds/views';
import { call } from '../bridge/call';
import { openRun } from './run';

/** Opens a branch that goes on from the state. */
export function jumpTo(snapshot: Snapshot): Promise<void> {
  return openRun((options) => call('world.jump', { snapshot }, options));
}
