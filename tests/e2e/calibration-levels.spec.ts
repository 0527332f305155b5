import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({
  example: 'smugglers',
  withoutPreview: true,
  prepare: (project) => {
    const file = join(project, 'alibi.json');
    const settings = JSON.parse(readFileSync(file, 'utf8'));
    settings.levels[0].weights = undefined;
    writeFileSync(file, JSON.stringify(settings, null, 2));
  },
});
const stored = () => JSON.parse(readFileSync(join(studio().project, 'alibi.json'), 'utf8'));

test("one command fits a hand-written level's weights, shows them and stores them", async () => {
  test.slow();
  await studio().command('calibration.run');
  const table = studio().panel('calibration').getByRole('table', { name: 'Actions of level 1' });
  await expect(table).toBeVisible({ timeout: 80_000 });
  await expect.poll(() => stored().levels[0].weights?.['land-brandy']).toBeLessThan(1);
  await expect(table.getByRole('row', { name: /land-brandy/ })).toContainText(
    `${stored().levels[0].weights['land-brandy']}`,
  );
  await studio().page.screenshot({ path: test.info().outputPath('calibration-levels.png') });
});
