import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({
  example: 'handover',
  withoutPreview: true,
  prepare: (project) => writeFileSync(join(project, 'a-slow.txt'), `${'a'.repeat(60)}!`),
});

async function answer(name: string) {
  await studio().page.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
  await studio().page.keyboard.press('Enter');
}

test('by keyboard: the palette, a new file, the tree, the trash', async () => {
  const { page, project, folder } = studio();
  await page.keyboard.press('ControlOrMeta+Shift+P');
  await expect(page.getByRole('combobox', { name: 'Run a command' })).toBeFocused();
  await page.keyboard.type('new file\n');
  await answer('problem.pddl');
  await expect(page.getByRole('dialog')).toContainText('already exists');
  await answer('notes/ideas.txt');
  await expect(page.getByRole('textbox', { name: 'Text of notes/ideas.txt' })).toBeFocused();
  await page.keyboard.press('ControlOrMeta+Shift+E');
  await expect(page.getByRole('tree', { name: 'Project files' })).toBeFocused();
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Delete');
  await expect(page.getByRole('dialog')).toContainText('Move notes to the trash?');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('tab', { name: 'ideas.txt' })).toBeHidden();
  expect(existsSync(join(project, 'notes'))).toBe(false);
  if (process.platform === 'linux') expect(existsSync(join(folder, 'data/Trash/files/notes/ideas.txt'))).toBe(true);
});

test('a folder is not renamed over the unsaved text of a deleted file', async () => {
  const { page, project } = studio();
  const tree = page.getByRole('tree', { name: 'Project files' });
  for (const folder of ['gone', 'spare']) {
    mkdirSync(join(project, folder));
    writeFileSync(join(project, folder, 'draft.pddl'), '');
  }
  await expect(tree.getByRole('treeitem', { name: 'spare' })).toBeVisible();
  await studio().openFile('gone/draft.pddl');
  await page.keyboard.type('; my only copy');
  rmSync(join(project, 'gone'), { recursive: true });
  await expect(tree.getByRole('treeitem', { name: 'gone' })).toBeHidden();
  await tree.getByRole('treeitem', { name: 'spare' }).click();
  await page.keyboard.press('F2');
  await answer('gone');
  await expect(page.getByRole('dialog')).toContainText('A tab holds the only text of gone/draft.pddl');
  await page.keyboard.press('Escape');
  await studio().command('editor.save');
  await expect.poll(() => existsSync(join(project, 'gone/draft.pddl'))).toBe(true);
  expect(studio().read('gone/draft.pddl')).toBe('; my only copy');
});

test('a renamed level keeps its unsaved text, and alibi.json follows', async () => {
  const { page } = studio();
  const settings = studio().read('alibi.json');
  await studio().openFile('level-2.pddl');
  await page.keyboard.type('; a needle\n');
  await studio().command('files.rename');
  await answer('levels/fine.pddl');
  await expect.poll(() => studio().read('alibi.json')).toBe(settings.replace('level-2.pddl', 'levels/fine.pddl'));
  await expect(page.getByRole('tab', { name: 'fine.pddl, unsaved' })).toContainText('L2');
  await expect(studio().editor).toContainText('a needle');
  expect(studio().read('levels/fine.pddl')).not.toContain('needle');
});

test('a change of alibi.json is undone and redone from outside the editor', async () => {
  const { page } = studio();
  await page.getByRole('tree', { name: 'Project files' }).focus();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect.poll(() => studio().read('alibi.json')).toContain('"level-2.pddl"');
  await studio().command('edit.redo');
  await expect.poll(() => studio().read('alibi.json')).toContain('"levels/fine.pddl"');
});

test('search finds unsaved text and leads to it', async () => {
  const { page } = studio();
  await studio().openFile('problem.pddl');
  await page.keyboard.press('ControlOrMeta+Shift+F');
  await expect(page.getByRole('textbox', { name: 'Find in files' })).toBeFocused();
  await page.keyboard.type('NEEDLE');
  await expect(studio().panel('search')).toContainText('1 match');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('textbox', { name: 'Text of levels/fine.pddl' })).toBeFocused();
  await expect(page.locator('.status-bar')).toContainText('Ln 1, Col 11');
});

test('Stop ends a job that hangs, and its worker is replaced', async () => {
  const { page } = studio();
  const query = page.getByRole('textbox', { name: 'Find in files' });
  await page.getByRole('button', { name: 'Regular expression' }).click();
  await query.fill('(');
  await expect(studio().panel('search')).toContainText('Invalid regular expression');
  await query.fill('^(a+)+$');
  await expect(page.getByTestId('job').filter({ hasText: 'a-slow.txt' })).toBeVisible();
  await page.getByRole('button', { name: 'Stop: Searching files' }).click();
  await expect(page.getByText('The search worker was replaced')).toBeVisible();
  await query.fill('ne+dle');
  await expect(studio().panel('search')).toContainText('1 match');
});

test('both sides of a split show the same text', async () => {
  const { page } = studio();
  await studio().openFile('a-slow.txt');
  await page.keyboard.press('ControlOrMeta+\\');
  await expect(page.getByRole('textbox', { name: 'Text of a-slow.txt' }).nth(1)).toBeFocused();
  await page.keyboard.insertText('twice');
  await expect(page.locator('.editor-group .view-lines')).toContainText(['twice', 'twice']);
  await page.keyboard.press('ControlOrMeta+W');
  await expect(page.locator('.editor-group')).toHaveCount(1);
});

test('F6 leads out of the editor, and Ctrl+1 back', async () => {
  const { page } = studio();
  await studio().openFile('a-slow.txt');
  await page.keyboard.press('F6');
  await expect(page.locator('[data-panel]:focus-within')).not.toHaveAttribute('data-panel', 'editor');
  await page.keyboard.press('ControlOrMeta+1');
  await expect(page.getByRole('textbox', { name: 'Text of a-slow.txt' })).toBeFocused();
});

test('Save a Copy writes where the dialog says', async () => {
  await studio().answerDialogsWith(join(studio().project, 'copy.txt'));
  await studio().command('editor.saveCopy');
  await expect(studio().page.getByText('Exported to')).toBeVisible();
  expect(studio().read('copy.txt')).toMatch(/^twicea+!$/);
});

test('no two commands share a shortcut', async () => {
  const shortcuts = await studio().app.evaluate(({ Menu }) =>
    Menu.getApplicationMenu()?.items.flatMap(
      (menu) => menu.submenu?.items.flatMap((item) => item.accelerator ?? []) ?? [],
    ),
  );
  expect(shortcuts).toContain('CmdOrCtrl+S');
  expect(shortcuts?.filter((shortcut, index) => shortcuts.indexOf(shortcut) !== index)).toEqual([]);
});

test('a fault is listed in Problems, which leads to it', async () => {
  const { page } = studio();
  await studio().openFile('level-1.pddl');
  await page.keyboard.insertText('stray ');
  await studio().openFile('problem.pddl');
  await page.keyboard.press('ControlOrMeta+Shift+M');
  await studio()
    .panel('problems')
    .getByRole('option', { name: /level-1\.pddl:1:1/ })
    .click();
  await expect(page.getByRole('textbox', { name: 'Text of level-1.pddl' })).toBeFocused();
  await expect(studio().panel('editor').locator('.squiggly-error').first()).toBeAttached();
  await studio().openFile('a-slow.txt');
});

test('Reset Layout brings closed panels back, with room for the main ones at 1280 by 720', async () => {
  await studio().showPanel('files');
  await studio().page.getByRole('button', { name: 'Close Files' }).click();
  await expect(studio().panel('files')).toBeHidden();
  await studio().command('layout.reset');
  await expect(studio().panel('files')).toBeVisible();
  await expect(studio().editor).toContainText('twice');
  for (const id of ['editor', 'preview', 'timeline', 'inspector']) {
    const box = await studio().panel(id).boundingBox();
    expect(box?.width, id).toBeGreaterThan(460);
    expect(box?.height, id).toBeGreaterThan(220);
  }
});

test('the page has no Node, no inline script, no new window and no way out of its project', async () => {
  const { page, app, project, folder } = studio();
  writeFileSync(join(folder, 'outside.txt'), 'outside');
  const seen = await page.evaluate(
    async ({ project, folder }) => {
      document.head.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
      const read = async (args) =>
        (await window.bridge.send({ id: 'test', channel: 'workspace.read', args })).failure?.message;
      return {
        leaks: ['require', 'process', 'ran'].filter((name) => name in window),
        opened: window.open('app://studio/index.html'),
        notifications: await Notification.requestPermission(),
        reads: [
          await read({ root: project, file: '../outside.txt' }),
          await read({ root: folder, file: 'outside.txt' }),
          await read({ root: project, file: 7 }),
        ],
      };
    },
    { project, folder },
  );
  expect(seen).toEqual({
    leaks: [],
    opened: null,
    notifications: 'denied',
    reads: [
      expect.stringContaining('outside the project'),
      'that project is not open',
      expect.stringContaining('bad arguments'),
    ],
  });
  const refused = app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const decided = new Promise((resolve) =>
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    );
    void webContents.executeJavaScript("location.href = 'app://studio/other.html'");
    return decided;
  });
  expect(await refused).toBe(true);
});

test('another page with the same bridge is not answered', async () => {
  const reply = await studio().app.evaluate(async ({ app, BrowserWindow }) => {
    const other = new BrowserWindow({
      show: false,
      webPreferences: { preload: `${app.getAppPath()}/out/preload/bridge.cjs` },
    });
    await other.loadURL('data:text/html,');
    const reply = await other.webContents.executeJavaScript(
      "bridge.send({ id: '1', channel: 'welcome.list', args: undefined })",
    );
    other.destroy();
    return reply;
  });
  expect(reply).toEqual({ failure: { kind: 'failed', message: "only the app's own page may call" } });
});
