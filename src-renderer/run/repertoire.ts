import type { Result } from '../../src-main/contract/contract';
import { call } from '../shell/bridge/call';
import { useAnswer } from './answer';

/** The project's pools, stored path and countable names. */
export function useRepertoire(): Result<'world.repertoire'> | undefined {
  return useAnswer('repertoire', () => call('world.repertoire'));
}
