import { writtenKind } from '../../../src-renderer/shell/project/source';
import type { ProjectSource } from '../project/source/source';
import { crowdKind } from '../regions/crowd/kind';
import type { LoadedWorld, RegionKind } from '../regions/definition';
import { mapKind } from '../regions/map/map-definition';
import { planningKind } from '../regions/planning/region/planning-definition';
import { trafficKind } from '../regions/traffic/kind';
import { unitsKind } from '../regions/units/kind';

/** The kinds of region, by the `kind` of alibi.json. */
export type RegionKinds = ReadonlyMap<string, RegionKind>;

export const REGION_KINDS: RegionKinds = new Map([
  ['planning', planningKind],
  ['crowd', mapKind(crowdKind)],
  ['traffic', mapKind(trafficKind)],
  ['units', mapKind(unitsKind)],
]);

/** Reads and checks a project of any kind. With `freeBytes`, one too large for that heap gives a `LimitError`. */
export function loadWorld(
  source: ProjectSource,
  { kinds = REGION_KINDS, freeBytes }: { kinds?: RegionKinds; freeBytes?: number } = {},
): LoadedWorld {
  // The planning loader says what is wrong with a kind that is missing or unknown.
  return (kinds.get(writtenKind(source) ?? '') ?? planningKind).load(source, freeBytes);
}
