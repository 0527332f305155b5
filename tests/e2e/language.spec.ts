import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({ example: 'handover' });

test.beforeAll(() => studio().showPanel('problems'));

const keys = () => studio().page.keyboard;
const problems = () => studio().panel('problems');
const suggestions = () => studio().page.locator('.suggest-widget.visible .monaco-list-row');
const settings = () => JSON.parse(studio().read('alibi.json'));

/** Puts the cursor at the end of the first match. */
async function goTo(file: string, text: string) {
  await studio().openFile(file);
  const lines = studio().read(file).split('\n');
  const line = lines.findIndex((each) => each.includes(text));
  await studio().command('editor.goToLine');
  await studio()
    .page.locator('.quick-input-box input')
    .fill(`:${line + 1}:${lines[line].indexOf(text) + text.length + 1}`);
  await keys().press('Enter');
}

async function revert() {
  await keys().press('Escape');
  await studio().command('editor.revert');
  await studio().page.getByRole('button', { name: 'Revert' }).click();
  await expect(problems()).toContainText('No problems');
}

test('a slip is reported as it is typed, and a quick fix mends it', async () => {
  await expect(problems()).toContainText('No problems');
  await goTo('level-2.pddl', '(in ?p ?from) (leads-to');
  await keys().type('o');
  await keys().press('Escape');
  await expect(problems()).toContainText('undeclared predicate "leads-too"; did you mean "leads-to"?');
  await expect(studio().page.locator('.squiggly-error')).toHaveCount(1);
  await studio().command('editor.quickFix');
  await expect(studio().page.locator('.action-widget').first()).toContainText('Change to "leads-to"');
  await keys().press('Enter');
  await expect(problems()).toContainText('No problems');
});

test('completion offers what fits the place and the type', async () => {
  await goTo('level-2.pddl', '(in ?p ?from) (leads-to ?from ?to)');
  await keys().type(' (hol');
  await expect(suggestions().first()).toContainText('holds');
  await keys().press('Enter');
  await expect(studio().editor).toContainText('(holds ?p ?i)');
  await expect(studio().page.locator('.parameter-hints-widget')).toContainText('?p - person ?i - item');
  await keys().type('?');
  await expect(suggestions()).toHaveText([/\?p/]);
  await revert();
});

test('grounding finds a goal out of reach', async () => {
  await goTo('problem.pddl', '(leads-to room6 room5');
  await keys().press('Backspace');
  await keys().type('3');
  await expect(problems()).toContainText('the goal is out of reach at level 2: (holds entity1 parcel) can never hold');
  await expect(problems()).toContainText('"give" can never run at level 2');
  await revert();
});

test('hover, definition and the outline lead through the levels', async () => {
  await goTo('problem.pddl', '(:goal (hol');
  await keys().press('Control+K');
  await keys().press('Control+I');
  await expect(studio().page.locator('.monaco-hover:not(.hidden)').first()).toContainText('Written by give.');
  await studio().command('editor.goToDefinition');
  await expect(studio().page.getByRole('tab', { name: 'level-2.pddl', selected: true })).toBeVisible();
  await expect(studio().editor).toContainText('(holds');
  await studio().command('editor.goToReferences');
  await expect(studio().page.locator('.peekview-widget .view-lines')).toContainText('holds');
  await keys().press('Escape');
  const outline = await studio().showPanel('outline');
  await outline.getByRole('treeitem', { name: /^give/ }).click();
  await expect(outline.getByRole('treeitem', { selected: true })).toContainText('give');
});

test('a rename reaches files that are not open, and is undone as one step', async () => {
  for (const [file, text, name] of [
    ['level-1.pddl', '(:types per', 'courier'],
    ['level-1.pddl', '(:action gi', 'hand'],
  ]) {
    await goTo(file, text);
    await studio().command('editor.rename');
    await studio().page.locator('.rename-input:focus').fill(name);
    await keys().press('Enter');
    await expect(studio().editor).toContainText(name === 'hand' ? ':action hand' : ':types courier');
    await studio().command('editor.saveAll');
    await expect.poll(() => studio().read(name === 'hand' ? 'give.script' : 'alibi.json')).toContain(name);
    await expect.poll(() => studio().read('level-2.pddl')).toContain(name === 'hand' ? ':action hand' : 'courier');
  }
  await expect(problems()).toContainText('No problems');
  await studio().command('edit.undo');
  await expect(studio().editor).toContainText(':action give');
  await studio().command('editor.saveAll');
  await expect.poll(() => studio().read('give.script')).toContain('(give ');
});

test('alibi.json completes keys and names', async () => {
  await goTo('alibi.json', '"kind": "planning",');
  await keys().type('\n"kee');
  await expect(suggestions().first()).toContainText('keep');
  await keys().press('Enter');
  await keys().type('"');
  await expect(suggestions()).toHaveText([/move/, /give/]);
  await keys().type('giv');
  await expect(suggestions()).toHaveCount(1);
  await keys().press('Enter');
  await expect(studio().editor).toContainText('"keep": ["give"],');
  await revert();
});

test('the form changes only its own value in alibi.json, and can be undone', async () => {
  const before = studio().read('alibi.json');
  const panel = await studio().showPanel('levels');
  const threshold = panel.getByRole('spinbutton', { name: 'Observability' });
  await threshold.fill('0.65');
  await threshold.press('Enter');
  await expect
    .poll(() => studio().read('alibi.json'))
    .toBe(before.replace('"observability": 0.5', '"observability": 0.65'));
  await studio().command('edit.undo');
  await expect.poll(() => studio().read('alibi.json')).toBe(before);
  await expect(threshold).toHaveValue('0.5');

  await panel.getByRole('combobox', { name: 'Search' }).selectOption('breadth-first');
  await panel.getByRole('combobox', { name: 'Allow an extra predicate' }).fill('leads-to');
  await panel.getByRole('button', { name: 'Scene' }).click();
  await panel.getByRole('combobox', { name: 'Shape of item' }).selectOption('sphere');
  await panel.getByLabel('Colour of item').fill('#aa5500');
  await panel.getByRole('button', { name: 'Add an occluder' }).click();
  await expect.poll(settings).toMatchObject({
    refinement: { search: 'breadth-first' },
    allowExtra: ['leads-to'],
    scene: {
      types: { item: { shape: 'sphere', color: '#aa5500' } },
      occluders: expect.arrayContaining([expect.anything()]),
    },
  });
});

test('the differences link to their places, and a new level has none', async () => {
  const panel = studio().panel('levels');
  await studio().command('levels.differences');
  await panel.getByRole('button', { name: 'added condition (in ?taker ?r)' }).click();
  await expect(studio().page.getByRole('tab', { name: 'level-2.pddl', selected: true })).toBeVisible();
  await expect(studio().editor).toContainText('(in ?taker ?r)');
  await studio().command('levels.addCoarser');
  await expect(studio().editor).toContainText('Began as a copy of level-1.pddl');
  await expect(panel).toContainText('They mean the same');
  await expect
    .poll(() => settings().levels.map(({ domain }: { domain: string }) => domain))
    .toEqual(['coarser.pddl', 'level-1.pddl', 'level-2.pddl']);
  await expect(problems()).toContainText('No problems');
});
