/** The context menus of the timeline's turns and lanes. */
import {
  FileCode,
  Footprints,
  Funnel,
  GitBranch,
  ListTree,
  MessagesSquare,
  Play,
  ScanSearch,
  Target,
} from 'lucide-react';
import type { ActionView, TurnView } from '../../../../src-main/engine/regions/planning/site/views';
import { showPage as showDirectPage } from '../../../panels/direct/store';
import { useAccounts } from '../../../panels/past/accounts-store';
import { showPage } from '../../../panels/past/store';
import { chooseSite } from '../../../panels/sites/store';
import { worldTimeText } from '../../../run/clock';
import { replayAlibi, selectTurn } from '../../../run/playback';
import { branchHere } from '../../../run/run';
import { useWorld } from '../../../run/store';
import { call } from '../../../shell/bridge/call';
import { showPanel } from '../../../shell/frame/layout';
import { type MenuPoint, showContextMenu } from '../../../shell/ui/context-menu';
import { revealPlace } from '../../../shell/workspace/edits';
import { isUnfolded } from './layout/blocks';
import { changeLanes, setSiteOpen, setUnfolded, useTimeline } from './layout/store';

/** Selects a turn and opens its menu. `action` is the one that was pointed at in a lane. */
export async function showTurnMenu(at: MenuPoint, turn: TurnView, action?: ActionView): Promise<void> {
  const { id, level, start, alibi, change } = turn;
  await selectTurn(id);
  const { steps } = await call('world.detail', { turnId: id });
  const source = action && steps.find(({ text }) => text === action.text)?.place;
  const hasAlibi = Boolean(alibi?.length);
  const isOpen = isUnfolded(useTimeline.getState().folds, id);
  showContextMenu(at, `${change ? 'Change' : `Level ${level} turn`} · ${worldTimeText(start)}`, [
    [
      { label: hasAlibi ? 'Read its alibi' : 'Inspect it', icon: ScanSearch, run: () => showPanel('inspector') },
      hasAlibi && !change && { label: 'Replay its alibi', icon: Play, run: () => replayAlibi(id) },
      hasAlibi && { label: isOpen ? 'Fold its alibi' : 'Unfold its alibi', icon: ListTree, run: () => setUnfolded(id) },
    ],
    [
      { label: 'Branch from here', icon: GitBranch, run: () => branchHere(false) },
      { label: 'Branch with a new seed', run: () => branchHere(true) },
    ],
    [source && { label: `Show ${action.call.name} in ${source.file}`, icon: FileCode, run: () => revealPlace(source) }],
  ]);
}

/** Selects a lane's agent and opens its menu. `site` is given where that is not the chosen one. */
export async function showLaneMenu(at: MenuPoint, name: string, site?: string): Promise<void> {
  // It needs three.js, for which the timeline must not wait.
  const { showObjectMenu } = await import('../preview/building/object-menu');
  if (site) await chooseSite(site);
  const isAgent = useWorld.getState().world?.levels.some(({ agents }) => agents.includes(name));
  const isAlone = useTimeline.getState().lanes.filter === name;
  const filter = {
    label: 'Filter the lanes by its name',
    icon: Funnel,
    checked: isAlone,
    run: () => changeLanes({ filter: isAlone ? '' : name }),
  };
  const question = (): void => {
    useAccounts.setState({ first: name });
    showPage('witnesses');
  };
  if (!isAgent) showContextMenu(at, name, [[filter]]);
  else {
    showObjectMenu(at, name, [
      [
        filter,
        { label: 'Tell its story', icon: Footprints, run: () => showPage('follow') },
        { label: 'Question it…', icon: MessagesSquare, run: question },
        { label: 'Give it a goal…', icon: Target, run: () => showDirectPage('goals') },
      ],
    ]);
  }
}

export function showSiteMenu(at: MenuPoint, site: string, isOpen: boolean): void {
  showContextMenu(at, site, [
    [
      { label: 'Show this site', run: () => chooseSite(site) },
      { label: isOpen ? 'Close its lanes' : 'Open its lanes', run: () => setSiteOpen(site, !isOpen) },
    ],
  ]);
}

/** Opens the menu of the selected turn, or else that of the selected agent's lane. */
export async function showMenuOfSelection(at: MenuPoint): Promise<void> {
  const { selectedTurnId: turnId, selectedObject } = useWorld.getState();
  if (turnId !== undefined) await showTurnMenu(at, (await call('world.detail', { turnId })).turn);
  else if (selectedObject !== undefined) await showLaneMenu(at, selectedObject);
}
