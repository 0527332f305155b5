import { numericSettings } from '../engine/worlds/comparison/numeric-settings';
import { openSubject } from '../engine/worlds/comparison/open-subject';
import { compareProject, resultCsv } from '../engine/worlds/comparison/result';
import { paperTable, sweep } from '../engine/worlds/comparison/sweep';
import { searchOperators } from '../engine/worlds/crowd/aggregation/operator-search';
import { serve } from './serve';

const now = (): number => performance.now();

serve('compare', {
  run: ({ source, ...runs }, job) => compareProject(source, { ...runs, job, now }),
  sweep: ({ source, axes, ...runs }, job) => ({
    form: 'sweep' as const,
    comparison: sweep(source, Array.isArray(axes) ? axes : paperTable(source, axes), { ...runs, job, now }),
  }),
  operators: ({ source, ...runs }, job) => searchOperators(source, { ...runs, job, now }),
  settings: ({ source }) => numericSettings(openSubject(source).settings),
  csv: ({ result }) => [resultCsv(result)],
});
