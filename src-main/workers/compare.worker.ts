import { numericSettings } from '../engine/worlds/comparison/numeric-settings';
import { openSubject } from '../engine/worlds/comparison/open-subject';
import { compareProject, resultCsv } from '../engine/worlds/comparison/result';
import { paperTable, sweep } from '../engine/worlds/comparison/sweep';
import { searchOperators } from '../engine/worlds/crowd/aggregation/operator-search';
import { WORKER_CLOCKS } from './clocks';
import { serve } from './serve';

serve('compare', {
  run: ({ source, ...runs }, job) => compareProject(source, { ...runs, ...WORKER_CLOCKS, job }),
  sweep: ({ source, axes, ...runs }, job) => ({
    form: 'sweep' as const,
    comparison: sweep(source, Array.isArray(axes) ? axes : paperTable(source, axes), {
      ...runs,
      ...WORKER_CLOCKS,
      job,
    }),
  }),
  operators: ({ source, ...runs }, job) => searchOperators(source, { ...runs, ...WORKER_CLOCKS, job }),
  settings: ({ source }) => numericSettings(openSubject(source).settings),
  csv: ({ result }) => [resultCsv(result)],
});
