import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({ example: resolve('docs/examples/high-street') });
const clock = () => studio().page.getByTestId('clock');

/** Clicks near the end of the ruler, which shows the first 30 seconds. */
async function seekLate() {
  const ruler = studio().page.locator('.timeline-scrub');
  await ruler.click({ position: { x: (await ruler.boundingBox()).width - 20, y: 8 } });
  await expect.poll(async () => Number(await clock().getAttribute('data-time'))).toBeGreaterThan(25);
}

test('a town shows its lights, and tells of a car on a trip', async () => {
  const { page } = studio();
  await expect(clock()).toContainText('12 cars');
  await seekLate();
  await expect(studio().panel('preview').getByRole('list', { name: 'Legend' })).toContainText('Traffic lights');
  await page.getByRole('spinbutton', { name: /by its number/ }).fill('14');
  await page.keyboard.press('Enter');
  await expect(studio().panel('inspector')).toContainText('Bound for');
});

test('a packed SUMO network opens', async () => {
  const { project } = studio();
  writeFileSync(join(project, 'a.net.xml.gz'), gzipSync(readFileSync('tests/fixtures/cases/bus-lane/a.net.xml')));
  writeFileSync(
    join(project, 'alibi.json'),
    '{ "format": 1, "kind": "traffic", "cars": 7, "network": "a.net.xml.gz" }',
  );
  await expect(clock()).toContainText('7 cars');
});
