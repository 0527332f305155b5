import { resolve } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, sharedStudio, test } from './support/studio';
import { clock } from './support/world';

const studio = sharedStudio({ example: resolve(import.meta.dirname, '../../docs/examples/market') });
const button = (name: string) => studio().page.getByRole('button', { name, exact: true });

async function violations(): Promise<string[]> {
  const axe = new AxeBuilder({ page: studio().page }).setLegacyMode();
  for (const id of ['preview', 'inspector', 'card'])
    if (await studio().panel(id).count()) axe.include(`[data-panel="${id}"]`);
  return (await axe.analyze()).violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test('a designer walks through the market, follows an extra and replays its path', async () => {
  const { page } = studio();
  await studio().command('workspace.watch');
  const [preview, inspector, card] = ['preview', 'inspector', 'card'].map((id) => studio().panel(id));
  const label = (key: string) => preview.locator(`.preview-label[data-key="${key}"]`);
  await expect(preview.getByText('bakery')).toBeAttached();

  const before = await label('observer').boundingBox();
  await preview.getByRole('application').press('s');
  await preview.getByRole('application').press('s');
  await expect.poll(() => label('observer').boundingBox()).not.toEqual(before);

  await studio().command('playback.toggle');
  await expect.poll(async () => Number(await clock(studio()).getAttribute('data-time'))).toBeGreaterThan(2);
  await studio().command('playback.toggle');
  await expect(inspector).toContainText('Mean walk time');

  await inspector.getByLabel('Find a person by its number').fill('0');
  await page.keyboard.press('Enter');
  await expect(inspector).toContainText('dockers');
  await expect(label('selected')).toHaveText('Person 0');
  expect(await violations()).toEqual([]);

  await button('Follow').click();
  await expect(card).toContainText('100% remembered');
  await expect(label('selected')).toHaveText('stranger-1');
  expect(await violations()).toEqual([]);

  await button('Replay its path').click();
  await expect(preview).toContainText('The past shows only the named people');
});
