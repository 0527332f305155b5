import {
  Code,
  CornerDownRight,
  Diamond,
  Download,
  Expand,
  FoldHorizontal,
  History,
  List,
  Maximize,
  Route,
} from 'lucide-react';
import { selectTurn } from '../../run/playback';
import { runCommand } from '../../shell/commands/registry';
import { type MenuPoint, showContextMenu } from '../../shell/ui/context-menu';
import { askToExport } from './dialogs/export-dialog';
import { captionOf } from './drawer/state-view';
import type { Target } from './drawing/picture';
import {
  collapsePattern,
  expandState,
  jumpToState,
  markState,
  revealAction,
  showPath,
  showPattern,
} from './model/exploring';
import { useGraph } from './model/store';

/** Opens the menu of a state, an edge, a group or the background. */
export async function showGraphMenu(target: Target | undefined, at: MenuPoint): Promise<void> {
  at.preventDefault?.();
  if (target && 'node' in target && target.node.state !== undefined) await showStateMenu(target.node.state, at);
  else if (target && 'group' in target) {
    const { name, row } = target.group;
    showContextMenu(at, name, [
      [
        { label: 'Show all, and their macros', icon: Diamond, run: () => showPattern(row) },
        { label: 'Collapse all', icon: FoldHorizontal, run: () => collapsePattern(row, true) },
      ],
    ]);
  } else if (target && 'link' in target && isDeclared(target.link.lines[0])) {
    showContextMenu(at, target.link.lines.join(' '), [[goToAction(target.link.lines[0])]]);
  } else {
    showContextMenu(at, 'State graph', [
      [
        { label: 'Fit all shown states', icon: Maximize, run: () => useGraph.setState({ framing: {} }) },
        { label: 'Export…', icon: Download, run: () => askToExport() },
      ],
    ]);
  }
}

function isDeclared(action: string): boolean {
  return useGraph.getState().view?.actions.includes(action) ?? false;
}

function goToAction(name: string) {
  return { label: `Go to the action ${name}`, icon: Code, run: () => revealAction(name) };
}

async function showStateMenu(state: number, at: MenuPoint): Promise<void> {
  await markState(state);
  const { view, generation } = useGraph.getState();
  if (view?.selection?.state !== state) return;
  const { turnId } = view.selection;
  const action = view.links.find(({ target, marks }) => target === String(state) && marks.includes('primary'))
    ?.lines[0];
  // A graph that follows a playing world is replaced while the menu is open, and the state's number is then another's.
  const ofState = (work: (state: number) => unknown) => () => {
    if (useGraph.getState().generation !== generation)
      throw new Error('The graph has moved on. Pause the world first.');
    return work(state);
  };
  showContextMenu(at, captionOf(view.selection), [
    [
      { label: 'Expand', icon: Expand, run: ofState(expandState) },
      { label: 'Show its facts', icon: List, run: ofState(() => useGraph.setState({ drawer: 'state' })) },
      { label: 'Show a shortest path', icon: Route, run: ofState(showPath) },
    ],
    [
      turnId !== undefined && { label: 'Select its turn', icon: History, run: () => selectTurn(turnId) },
      action !== undefined && isDeclared(action) && goToAction(action),
    ],
    [
      { label: 'Jump here', icon: CornerDownRight, run: ofState(jumpToState) },
      { label: 'Export as a problem…', icon: Download, run: ofState(() => runCommand('export.selectedState')) },
    ],
  ]);
}
