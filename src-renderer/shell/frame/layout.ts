import type { AddPanelPositionOptions, DockviewApi, IDockviewPanel, SerializedDockview } from 'dockview-react';
import type { WorldKind } from '../../../src-main/engine/project/source/source';
import { recall, remember } from '../bridge/preferences';
import { useWorkspace } from '../project/store';
import { belongsTo, firstLayout, slotFor } from './arranging';
import { useCurrentWorkspace } from './current-workspace';
import { type DockArea, type Panel, panelNamed, panelsOf } from './panels';
import { useWelcome } from './welcome';
import type { Workspace } from './workspaces';

interface RememberedLayout {
  dock: SerializedDockview;
  /** The panels that existed when the layout was stored. Any other panel is new, and is added. */
  known: string[];
}

type GridNode = SerializedDockview['grid']['root'];

/** The gap between groups of panels, in pixels. */
export const GAP = 5;

/** Selectors for a panel's main control, the likeliest first. */
const MAIN_CONTROLS = [
  '.editor-group[data-active="true"] [role="textbox"]',
  '[data-autofocus]',
  '.ui-rows',
  '[tabindex="0"]:not([role="group"])',
  'input',
  'button:enabled',
  '[tabindex="0"]',
];

let dock: DockviewApi | undefined;

const currentWorkspace = (): Workspace => useCurrentWorkspace.getState().workspace;

/** Write keeps the key under which the only layout was stored before there were workspaces. */
function keyOf({ id }: Workspace, kind: WorldKind): string {
  return `layout${kind === 'planning' ? '' : `.${kind}`}${id === 'write' ? '' : `.${id}`}`;
}

/**
 * Lays out a new dock as the workspace was left for this kind of world, and again whenever another workspace is chosen.
 * Returns the function to call before the dock goes.
 */
export function adoptDock(api: DockviewApi): () => void {
  dock = api;
  const { kind, root } = useWorkspace.getState();
  const known = panelsOf(kind).map(({ id }) => id);
  // The next project's workspace is chosen while this dock is still on the page.
  const isOurs = (): boolean => useWorkspace.getState().root === root && useWorkspace.getState().kind === kind;
  const store = (workspace: Workspace): void =>
    remember(keyOf(workspace, kind), { dock: api.toJSON(), known } satisfies RememberedLayout);
  const arrange = (): void => {
    if (!restoreLayout(api, recall(keyOf(currentWorkspace(), kind)))) resetLayout();
    fitEditorHeader(api);
  };
  arrange();
  const listening = api.onDidLayoutChange(() => {
    fitEditorHeader(api);
    if (isOurs()) store(currentWorkspace());
  });
  const stopFollowing = useCurrentWorkspace.subscribe(({ workspace }, before) => {
    if (workspace === before.workspace || !isOurs()) return;
    if (api.hasMaximizedGroup()) api.exitMaximizedGroup();
    store(before.workspace);
    arrange();
  });
  return () => {
    listening.dispose();
    stopFollowing();
    if (dock === api) dock = undefined;
  };
}

/** Gives the workspace on show its first layout again. */
export function resetLayout(): void {
  if (!dock) return;
  load(dock, firstLayout(currentWorkspace(), useWorkspace.getState().kind, panelsOf(), dock));
  dock.panels.find(({ id, api }) => id === 'editor' && api.isVisible)?.api.setActive();
}

/** The panel that has the keyboard's focus, or else the one that was last used. */
export function activePanelId(): string | undefined {
  return (
    document.activeElement?.closest<HTMLElement>('[data-panel]')?.dataset.panel ??
    (dock?.activePanel ?? dock?.groups[0]?.activePanel)?.id
  );
}

/** Brings a panel to the front, reopening it if it was closed. The keyboard's focus stays where it is. */
export function showPanel(id: string): void {
  const panel = panelNamed(id);
  if (!dock || !panel) return;
  useWelcome.setState({ isAskedFor: false });
  const docked = dock.getPanel(id) ?? addPanel(dock, panel);
  if (docked.api.isVisible) return;
  if (dock.hasMaximizedGroup()) dock.exitMaximizedGroup();
  docked.api.setActive();
}

/** Brings a panel to the front, unless it was closed. */
export function showPanelIfOpen(id: string): void {
  if (dock?.getPanel(id)) showPanel(id);
}

export function focusPanel(id: string): void {
  showPanel(id);
  dock?.getPanel(id)?.api.setActive();
  const focus = (): boolean => {
    const body = document.querySelector<HTMLElement>(`[data-panel="${id}"]`);
    body?.focus();
    if (body) focusContent(body);
    return body?.contains(document.activeElement) ?? false;
  };
  // A panel that was closed is not on the page yet.
  if (!focus()) setTimeout(focus);
}

/** Passes the focus from a panel's body to its main control, if it has one yet. */
export function focusContent(body: HTMLElement): void {
  if (document.activeElement !== body) return;
  for (const selector of MAIN_CONTROLS) {
    body.querySelector<HTMLElement>(selector)?.focus();
    if (document.activeElement !== body) return;
  }
}

/** Moves the focus through the panels in view. */
export function focusNextPanel(step: 1 | -1): void {
  const shown = dock?.groups.flatMap((group) => group.activePanel?.id ?? []) ?? [];
  const focused = document.activeElement?.closest<HTMLElement>('[data-panel]')?.dataset.panel ?? '';
  if (shown.length > 0) focusPanel(shown[(shown.indexOf(focused) + step + shown.length) % shown.length]);
}

export function toggleMaximized(): void {
  if (dock?.hasMaximizedGroup()) dock.exitMaximizedGroup();
  else dock?.activePanel?.api.maximize();
}

function restoreLayout(api: DockviewApi, layout: RememberedLayout | undefined): boolean {
  try {
    if (!layout || Object.keys(layout.dock.panels).some((id) => !panelNamed(id))) return false;
    const { grid } = layout.dock;
    load(api, { ...layout.dock, grid: { ...grid, root: withGaps(grid.root) } });
    const { kind } = useWorkspace.getState();
    for (const panel of panelsOf())
      if (!layout.known.includes(panel.id) && belongsTo(currentWorkspace(), kind, panel.id)) addPanel(api, panel);
    return true;
  } catch {
    return false;
  }
}

/** The dock writes sizes without their share of the gaps but reads them with it, so groups would shrink each time. */
function withGaps(node: GridNode): GridNode {
  if (!Array.isArray(node.data)) return node;
  const share = (GAP * (node.data.length - 1)) / node.data.length;
  return { ...node, data: node.data.map((child) => ({ ...withGaps(child), size: (child.size ?? 0) + share })) };
}

/** A panel that is in both layouts stays mounted, and so keeps its camera, its scroll position and its form. */
function load(api: DockviewApi, layout: SerializedDockview): void {
  const { width, height } = api;
  api.fromJSON(layout, { reuseExistingPanels: true });
  api.layout(width, height, true);
}

/** The editor has tabs of its own, so it needs the dock's only while it shares its group. */
function fitEditorHeader({ groups }: DockviewApi): void {
  for (const group of groups) {
    const isAlone = group.panels.length === 1 && group.panels[0].id === 'editor';
    if (group.header.hidden === isAlone) continue;
    group.header.hidden = isAlone;
    group.locked = isAlone;
    group.layout(group.width, group.height);
  }
}

function addPanel(api: DockviewApi, panel: Panel): IDockviewPanel {
  const { id, title, area } = panel;
  const slot = slotFor(currentWorkspace().arrangement(useWorkspace.getState().kind), panel);
  const neighbour = slot?.panels.map((other) => api.getPanel(other)).find(Boolean) ?? dockedIn(api, area);
  const position = neighbour ? { referenceGroup: neighbour.group } : emptyPlace(api, area);
  return api.addPanel({ id, title, component: 'panel', position, inactive: Boolean(neighbour) });
}

function dockedIn(api: DockviewApi, area: DockArea): IDockviewPanel | undefined {
  return api.panels.find(({ id }) => panelNamed(id)?.area === area);
}

function emptyPlace(api: DockviewApi, area: DockArea): AddPanelPositionOptions {
  const beside = dockedIn(api, area === 'bottom' ? 'bottom-right' : area === 'bottom-right' ? 'bottom' : 'centre');
  const direction = area === 'left' || area === 'bottom' ? 'left' : 'right';
  if (beside) return { referenceGroup: beside.group, direction };
  return { direction: area.startsWith('bottom') ? 'below' : direction };
}
