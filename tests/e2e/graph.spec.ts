import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({ example: 'rovers' });
const panel = () => studio().panel('graph');
const footer = () => panel().locator('.graph-footer');
const button = (name: string | RegExp) => panel().getByRole('button', { name, exact: true });

/** What Cytoscape draws, which it keeps on its container. */
function drawn(selector: string): Promise<{ label: string; x: number; y: number }[]> {
  return panel()
    .locator('.graph-canvas')
    .evaluate((container, selector) => {
      const elements = container._cyreg.cy.$(selector);
      return elements.map((it) => ({ label: it.data('title'), ...(it.isNode() && it.renderedPosition()) }));
    }, selector);
}

const expectDrawn = (selector: string, count: number) => expect.poll(() => drawn(selector)).toHaveLength(count);

async function generate(fill: (dialog) => Promise<void>) {
  await studio().command('graph.generate');
  const dialog = studio().page.getByRole('dialog');
  await dialog.getByRole('combobox', { name: 'Level' }).selectOption('1');
  await fill(dialog);
  await dialog.getByRole('button', { name: 'Generate' }).click();
}

async function exported(id: string, asksFirst = false) {
  const path = join(studio().folder, id);
  await studio().answerDialogsWith(path);
  await studio().command(`export.${id}`);
  if (asksFirst) await studio().page.getByRole('dialog').getByRole('button', { name: 'Export…' }).click();
  const toast = studio().page.locator('.ui-toast', { hasText: `Exported to ${path}` });
  await toast.getByRole('button', { name: 'Dismiss' }).click();
  return readFileSync(path, 'utf8');
}

test('shows the states around the current one, and follows the world', async () => {
  await studio().showPanel('graph');
  await studio().command('level.pin1');
  await expect(footer()).toContainText('L17 states · 6 edges');
  await expect.poll(() => drawn('.current')).toMatchObject([{ label: 'Initial state' }]);
  expect((await drawn('edge')).map(({ label }) => label)).toContain('move rover1 waypoint6 waypoint3');
  await studio().command('playback.stepForward');
  await expect.poll(() => drawn('.current')).toMatchObject([{ label: expect.stringContaining('+ (at rover') }]);
  expect((await drawn('edge.history')).length).toBeGreaterThan(0);
});

test('expands a state on a click', async () => {
  const before = await drawn('node');
  const [{ x, y }] = await drawn('node.frontier[state = 2]');
  await panel().locator('.graph-canvas').click({ position: { x, y } });
  await expectDrawn('node.selected', 1);
  await expectDrawn('node.selected.frontier', 0);
  expect((await drawn('node')).length).toBeGreaterThan(before.length);
});

test('generates to a depth, with the history drawn on it, and counts it', async () => {
  await generate((dialog) => dialog.getByRole('spinbutton', { name: 'Depth' }).fill('3'));
  await expect(footer()).toContainText('175 states · 274 edges · to depth 3');
  await expectDrawn('edge', 274);
  await expectDrawn('node.current', 1);
  await studio().command('graph.statistics');
  await expect(panel().getByRole('row', { name: '2 33 226' })).toBeVisible();
});

test('lists the diamonds of one rover, and collapses them into their macro and back', async () => {
  await studio().command('playback.restart');
  await generate(async (dialog) => {
    await dialog.getByRole('spinbutton', { name: 'Depth' }).fill('4');
    await dialog.getByLabel('Only one agent of each type acts').check();
  });
  await expectDrawn('node', 138);
  await button('Patterns').click();
  await expect(button('4 diamonds take-image + take-sample')).toBeVisible();
  await button('6 diamonds move + take-image').click();
  await expect(panel().locator('.graph-patterns pre')).toContainText('(:action');
  expect((await drawn('node.pattern')).length).toBeGreaterThan(12);
  const collapse = button(/^Collapse into/).first();
  await collapse.click();
  await expectDrawn('node.macro', 6);
  await button('Next diamond').click();
  await expectDrawn('node.macro', 1);
  await collapse.click();
  await expectDrawn('node.pattern', 4);
  await studio().command('theme.light');
  await button('6 diamonds move + take-image').click();
  await expectDrawn('node', 138);
});

test('exports the graph, the view and a level', async () => {
  const graphml = await exported('graphml');
  expect(graphml.match(/<edge /g)).toHaveLength(179);
  expect(graphml).toContain('yfiles.foldertype="group"');
  expect((await exported('svg')).match(/<g class="state">/g)).toHaveLength(138);
  expect((await exported('png')).slice(1, 4)).toBe('PNG');
  expect(await exported('domain', true)).toContain('(:action take-image');
  expect(await exported('problem', true)).not.toContain('battery');
  await studio().command('playback.stepForward');
  await expect.poll(async () => (await drawn('edge.history')).length).toBeGreaterThan(0);
  expect(await exported('plan', true)).toMatch(/^; turn 1\n\(move rover/);
  expect(JSON.parse(await exported('history')).turns).toHaveLength(1);
});

test('stops an endless generation, and finds a state in what it has, with its path', async () => {
  await generate(async (dialog) => {
    await dialog.getByLabel('Stop at a depth').uncheck();
    await dialog.getByLabel('Only one agent of each type acts').uncheck();
    await dialog.getByRole('spinbutton', { name: 'Most states' }).fill('5000000');
  });
  await expect(footer()).toContainText(/Generating: [\d,]{6,} states/);
  await button('Stop').click();
  await expect(footer()).toContainText('stopped');
  await button('Close').click();

  const box = panel().getByRole('textbox', { name: 'Find states by a PDDL condition' });
  await box.fill('(storred sample2)');
  await box.press('Enter');
  await expect(panel().getByRole('alert')).toContainText('did you mean');
  await box.fill('(stored sample2)');
  await box.press('Enter');
  await expectDrawn('node.match.selected', 1);
  await button('Shortest path').click();
  await expect(panel()).toContainText('Shortest path: 5 steps');
  await expectDrawn('edge.path', 5);
  expect(await exported('selectedState')).toMatch(/\(:init[^:]*\(stored sample2\)/);
});

test('jumps the world to the selected state', async () => {
  await button('Jump Here').click();
  await expectDrawn('node.current.selected', 1);
  expect(await exported('currentState')).toMatch(/\(:init[^:]*\(stored sample2\)/);
});

test('says when the project has changed under a generated graph', async () => {
  const file = join(studio().project, 'problem.pddl');
  writeFileSync(file, studio().read('problem.pddl').replace('(connected waypoint6 waypoint7)', ''));
  await expect(panel().getByRole('status').filter({ hasText: 'The project has changed' })).toBeVisible();
  await button('Follow the world').click();
  await expect(footer()).toContainText('to depth 1');
  await expect(panel()).not.toContainText('The project has changed');
});
