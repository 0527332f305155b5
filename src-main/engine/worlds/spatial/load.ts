import { type Diagnostic, hasErrors } from '../../pddl/diagnostic';
import { kindOf } from '../../project/kind';
import { SettingsFile } from '../../project/settings-file';
import { PROJECT_FILE, type ProjectSource } from '../../project/source';
import { SPATIAL_KINDS } from './kinds';
import type { SpatialSettings } from './schema';
import type { Scenario, SpatialKind } from './simulation';

export interface LoadedScenario<Settings extends SpatialSettings = SpatialSettings> {
  /** Absent where a diagnostic is an error. */
  scenario?: Scenario<Settings>;
  diagnostics: Diagnostic[];
}

/** Reads and checks a crowd, traffic or units project. Gives nothing for a project of any other kind. */
export function loadScenario(source: ProjectSource): LoadedScenario | undefined {
  const kind = SPATIAL_KINDS.get(kindOf(source));
  return kind && loadAs(kind, source);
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
