import { COLONY } from './colony';
import { DRY_GULCH } from './dry-gulch';
import { HANDOVER } from './handover';
import { HARBOUR } from './harbour';
import { BUILDINGS } from './kingdom-buildings';
import { OUTDOORS } from './kingdom-outdoors';
import type { Puppet } from './puppet';
import type { Piece } from './solids';

/** By example, and then by the name of the file in its `models` folder. */
export const MODELS: Record<string, Record<string, () => Piece[] | Puppet>> = {
  kingdom: { ...BUILDINGS, ...OUTDOORS },
  'dry-gulch': DRY_GULCH,
  colony: COLONY,
  handover: HANDOVER,
  smugglers: HARBOUR,
};
