import type { ProjectSource } from '../../project/source/source';
import type { WorldDefinition } from '../../regions/definition';
import { PlanningDefinition } from '../../regions/planning/region/planning-definition';
import type { Believability, Unmeasured } from './believability/believability';
import { believabilityRows } from './believability/csv-rows';
import { measureBelievability, USUAL_SEEDS } from './believability/measure';
import { type Comparison, compareLevels } from './compare-levels';
import { compareModes, type ModeComparison, type ModeOptions } from './compare-modes';
import { modesCsv, sweepCsv } from './comparison-csv';
import { comparisonCsv } from './levels-csv';
import { soundWorld } from './sound-world';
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

/** A site with a map stays at its finest level, so only a site without one has levels to compare. */
export function isComparedByLevel(definition: WorldDefinition): definition is PlanningDefinition {
  if (!(definition instanceof PlanningDefinition)) return false;
  return !definition.settings.sites && definition.maps.crowds.size === 0 && !definition.maps.roads;
}

/** Each level of a planning world of one site without a map, and otherwise adaptive against full. */
export function compareProject(source: ProjectSource, options: ModeOptions): CompareResult {
  const definition = soundWorld(source);
  const began = options.now();
  const result = compareRuns(definition, options);
  if (!(definition instanceof PlanningDefinition) || definition.levelNames.length === 1) return result;
  result.comparison.believability = measureBelievability(source, {
    ...options,
    seconds: result.comparison.seconds,
    seeds: Math.max(options.seeds, USUAL_SEEDS),
    milliseconds: Math.max(options.now() - began, LEAST_BELIEVABILITY_MS),
  });
  return result;
}

function compareRuns(definition: WorldDefinition, options: ModeOptions): Exclude<CompareResult, { form: 'sweep' }> {
  if (!isComparedByLevel(definition)) return { form: 'modes', comparison: compareModes(definition, options) };
  const { seed, observer } = definition.settings;
  const comparison = compareLevels(definition, { ...options, firstSeed: options.firstSeed ?? seed });
  return { form: 'levels', comparison, hasPath: observer.path.length > 0 };
}

export function resultCsv({ form, comparison }: CompareResult): string {
  if (form === 'sweep') return sweepCsv(comparison);
  const rows = believabilityRows(comparison.believability);
  return form === 'levels' ? comparisonCsv(comparison, rows) : modesCsv(comparison, rows);
}
