import { resolve } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, sharedStudio, test } from './support/studio';
import { expectLevel, expectTurns, turnsAt } from './support/world';

const studio = sharedStudio({ example: resolve('tests/fixtures/format-2'), withoutPreview: true });

async function expectAccessible(selector: string) {
  const { violations } = await new AxeBuilder({ page: studio().page }).setLegacyMode().include(selector).analyze();
  expect(violations).toEqual([]);
}

test('an errand turn has its alibi at once, told by agent, and leads down to its steps', async () => {
  await expectLevel(studio(), 1);
  for (let turn = 1; turn <= 5; turn++) {
    await studio().page.keyboard.press('F10');
    await expectTurns(studio(), turn);
  }
  await turnsAt(studio(), 1, 'explained').first().dispatchEvent('click');
  const inspector = await studio().showPanel('inspector');
  await expect(inspector).not.toContainText('ann walks to the bridge');
  await inspector.getByRole('button', { name: /ann goes from home to field 3 steps/ }).click();
  await expectAccessible('.alibi-stories');
  await inspector.getByRole('button', { name: 'ann walks to the bridge' }).click();
  await expect(inspector.getByRole('button', { name: /Turn 2/ })).toHaveAttribute('aria-current', 'true');
  await expect(inspector).toContainText('(at ann bridge)');
});

test('a failed goal is listed with its agent, and leads to alibi.json', async () => {
  await studio().command('past.goals');
  await expect(studio().panel('past')).toContainText('(at ?self tower)');
  await expectAccessible('[aria-label="Failed goals"]');
  await studio()
    .panel('past')
    .getByRole('option', { name: /cal.*at \?self tower/ })
    .click();
  await expect(studio().page.locator('.monaco-editor')).toContainText('(at ?self tower)');
});
