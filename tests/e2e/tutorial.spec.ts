/** The path of docs/getting-started/tutorial.md. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { expect, sharedStudio, test } from './support/studio';
import { expectLevel, expectTurns, turnsAt } from './support/world';

const studio = sharedStudio({ example: 'handover' });

const TUTORIAL = readFileSync('docs/getting-started/tutorial.md', 'utf8');
const ACTION = /\(:action (\S+)\s+:parameters \((.*)\)\s+:precondition \(and (.*)\)\s+:effect \(and (.*)\)\)/g;

const keys = () => studio().page.keyboard;
const dialog = () => studio().page.getByRole('dialog');
const saved = (file: string) => readFileSync(join(studio().profile, 'projects/Millbrook', file), 'utf8');
const onOneLine = (text: string) => text.replace(/\s+/g, ' ');
const shoot = async (name: string) =>
  process.env.SHOTS && studio().page.screenshot({ path: `${process.env.SHOTS}/tutorial-${name}.png` });

async function press(...names: string[]) {
  for (const name of names) await keys().press(name);
}

/** Fills in the open dialog, which asks for a name and has one menu. */
async function add(name: string, choice: string) {
  await dialog().getByRole('textbox', { name: 'Name' }).fill(name);
  await dialog().locator('select').selectOption(choice);
  await dialog().getByRole('button', { name: 'Add', exact: true }).click();
  await expect(dialog()).toHaveCount(0);
}

async function exported(id: string, level?: string) {
  const path = join(studio().folder, id);
  await studio().answerDialogsWith(path);
  await studio().command(`export.${id}`);
  if (level) {
    await dialog().getByLabel('Level').selectOption(level);
    await dialog().getByRole('button', { name: 'Export…' }).click();
  }
  await expect(studio().page.locator('.ui-toast', { hasText: `Exported to ${path}` })).toBeVisible();
  return readFileSync(path, 'utf8');
}

test('1 and 2: a new project gets its trades', async () => {
  const { page } = studio();
  await studio().command('project.close');
  await page.getByRole('button', { name: 'New Project…' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Millbrook');
  await shoot('new');
  await press('Enter');
  await expect(page).toHaveTitle(/^Millbrook/);

  const vocabulary = await studio().showPanel('vocabulary');
  for (const [name, parent] of Object.entries({ miller: 'person', baker: 'person', mill: 'place', bakery: 'place' })) {
    await vocabulary.getByRole('button', { name: 'New type…' }).click();
    await add(name, parent);
  }
  await vocabulary.getByRole('button', { name: 'New predicate…' }).click();
  await add('has-flour', 'person');
  await expect(vocabulary.getByRole('row', { name: /^has-flour/ })).toContainText('person');
  await shoot('vocabulary');
});

test('3: places and people are added in the preview', async () => {
  const { page } = studio();
  const preview = await studio().showPanel('preview');
  const label = (name: string) => preview.locator(`.preview-label[data-key="object ${name}"]`);
  const tool = (name: string) => preview.getByRole('button', { name }).click();
  const clickOn = async (target: Locator, across = 0.5, down = 0.5) => {
    const { x, y, width, height } = await target.boundingBox();
    await page.mouse.click(x + width * across, y + height * down);
  };
  const places = [
    ['cottage', 'place', 0.5, 0.55],
    ['windmill', 'mill', 0.3, 0.7],
    ['bakehouse', 'bakery', 0.7, 0.7],
  ] as const;
  await tool('Add places');
  for (const [name, type, across, down] of places) {
    await clickOn(preview, across, down);
    await add(name, type);
    await expect(label(name)).toBeVisible();
  }
  await shoot('places');
  await tool('Join places');
  for (const place of ['windmill', 'bakehouse']) {
    await clickOn(label('cottage'));
    await clickOn(label(place));
    await expect.poll(() => saved('problem.pddl')).toContain(`(path ${place} cottage)`);
  }
  await tool('Add agents');
  for (const [name, type] of Object.entries({ mia: 'miller', ben: 'baker' })) {
    await clickOn(label('cottage'));
    await add(name, type);
    await expect.poll(() => saved('problem.pddl')).toContain(`(at ${name} cottage)`);
  }
  await tool('Select and move');
  await shoot('town');
});

test('4: the actions are typed, with a pause at a suggestion before each Tab', async () => {
  const chosen = studio().page.locator('.suggest-widget.visible .monaco-list-row.focused .label-name');
  const actions = [...TUTORIAL.matchAll(ACTION)];
  expect(actions).toHaveLength(3);
  await studio().openFile('town.pddl');
  for (const [, name, parameters, precondition, effect] of actions) {
    await press('ControlOrMeta+End', 'ArrowLeft', 'ArrowLeft', 'Enter');
    await keys().type('(:ac');
    await expect(chosen).toHaveText(':action');
    await press('Enter');
    await keys().type(`${name}`);
    await press('Tab');
    await keys().type(parameters);
    await expect(chosen).toHaveText(parameters.split(' ').at(-1));
    await press('Tab');
    await keys().type(precondition);
    await press('Tab');
    await keys().type(effect);
  }
  await studio().command('editor.save');
  for (const [text] of actions) await expect.poll(() => onOneLine(saved('town.pddl'))).toContain(onOneLine(text));
  await expect(await studio().showPanel('problems')).toContainText('No problems');
  await shoot('typed');

  const table = await studio().showPanel('actions');
  const fields = { 'Duration of grind': '30 min', 'Duration of bake': '20 min', 'Phrase of grind': '?m grinds flour' };
  for (const [name, text] of Object.entries(fields)) await table.getByRole('textbox', { name }).fill(text);
  await press('Enter');
  await expect
    .poll(() => JSON.parse(saved('alibi.json')))
    .toMatchObject({ durations: { grind: 1800, bake: 1200 }, phrases: { grind: '?m grinds flour' } });
  await shoot('actions');
});

test('5: each gets a routine', async () => {
  const { mouse } = studio().page;
  const schedule = await studio().showPanel('schedule');
  const addRoutine = async (type: string, place: string) => {
    await schedule.getByLabel('Type of agent').selectOption(type);
    await schedule.getByRole('button', { name: 'Add routine' }).click();
    await expect(schedule.getByRole('textbox', { name: 'Goal' })).toBeFocused();
    await keys().type('(at');
    await expect(schedule.getByRole('listbox').getByRole('option', { selected: true })).toContainText('at');
    await press('Tab');
    await schedule.getByRole('listbox').getByRole('option', { name: place }).click();
    await press('Enter');
    return schedule.getByRole('button', { name: `(at ?self ${place}), 09:00–17:00` });
  };
  const { x, y, width } = await (await addRoutine('baker', 'bakehouse')).boundingBox();
  await mouse.move(x + 2, y + 10);
  await mouse.down();
  await mouse.move(x + 2 - (width * 3) / 8, y + 10, { steps: 2 });
  await mouse.up();
  await expect(await addRoutine('person', 'cottage')).toBeVisible();
  await schedule.getByRole('textbox', { name: 'From' }).fill('21:00');
  await schedule.getByRole('textbox', { name: 'To', exact: true }).fill('06:00');
  await press('Enter');
  await expect
    .poll(() => JSON.parse(saved('alibi.json')).goals)
    .toEqual([
      { agents: 'baker', from: '06:00', to: '17:00', goal: '(at ?self bakehouse)' },
      { agents: 'person', from: '21:00', to: '06:00', goal: '(at ?self cottage)' },
    ]);
  await expect(schedule.getByRole('status')).toHaveText('Ran 3 days with 2 agents');
  await expect(schedule.getByRole('region', { name: 'What they did' })).toContainText('bake');
  await shoot('schedule');
});

test('6 and 7: a level is derived, and a trip has its steps for an alibi', async () => {
  test.slow();
  const abstraction = await studio().showPanel('abstraction');
  await abstraction.getByLabel('Time limit').selectOption('15');
  await abstraction.getByRole('button', { name: 'Only propose' }).click();
  await expect(abstraction.getByRole('article')).toBeVisible({ timeout: 60_000 });
  // A list of one proposal is hidden.
  for (const row of await abstraction.getByRole('button', { name: /^Errands/ }).all()) await row.click();
  await abstraction.getByRole('article', { name: 'Errands' }).getByRole('button', { name: 'Accept' }).click();
  await expect(studio().page.getByTestId('level')).toContainText('of 2');
  await shoot('derived');

  await studio().showPanel('timeline');
  await studio().command('level.pin1');
  for (const count of [1, 2, 3, 4]) {
    await press('F10');
    await expectTurns(studio(), count);
  }
  await studio().command('level.pin2');
  await expectLevel(studio(), 2);
  const inspector = await studio().showPanel('inspector');
  await studio().command('timeline.fit');
  await expect(turnsAt(studio(), 1)).toHaveCount(4);
  await turnsAt(studio(), 1).first().click();
  await inspector.getByRole('button', { name: /^ben goes from cottage to bakehouse/ }).click();
  await expect(inspector).toContainText('ben walks to the bakehouse');
  await shoot('alibi');
});

test('8: the graph and the derived level are exported', async () => {
  await studio().command('graph.generate');
  await dialog().getByLabel('Level').selectOption('2');
  await dialog().getByLabel('Stop at a depth').uncheck();
  await dialog().getByRole('button', { name: 'Generate' }).click();
  await expect(studio().panel('graph')).toContainText('36 states');
  await shoot('graph');
  const graphml = await exported('graphml');
  expect(graphml.match(/<node /g)).toHaveLength(36);
  expect(graphml).toContain('deliver mia ben bakehouse');
  expect(await exported('domain', '1')).toMatch(/\(:action go.*\(:action bake|\(:action bake.*\(:action go/s);
  expect(await exported('problem', '1')).toContain('(at mia cottage)');
});
