import type { Command } from '../commands/registry';
import { onlyFor, PLANNING } from '../workspace/kinds';
import { hasWorld } from '../world/store';
import { addCounter } from './counter-dialog';
import { compareLevels, exportComparison, stopComparing, useCompare } from './store';

const menu = 'Analyse';
const isRunning = (): boolean => useCompare.getState().running !== undefined;
const canExport = (): boolean => useCompare.getState().result !== undefined && !isRunning();

export default onlyFor<Command>(PLANNING, [
  {
    menu,
    id: 'compare.run',
    title: 'Compare the Levels',
    enabled: () => hasWorld() && !isRunning(),
    run: compareLevels,
  },
  { menu, id: 'compare.stop', title: 'Stop Comparing', enabled: isRunning, run: stopComparing },
  { menu, id: 'compare.addCounter', title: 'Add a Counter…', enabled: hasWorld, run: addCounter },
  { menu, id: 'compare.export', title: 'Export the Comparison as CSV…', enabled: canExport, run: exportComparison },
]);
