import { cpSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { parse } from 'jsonc-parser';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({
  example: join(import.meta.dirname, '../../resources/templates/traffic'),
  withoutPreview: true,
});
const map = () => studio().panel('map');
const settings = () => parse(studio().read('alibi.json'));

/** Drags between two spots, given as shares of the canvas. With one spot it clicks. */
async function drag(from: number[], to = from) {
  const { x, y, width, height } = await map().locator('canvas').boundingBox();
  const { mouse } = studio().page;
  await mouse.move(x + from[0] * width, y + from[1] * height);
  await mouse.down();
  await mouse.move(x + to[0] * width, y + to[1] * height, { steps: 3 });
  await mouse.up();
}

test('a maze becomes a list of roads, and a road drawn across it is undone in one step', async () => {
  await studio().command('crowd.editMap');
  await map().getByRole('button', { name: 'List them' }).click();
  await expect.poll(() => settings().maze).toBeUndefined();
  const listed = studio().read('alibi.json');
  await map().getByRole('button', { name: 'Road', exact: true }).click();
  await drag([0.3, 0.2], [0.7, 0.75]);
  await expect.poll(() => Object.keys(settings().junctions)).toContain('j2');
  await expect(map().locator('.preview-label', { hasText: /^j1$/ })).toBeAttached();
  await expect(map().locator('.design-fault')).toHaveCount(0);
  const axe = new AxeBuilder({ page: studio().page }).setLegacyMode().include('[data-panel="map"]');
  expect((await axe.analyze()).violations).toEqual([]);
  await studio().command('edit.undo');
  await expect.poll(() => studio().read('alibi.json')).toBe(listed);
});

test('obstacles are drawn, moved and removed', async () => {
  cpSync(join(import.meta.dirname, '../../resources/templates/units'), studio().project, { recursive: true });
  await expect(studio().panel('design')).toContainText('Obstacles');
  await studio().command('crowd.editMap');
  await map().getByRole('button', { name: 'Wall' }).click();
  await drag([0.35, 0.3], [0.45, 0.36]);
  await expect.poll(() => settings().obstacles[1]?.role).toBe('wall');
  await map().getByRole('button', { name: 'Water' }).click();
  for (const corner of [
    [0.55, 0.62],
    [0.68, 0.62],
    [0.62, 0.74],
  ])
    await drag(corner);
  await studio().page.keyboard.press('Enter');
  await expect.poll(() => settings().obstacles[2]?.corners.length).toBe(3);
  await map().getByRole('button', { name: 'Select and move' }).click();
  const [before] = settings().obstacles[1].corners;
  await drag([0.4, 0.33], [0.45, 0.33]);
  await expect.poll(() => settings().obstacles[1].corners[0][0]).toBeGreaterThan(before[0]);
  await studio().page.keyboard.press('Delete');
  await expect.poll(() => settings().obstacles.map(({ role }) => role)).toEqual(['building', 'water']);
});
