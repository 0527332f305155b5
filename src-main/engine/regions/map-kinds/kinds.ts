import { crowdKind } from '../crowd/kind';
import type { SpatialKind } from '../map/simulation';
import { trafficKind } from '../traffic/kind';
import { unitsKind } from '../units/kind';

/** By the `kind` of alibi.json. */
export const SPATIAL_KINDS: ReadonlyMap<string, SpatialKind> = new Map<string, SpatialKind>([
  ['crowd', crowdKind],
  ['traffic', trafficKind],
  ['units', unitsKind],
]);
