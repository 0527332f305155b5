import { join } from 'node:path';
import { app, BrowserWindow, dialog, Menu, nativeTheme, screen } from 'electron';
import { tellWindow } from './ipc';
import { profile, updateProfile } from './profile';
import { PAGE_URL } from './security';
import { endWorkers } from './workers';

const DEFAULT_SIZE = { width: 1600, height: 960 };
/** How long a page may take to hand over its unsaved text and runs before the window closes without it. */
const CLOSING_MS = 20_000;
/** A page that crashes again this soon would crash for ever. */
const CRASH_LOOP_MS = 5000;

let window: BrowserWindow;
let closingDeadline: NodeJS.Timeout | undefined;

export function mainWindow(): BrowserWindow {
  return window;
}

export function openWindow(): void {
  nativeTheme.themeSource = profile.theme;
  Menu.setApplicationMenu(null);
  const room = screen.getPrimaryDisplay().workAreaSize;
  const { width, height } = profile.window ?? DEFAULT_SIZE;
  window = new BrowserWindow({
    width: Math.min(width, room.width),
    height: Math.min(height, room.height),
    minWidth: 900,
    minHeight: 560,
    title: app.name,
    icon: join(import.meta.dirname, '../../resources/packaging/icon.png'),
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#0e1014' : '#e6e9ee',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/bridge.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (profile.window?.maximized) window.maximize();
  window.on('close', (event) => {
    event.preventDefault();
    closingDeadline ??= setTimeout(finishClosing, window.webContents.isCrashed() ? 0 : CLOSING_MS);
    tellWindow('app.closing', undefined);
  });
  window.webContents.on('did-navigate', endWorkers);
  reloadAfterCrash();
  void window.loadURL(PAGE_URL);
  warnOfMissingSandbox();
}

/** An AppImage's own launcher turns the sandbox off, without a word, on a system that forbids user namespaces. */
function warnOfMissingSandbox(): void {
  if (!process.env.APPIMAGE || !app.commandLine.hasSwitch('no-sandbox')) return;
  void dialog.showMessageBox(window, {
    type: 'warning',
    message: `${app.name} is running without Chromium's sandbox.`,
    detail: 'An AppImage cannot use it on a system that forbids user namespaces. The .tar.gz package can.',
  });
}

/** Closes the window. If some work could not be kept (`unkept`), it first asks the user. */
export async function finishClosing(unkept?: string): Promise<void> {
  clearTimeout(closingDeadline);
  closingDeadline = undefined;
  if (window.isDestroyed() || (unkept && !(await agreesToLose(unkept)))) return;
  const { width, height } = window.getNormalBounds();
  await updateProfile({ window: { width, height, maximized: window.isMaximized() } });
  endWorkers();
  if (!window.isDestroyed()) window.destroy();
}

async function agreesToLose(reason: string): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'warning',
    message: 'Some of your work could not be kept for the next start.',
    detail: reason,
    buttons: ['Cancel', 'Quit and Lose It'],
    cancelId: 0,
  });
  return response === 1;
}

function reloadAfterCrash(): void {
  let crashedAt = Number.NEGATIVE_INFINITY;
  window.webContents.on('render-process-gone', (_, { reason }) => {
    if (window.isDestroyed() || reason === 'clean-exit') return;
    // Loading from within this event would crash the main process too.
    if (performance.now() - crashedAt > CRASH_LOOP_MS)
      setTimeout(() => window.isDestroyed() || window.loadURL(PAGE_URL));
    else dialog.showErrorBox(app.name, `The window keeps failing (${reason}). Unsaved text returns on the next start.`);
    crashedAt = performance.now();
  });
}
