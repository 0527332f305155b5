import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { loadProject } from '../../src-main/engine/project/loading/load';
import { readModels } from '../../src-main/engine/scene/models/read-model';
import { Scenes } from '../../src-main/engine/studio/sites/scenes';
import { readProjectSource } from '../../src-main/files/project-folder';
import { RayCasts } from '../../src-renderer/kinds/planning/preview/sensing/ray-casts';
import { expect, sharedStudio, test } from './support/studio';
import { expectLevel, expectTurns, turnsAt } from './support/world';

// It hides most of Ashford from the observer's start, as hills hide parts of other towns.
const WALL = { at: [-100, -110], size: [260, 62, 4], turn: 42 };

const studio = sharedStudio({
  example: 'kingdom',
  prepare(project) {
    const file = join(project, 'alibi.json');
    const settings = parse(readFileSync(file, 'utf8'));
    const scene = { ...settings.scene, occluders: [WALL] };
    writeFileSync(file, JSON.stringify({ ...settings, horizon: { turns: 2 }, scene }));
  },
});
const row = (site: string) => studio().panel('sites').locator(`[data-site="${site}"]`);
const seen = async (site: string) => Number(await row(site).locator('> *').nth(4).textContent());
const timeline = () => studio().panel('timeline');

test('the domain that was written opens first, not the derived one', async () => {
  await expect(studio().editor).toContainText('A town of the kingdom');
});

test('one pass measures every town as ray casts do, behind a wall and behind hills', async () => {
  await studio().showPanel('sites');
  await expect(studio().page.locator('.preview-label.site', { hasText: 'Ashford' })).toContainText('L1');
  await expect(studio().page.locator('.preview-readout figure')).toHaveAttribute('title', /one WebGL2 pass/);
  await expect.poll(() => seen('Ashford')).toBeGreaterThan(0);
  const { source } = readProjectSource(studio().project);
  const { country } = new Scenes(loadProject(source).project, (await readModels(source.binaries)).models).view;
  const shares = [];
  for (const { name, scene } of country.sites.slice(0, 4)) {
    const counts = new RayCasts().cast(scene.observer, { ...scene, country });
    shares.push(counts.seen / (counts.whole || 1));
    expect(Math.abs((await seen(name)) - shares.at(-1)), name).toBeLessThan(0.1);
  }
  expect(shares.filter((share) => share > 0.1 && share < 0.9).length).toBeGreaterThan(1);
  await expect(studio().page.getByTestId('sites')).toContainText('50 at L1');
  await studio().page.getByRole('button', { name: 'Close Preview' }).dispatchEvent('click');
});

test('what passes beyond the horizon is shown as forgotten', async () => {
  for (const turns of [1, 2, 3, 4]) {
    await studio().command('playback.stepForward');
    await expectTurns(studio(), turns);
  }
  await timeline()
    .getByRole('button', { name: /turns? forgotten/ })
    .click();
  await expect(studio().panel('inspector')).toContainText('The world remembers its last 30 min');
  await expect(studio().panel('inspector')).toContainText('ansel-carter starts here');
});

test('flying to a town raises the agents in view there, and tells its past', async () => {
  await studio().command('sites.next');
  await expect(studio().page.getByTestId('level')).toContainText(/Brambury.*[1-9]\d* agents at L2/);
  await expect(studio().page.getByTestId('sites')).toContainText('50 at L1');
  await expect(turnsAt(studio(), 1, 'explained').last()).toBeAttached();
  await expect(studio().panel('inspector')).toContainText(/Not shown: \d+ more acting agents/);
});

test('a budget holds a town back, and a pin overrides it', async () => {
  const panel = await studio().showPanel('sites');
  await panel.getByLabel('Budget', { exact: true }).fill('0');
  await studio().page.keyboard.press('Enter');
  await expect(row('Brambury').getByRole('img', { name: /budget holds it back/ })).toBeVisible();
  await expectLevel(studio(), 1);
  await row('Coldwick').click();
  await expect(panel.getByRole('group', { name: 'Chosen site' })).toContainText('Coldwick');
  await panel.getByLabel('Pin', { exact: true }).selectOption('Pinned to level 2');
  await expect(row('Coldwick')).toHaveAttribute('data-level', '2');
});

test('a traveller is sent', async () => {
  const panel = studio().panel('sites');
  await panel.getByRole('button', { name: 'Travellers' }).click();
  await panel.getByLabel('Destination').selectOption('Foxford');
  await panel.getByRole('button', { name: 'Send' }).click();
  await expect(panel.getByRole('option', { name: /ansel-carter/ })).toContainText(/(leaving for|then on to) Foxford/);
});

test('the timeline scrolls and filters 10,000 lanes, and draws a screenful', async () => {
  const lanes = timeline().locator('.timeline-lanes');
  await timeline().getByRole('button', { name: 'Open all sites' }).click();
  await expect.poll(async () => Number(await lanes.getAttribute('data-rows'))).toBeGreaterThan(10_000);
  await lanes.evaluate((list) => list.scrollTo(0, list.scrollHeight));
  await expect(lanes.locator('.timeline-agent').last()).toContainText('-carter');
  expect(await lanes.locator('.timeline-lane').count()).toBeLessThan(20);
  await timeline().getByLabel('Filter the lanes').fill('foxford asa-aske');
  await expect(lanes.locator('.timeline-lane')).toHaveText([/Foxford/, 'asa-aske']);
  await lanes.getByRole('button', { name: 'asa-aske' }).click();
  await expect(studio().page.getByTestId('level')).toContainText('Foxford');
});
