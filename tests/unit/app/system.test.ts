/** What the main process and the launcher ask of the system, with stand-ins for Electron and for `unshare`. */
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { sandboxAdvice } from '../../../scripts/sandbox';
import { temporaryFolder } from '../support/temporary-folder';

const { Menu, dialog, tellWindow, state } = vi.hoisted(() => ({
  Menu: {
    buildFromTemplate: vi.fn(() => ({ getMenuItemById: () => undefined })),
    getApplicationMenu: vi.fn(),
    setApplicationMenu: vi.fn(),
    sendActionToFirstResponder: vi.fn(),
  },
  dialog: { showOpenDialog: vi.fn(), showSaveDialog: vi.fn() },
  tellWindow: vi.fn(),
  state: { root: undefined, recent: [], projects: '' },
}));
vi.mock('electron', () => ({ Menu, dialog, app: { getPath: () => 'home' } }));
vi.mock('../../../src-main/app/ipc', () => ({ tellWindow }));
vi.mock('../../../src-main/app/window', () => ({ mainWindow: () => undefined }));
vi.mock('../../../src-main/app/open-project', () => ({ openRoot: () => state.root }));
vi.mock('../../../src-main/app/profile', () => ({ profile: state, projectsFolder: () => state.projects }));

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  vi.resetModules();
});

it('macOS has a Window menu, and Undo goes to a dialog of the system while one is open', async () => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  const { setMenus } = await import('../../../src-main/app/menus');
  const { askForNewPath } = await import('../../../src-main/app/system-dialogs');
  const entries = [{ id: 'edit.undo', title: 'Undo', group: 'a', enabled: true, shortcut: 'Mod+Z' }];
  setMenus([
    { name: 'Edit', entries },
    { name: 'Help', entries: [] },
  ]);
  const [template] = Menu.buildFromTemplate.mock.lastCall;
  expect(template.map(({ role, label }) => role ?? label)).toEqual(['appMenu', '&Edit', 'windowMenu', 'help']);
  const undo = () => template[1].submenu[0].click({}, undefined, { triggeredByAccelerator: true });
  dialog.showSaveDialog.mockResolvedValue({ canceled: true });
  const asking = askForNewPath('name', []);
  undo();
  await asking;
  undo();
  expect(Menu.sendActionToFirstResponder.mock.calls).toEqual([['undo:']]);
  expect(tellWindow.mock.calls).toEqual([['app.command', { id: 'edit.undo', byKeyboard: true }]]);
});

it('a dialog starts beside the last project, in the open one, or where a file last went', async () => {
  const { askForNewPath, askForPath } = await import('../../../src-main/app/system-dialogs');
  const folder = temporaryFolder({ 'worlds/a/file': '', 'exports/file': '', 'new/file': '' });
  const startOf = async (purpose) => {
    dialog.showOpenDialog.mockResolvedValue({ filePaths: [] });
    await askForPath(purpose, {});
    return dialog.showOpenDialog.mock.lastCall[1].defaultPath;
  };
  state.projects = join(folder, 'new');
  expect(await startOf('project')).toBe(state.projects);
  state.root = join(folder, 'worlds/a');
  state.recent = [{ root: join(folder, 'gone/b') }, { root: state.root }];
  expect([await startOf('project'), await startOf('data')]).toEqual([join(folder, 'worlds'), state.root]);
  dialog.showSaveDialog.mockResolvedValue({ canceled: false, filePath: join(folder, 'exports/r.csv') });
  await askForNewPath('r.csv', []);
  expect(dialog.showSaveDialog.mock.lastCall[1].defaultPath).toBe(join(state.root, 'r.csv'));
  expect(await startOf('data')).toBe(join(folder, 'exports'));
});

it.skipIf(process.platform !== 'linux').each([
  [0, undefined],
  [1, expect.stringMatching(/sudo chown root '.*chrome-sandbox' && sudo chmod 4755/)],
])('the launcher says how to get the sandbox only if `unshare` fails (status %i)', (status, advice) => {
  const folder = temporaryFolder({ unshare: `#!/bin/sh\nexit ${status}\n`, 'chrome-sandbox': '' });
  chmodSync(join(folder, 'unshare'), 0o755);
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  expect(sandboxAdvice(join(folder, 'electron'))).toEqual(advice);
});
