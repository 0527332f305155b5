import { loadProject } from '../../project/loading/load';
import type { Project } from '../../project/project';
import type { ProjectSource } from '../../project/source/source';
import { kindOf } from '../../project/source/source';
import type { Believability, Unmeasured } from './believability/believability';
import { believabilityRows } from './believability/csv-rows';
import { measureBelievability, USUAL_SEEDS } from './believability/measure';
import { type Comparison, compareLevels } from './compare-levels';
import { compareModes, type ModeComparison, type ModeOptions } from './compare-modes';
import { modesCsv, sweepCsv } from './comparison-csv';
import { comparisonCsv } from './levels-csv';
import { openSubject } from './open-subject';
import type { Sweep } from './sweep';

/** Believability gets as long as the comparison before it took, and at least this. */
const LEAST_BELIEVABILITY_MS = 10_000;

/** Set for a planning world of several levels. */
export interface Judged {
  believability?: Believability | Unmeasured;
}

export type CompareResult =
  | { form: 'levels'; comparison: Comparison & Judged; hasPath: boolean }
  | { form: 'modes'; comparison: ModeComparison & Judged }
  | { form: 'sweep'; comparison: Sweep };

/** Each level of a planning world of one site, and otherwise adaptive against full. */
export function compareProject(source: ProjectSource, options: ModeOptions): CompareResult {
  const project = kindOf(source) === 'planning' ? loadProject(source).project : undefined;
  const began = options.now();
  const result = compareRuns(source, project, options);
  if (!project || project.levels.length === 1) return result;
  result.comparison.believability = measureBelievability(source, {
    ...options,
    seconds: result.comparison.seconds,
    seeds: Math.max(options.seeds, USUAL_SEEDS),
    milliseconds: Math.max(options.now() - began, LEAST_BELIEVABILITY_MS),
  });
  return result;
}

function compareRuns(
  source: ProjectSource,
  project: Project | undefined,
  options: ModeOptions,
): Exclude<CompareResult, { form: 'sweep' }> {
  if (!project || project.settings.sites)
    return { form: 'modes', comparison: compareModes(openSubject(source).subject(options.job), options) };
  const { seed, observer } = project.settings;
  const comparison = compareLevels(project, { ...options, firstSeed: options.firstSeed ?? seed });
  return { form: 'levels', comparison, hasPath: observer.path.length > 0 };
}

export function resultCsv({ form, comparison }: CompareResult): string {
  if (form === 'sweep') return sweepCsv(comparison);
  const rows = believabilityRows(comparison.believability);
  return form === 'levels' ? comparisonCsv(comparison, rows) : modesCsv(comparison, rows);
}
