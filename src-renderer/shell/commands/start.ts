import { call, onEvent } from '../bridge/call';
import { allCommands, describeMenus, isEnabled, runCommand } from './registry';
import { belongsToTarget, matchesShortcut } from './shortcuts';

/** Commands may read any store to say whether they are enabled, so the menus are compared at intervals. */
const MENU_INTERVAL_MS = 400;

export default function start(): void {
  let shown = '';
  const updateMenus = (): void => {
    const menus = describeMenus();
    if (JSON.stringify(menus) === shown) return;
    shown = JSON.stringify(menus);
    void call('app.setMenus', menus);
  };
  updateMenus();
  setInterval(updateMenus, MENU_INTERVAL_MS);
  onEvent('app.command', ({ id }) => void runCommand(id));
  window.addEventListener('keydown', runShortcut);
}

function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing || belongsToTarget(event)) return;
  const command = allCommands().find(
    (candidate) =>
      candidate.shortcut &&
      !candidate.nativeShortcut &&
      matchesShortcut(event, candidate.shortcut) &&
      isEnabled(candidate),
  );
  if (!command) return;
  event.preventDefault();
  void runCommand(command.id);
}
