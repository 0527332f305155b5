/** Turns a workspace's arrangement into a layout of the dock, and finds the place of a panel in it. */
import type { SerializedDockview } from 'dockview-react';
import type { WorldKind } from '../../../src-main/engine/project/source/source';
import type { Panel } from './panels';
import { type Slot, type Split, WORKSPACES, type Workspace } from './workspaces';

type GridNode = SerializedDockview['grid']['root'];
type Placed = Pick<Panel, 'id' | 'title' | 'area'>;

/** These are in no first layout. They open when there is something for them to show. */
const OPENED_ON_DEMAND = ['game'];

export function slotsOf(part: Slot | Split): Slot[] {
  return 'parts' in part ? part.parts.flatMap(slotsOf) : [part];
}

export function slotFor(arrangement: Split, { id, area }: Placed): Slot | undefined {
  const slots = slotsOf(arrangement);
  return slots.find(({ panels }) => panels.includes(id)) ?? slots.find(({ takes }) => takes.includes(area));
}

/** Whether a workspace opens with a panel. A panel that no workspace lists belongs to the first. */
export function belongsTo(workspace: Workspace, kind: WorldKind, id: string): boolean {
  if (OPENED_ON_DEMAND.includes(id)) return false;
  const listing = WORKSPACES.filter((each) =>
    slotsOf(each.arrangement(kind)).some(({ panels }) => panels.includes(id)),
  );
  return listing.includes(workspace) || (listing.length === 0 && workspace === WORKSPACES[0]);
}

/** The layout with which a workspace opens, given the panels of the world and the dock's size in pixels. */
export function firstLayout(
  workspace: Workspace,
  kind: WorldKind,
  panels: Placed[],
  { width, height }: { width: number; height: number },
): SerializedDockview {
  const arrangement = workspace.arrangement(kind);
  const own = panels.filter(({ id }) => belongsTo(workspace, kind, id));

  const groupOf = (slot: Slot): GridNode => {
    const taken = own.filter((panel) => slotFor(arrangement, panel) === slot).map(({ id }) => id);
    const views = [...new Set([...slot.panels.filter((id) => taken.includes(id)), ...taken])];
    return { type: 'leaf', data: { id: `${workspace.id}-${views[0]}`, views, activeView: views[0] } };
  };
  const branchOf = ({ parts }: Split, along: number, across: number): GridNode => {
    const sizes = parts.map(
      ({ share, least = 0 }) => share && Math.round(Math.max(share * along, Math.min(least, along / 2))),
    );
    const rest = sizes.reduce<number>((left, size = 0) => left - size, along);
    const data = parts.map((part, index) => {
      const size = sizes[index] ?? rest;
      return { ...('parts' in part ? branchOf(part, across, size) : groupOf(part)), size };
    });
    return { type: 'branch', data, size: across };
  };

  const isRow = arrangement.direction === 'row';
  return {
    grid: {
      root: isRow ? branchOf(arrangement, width, height) : branchOf(arrangement, height, width),
      orientation: (isRow ? 'HORIZONTAL' : 'VERTICAL') as SerializedDockview['grid']['orientation'],
      width,
      height,
    },
    panels: Object.fromEntries(own.map(({ id, title }) => [id, { id, title, contentComponent: 'panel' }])),
  };
}
