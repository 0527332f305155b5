import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { writeMap } from '../../src-main/engine/regions/crowd/maps/map-file';
import { readTextMap } from '../../src-main/engine/regions/crowd/maps/text-map';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({ example: resolve('resources/templates/crowd') });
const HALL = [30, 16];
const OUTPOST = [100, 70];

const clock = () => studio().page.getByTestId('clock');
const button = (name) => studio().page.getByRole('button', { name, exact: true });
const settings = (project = studio().project) => JSON.parse(readFileSync(join(project, 'alibi.json'), 'utf8'));
const mapRow = (row) => studio().read('map.txt').split('\n')[row];

async function census() {
  return (await studio().page.getByTestId('census').getAttribute('data-counts')).split(',').map(Number);
}

/** Clicks the ruler, which shows the first 30 seconds. */
async function seek(seconds) {
  const ruler = studio().page.locator('.timeline-scrub');
  const gutter = (await studio().page.locator('.timeline-names').boundingBox()).width;
  await ruler.click({ position: { x: gutter + (((await ruler.boundingBox()).width - gutter) * seconds) / 30, y: 8 } });
  await expect(clock()).toHaveAttribute('aria-busy', 'false');
  expect(Number(await clock().getAttribute('data-time'))).toBeCloseTo(seconds, 0);
}

/** The pixel of a spot on the Map, which frames a world of that size. */
async function onMap([width, height], [x, y]): Promise<[number, number]> {
  const box = await studio().panel('map').locator('canvas').boundingBox();
  const scale = Math.min((box.width - 28) / width, (box.height - 28) / height);
  return [box.x + box.width / 2 + (x - width / 2) * scale, box.y + box.height / 2 + (y - height / 2) * scale];
}

async function drag(from, to) {
  const { mouse } = studio().page;
  await mouse.move(...from);
  await mouse.down();
  await mouse.move(...to, { steps: 2 });
  await mouse.up();
}

async function dragCells(from, to) {
  await drag(...(await Promise.all([from, to].map(([column, row]) => onMap(HALL, [column + 0.5, row + 0.5])))));
}

async function select(body) {
  await studio()
    .page.getByRole('spinbutton', { name: /by its number/ })
    .fill(String(body));
  await studio().page.keyboard.press('Enter');
}

test('a crowd plays in the preview, and the inspector tells a past that seeking repeats', async () => {
  const { page } = studio();
  await expect(clock()).toContainText('30 people');
  await expect(studio().panel('preview').locator('.preview-label', { hasText: 'tickets' })).toBeVisible();
  await page.keyboard.press('F5');
  await expect(clock()).not.toHaveAttribute('data-time', '0');
  await page.keyboard.press('F5');
  await seek(20);
  await expect(page.getByLabel('Details')).toContainText(/mean travel time\s*[\d.]+ s/i);
  await select(9);
  const past = page.getByRole('list', { name: 'Its past, latest first' });
  await expect(past).toContainText('tickets');
  await expect(studio().panel('timeline').getByRole('button', { name: 'Person 9' })).toBeVisible();
  const told = await studio().panel('inspector').innerText();
  await seek(3);
  expect(await studio().panel('inspector').innerText()).not.toBe(told);
  await seek(20);
  expect(await studio().panel('inspector').innerText()).toBe(told);
  await button('Clear the selection').click();
});

test('a stroke goes into the map file, and Undo takes it out', async () => {
  await studio().command('crowd.editMap');
  const before = studio().read('map.txt');
  await button('Wall').click();
  await dragCells([22, 3], [25, 3]);
  await expect.poll(() => mapRow(3)).toBe('#.................#...####...#');
  await expect(clock()).toHaveAttribute('data-time', '0');
  await studio().command('edit.undo');
  await expect.poll(() => studio().read('map.txt')).toBe(before);
  await button('Propose cells to avoid').click();
  await button('Accept').click();
  await expect.poll(() => mapRow(14)).toMatch(/^#~+#~+#$/);
});

test('stations and groups are placed, moved and edited, and a bad value is not written', async () => {
  const { page } = studio();
  await button('Add a station').click();
  await dragCells([22, 12], [22, 12]);
  const gives = page.getByRole('group', { name: 'station', exact: true }).getByRole('textbox', { name: 'Gives' });
  await gives.fill('stamped, not late');
  await gives.press('Enter');
  await expect.poll(() => settings().stations[1]?.gives).toEqual(['stamped', 'not late']);
  await button('Select and move').click();
  await dragCells([22, 12], [24, 11]);
  await expect.poll(() => settings().stations[1].at).toEqual([[24, 11]]);
  await button('Add a group').click();
  await dragCells([25, 3], [14, 12]);
  const speed = page.getByRole('group', { name: 'group', exact: true }).getByRole('textbox', { name: 'Speed' });
  await speed.fill('90');
  await speed.press('Enter');
  await expect(page.locator('.ui-toast')).toContainText('groups[1].speed');
  await button('Dismiss').click();
  expect(settings().groups[1]).toEqual({ name: 'group', agents: 10, from: [25, 3], to: [14, 12] });
  await expect(clock()).toContainText('40 people');
  await button('Open PDDL').click();
  await expect(studio().editor).toContainText('(define (problem');
  expect(studio().read('pddl/group-domain.pddl')).toContain('stamped');
});

test('a picture is painted and undone as a text is', async () => {
  const picture = join(studio().project, 'map.png');
  const original = Buffer.from(writeMap('map.png', readTextMap(studio().read('map.txt'))));
  writeFileSync(picture, original);
  const map = studio().page.getByRole('textbox', { name: 'Map', exact: true });
  await map.fill('map.png');
  await map.press('Enter');
  await expect.poll(() => settings().map).toBe('map.png');
  await button('Wall').click();
  await dragCells([24, 11], [24, 11]);
  await expect(studio().panel('map')).toContainText('inside a wall at [24, 11]');
  expect(readFileSync(picture)).not.toEqual(original);
  await studio().command('edit.undo');
  await expect.poll(() => readFileSync(picture).equals(original)).toBe(true);
  await expect(studio().panel('map')).toContainText('Drag to paint');
  await (await studio().showPanel('files')).getByText('map.png').click();
  await expect(studio().page.locator('.ui-toast')).toContainText('It shows in the Map');
  await button('Dismiss').click();
});

test('a new traffic project drives only the cars in view, and stores a walk as its path', async () => {
  const { page } = studio();
  await studio().command('welcome.show');
  await expect(page.getByRole('region', { name: 'Traffic' }).getByRole('button')).not.toHaveCount(0);
  await button('New Project…').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Traffic', exact: true }).click();
  await button('Create').click();
  await expect(clock()).toContainText('100 cars');
  await seek(10);
  const [hidden, driven] = await census();
  expect([hidden + driven, driven > 0, driven < 50]).toEqual([100, true, true]);
  await studio().command('path.away');
  await seek(14);
  expect(await census()).toEqual([100, 0]);
  await select(5);
  await expect(studio().panel('inspector')).toContainText('alibi');
  await page.getByRole('combobox', { name: 'What decides the level' }).selectOption('full');
  await expect.poll(census).toEqual([0, 100]);

  await studio().command('path.record');
  await expect(page.getByText('Recording the path')).toBeVisible();
  await page.getByRole('application', { name: /The world and its observer/ }).focus();
  await page.keyboard.down('w');
  await expect.poll(async () => Number(await clock().getAttribute('data-time'))).toBeGreaterThan(0.6);
  await page.keyboard.up('w');
  await studio().command('path.stop');
  await expect(page.locator('.ui-toast')).toContainText(/Stored a path of \d+ points/);
  await button('Dismiss').click();
});

test('a unit is picked on the map and ordered, and a saved run repeats that', async () => {
  const { page, folder } = studio();
  const project = join(folder, 'units');
  cpSync('resources/templates/units', project, { recursive: true });
  const groups = [{ name: 'guard', at: [[80, 60]], to: [] }];
  writeFileSync(join(project, 'alibi.json'), JSON.stringify({ ...settings(project), rocks: undefined, groups }));
  await studio().answerDialogsWith(project);
  await studio().command('project.openFolder');
  await expect(clock()).toContainText('1 unit');
  const map = await studio().showPanel('map');
  await expect(map.locator('.preview-label', { hasText: 'Hut' })).toBeVisible();
  await page.mouse.click(...(await onMap(OUTPOST, [80, 60])));
  await expect(studio().panel('inspector')).toContainText('Guard 0');
  await map.getByRole('button', { name: 'Orders' }).click();
  await button('Move').click();
  await page.mouse.click(...(await onMap(OUTPOST, [80, 10])));
  await expect(page.locator('.ui-toast')).toContainText('Guard 0 goes to');
  await seek(10);
  expect(await census()).toEqual([1, 0]);
  await drag(await onMap(OUTPOST, [20, 50]), await onMap(OUTPOST, [62, 42]));
  await seek(12);
  expect(await census()).toEqual([0, 1]);
  const told = await studio().panel('inspector').innerText();
  expect(told).toContain('alibi');

  await studio().answerDialogsWith(join(folder, 'guard.run.json'));
  await studio().command('run.save');
  await expect(page.getByText('Exported to')).toBeVisible();
  await studio().command('playback.restart');
  await expect(clock()).toHaveAttribute('data-time', '0');
  await studio().command('run.open');
  await expect.poll(() => studio().panel('inspector').innerText()).toBe(told);

  await studio().command('path.stop');
  await expect
    .poll(() => settings(project).observer.path.at(-1).at)
    .toEqual([expect.closeTo(62, 0), expect.closeTo(42, 0)]);
});
