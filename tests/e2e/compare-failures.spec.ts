import { resolve } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({ example: resolve('tests/fixtures/verdicts/no-rod'), withoutPreview: true });

test('Compare shows the runs that found no alibi, and is not green', async () => {
  const panel = await studio().showPanel('compare');
  await panel.getByLabel('Seeds').fill('2');
  await panel.getByLabel('World seconds', { exact: true }).fill('3600');
  await panel.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(panel.getByRole('alert')).toContainText(/2 runs found no alibi.*\(rod\) is needed/, { timeout: 30_000 });
  await expect(panel).toContainText('Nothing was counted, so their error is unknown.');
  await expect(panel.locator('.ui-tone-success')).toHaveCount(0);
  if (process.env.SHOTS) await studio().page.screenshot({ path: `${process.env.SHOTS}/failures.png` });
});
