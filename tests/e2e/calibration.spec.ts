import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({
  example: 'units',
  withoutPreview: true,
  prepare: (project) => {
    const file = join(project, 'alibi.json');
    const settings = { ...JSON.parse(readFileSync(file, 'utf8')), calibration: undefined };
    writeFileSync(file, JSON.stringify(settings, null, 2));
  },
});
const stored = () => JSON.parse(readFileSync(join(studio().project, 'alibi.json'), 'utf8'));

async function calibrateFor(seconds: string) {
  const panel = await studio().showPanel('calibration');
  await panel.getByLabel('World seconds').fill(seconds);
  await panel.getByRole('button', { name: 'Calibrate' }).click();
  return panel;
}

test('a run that is too short, or stopped, stores nothing', async () => {
  const panel = await calibrateFor('1');
  await expect(panel.getByRole('alert')).toContainText('run for longer');
  await expect(panel).toContainText('The proxy uses rough delays');
  await calibrateFor('1000000');
  await expect(panel).toContainText('Full run:');
  await panel.getByRole('button', { name: 'Stop' }).click();
  await expect(panel.getByRole('button', { name: 'Calibrate' })).toBeVisible();
  expect(stored().calibration).toBeUndefined();
});

test('one button fits the delays, shows them and stores them', async () => {
  const panel = await calibrateFor('200');
  await expect(panel.getByRole('img', { name: 'Delays and their fit' })).toBeVisible({ timeout: 20_000 });
  await expect.poll(() => stored().calibration).toBeDefined();
  const { mixture, histogram } = stored().calibration;
  await expect(panel.getByRole('table', { name: 'Gaussians' }).locator('tbody tr')).toHaveCount(mixture.length);
  const delays = histogram.reduce((sum: number, count: number) => sum + count);
  await expect(panel.getByRole('definition').first()).toHaveText(delays.toLocaleString('en-US'));
  await studio().page.screenshot({ path: test.info().outputPath('calibration.png') });
});

test('a change of the world outdates it', async () => {
  writeFileSync(join(studio().project, 'alibi.json'), JSON.stringify({ ...stored(), planAhead: 3 }));
  await expect(await studio().showPanel('calibration')).toContainText('The world has changed');
});
