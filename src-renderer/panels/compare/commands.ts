import { hasWorld } from '../../run/store';
import type { Command } from '../../shell/commands/registry';
import { onlyFor, PLANNING, SPATIAL } from '../../shell/project/kinds';
import { addCounter } from './counter-dialog';
import {
  compareRuns,
  exportable,
  exportComparison,
  searchOperators,
  showPage,
  stopComparing,
  sweepSetting,
  useCompare,
} from './store';

const menu = 'Analyse';
const isRunning = (): boolean => useCompare.getState().running !== undefined;
const isIdle = (): boolean => !isRunning();
const canExport = (): boolean => exportable(useCompare.getState()) !== undefined;

export default [
  ...onlyFor<Command>(PLANNING, [
    { menu, id: 'compare.run', title: 'Compare the Levels', enabled: () => hasWorld() && isIdle(), run: compareRuns },
    { menu, id: 'compare.addCounter', title: 'Add a Counter…', enabled: hasWorld, run: addCounter },
  ]),
  { menu, id: 'compare.run', kinds: SPATIAL, title: 'Compare Adaptive with Full', enabled: isIdle, run: compareRuns },
  { menu, id: 'compare.sweep', title: 'Sweep a Setting…', run: () => showPage('sweep') },
  ...onlyFor<Command>(
    ['crowd'],
    [
      {
        menu,
        id: 'compare.table1',
        title: 'Sweep Populations and Aggregate Sizes',
        enabled: isIdle,
        run: () => sweepSetting(1),
      },
      { menu, id: 'compare.table2', title: 'Sweep Aggregate Sizes', enabled: isIdle, run: () => sweepSetting(2) },
      { menu, id: 'compare.operators', title: 'Search for the Best Operators', enabled: isIdle, run: searchOperators },
    ],
  ),
  { menu, id: 'compare.stop', title: 'Stop Comparing', enabled: isRunning, run: stopComparing },
  { menu, id: 'compare.export', title: 'Export the Comparison as CSV…', enabled: canExport, run: exportComparison },
] satisfies Command[];
