import { resolve } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, sharedStudio, test } from './support/studio';
import { expectTurns } from './support/world';

const studio = sharedStudio({ example: resolve('docs/examples/manor'), withoutPreview: true });
const past = () => studio().panel('past');
const row = (name: RegExp) => past().getByRole('listbox').getByRole('option', { name });

test('an account leads from a deed to its turn, and to a second witness beside it', async () => {
  await studio().openFile('theft.script');
  await studio().command('script.play');
  await expectTurns(studio(), 8);
  await studio().command('past.witnesses');
  await past().getByLabel('Witness', { exact: true }).selectOption('victor');
  await past().getByRole('button', { name: 'Question', exact: true }).click();
  await past().getByLabel('Rows to show').selectOption('Only deeds');
  await row(/victor pockets the pearls/).click();
  const witnesses = past().getByRole('group', { name: 'Witnesses of the action' });
  await expect(witnesses.getByRole('button')).toHaveText(['clara']);

  await witnesses.getByRole('button', { name: 'clara' }).click();
  await expect(past().getByRole('listbox')).toHaveAccessibleName('What victor and clara saw');
  await expect(row(/pockets the pearls.*pockets the pearls.*Seen by both/)).toHaveAttribute('aria-selected', 'true');
  await expect(row(/ada chats with victor/)).not.toHaveAccessibleName(/Seen by both/);
  await past().getByLabel('Rows to show').selectOption('Everything');
  const axe = new AxeBuilder({ page: studio().page }).setLegacyMode().include('[data-panel="past"]');
  expect((await axe.analyze()).violations).toEqual([]);
  await expect(await studio().showPanel('inspector')).toContainText('(has victor pearls)');
});

test('a turn that is chosen in the timeline is found in the accounts, and a bad time is refused', async () => {
  await studio().command('past.witnesses');
  await studio().panel('timeline').locator('[data-level="1"]').last().dispatchEvent('click');
  await expect(row(/victor goes from the hall to the library/)).toHaveAttribute('aria-selected', 'true');
  await past().getByLabel('From').fill('teatime');
  await past().getByLabel('From').press('Enter');
  await expect(past().getByRole('alert')).toContainText('"teatime" is no time');
});
