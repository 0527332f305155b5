import { appendFileSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectSaveKeeps, FILE_FORMS, writeFileForms } from './support/file-forms';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({
  example: 'handover',
  withoutPreview: true,
  prepare(project) {
    writeFileForms(project);
    for (const file of ['clean.txt', 'dirty.txt', 'full.txt']) writeFileSync(join(project, file), 'first\n');
  },
});

const pathOf = (file: string) => join(studio().project, file);
const unsavedTab = (file: string) => studio().page.getByRole('tab', { name: `${file}, unsaved` });

for (const form of FILE_FORMS) {
  test(`a save keeps ${form[1]}`, async () => {
    await studio().openFile(form[0]);
    await expectSaveKeeps(studio().page, studio().project, form);
  });
}

test('a character that the encoding cannot hold is saved only once UTF-8 is agreed to', async () => {
  const { page } = studio();
  const before = readFileSync(pathOf('old é.txt'));
  await studio().openFile('old é.txt');
  await page.keyboard.insertText('→');
  await page.keyboard.press('ControlOrMeta+S');
  await expect(page.getByRole('dialog')).toContainText('line 2 has the character "→"');
  expect(readFileSync(pathOf('old é.txt'))).toEqual(before);
  await page.keyboard.press('Enter');
  await expect.poll(() => studio().read('old é.txt')).toBe('à\r\n→café\r\n');
});

test('a clean editor follows the disk, even where size and time stay the same', async () => {
  await studio().openFile('clean.txt');
  const { atime, mtime } = statSync(pathOf('clean.txt'));
  writeFileSync(pathOf('clean.txt'), 'other\n');
  utimesSync(pathOf('clean.txt'), atime, mtime);
  await expect(studio().editor).toContainText('other');
  await expect(unsavedTab('clean.txt')).toBeHidden();
});

test('a deleted file can be saved again', async () => {
  rmSync(pathOf('clean.txt'));
  await studio().page.getByRole('button', { name: 'Save It Again' }).click();
  await expect(studio().page.getByText('no longer on disk')).toBeHidden();
  expect(studio().read('clean.txt')).toBe('other\n');
});

test('a dirty editor shows the difference and asks', async () => {
  const { page } = studio();
  await studio().openFile('dirty.txt');
  await page.keyboard.insertText('mine ');
  appendFileSync(pathOf('dirty.txt'), 'theirs\n');
  await expect(page.locator('.monaco-diff-editor')).toContainText('theirs');
  await expect(page.locator('.monaco-diff-editor')).toContainText('mine');
  await page.getByRole('button', { name: "Take the Disk's" }).click();
  await expect(unsavedTab('dirty.txt')).toBeHidden();
  await expect(studio().editor).toHaveText('firsttheirs');

  await studio().openFile('dirty.txt');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(studio().editor).toHaveText('mine first');
  writeFileSync(pathOf('dirty.txt'), 'again\n');
  await page.keyboard.press('ControlOrMeta+S');
  const keepMine = page.getByRole('button', { name: 'Keep Mine and Save' });
  await expect(keepMine).toBeVisible();
  expect(studio().read('dirty.txt')).toBe('again\n');
  await keepMine.click();
  await expect.poll(() => studio().read('dirty.txt')).toBe('mine first\n');
});

test('a failed save says why, and keeps the text and the old file', async () => {
  const { page, app } = studio();
  await app.evaluate(() => {
    const files = process.getBuiltinModule('node:fs/promises');
    const { rename } = files;
    files.rename = async (from, to) => {
      if (!String(to).endsWith('full.txt')) return rename(from, to);
      files.rename = rename;
      process.getBuiltinModule('node:module').syncBuiltinESMExports();
      throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC', syscall: 'rename' });
    };
    process.getBuiltinModule('node:module').syncBuiltinESMExports();
  });
  await studio().openFile('full.txt');
  await page.keyboard.insertText('precious ');
  await page.keyboard.press('ControlOrMeta+S');
  await expect(studio().panel('editor').getByRole('alert').first()).toContainText('the disk is full');
  await expect(studio().editor).toContainText('precious');
  await expect(unsavedTab('full.txt')).toBeVisible();
  expect(studio().read('full.txt')).toBe('first\n');
  await page.getByRole('button', { name: 'Try Again' }).click();
  await expect.poll(() => studio().read('full.txt')).toBe('precious first\n');
});

test('closing a tab with unsaved text asks first', async () => {
  const { page } = studio();
  await studio().openFile('full.txt');
  await page.keyboard.insertText('doomed');
  await page.keyboard.press('ControlOrMeta+W');
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(unsavedTab('full.txt')).toBeVisible();
  await studio().command('editor.close');
  await page.getByRole('button', { name: "Don't Save" }).click();
  await expect(page.getByRole('tab', { name: 'full.txt' })).toBeHidden();
  await studio().openFile('full.txt');
  await expect(studio().editor).toHaveText('precious first');
});

test('an export does not replace a file of the project', async () => {
  const before = studio().read('problem.pddl');
  await studio().answerDialogsWith(pathOf('problem.pddl'));
  await studio().command('editor.saveCopy');
  await expect(studio().page.locator('.ui-toast').last()).toContainText("one of the project's own files");
  expect(studio().read('problem.pddl')).toBe(before);
});

test('a menu item can be chosen by keyboard, and a shortcut that the page has seen does not run twice', async () => {
  const { app, page } = studio();
  const choose = (id: string) =>
    app.evaluate(
      ({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click({ triggeredByAccelerator: true }),
      id,
    );
  await studio().openFile('full.txt');
  await choose('commands.palette');
  const field = page.locator('[cmdk-input]');
  await field.pressSequentially('abc');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(field).not.toHaveValue('abc');
  // In a dialog the page passes over this key, which macOS then hands to the menu.
  await page.keyboard.press('ControlOrMeta+W');
  await choose('editor.close');
  await choose('theme.light');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
  await page.keyboard.press('Escape');
  await expect(studio().editor).toHaveText('precious first');
});
