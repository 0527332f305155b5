/**
 * The entry of Electron's main process. This folder owns the window, the menus and the IPC. It does nothing slow
 * itself: `router.ts` hands each call either to a quick method in `areas/` or to a worker thread.
 */

import { app } from 'electron';
import { requestProject, takeArgument } from './arguments';
import { listenToWindow } from './ipc';
import { route } from './router';
import { lockDown, registerAppScheme } from './security';
import { openWindow } from './window';

if (app.requestSingleInstanceLock({ path: takeArgument() })) {
  registerAppScheme();
  // The window shows only our own code, so WebGL may fall back on software where there is no GPU.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  app.on('second-instance', (_event, _argv, _folder, data) => requestProject((data as { path?: string }).path));
  app.on('open-file', (event, path) => {
    event.preventDefault();
    requestProject(path);
  });
  app.on('window-all-closed', () => app.quit());
  void app.whenReady().then(() => {
    lockDown();
    listenToWindow(route);
    openWindow();
  });
} else {
  console.error('Alibi Studio is already running; its window takes over.');
  app.quit();
}
