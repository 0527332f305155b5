import type { Result } from '../../src-preload/contract/contract';
import { call } from '../bridge/call';
import { useAnswer } from './answer';

/** The project's pools, stored path and countable names. */
export function useRepertoire(): Result<'world.repertoire'> | undefined {
  return useAnswer('repertoire', () => call('world.repertoire'));
}
