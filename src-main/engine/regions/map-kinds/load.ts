import { LimitError } from '../../base/job';
import { type Diagnostic, hasErrors } from '../../pddl/diagnostic';
import { SettingsFile } from '../../project/settings/settings-file';
import { kindOf, PROJECT_FILE, type ProjectSource } from '../../project/source/source';
import { crowdKind } from '../crowd/kind';
import type { SpatialSettings } from '../map/schema';
import type { Scenario, SpatialKind } from '../map/simulation';
import { trafficKind } from '../traffic/kind';
import { unitsKind } from '../units/kind';

/** The kinds of map, keyed by the `kind` of alibi.json. */
export const SPATIAL_KINDS: ReadonlyMap<string, SpatialKind> = new Map<string, SpatialKind>([
  ['crowd', crowdKind],
  ['traffic', trafficKind],
  ['units', unitsKind],
]);

export interface LoadedScenario<Settings extends SpatialSettings = SpatialSettings> {
  /** The scenario. It is absent if any diagnostic is an error. */
  scenario?: Scenario<Settings>;
  diagnostics: Diagnostic[];
}

/** Reads and checks a crowd, traffic or units project. Returns `undefined` for a project of any other kind. */
export function loadScenario(source: ProjectSource): LoadedScenario | undefined {
  const kind = SPATIAL_KINDS.get(kindOf(source));
  return kind && loadAs(kind, source);
}

/** Throws a `LimitError` where loading a project would not fit in `freeBytes` of heap. Loading cannot stop halfway. */
export function requireRoomFor(source: ProjectSource, freeBytes: number): void {
  const kind = SPATIAL_KINDS.get(kindOf(source));
  if (!kind?.demand) return;
  const { settings } = new SettingsFile(source.files[PROJECT_FILE] ?? '', kind.schema);
  const demand = settings && kind.demand(settings);
  if (!demand || demand.bytes <= freeBytes) return;
  const [needed, free] = [demand.bytes, freeBytes].map((bytes) => Math.round(bytes / 2 ** 20));
  throw new LimitError('size', `${demand.what} needs about ${needed} MB of memory, and ${free} MB are free`);
}

export function loadAs<Settings extends SpatialSettings>(
  kind: SpatialKind<Settings>,
  source: ProjectSource,
): LoadedScenario<Settings> {
  const file = new SettingsFile(source.files[PROJECT_FILE] ?? '', kind.schema);
  const { settings, diagnostics } = file;
  const scenario = settings && kind.load({ settings, file, source, report: (each) => diagnostics.push(each) });
  return hasErrors(diagnostics) ? { diagnostics } : { scenario, diagnostics };
}
