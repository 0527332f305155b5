import { kindOf } from '../../project/kind';
import { loadProject } from '../../project/load';
import type { ProjectSource } from '../../project/source';
import { type Comparison, compareLevels } from '../planning/compare';
import { comparisonCsv } from '../planning/comparison-csv';
import { compareModes, type ModeComparison, type ModeOptions } from './compare-modes';
import { modesCsv, sweepCsv } from './comparison-csv';
import { openSubject } from './open-subject';
import type { Sweep } from './sweep';

export type CompareResult =
  | { form: 'levels'; comparison: Comparison; hasPath: boolean }
  | { form: 'modes'; comparison: ModeComparison }
  | { form: 'sweep'; comparison: Sweep };

/** Each level of a planning world of one site, and otherwise adaptive against full. */
export function compareProject(source: ProjectSource, options: ModeOptions): CompareResult {
  const project = kindOf(source) === 'planning' ? loadProject(source).project : undefined;
  if (!project || project.settings.sites)
    return { form: 'modes', comparison: compareModes(openSubject(source).subject(options.job), options) };
  const { seed, observer } = project.settings;
  const comparison = compareLevels(project, { ...options, firstSeed: options.firstSeed ?? seed });
  return { form: 'levels', comparison, hasPath: observer.path.length > 0 };
}

export function resultCsv({ form, comparison }: CompareResult): string {
  if (form === 'levels') return comparisonCsv(comparison);
  return form === 'modes' ? modesCsv(comparison) : sweepCsv(comparison);
}
