import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({
  example: 'subway',
  withoutPreview: true,
  prepare(project) {
    const file = join(project, 'alibi.json');
    const settings = JSON.parse(readFileSync(file, 'utf8'));
    const groups = [
      { name: 'walkers', agents: 30, from: 'entry 2', to: [[42, 20, 42, 30]], mode: 'astar', speed: [0.8, 1.8] },
    ];
    const aggregation = { weights: { speed: 0 }, operators: { speed: 'min' } };
    const observer = { range: 6, path: [{ time: 0, at: [30, 10] }] };
    writeFileSync(file, JSON.stringify({ ...settings, groups, closed: [], aggregation, observer }, null, 2));
  },
});
const panel = () => studio().panel('compare');
const press = (name: string) => panel().getByRole('button', { name, exact: true }).click();
const shoot = async (name: string) =>
  process.env.SHOTS && studio().page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });

test('Stop keeps the seeds that have ended', async () => {
  await studio().showPanel('compare');
  await panel().getByLabel('Seeds').fill('1000');
  await panel().getByLabel('World seconds', { exact: true }).fill('50');
  await press('Compare');
  await expect(panel()).toContainText(/Seed ([3-9]|\d\d+) of 1000/);
  await press('Stop');
  await expect(panel()).toContainText('Stopped early');
  await expect(panel().locator('dt')).toHaveText(['Speed-up', 'Efficiency', 'Error', 'Signed', 'Noise']);
  await expect(
    panel()
      .getByRole('row', { name: /^entered/ })
      .getByRole('cell'),
  ).toHaveText(['30 ± 0', '30 ± 0']);
  await expect(panel().getByRole('figure')).toHaveCount(2);
  await shoot('runs');
});

test('a setting is swept and exported, and a bad value is told', async () => {
  await panel().getByLabel('Seeds').fill('1');
  await press('By setting');
  await expect(panel().getByLabel('Setting', { exact: true })).toHaveValue('aggregation.largest');
  await panel().getByLabel('Values').fill('5, 0');
  await press('Sweep');
  await expect(panel().getByRole('alert')).toContainText('aggregation.largest = 0');
  await press('Aggregate sizes');
  await expect(panel().locator('tbody td:first-child')).toHaveText(['5', '10', '15', '20', '25']);
  await shoot('sweep');
  const file = join(studio().folder, 'sweep.csv');
  await studio().answerDialogsWith(file);
  await studio().command('compare.export');
  await expect(() => expect(readFileSync(file, 'utf8')).toMatch(/"aggregation.largest","speedup".*\r\n5,/)).toPass();
});

test('the search finds better operators, which go into the project', async () => {
  await studio().command('compare.operators');
  await expect(panel().getByRole('button', { name: 'Use them' })).toBeVisible();
  await shoot('operators');
  await press('Use them');
  await expect.poll(() => JSON.parse(studio().read('alibi.json')).aggregation.operators.speed).not.toBe('min');
});
