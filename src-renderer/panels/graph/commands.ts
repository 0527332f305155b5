import { hasWorld } from '../../run/store';
import type { Command } from '../../shell/commands/registry';
import { showPanel } from '../../shell/frame/layout';
import { onlyFor, PLANNING } from '../../shell/project/kinds';
import { compareLevels } from './comparison/opening';
import { askToExport } from './dialogs/export-dialog';
import { askToGenerate } from './dialogs/generate-dialog';
import { expandState, jumpToState, showPath } from './model/exploring';
import { EXPORTS } from './model/exports';
import { follow } from './model/generating';
import { type GraphState, selectedState, useGraph } from './model/store';

function showWith(state: Partial<GraphState>): void {
  showPanel('graph');
  useGraph.setState(state);
}

function onSelection(id: string, title: string, run: (state: number) => Promise<void>): Omit<Command, 'menu'> {
  return { id, title, enabled: () => selectedState() !== undefined, run: () => run(selectedState() ?? 0) };
}

const exploring: Omit<Command, 'menu'>[] = [
  { id: 'graph.generate', title: 'Generate a State Graph…', run: askToGenerate },
  {
    id: 'graph.follow',
    title: 'Show the States Around the Current One',
    run() {
      showPanel('graph');
      follow();
    },
  },
  { id: 'graph.find', title: 'Find States by a Condition', run: () => showWith({ isFindAskedFor: true }) },
  { id: 'graph.statistics', title: "Show the Graph's Statistics", run: () => showWith({ drawer: 'statistics' }) },
  { id: 'graph.patterns', title: "Show the Graph's Patterns", run: () => showWith({ drawer: 'patterns' }) },
  { id: 'graph.compare', title: "Compare Two Levels' Graphs…", run: compareLevels },
  onSelection('graph.expand', 'Expand the Selected State', expandState),
  onSelection('graph.path', 'Show a Shortest Path to the Selected State', showPath),
  onSelection('graph.jump', 'Jump the World to the Selected State', jumpToState),
];

const exporting = EXPORTS.map(
  (entry): Command => ({
    id: `export.${entry.id}`,
    title: `Export ${entry.title}…`,
    menu: 'Analyse',
    group: 'graph-export',
    enabled: entry.enabled,
    run: () => (entry.isOfLevel ? askToExport(entry) : entry.run(1)),
  }),
);

export default onlyFor<Command>(PLANNING, [
  ...exploring.map((command): Command => ({ menu: 'Analyse', enabled: hasWorld, ...command })),
  ...exporting,
]);
