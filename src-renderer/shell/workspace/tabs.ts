import { create } from 'zustand';
import type { Place } from '../../../src-main/engine/pddl/diagnostic';
import { recall, remember } from '../bridge/preferences';

export interface Group {
  files: string[];
  active?: string;
}

export interface Reveal {
  file: string;
  range?: Omit<Place, 'file'>;
  focus: boolean;
}

interface TabsState {
  /** There is one group of tabs, or two side by side. */
  groups: Group[];
  focused: number;
  /** What the focused group has yet to show. */
  reveal?: Reveal;
  cursor?: { line: number; column: number };
}

export const useTabs = create<TabsState>(() => ({ groups: [{ files: [] }], focused: 0 }));

let rememberedAs: string | undefined;

/** Returns the file in front in the focused group. It also serves as a selector for `useTabs`. */
export function activeFile({ groups, focused }: TabsState = useTabs.getState()): string | undefined {
  return groups[focused].active;
}

export function hasTab(file: string): boolean {
  return useTabs.getState().groups.some(({ files }) => files.includes(file));
}

/** Gives a file a tab. Without `activate`, it only makes sure that the file has a tab in some group. */
export function addTab(file: string, { activate = false } = {}): void {
  if (hasTab(file) && !activate) return;
  const { groups, focused } = useTabs.getState();
  const { files, active } = groups[focused];
  setGroups(
    groups.with(focused, {
      files: files.includes(file) ? files : [...files, file],
      active: activate ? file : (active ?? file),
    }),
  );
}

/** Removes a file's tab from one group, or from all groups if none is given. */
export function removeTab(file: string, onlyGroup?: number): void {
  const without = ({ files, active }: Group): Group => {
    const left = files.filter((other) => other !== file);
    return { files: left, active: active === file ? left[Math.min(files.indexOf(file), left.length - 1)] : active };
  };
  setGroups(useTabs.getState().groups.map((group, index) => (index === (onlyGroup ?? index) ? without(group) : group)));
}

export function renameTab(file: string, to: string): void {
  const renamed = (name: string): string => (name === file ? to : name);
  setGroups(
    useTabs.getState().groups.map(({ files, active }) => ({
      files: [...new Set(files.map(renamed))],
      active: active && renamed(active),
    })),
  );
}

/** Shows the active file in the other group too, opening that group where there is none. */
export function splitEditor(): void {
  const { groups, focused } = useTabs.getState();
  const file = activeFile();
  if (file === undefined) return;
  useTabs.setState({ groups: groups.length > 1 ? groups : [...groups, { files: [] }], focused: 1 - focused });
  addTab(file, { activate: true });
  requestReveal({ file, focus: true });
}

export function focusGroup(focused: number): void {
  if (focused < useTabs.getState().groups.length) useTabs.setState({ focused });
}

export function requestReveal(reveal: Reveal | undefined): void {
  useTabs.setState({ reveal });
}

/**
 * Shows the tabs that a project was left with, or `first` for a new project. Files that are not `present` are left out.
 */
export function restoreTabs(root: string | undefined, present: string[], first: string[]): void {
  rememberedAs = root && `tabs:${root}`;
  const stored = rememberedAs ? recall<Group[]>(rememberedAs) : undefined;
  const groups = (stored ?? [{ files: first }]).map(({ files, active }): Group => {
    const left = [...new Set(files)].filter((file) => present.includes(file));
    return { files: left, active: left.find((file) => file === active) ?? left[0] };
  });
  useTabs.setState({ focused: 0, reveal: undefined, cursor: undefined });
  setGroups(groups);
}

function setGroups(changed: Group[]): void {
  const filled = changed.filter(({ files }) => files.length > 0);
  const groups = filled.length > 0 ? filled : [{ files: [] }];
  useTabs.setState(({ focused }) => ({ groups, focused: Math.min(focused, groups.length - 1) }));
  if (rememberedAs) remember(rememberedAs, groups);
}
