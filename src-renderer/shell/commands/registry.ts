import type { MenuEntry, MenuName } from '../../../src-main/contract/app';
import { appliesTo, type OfKinds } from '../project/kinds';
import { showError } from '../ui/toast';

export interface Command extends OfKinds {
  /** For example, `playback.toggle`. */
  id: string;
  /** The title is in title case, and ends with `…` if the command asks something first. */
  title: string;
  menu: MenuName;
  /** A menu's groups are sorted by name and separated. The default is the part of the id before its dot. */
  group?: string;
  /** For example, `Mod+Shift+P` or `F5`. `Mod` is Ctrl, or Cmd on macOS. Plain keys are ignored while typing. */
  shortcut?: string;
  /** The shortcut is only shown: the focused control handles the keys. */
  nativeShortcut?: boolean;
  /** The shortcut also works while a dialog has the focus. */
  worksInDialogs?: boolean;
  /** It is called often, so it must be cheap. */
  enabled?(): boolean;
  checked?(): boolean;
  /** An error that it throws or rejects with is shown to the user. */
  run(): unknown;
}

const MENUS: MenuName[] = ['File', 'Edit', 'View', 'Go', 'World', 'Analyse', 'Help'];

const commands: Command[] = [];

export function addCommands(added: Command[]): void {
  commands.push(...added);
}

/** Returns the commands for the open kind of world, in the order of the menus. */
export function allCommands(): Command[] {
  return commands
    .filter((command) => appliesTo(command))
    .sort((a, b) => MENUS.indexOf(a.menu) - MENUS.indexOf(b.menu) || groupOf(a).localeCompare(groupOf(b)));
}

export function isEnabled(command: Command): boolean {
  return command.enabled?.() ?? true;
}

/** Runs a command, unless it is disabled. */
export async function runCommand(id: string): Promise<void> {
  const command = commands.find((each) => each.id === id && appliesTo(each));
  try {
    if (command && isEnabled(command)) await command.run();
  } catch (error) {
    showError(error);
  }
}

export function describeMenus(): { name: MenuName; entries: MenuEntry[] }[] {
  const sorted = allCommands();
  const menus = MENUS.map((name) => ({ name, entries: sorted.filter(({ menu }) => menu === name).map(entryOf) }));
  return menus.filter(({ entries }) => entries.length > 0);
}

function entryOf(command: Command): MenuEntry {
  const { id, title, shortcut } = command;
  return { id, title, shortcut, group: groupOf(command), enabled: isEnabled(command), checked: command.checked?.() };
}

function groupOf({ group, id }: Command): string {
  return group ?? id.split('.')[0];
}
