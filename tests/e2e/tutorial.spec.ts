/** The path of docs/getting-started/tutorial.md. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';
import { expectLevel, expectTurns, turnsAt } from './support/world';

const studio = sharedStudio({ example: 'handover', withoutPreview: true });

const keys = () => studio().page.keyboard;
const problems = () => studio().panel('problems');
const saved = (file: string) => readFileSync(join(studio().profile, 'projects/Sleepy Village', file), 'utf8');

async function press(...names: string[]) {
  for (const name of names) await keys().press(name);
}

async function goToEndOfLine(line: number) {
  await press('ControlOrMeta+Home', ...Array(line - 1).fill('ArrowDown'), 'End');
}

/** Types, and takes the first suggestion once it is the wanted one. */
async function complete(typed: string, wanted: string) {
  await keys().type(typed);
  const chosen = studio().page.locator('.suggest-widget.visible .monaco-list-row.focused');
  await expect(chosen.locator('.label-name')).toHaveText(wanted);
  await press('Enter');
  await expect(chosen).toHaveCount(0);
}

test('a new project runs, and gets a finer level', async () => {
  const { page } = studio();
  await studio().command('project.close');
  await page.getByRole('button', { name: 'New Project…' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Sleepy Village');
  await press('Enter');
  await expect(page).toHaveTitle(/^Sleepy Village/);
  await expect(page.getByTestId('level')).toContainText('Level 1 of 1');
  await studio().command('playback.stepForward');
  await expectTurns(studio(), 1);

  await studio().showPanel('problems');
  await studio().command('levels.addFiner');
  await expect(page.getByRole('textbox', { name: 'Text of level-2.pddl' })).toBeFocused();
  await expect(page.getByTestId('level')).toContainText('Level 1 of 2');
});

test('a predicate and an action are typed with completion', async () => {
  await goToEndOfLine(10);
  await press('Enter');
  await complete('(rested ?v - vi', 'villager');
  await expect(problems()).toContainText('the predicate "rested" is never used');

  await goToEndOfLine(16);
  await press('ArrowLeft');
  await complete(' (res', 'rested');
  await press('Escape', 'Escape');
  await expect(problems()).toContainText('"walk" can never run at level 2');
  await goToEndOfLine(17);
  await press('ArrowLeft', 'ArrowLeft');
  await complete(' (not (res', 'rested');
  await press('Escape', 'Escape', 'End', 'Enter', 'Enter');

  await complete('(:ac', ':action');
  await keys().type('rest');
  await press('Tab');
  await complete('?v - vi', 'villager');
  await press('Tab');
  await complete('(not (res', 'rested');
  await press('Tab', 'Tab');
  await complete('(res', 'rested');
  await press('Escape', 'Escape');
  await expect(problems()).toContainText('this needs :negative-preconditions');
});

test('a quick fix adds the requirement, and the text is that of the tutorial', async () => {
  await problems().getByText('this needs :negative-preconditions').click();
  await studio().command('editor.quickFix');
  await expect(studio().page.locator('.action-widget').first()).toContainText('Add :negative-preconditions');
  await press('Enter');
  await expect(problems()).toContainText('No problems');
  await studio().command('editor.save');
  await expect.poll(() => saved('level-2.pddl')).toContain(':typing :negative-preconditions)');

  const shown = [...readFileSync('docs/getting-started/tutorial.md', 'utf8').matchAll(/```pddl\n([^`]+)```/g)];
  expect(shown).toHaveLength(3);
  for (const [, text] of shown) expect(saved('level-2.pddl')).toContain(text);
  await studio().command('levels.differences');
  await expect(studio().panel('levels').getByRole('button', { name: 'added condition (rested ?v)' })).toBeVisible();
});

test('the level rises, and the alibi tells of the rest before a walk', async () => {
  const inspector = studio().panel('inspector');
  await studio().showPanel('timeline');
  await expectTurns(studio(), 0);
  for (const count of [1, 2, 3]) {
    await press('F10');
    await expectTurns(studio(), count);
  }
  await expectLevel(studio(), 1);
  await inspector.getByRole('button', { name: 'Fly to the site' }).click();
  await expectLevel(studio(), 2);
  await turnsAt(studio(), 1).first().click();
  await expect(inspector.getByRole('row', { name: 'ada' }).getByRole('cell')).toHaveText([
    /ada walks from square/,
    /rest/,
    /ada walks from square/,
  ]);
  await expect(inspector).toContainText('needs (rested ada)');
});
