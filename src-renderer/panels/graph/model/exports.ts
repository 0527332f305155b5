import type { SaveDialog } from '../../../../src-main/contract/dialogs';
import type { Snapshot } from '../../../../src-main/engine/project/snapshot';
import { hasWorld, useWorld } from '../../../run/store';
import { call } from '../../../shell/bridge/call';
import { exportData, exportFromWorker } from '../../../shell/ui/file-dialogs';
import { type GraphState, hasGraph, selectedState, useGraph } from './store';
import { inOrder, loadProject } from './worker-link';

export interface Export {
  id: string;
  /** The title, as it reads after the word "Export". */
  title: string;
  hint: string;
  /** Whether the designer chooses a level for this export. */
  isOfLevel?: boolean;
  enabled(): boolean;
  run(level: number): Promise<unknown>;
}

function fileNamed(name: string, extension: string, kind = extension.toUpperCase()): SaveDialog {
  return { name: `${name}.${extension}`, filters: [{ name: kind, extensions: [extension] }] };
}

function graphName(): string {
  return `states-level-${useGraph.getState().view?.level}`;
}

function exportGraphml(light: boolean): Promise<unknown> {
  const withPatterns = useGraph.getState().patterns !== undefined;
  // The export is queued, so that following the world cannot replace the graph while the dialog is open.
  return inOrder('Exporting', (options) =>
    exportFromWorker(
      fileNamed(graphName(), 'graphml', 'GraphML'),
      'graph.graphml',
      { light, withPatterns },
      { ...options, label: undefined },
    ),
  );
}

async function exportText(file: SaveDialog, make: () => Promise<string>): Promise<unknown> {
  const text = await inOrder('Exporting', () => loadProject().then(make));
  return exportData(file, text);
}

function exportState(snapshotOf: () => Promise<Snapshot>): Promise<unknown> {
  return exportText(fileNamed('state', 'pddl'), async () => {
    const start = await snapshotOf();
    return call('graph.problemText', { level: start.level, start });
  });
}

function camera(): NonNullable<GraphState['camera']> {
  const { camera } = useGraph.getState();
  if (!camera) throw new Error('Show the Graph panel first.');
  return camera;
}

const hasPicture = (): boolean => hasGraph() && useGraph.getState().camera !== undefined;

export const EXPORTS: Export[] = [
  {
    id: 'graphml',
    title: 'Graph as GraphML',
    hint: "The whole graph with each state's facts, for yEd, Gephi or networkx. Patterns, once listed, become groups.",
    enabled: hasGraph,
    run: () => exportGraphml(false),
  },
  {
    id: 'lightGraphml',
    title: 'Graph as Light GraphML',
    hint: "The whole graph without the states' facts. Patterns, once listed, become groups.",
    enabled: hasGraph,
    run: () => exportGraphml(true),
  },
  {
    id: 'png',
    title: 'Graph View as PNG',
    hint: 'All the states that the panel draws, with their groups and the legend, as an image.',
    enabled: hasPicture,
    run: async () => exportData(fileNamed(graphName(), 'png'), await camera().png()),
  },
  {
    id: 'svg',
    title: 'Graph View as SVG',
    hint: 'All the states that the panel draws, with their groups and the legend, as a drawing.',
    enabled: hasPicture,
    run: () => exportData(fileNamed(graphName(), 'svg'), camera().svg()),
  },
  {
    id: 'domain',
    title: 'Level as a Domain',
    hint: "A level's actions, as PDDL that any planner reads.",
    isOfLevel: true,
    enabled: hasWorld,
    run: (level) => exportText(fileNamed(`level-${level}-domain`, 'pddl'), () => call('graph.domainText', { level })),
  },
  {
    id: 'problem',
    title: 'Level as a Problem',
    hint: "The project's problem with only the objects, facts and goals that a level knows.",
    isOfLevel: true,
    enabled: hasWorld,
    run: (level) => exportText(fileNamed(`level-${level}-problem`, 'pddl'), () => call('graph.problemText', { level })),
  },
  {
    id: 'selectedState',
    title: 'Selected State as a Problem',
    hint: 'A problem that begins in the state selected in the graph.',
    enabled: () => selectedState() !== undefined,
    run: () => exportState(() => call('graph.snapshot', { state: selectedState() ?? 0 })),
  },
  {
    id: 'currentState',
    title: 'Current State as a Problem',
    hint: 'A problem that begins in the state at the playhead.',
    enabled: hasWorld,
    run: () => exportState(() => call('world.snapshot', { moment: useWorld.getState().moment })),
  },
  {
    id: 'plan',
    title: 'History as a Plan',
    hint: "The history's actions at one level, as far as that level has explained it.",
    isOfLevel: true,
    enabled: hasWorld,
    run: (level) =>
      exportText(fileNamed(`history-level-${level}`, 'plan', 'Plan'), async () =>
        call('graph.planText', { trail: await call('world.trail', { level }) }),
      ),
  },
  {
    id: 'history',
    title: 'History as JSON',
    hint: 'Every turn with its alibi, as alibi simulate writes it.',
    enabled: hasWorld,
    run: () => exportFromWorker(fileNamed('history', 'json'), 'world.historyFile', undefined),
  },
];
