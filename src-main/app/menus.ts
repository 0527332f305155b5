import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuEntry } from '../contract/app';
import { tellWindow } from './ipc';
import { isSystemDialogOpen } from './system-dialogs';

/** On macOS these keys work only through a menu's role. */
const MAC_ROLES = new Map<string, MenuItemConstructorOptions['role']>([
  ['edit.cut', 'cut'],
  ['edit.copy', 'copy'],
  ['edit.paste', 'paste'],
  ['edit.selectAll', 'selectAll'],
]);

/** The page has its own history of edits, so these cannot be roles. A field in a dialog of macOS needs the action. */
const MAC_DIALOG_ACTIONS = new Map([
  ['edit.undo', 'undo:'],
  ['edit.redo', 'redo:'],
]);

const isMac = process.platform === 'darwin';

interface NamedMenu {
  name: string;
  entries: MenuEntry[];
}

/**
 * The menu bars, keyed by everything that cannot change in a built menu. Electron never frees one, so each is built
 * once.
 */
const menuBars = new Map<string, Menu>();

export function setMenus(menus: NamedMenu[]): void {
  const shape = JSON.stringify(menus, (key, value) => (key === 'enabled' || key === 'checked' ? typeof value : value));
  const bar = menuBars.get(shape) ?? buildMenuBar(menus);
  menuBars.set(shape, bar);
  for (const { id, enabled, checked } of menus.flatMap(({ entries }) => entries)) {
    const item = bar.getMenuItemById(id);
    if (item) Object.assign(item, { enabled, checked: checked ?? false });
  }
  if (Menu.getApplicationMenu() !== bar) Menu.setApplicationMenu(bar);
}

function buildMenuBar(menus: NamedMenu[]): Menu {
  const template: MenuItemConstructorOptions[] = menus.map(({ name, entries }) => ({
    label: `&${name}`,
    role: isMac && name === 'Help' ? 'help' : undefined,
    submenu: itemsOf(entries),
  }));
  if (!isMac) return Menu.buildFromTemplate(template);
  const help = template.filter(({ role }) => role === 'help');
  const others = template.filter(({ role }) => role !== 'help');
  return Menu.buildFromTemplate([{ role: 'appMenu' }, ...others, { role: 'windowMenu' }, ...help]);
}

function runCommand(id: string, byKeyboard: boolean): void {
  if (!isMac || !isSystemDialogOpen()) {
    tellWindow('app.command', { id, byKeyboard });
    return;
  }
  // The keys belong to the dialog, and never reach the page.
  const action = MAC_DIALOG_ACTIONS.get(id);
  if (action) Menu.sendActionToFirstResponder(action);
}

/** Shortcuts are only shown here. The page handles the keys, since it knows where the focus is. */
function itemsOf(entries: MenuEntry[]): MenuItemConstructorOptions[] {
  return entries.flatMap(({ id, title, group, enabled, checked, shortcut }, index): MenuItemConstructorOptions[] => {
    const item: MenuItemConstructorOptions = {
      id,
      label: title.replaceAll('&', '&&'),
      enabled,
      role: isMac ? MAC_ROLES.get(id) : undefined,
      ...(checked === undefined ? {} : { type: 'checkbox', checked }),
      accelerator: shortcut?.replace('Mod', 'CmdOrCtrl'),
      registerAccelerator: false,
      click: (clicked, _window, event) => {
        // A click flips the mark, but only the page knows whether it has changed.
        if (checked !== undefined) clicked.checked = !clicked.checked;
        // Despite its name, this flag is set for every choice that is made without a mouse.
        runCommand(id, event?.triggeredByAccelerator === true);
      },
    };
    return index > 0 && entries[index - 1].group !== group ? [{ type: 'separator' }, item] : [item];
  });
}
