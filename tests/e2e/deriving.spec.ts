import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { longRoad } from '../unit/support/long-road';
import { expect, sharedStudio, test } from './support/studio';
import { clock, expectLevel, turnsAt, write } from './support/world';

const { files } = longRoad();
const studio = sharedStudio({
  withoutPreview: true,
  prepare(project) {
    for (const file of readdirSync(project)) rmSync(join(project, file));
    for (const [file, text] of Object.entries(files)) writeFileSync(join(project, file), text);
  },
});
const panel = () => studio().panel('abstraction');
const shoot = async (name: string) =>
  process.env.SHOTS && studio().page.screenshot({ path: `${process.env.SHOTS}/${name}.png` });

test('one button gives a game world of one level an errand level', async () => {
  test.slow();
  await studio().showPanel('abstraction');
  await panel().getByLabel('Time limit').selectOption('15');
  await shoot('start');
  await panel().getByRole('button', { name: 'Derive levels' }).click();
  await expect(panel().getByRole('button', { name: 'Added' })).toBeVisible({ timeout: 60_000 });
  await expect(panel().getByRole('region', { name: 'Believability' })).toContainText(/times cheaper.*Fair/);
  await shoot('derived');
  await expect.poll(() => studio().read('alibi.json')).toMatch(/\/\/ Water is carried.*"errands"/s);
  expect(studio().read('road.pddl')).toBe(files['road.pddl']);
  expect(studio().read('road-errands.pddl')).toContain('(:action go');
  await expect(await studio().showPanel('problems')).toContainText('No problems');
});

test('it runs, the level of its agents rises, and a trip has its steps for an alibi', async () => {
  const timeline = await studio().showPanel('timeline');
  await expect(studio().page.getByTestId('level')).toContainText('of 2');
  await expectLevel(studio(), 1);
  for (const count of ['1', '2', '3']) {
    await timeline.getByRole('button', { name: 'Step forward', exact: true }).click();
    await expect(clock(studio())).toHaveAttribute('data-turns', count);
  }
  await studio().command('preview.flyToSite');
  await expect(studio().page.getByTestId('level')).toContainText(/[1-9]\d* agents? at L2/);
  await turnsAt(studio(), 1).last().click();
  await expect(await studio().showPanel('inspector')).toContainText(/carrier0 goes from tile\d+ to tile\d+ \d+ steps?/);
  await shoot('alibi');
});

test('an edit makes the level stale, and Renew mends that', async () => {
  test.slow();
  write(studio(), 'problem.pddl', files['problem.pddl'].replace('(spring tile0)', '(spring tile5)'));
  const problems = await studio().showPanel('problems');
  await expect(problems).toContainText('level 1 is stale');
  const card = (await studio().showPanel('levels')).getByRole('group', { name: 'Level 1' });
  await expect(card).toContainText('Stale');
  await shoot('stale');
  await problems.getByRole('button', { name: 'Renew' }).click();
  await expect(card).toContainText('Derived errands', { timeout: 60_000 });
  await expect(problems).toContainText('No problems');
  await shoot('renewed');
});

test('Compare shows believability beside cost and error', async () => {
  const compare = await studio().showPanel('compare');
  await compare.getByLabel('Seeds').fill('2');
  await compare.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(compare.getByRole('region', { name: 'Believability' }).locator('dt')).toHaveText(
    ['Cost with alibis', 'Counters', 'State on arrival', 'Stories'],
    { timeout: 60_000 },
  );
  await shoot('compare');
});
