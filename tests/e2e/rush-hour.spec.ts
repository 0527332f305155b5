import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({ example: 'rush-hour', size: [1500, 900] });
const [WIDTH, HEIGHT] = [46, 26];

const clock = () => studio().page.getByTestId('clock');
const button = (name: string) => studio().page.getByRole('button', { name, exact: true });

/** Clicks the ruler, which shows the first 30 seconds. */
async function seek(seconds: number) {
  const ruler = studio().page.locator('.timeline-scrub');
  const gutter = (await studio().page.locator('.timeline-names').boundingBox()).width;
  await ruler.click({ position: { x: gutter + (((await ruler.boundingBox()).width - gutter) * seconds) / 30, y: 8 } });
  await expect.poll(async () => Math.round(Number(await clock().getAttribute('data-time')))).toBe(seconds);
  await expect(clock()).toHaveAttribute('aria-busy', 'false');
}

async function clickOnMap(x: number, y: number) {
  const box = await studio().panel('map').locator('canvas').boundingBox();
  const scale = Math.min((box.width - 28) / WIDTH, (box.height - 28) / HEIGHT);
  await studio().page.mouse.click(
    box.x + box.width / 2 + (x - WIDTH / 2) * scale,
    box.y + box.height / 2 + (y - HEIGHT / 2) * scale,
  );
}

async function useTool(name: string, x: number, y: number) {
  await (await studio().showPanel('map')).getByRole('button', { name: 'Orders' }).click();
  await button(name).last().click();
  await clickOnMap(x, y);
}

test('a designer closes a door and breaks a machine, and a story tells of it', async () => {
  const { page } = studio();
  await expect(clock()).toContainText(/people|person/);
  await seek(18);
  await useTool('Close door', 32.5, 17);
  await expect(page.getByText('"south gate" closes')).toBeVisible();
  await useTool('Break', 14.5, 20.5);
  await expect(page.getByText('"coffee" at [14, 20] is out of order.')).toBeVisible();
  await seek(29);
  await page.getByRole('spinbutton', { name: /by its number/ }).fill('3');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('list', { name: 'Its past, latest first' })).toContainText('Finds the way to train shut');
  await expect(studio().panel('inspector')).toContainText('waits for a door to open');
});

test('a door is drawn on the map', async () => {
  const map = await studio().showPanel('map');
  await map.getByRole('button', { name: 'Edit', exact: true }).click();
  await button('Add a door').click();
  await clickOnMap(38.5, 5.5);
  await expect.poll(() => studio().read('alibi.json')).toMatch(/"name": "door",\s*"at": \[\s*\[\s*\d+,\s*\d+\s*\]/);
});
