import { call, onEvent } from '../bridge/call';
import { allCommands, describeMenus, isEnabled, runCommand } from './registry';
import { belongsToTarget, matchesShortcut } from './shortcuts';

/** Commands may read any store to say whether they are enabled, so the menus are compared at intervals. */
const MENU_INTERVAL_MS = 400;

/** macOS passes a key that the page did not use on to the menus within this time. */
const ECHO_MS = 1000;

let lastKey: KeyboardEvent | undefined;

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
  onEvent('app.command', ({ id, byKeyboard }) => {
    if (!(byKeyboard && isEchoOfLastKey(id))) void runCommand(id);
  });
  window.addEventListener('keydown', noteKey, { capture: true });
  window.addEventListener('keydown', runShortcut);
}

function noteKey(event: KeyboardEvent): void {
  lastKey = event;
}

/** Whether the page has just seen this command's shortcut, and so has already decided what it does. */
function isEchoOfLastKey(id: string): boolean {
  const shortcut = allCommands().find((command) => command.id === id)?.shortcut;
  if (!lastKey || !shortcut || performance.now() - lastKey.timeStamp > ECHO_MS) return false;
  return matchesShortcut(lastKey, shortcut);
}

function runShortcut(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.isComposing) return;
  const isTaken = belongsToTarget(event);
  const command = allCommands().find(
    (candidate) =>
      candidate.shortcut &&
      !candidate.nativeShortcut &&
      (!isTaken || candidate.worksInDialogs) &&
      matchesShortcut(event, candidate.shortcut) &&
      isEnabled(candidate),
  );
  if (!command) return;
  event.preventDefault();
  void runCommand(command.id);
}
