import { appendFileSync, existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({ example: 'handover', withoutPreview: true });

function backedUpText() {
  try {
    const folder = join(studio().profile, 'backups');
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.json'));
    return names.map((name) => readFileSync(join(folder, name), 'utf8')).join('');
  } catch {
    return 'not readable yet';
  }
}

async function typeComment(file: string, comment: string) {
  await studio().openFile(file);
  await studio().page.keyboard.press('ControlOrMeta+Home');
  await studio().page.keyboard.type(`; ${comment}\n`);
}

test('unsaved text comes back after kill -9, and meets what the disk has come to hold', async () => {
  await typeComment('level-1.pddl', 'before the kill');
  await typeComment('level-2.pddl', 'also unsaved');
  await expect.poll(backedUpText).toContain('also unsaved');
  await studio().kill();
  expect(studio().read('level-1.pddl')).not.toContain('before the kill');
  appendFileSync(join(studio().project, 'level-2.pddl'), '; meanwhile\n');

  const { page } = await studio().start([]);
  await page.getByRole('tab', { name: 'level-1.pddl, unsaved' }).click();
  await expect(studio().editor).toContainText('before the kill');
  await page.getByRole('tab', { name: 'level-2.pddl, unsaved' }).click();
  await page.getByRole('button', { name: 'Keep Mine and Save' }).click();
  await expect.poll(() => studio().read('level-2.pddl')).toContain('also unsaved');
});

test('it comes back after a quit straight after typing, with the theme and the layout', async () => {
  await studio().command('theme.light');
  await studio().showPanel('search');
  await typeComment('problem.pddl', 'last words');
  await studio().quit();
  const { page } = await studio().start([]);
  await page.getByRole('tab', { name: 'problem.pddl, unsaved' }).click();
  await expect(studio().editor).toContainText('last words');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
  await expect(studio().panel('search')).toBeVisible();
});

test('it waits while another project is open', async () => {
  const { page } = studio();
  await typeComment('problem.pddl', 'before leaving');
  await studio().command('welcome.show');
  await page.getByRole('button', { name: /^Rovers/ }).click();
  await expect(page).toHaveTitle(/^Rovers/);
  await expect(page.getByRole('tab', { name: /unsaved/ })).toHaveCount(0);
  await studio().command('welcome.show');
  await page.getByRole('button', { name: /^Handover unsaved text/ }).click();
  await page.getByRole('tab', { name: 'problem.pddl, unsaved' }).click();
  await expect(studio().editor).toContainText('before leaving');
});

test('it comes back even where its folder has gone', async () => {
  const { page, project } = studio();
  await studio().command('project.close');
  await expect(page.locator('.welcome')).toBeVisible();
  renameSync(project, `${project} moved`);
  await page.getByRole('button', { name: /^Handover unsaved text/ }).click();
  await page.getByRole('tab', { name: 'problem.pddl, unsaved' }).click();
  await expect(studio().editor).toContainText('before leaving');
  await expect(page.getByRole('button', { name: 'Save It Again' })).toBeVisible();
  renameSync(`${project} moved`, project);
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  await expect(page).toHaveTitle(/Handover/);
});

test('a crashed window comes back with it, and saving ends the backups', async () => {
  await typeComment('problem.pddl', 'before the crash');
  await expect.poll(backedUpText).toContain('before the crash');
  // Playwright cannot follow a page through a crash, so the main process looks.
  const { app } = studio();
  await app.evaluate(({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const reloaded = new Promise((resolve) => webContents.once('did-finish-load', resolve));
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    return reloaded.then(() => {});
  });
  // While the window reloads, the inspector may drop an answer. Unlike `poll`, this asks again after that too.
  await expect(async () => {
    const title = await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle());
    expect(title).toMatch(/^● Handover/);
  }).toPass({ timeout: 30_000 });
  await studio().command('editor.saveAll');
  await expect.poll(() => studio().read('problem.pddl')).toContain('before the crash');
  await expect.poll(backedUpText).toBe('');
  expect(studio().read('level-1.pddl')).toContain('before the kill');
});

test('directed runs come back after closing the project, quitting and kill -9', async () => {
  const keptRuns = () => {
    const folder = join(studio().profile, 'runs');
    const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
    return files.flatMap((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')).branches);
  };
  const branchOnShow = () => studio().panel('timeline').getByLabel('Branch').locator('option:checked');
  const expectBack = async (count: number) => {
    const notice = studio().page.locator('.ui-toast', { hasText: 'Your directed runs are back' }).last();
    await expect(notice).toHaveText(new RegExp(`back: ("From [^"]*"[,.] ?){${count}}`));
    await expect(branchOnShow()).toHaveText(/^From /);
  };
  await studio().quit();
  await studio().start();
  await studio().showPanel('timeline');
  await studio().command('branch.new');
  await expect(branchOnShow()).toHaveText(/^From /);
  await studio().command('project.close');
  await expect(studio().page.locator('.welcome')).toBeVisible();
  expect(keptRuns()).toMatchObject([{ isShown: true }]);
  await studio().answerDialogsWith(studio().project);
  await studio().command('project.openFolder');
  await expectBack(1);

  await studio().command('branch.new');
  await expect(branchOnShow()).toHaveText(/\(2\)$/);
  await studio().quit();
  await studio().start();
  await expectBack(2);

  await studio().command('branch.new');
  await expect.poll(keptRuns, { timeout: 60_000 }).toHaveLength(3);
  await studio().kill();
  await studio().start();
  await expectBack(3);
});
