/** Which page of the manual is open beside the dock, and which page explains each panel. */
import { create } from 'zustand';
import { useWorkspace } from '../project/store';

export const CONTENTS = 'docs/README.md';
export const TUTORIAL = 'docs/getting-started/tutorial.md';

/** An address is a path from the repository's root, with an optional `#anchor`. The last one is on show. */
export const useHelp = create<{ visited: { address: string }[] }>(() => ({ visited: [] }));

/** The guide of each panel of a planning world, by the panel's id. */
export const PLANNING_HELP: Record<string, string> = {
  abstraction: 'abstraction.md',
  actions: 'authoring.md#the-table-of-actions',
  calibration: 'living-worlds.md#calibrating-a-level',
  card: 'building.md#the-card',
  compare: 'compare.md',
  direct: 'directing.md#direct',
  editor: 'editor.md',
  facts: 'timeline.md#facts',
  files: 'workspace.md#files-and-search',
  game: 'attaching.md',
  graph: 'state-graph.md',
  inspector: 'timeline.md#alibi',
  levels: 'editor.md#the-levels-panel',
  outline: 'editor.md#writing',
  past: 'directing.md#past',
  plan: 'timeline.md#plan',
  preview: 'preview.md',
  problems: 'editor.md#problems',
  profile: 'profile.md',
  rules: 'authoring.md#rules',
  schedule: 'authoring.md#the-schedule',
  search: 'workspace.md#files-and-search',
  sites: 'preview.md#the-sites-panel',
  timeline: 'timeline.md#timeline',
  verification: 'verification.md',
  vocabulary: 'authoring.md#vocabulary',
};

/** The guides that differ in a crowd, traffic or units world. */
export const SPATIAL_HELP: Record<string, string> = {
  calibration: 'units.md#calibration',
  design: 'spatial-worlds.md',
  inspector: 'spatial-worlds.md#looking',
  map: 'spatial-worlds.md#looking',
  preview: 'spatial-worlds.md#the-observer',
  timeline: 'spatial-worlds.md#playing',
};

export function showHelp(address: string): void {
  useHelp.setState(({ visited }) => ({
    visited: [...(visited.at(-1)?.address === address ? visited.slice(0, -1) : visited), { address }],
  }));
}

/** Opens a panel's guide, or the contents if it has none. */
export function showHelpFor(panelId = ''): void {
  const guide = (useWorkspace.getState().kind !== 'planning' && SPATIAL_HELP[panelId]) || PLANNING_HELP[panelId];
  showHelp(guide ? `docs/guides/${guide}` : CONTENTS);
}

export function closeHelp(): void {
  useHelp.setState({ visited: [] });
}
