import type { Readers } from '../project/loading/load';
import type { ProjectSource } from '../project/source/source';
import { namedKind } from '../project/source/source';
import type { LoadedWorld, RegionKind } from '../regions/definition';
import { fingerprintOf } from '../regions/map/fingerprint';
import { MapDefinition } from '../regions/map/map-definition';
import type { SpatialKind } from '../regions/map/simulation';
import { loadAs, SPATIAL_KINDS } from '../regions/map-kinds/load';
import { planningKind } from '../regions/planning/region/planning-definition';

/** The kinds of region, by the `kind` of alibi.json. */
export const REGION_KINDS: ReadonlyMap<string, RegionKind> = new Map([
  ['planning', planningKind],
  ...Array.from(SPATIAL_KINDS, ([name, kind]) => [name, mapKind(kind)] as const),
]);

/** Reads and checks a project of any kind. */
export function loadWorld(source: ProjectSource, kinds = REGION_KINDS, readers?: Readers): LoadedWorld {
  // The planning loader says what is wrong with a kind that is missing or unknown.
  return (kinds.get(namedKind(source) ?? '') ?? planningKind).load(source, readers);
}

function mapKind(kind: SpatialKind): RegionKind {
  return {
    load(source) {
      const { scenario, diagnostics } = loadAs(kind, source);
      return {
        definition: scenario && new MapDefinition(scenario, fingerprintOf(scenario.settings, source)),
        diagnostics,
      };
    },
  };
}
