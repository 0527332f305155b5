import type { AddPanelPositionOptions, DockviewApi, IDockviewPanel, SerializedDockview } from 'dockview-react';
import { recall, remember } from '../bridge/preferences';
import { useWorkspace } from '../project/store';
import { type DockArea, type Panel, panelNamed, panelsOf } from './panels';
import { useWelcome } from './welcome';

interface RememberedLayout {
  dock: SerializedDockview;
  /** The panels that existed when the layout was stored. Any other panel is new, and is added. */
  known: string[];
}

type GridNode = SerializedDockview['grid']['root'];

/** The gap between groups of panels, in pixels. */
export const GAP = 5;

const AREAS: DockArea[] = ['centre', 'left', 'right', 'bottom', 'bottom-right'];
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

/**
 * The editor gets more room in a planning world, which is mostly written, than in the others, which are mostly watched.
 */
const PLANNING_SHARES = { upper: 0.6, editor: 0.46 };
const SPATIAL_SHARES = { upper: 0.68, editor: 0.33 };

let dock: DockviewApi | undefined;

/** Lays out a new dock as it was left for this kind of world. Returns the function to call before the dock goes. */
export function adoptDock(api: DockviewApi): () => void {
  dock = api;
  const { kind } = useWorkspace.getState();
  const key = kind === 'planning' ? 'layout' : `layout.${kind}`;
  if (!restoreLayout(api, recall(key))) resetLayout();
  const known = panelsOf(kind).map(({ id }) => id);
  const store = (): void => remember(key, { dock: api.toJSON(), known } satisfies RememberedLayout);
  const listening = api.onDidLayoutChange(store);
  return () => {
    listening.dispose();
    if (dock === api) dock = undefined;
  };
}

export function resetLayout(): void {
  if (!dock) return;
  dock.clear();
  for (const area of AREAS) {
    for (const panel of panelsOf()) if (panel.area === area) addPanel(dock, panel);
  }
  const { width, height } = dock;
  const left = Math.max(216, Math.round(width * 0.168));
  // The last group of a row or column takes up what the others leave.
  const shares = useWorkspace.getState().kind === 'planning' ? PLANNING_SHARES : SPATIAL_SHARES;
  dockedIn(dock, 'left')?.group.api.setSize({ width: left, height: Math.round(height * shares.upper) });
  dockedIn(dock, 'centre')?.group.api.setSize({ width: Math.round((width - left) * shares.editor) });
  dockedIn(dock, 'bottom')?.group.api.setSize({ width: Math.round(width * 0.58) });
  dockedIn(dock, 'centre')?.api.setActive();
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
    const { width, height } = api;
    const { grid } = layout.dock;
    api.fromJSON({ ...layout.dock, grid: { ...grid, root: withGaps(grid.root) } });
    api.layout(width, height, true);
    for (const panel of panelsOf()) if (!layout.known.includes(panel.id)) addPanel(api, panel);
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

function addPanel(api: DockviewApi, { id, title, area }: Panel): IDockviewPanel {
  const neighbour = dockedIn(api, area);
  const position = neighbour ? { referenceGroup: neighbour.group } : emptyPlace(api, area);
  const added = api.addPanel({ id, title, component: 'panel', position, inactive: Boolean(neighbour) });
  if (id === 'editor') {
    // The editor has tabs of its own, and always stays.
    added.group.header.hidden = true;
    added.group.locked = true;
  }
  return added;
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
