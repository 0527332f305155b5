import type { Diagnostic } from '../../../pddl/diagnostic';
import { settingsText } from '../../../project/loading/load';
import type { ProjectSettings } from '../../../project/settings/schema';
import { projectSchema } from '../../../project/settings/schema';
import { SettingsFile } from '../../../project/settings/settings-file';
import { staleLevels } from '../../abstraction/derived/staleness';
import type { ProjectAnalysis } from '../analysis/analysis';
import { type SettingSchema, schemasAt } from '../analysis/schema-tree';

/** What the form for alibi.json shows. */
export interface Overview {
  /** With the defaults filled in. Absent where `fault` keeps the file from being read. */
  settings?: ProjectSettings;
  fault?: Diagnostic;
  /** Gives each field its limits, choices and description. */
  schema: SettingSchema;
  /**
   * The threshold of each level, including those that the file does not give. They are absent while the project has
   * errors.
   */
  thresholds?: number[];
  /** The numbers of the derived levels that need renewing. */
  stale: number[];
  /** Types, and in an untyped domain unary predicates. */
  kinds: string[];
  predicates: string[];
  objects: string[];
}

export function overview(analysis: ProjectAnalysis): Overview {
  const { lexicon } = analysis;
  const { settings, diagnostics } = new SettingsFile(settingsText(analysis.source), projectSchema);
  const types = lexicon.names('type').filter((name) => name !== 'object');
  const unary = lexicon.callees('predicate').filter(({ parameters }) => parameters.length === 1);
  return {
    settings,
    fault: settings ? undefined : diagnostics.find(({ severity }) => severity === 'error'),
    schema: schemasAt([], 'planning')[0],
    thresholds: analysis.loaded.project?.levels.map(({ observability }) => observability),
    stale: analysis.loaded.project ? staleLevels(analysis.loaded.project) : [],
    kinds: types.length > 0 ? types : unary.map(({ name }) => name),
    predicates: lexicon.names('predicate'),
    objects: lexicon.names('object'),
  };
}
