import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, sharedStudio, test } from './support/studio';

const FILES = {
  'alibi.json': `{
  // Written by hand.
  "format": 1, "kind": "planning", "problem": "problem.pddl", "agents": ["keeper"],
  "levels": [{ "domain": "zoo.pddl", "turnSeconds": 600 }],
  "clock": { "start": "06:00" }
}`,
  'zoo.pddl': `(define (domain zoo) (:requirements :strips :typing :numeric-fluents)
  (:types keeper pen)
  (:predicates (in ?k - keeper ?p - pen) (gate ?a ?b - pen) (minds ?k - keeper ?p - pen) (awake ?k - keeper))
  (:functions (fish ?k - keeper))
  (:action go :parameters (?k - keeper ?a ?b - pen)
    :precondition (and (awake ?k) (in ?k ?a) (gate ?a ?b)) :effect (and (not (in ?k ?a)) (in ?k ?b))))`,
  'problem.pddl':
    '; Empty so far.\n(define (problem day)\n  (:domain zoo)\n  (:objects)\n  (:init)\n  (:goal (and)))\n',
};

const studio = sharedStudio({
  prepare(project) {
    for (const [file, text] of Object.entries(FILES)) writeFileSync(join(project, file), text);
  },
});
const label = (key: string) => studio().page.locator(`.preview-label[data-key="${key}"]`);
const button = (name: string) => studio().page.getByRole('button', { name, exact: true });
const choose = (name: string) => studio().page.getByRole('menuitem', { name }).click();
const problem = () => expect.poll(() => studio().read('problem.pddl'));
const scene = () =>
  JSON.parse(
    studio()
      .read('alibi.json')
      .replace(/\/\/.*/, ''),
  ).scene;

async function name(text: string) {
  await studio().page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill(text);
  await studio().page.keyboard.press('Enter');
  await expect(label(`object ${text}`)).toBeAttached();
}

async function drag(from, to, right = 0) {
  await from.hover();
  await studio().page.mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await studio().page.mouse.move(x + width / 2 + right, y + height / 2, { steps: 3 });
  await studio().page.mouse.up();
}

test('places are put on the ground and joined, and an agent is added and dragged', async () => {
  const picture = studio().page.locator('.preview-viewport');
  await button('Add places').click();
  const { width, height } = await picture.boundingBox();
  for (const [pen, share] of Object.entries({ pool: 0.3, rocks: 0.7 })) {
    await picture.click({ position: { x: width * share, y: height * 0.55 } });
    await name(pen);
  }
  expect(scene().positions.pool[0]).toBeLessThan(scene().positions.rocks[0] - 5);
  await button('Join places').click();
  await drag(label('object pool'), label('object rocks'));
  await problem().toContain('(gate pool rocks) (gate rocks pool)');
  await studio().page.keyboard.press('Escape');
  await label('object pool').click({ button: 'right' });
  await choose('Add an agent here…');
  await name('uma');
  await drag(label('object uma'), label('object rocks'));
  await problem().toContain('(in uma rocks) (= (fish uma) 0)');
});

test('a card edits the start in the file, and the run without it', async () => {
  const card = studio().panel('card');
  await card.getByRole('checkbox', { name: 'awake' }).click();
  await problem().toContain('(awake uma)');
  await card.getByLabel('Add a fact').selectOption('(minds uma ?p)');
  await card.getByLabel('?p').fill('moon');
  await button('Add').click();
  await expect(card.getByRole('alert')).toContainText('moon');
  await card.getByLabel('?p').fill('pool');
  await button('Add').click();
  await problem().toContain('(minds uma pool)');

  const written = studio().read('problem.pddl');
  await button('In this run').click();
  await expect(card.getByRole('combobox', { name: 'minds' })).toHaveValue('pool');
  await card.getByRole('spinbutton', { name: 'fish' }).fill('7');
  await studio().page.keyboard.press('Enter');
  await expect(await studio().showPanel('facts')).toContainText(/\(fish uma\)\s*7/);
  await studio().showPanel('card');
  await button('At the start').click();
  await expect(card.getByRole('spinbutton', { name: 'fish' })).toHaveValue('0');
  expect(studio().read('problem.pddl')).toBe(written);
});

test('a lane and a turn have menus that the keyboard works', async () => {
  const { page } = studio();
  for (let step = 0; step < 3; step++) await studio().command('playback.stepForward');
  await expect(studio().panel('card').getByRole('region', { name: 'Its day' })).toContainText('(go uma');
  await studio().panel('timeline').getByRole('button', { name: 'uma', exact: true }).click({ button: 'right' });
  await expect(page.getByRole('menuitem', { name: 'Show its card' })).toBeFocused();
  const axe = new AxeBuilder({ page }).setLegacyMode().include('.ui-menu');
  expect((await axe.analyze()).violations).toEqual([]);
  for (const key of ['ArrowDown', 'f', 'Enter']) await page.keyboard.press(key);
  await expect(button('Follow it')).toHaveAttribute('aria-pressed', 'true');
  await button('Follow it').click();
  await page.getByRole('application', { name: 'Turns' }).press('ArrowLeft');
  await expect(page.locator('.timeline-turn [aria-pressed="true"]')).toHaveCount(1);
  await page.keyboard.press('Shift+F10');
  await expect(page.getByRole('menuitem', { name: 'Branch from here' })).toBeVisible();
  await page.keyboard.press('Escape');
});

test('deleting a place changes two files, and one Undo restores both', async () => {
  const read = () => ['problem.pddl', 'alibi.json'].map((file) => studio().read(file));
  const before = read();
  await label('object rocks').click();
  await studio().page.keyboard.press('Delete');
  await problem().toContain('(in uma pool)');
  await expect.poll(() => Object.keys(scene().positions)).toEqual(['pool']);
  await studio().command('edit.undo');
  await expect.poll(read).toEqual(before);
  expect(before.join()).toMatch(/Empty so far.*Written by hand/s);
});

test('a new occluder is in view, and its handles scale and turn it', async () => {
  await button('Add an occluder').click();
  await expect(studio().page.locator('.preview-label.grip')).toHaveCount(4);
  await expect.poll(() => scene().occluders).toHaveLength(1);
  const [{ size, turn }] = scene().occluders;
  await drag(label('grip width'), label('grip width'), 20);
  await expect.poll(() => scene().occluders[0].size[0]).not.toBe(size[0]);
  // Without a GPU, the handles may still be drawn where they were before the last drag.
  await expect(async () => {
    await drag(label('grip turn'), label('grip depth'));
    await expect.poll(() => scene().occluders[0].turn, { timeout: 4000 }).not.toBe(turn);
  }).toPass();
});
