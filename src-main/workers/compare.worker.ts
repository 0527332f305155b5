import { searchOperators } from '../engine/tools/calibration/operator-search';
import { numericSettings } from '../engine/tools/compare/numeric-settings';
import { compareProject, resultCsv } from '../engine/tools/compare/result';
import { soundWorld } from '../engine/tools/compare/sound-world';
import { paperTable, sweep } from '../engine/tools/compare/sweep';
import { WORKER_CLOCKS } from './runtime/clocks';
import { serve } from './runtime/serve';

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
  settings: ({ source }) => numericSettings(soundWorld(source).settings),
  csv: ({ result }) => [resultCsv(result)],
});
