/** The first start, the workspaces and the manual. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, sharedStudio, test } from './support/studio';
import { clock, expectLevel } from './support/world';

const studio = sharedStudio({ example: 'handover', args: () => [] });
const button = (name: string) => studio().page.getByRole('button', { name, exact: true });
const workspace = (name: string) => studio().page.getByRole('radio', { name });
const manual = () => studio().page.getByRole('complementary', { name: 'Manual' });

async function expectAccessible() {
  const axe = new AxeBuilder({ page: studio().page }).setLegacyMode().exclude('.monaco-editor');
  const { violations } = await axe.options({ resultTypes: ['violations'] }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`))).toEqual([]);
}

async function open(folder: string, title: RegExp) {
  await studio().answerDialogsWith(folder);
  await studio().command('project.openFolder');
  await expect(studio().page).toHaveTitle(title);
}

test('the first start says what is saved, and leads to an alibi and on to the tutorial', async () => {
  const steps = studio().page.getByRole('region', { name: 'First steps' });
  await expect(steps).toContainText('saves computing');
  await expect(workspace('Watch')).toBeChecked();
  await expect(steps).toContainText(/takes [\d.,]+ ms in full detail and [\d.,]+ ms unseen/);
  await button('Fly Closer').click();
  await expect(steps).toContainText('That is an alibi');
  await expect(studio().panel('inspector')).toContainText(/alibi of \d+ turn/);
  await button('Build Your Own').click();
  await expect(manual().getByRole('heading', { level: 1 })).toContainText('Tutorial');
  await expectAccessible();
  await button('Close the first steps').click();
});

test('a panel leads to its section of the manual, whose links, pictures and search work', async () => {
  await studio()
    .page.locator('.dv-groupview', { has: studio().panel('inspector') })
    .getByTitle('Help for this panel')
    .click();
  await expect(manual().getByRole('heading', { name: 'Alibi', exact: true })).toBeInViewport();
  await expect(manual().locator('img').first()).not.toHaveJSProperty('naturalWidth', 0);
  await manual().getByRole('link', { name: 'the planner' }).click();
  await expect(manual().getByRole('heading', { level: 1 })).toContainText('planner');
  await button('Previous page').click();
  await expect(manual().getByRole('link', { name: 'the planner' })).toBeInViewport();
  await manual().getByRole('searchbox').fill('horizon');
  await manual()
    .getByRole('link', { name: /^The horizon/ })
    .first()
    .click();
  await expect(manual().getByRole('heading', { name: 'The horizon' })).toBeInViewport();
  await button('Close the manual').click();
});

test('a reopened run has its observer where it stood', async () => {
  await studio().answerDialogsWith(join(studio().folder, 'near.run.json'));
  await studio().command('playback.stepForward');
  await expectLevel(studio(), 3);
  await studio().command('run.save');
  await expect(studio().page.locator('.ui-toast')).toContainText('near.run.json');
  await studio().command('preview.resetObserver');
  await expect(studio().page.getByTestId('observability')).toContainText(/0\.[0-3]/);
  await studio().command('run.open');
  await expect(studio().page.locator('.ui-toast').last()).toContainText('Opened');
  await expect(studio().panel('preview').locator('.preview-readout')).toContainText('Level 3');
  await studio().command('playback.stepForward');
  await expectLevel(studio(), 3);
});

test('a dialog and a toast go with their project, and a tour plays the world', async () => {
  const { page, folder } = studio();
  await studio().answerDialogsWith(join(folder, 'profile', 'profile.json'));
  await studio().command('run.open');
  await expect(page.getByRole('alert').filter({ hasText: 'cannot be opened' })).toBeVisible();
  await studio().command('branch.compare');
  await page.getByRole('dialog').getByRole('option').first().click();
  await expect(page.getByRole('dialog', { name: 'Two branches compared' })).toBeVisible();
  cpSync('resources/embedding/valley', join(folder, 'valley'), { recursive: true });
  await open(join(folder, 'valley'), /valley/i);
  await expect(page.locator('dialog, .ui-toast')).toHaveCount(0);
  await studio().command('sites.tour');
  await expect(clock(studio())).toHaveAttribute('data-turns', /^[1-9]/);
  await studio().command('preview.resetObserver');
});

test('each workspace keeps its own layout, and a project keeps its workspace', async () => {
  await expect(workspace('Write')).toBeChecked();
  await button('Close Files').dispatchEvent('click');
  const previewArea = () =>
    studio()
      .panel('preview')
      .evaluate((panel) => panel.clientWidth * panel.clientHeight);
  const whileWriting = await previewArea();
  await workspace('Watch').click();
  await expect.poll(previewArea).toBeGreaterThan(1.5 * whileWriting);
  await workspace('Analyse').click();
  await expect(studio().panel('graph')).toBeVisible();
  await workspace('Write').click();
  await expect(studio().editor).toContainText('define');
  await expect(studio().page.locator('[data-tab="files"]')).toHaveCount(0);
  await open(join(studio().profile, 'projects', 'Rovers'), /^Rovers/);
  await expect(workspace('Watch')).toBeChecked();
});

test('a layout from before there were workspaces is that of Write, and gains the new panels', async () => {
  const group = (id: string, size: number, more = {}) => ({
    type: 'leaf',
    size,
    data: { id, views: [id], activeView: id, ...more },
  });
  const root = {
    type: 'branch',
    data: [group('facts', 400), group('editor', 800, { locked: true, hideHeader: true })],
  };
  const panels = Object.fromEntries(['facts', 'editor'].map((id) => [id, { id, contentComponent: 'panel' }]));
  const dock = { grid: { root, width: 1200, height: 700, orientation: 'HORIZONTAL' }, panels };
  const stored = JSON.stringify({
    format: 1,
    value: { dock, known: ['facts', 'editor', 'files', 'preview', 'timeline'] },
  });
  await studio().page.evaluate((text) => localStorage.setItem('layout', text), stored);
  await workspace('Write').click();
  await expect(studio().page.locator('[data-tab="schedule"]')).toBeVisible();
  await expect(studio().page.locator('[data-tab="timeline"]')).toHaveCount(0);
  const [facts, editor] = await Promise.all(['facts', 'editor'].map((id) => studio().panel(id).boundingBox()));
  expect(facts.x).toBeLessThan(editor.x);
});

test('every example has a picture on the welcome page', async () => {
  await button('Home').click();
  const pictures = studio().page.locator('.welcome-card img');
  await expect(pictures.first()).toBeVisible();
  for (const picture of await pictures.all()) await expect(picture).not.toHaveJSProperty('naturalWidth', 0);
});
