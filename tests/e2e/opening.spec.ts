import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';
import { clock } from './support/world';

const studio = sharedStudio({ example: 'handover', withoutPreview: true, args: () => [] });

const copied = (path: string) => join(studio().profile, 'projects', path);

async function drop(path: string) {
  const session = await studio().page.context().newCDPSession(studio().page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 400,
      y: 200,
      data: { items: [], files: [path], dragOperationsMask: 1 },
    });
  }
}

test('the very first start plays a copy of the rovers', async () => {
  await expect(studio().page).toHaveTitle(/^Rovers/);
  await expect(
    studio()
      .panel('timeline')
      .getByRole('button', { name: /^Pause/ }),
  ).toBeVisible();
  expect(readFileSync(copied('Rovers/level-3.pddl'))).toEqual(readFileSync('resources/examples/rovers/level-3.pddl'));
});

test('New Project starts from the template, under its own name', async () => {
  const { page } = studio();
  await studio().command('project.close');
  await expect(page.getByRole('button', { name: 'New Project…' })).toBeFocused();
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: 'Name' }).fill('Château: "one"');
  await page.keyboard.press('Enter');
  await expect(page).toHaveTitle(/^Château: "one"/);
  await expect(studio().editor).toContainText('domain town');
  await expect(page.getByTestId('level')).toContainText('Level 1 of 1');
  expect(existsSync(copied('Château   one/problem.pddl'))).toBe(true);
});

test('a dropped folder opens, and one that is no project is refused', async () => {
  const { page, folder, project } = studio();
  mkdirSync(join(folder, 'empty'));
  await drop(join(folder, 'empty'));
  await expect(page.locator('.ui-toast').last()).toContainText('no alibi.json and no PDDL domain');
  await expect(page).toHaveTitle(/^Château/);
  await drop(project);
  await expect(page).toHaveTitle(/^Handover/);
});

test('a second start hands its argument to the window', async () => {
  const args = studio().launchArguments([copied('Rovers/alibi.json')]);
  expect(spawnSync(process.env.ELECTRON_EXEC_PATH as string, args).status).toBe(0);
  await expect(studio().page).toHaveTitle(/^Rovers/);
  await expect(studio().page.getByRole('tab', { name: 'alibi.json', selected: true })).toBeVisible();
});

test('a bare problem opens from the dialog, with its domain', async () => {
  const { page, project } = studio();
  for (const file of ['alibi.json', 'level-1.pddl']) rmSync(join(project, file));
  await studio().answerDialogsWith(join(project, 'problem.pddl'));
  await studio().command('project.openFile');
  await expect(page).toHaveTitle(/^prøject 1/);
  await expect(page.getByRole('tab', { name: 'problem.pddl', selected: true })).toBeVisible();
  await expect(page.getByRole('tab', { name: 'level-2.pddl' })).toBeVisible();
});

test('a bare story domain plays, and its proposed agents go into a new alibi.json', async () => {
  const { page, folder } = studio();
  const attic = join(folder, 'attic');
  cpSync('tests/fixtures/story-cases/story-overloaded', attic, { recursive: true });
  await studio().answerDialogsWith(join(attic, 'domain.pddl'));
  await studio().command('project.openFile');
  await expect(page).toHaveTitle(/^attic/);
  const timeline = await studio().showPanel('timeline');
  await timeline.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(clock(studio())).toHaveAttribute('data-turns', /^[1-9]/);
  await expect(timeline).toContainText('mia');
  await timeline.getByRole('button', { name: 'Pause', exact: true }).click();

  const levels = await studio().showPanel('levels');
  await expect(levels.getByRole('button', { name: 'Remove person' })).toBeVisible();
  await levels.getByRole('combobox', { name: 'Add a type that acts' }).fill('toy');
  const settings = join(attic, 'alibi.json');
  await expect.poll(() => existsSync(settings) && readFileSync(settings, 'utf8')).toMatch(/"person",\s*"toy"/);
});

test('a profile of format 1 is read, and a missing argument leads to the welcome page', async () => {
  await studio().quit();
  const profile = readFileSync('tests/fixtures/formats/profile-1.json', 'utf8');
  writeFileSync(
    join(studio().profile, 'profile.json'),
    profile.replaceAll('"PROJECT"', JSON.stringify(studio().project)),
  );
  const { page } = await studio().start([join(studio().folder, 'gone')]);
  await expect(page.locator('.ui-toast')).toContainText('gone: no such file or folder');
  await expect(page.locator('.welcome-recent')).toContainText('Handover');
});
