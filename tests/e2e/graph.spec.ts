import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({ example: 'rovers' });
const panel = () => studio().panel('graph');
const footer = () => panel().locator('.graph-footer');
const button = (name: string | RegExp) => panel().getByRole('button', { name, exact: true });

/** The nodes, edges or groups that the canvas last painted, and that have all the marks or the role. */
function drawn(kind: 'nodes' | 'links' | 'groups', ...marks: string[]) {
  return panel()
    .locator('canvas')
    .evaluate(
      ({ painted }, { kind, marks }) =>
        (painted?.view[kind] ?? [])
          .filter((it) => marks.every((mark) => it.role === mark || it.marks.includes(mark)))
          .map(({ id, name, lines }) => {
            const box = painted.picture.spots.find(({ node }) => node.id === id)?.box;
            const position = box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
            return { id, label: name ?? lines.join(' '), position };
          }),
      { kind, marks },
    );
}

const expectDrawn = (count: number, ...what: Parameters<typeof drawn>) =>
  expect.poll(() => drawn(...what)).toHaveLength(count);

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
  await expect.poll(() => drawn('nodes', 'current')).toMatchObject([{ label: 'Initial state' }]);
  expect((await drawn('links')).map(({ label }) => label)).toContain('move rover1 waypoint6 waypoint3');
  await studio().command('playback.stepForward');
  await expect.poll(() => drawn('nodes', 'current')).toMatchObject([{ label: expect.stringContaining('+ (at rover') }]);
  expect((await drawn('links', 'history')).length).toBeGreaterThan(0);
});

test('expands a state on a click', async () => {
  const before = await drawn('nodes');
  const [, { position }] = await drawn('nodes', 'frontier');
  await panel().locator('.graph-canvas').click({ position });
  await expectDrawn(1, 'nodes', 'selected');
  await expectDrawn(0, 'nodes', 'selected', 'frontier');
  expect((await drawn('nodes')).length).toBeGreaterThan(before.length);
});

test('has a menu on each state', async () => {
  const [{ position }] = await drawn('nodes', 'selected');
  await panel().locator('.graph-canvas').click({ position, button: 'right' });
  await studio().page.getByRole('menuitem', { name: 'Show its facts' }).click();
  await expect(panel().getByRole('complementary', { name: 'Selected state' })).toContainText('(at rover1');
  await button('Close').click();
});

test('generates to a depth, with the history drawn on it, and counts it', async () => {
  await generate((dialog) => dialog.getByRole('spinbutton', { name: 'Depth' }).fill('3'));
  await expect(footer()).toContainText('175 states · 274 edges · to depth 3');
  await expectDrawn(274, 'links');
  await expectDrawn(1, 'nodes', 'current');
  await studio().command('graph.statistics');
  await expect(panel().getByRole('row', { name: '2 33 226' })).toBeVisible();
});

test('lists the diamonds of one rover, and collapses them into their macro and back', async () => {
  await studio().command('playback.restart');
  await generate(async (dialog) => {
    await dialog.getByRole('spinbutton', { name: 'Depth' }).fill('4');
    await dialog.getByLabel('Only one agent of each type acts').check();
  });
  await expectDrawn(138, 'nodes');
  await expect(panel().getByRole('list', { name: 'Legend' })).toContainText('take-image');
  expect((await drawn('groups')).map(({ label }) => label)).toContain('diamond: move + take-image');
  await button('Patterns').click();
  await expect(button('4 diamonds take-image + take-sample')).toBeVisible();
  await button('6 diamonds move + take-image').click();
  await expect(panel().locator('.graph-patterns pre')).toContainText('(:action');
  await expect.poll(async () => (await drawn('nodes', 'pattern')).length).toBeGreaterThan(12);
  await expectDrawn(6, 'groups');
  const collapse = button(/^Collapse into/).first();
  await collapse.click();
  await expectDrawn(6, 'nodes', 'macro');
  await button('Next diamond').click();
  await expectDrawn(1, 'nodes', 'macro');
  await collapse.click();
  await expectDrawn(4, 'nodes', 'pattern');
  await studio().command('theme.light');
  await button('6 diamonds move + take-image').click();
  await expectDrawn(138, 'nodes');
});

test('exports the graph, the view and a level', async () => {
  const graphml = await exported('graphml');
  expect(graphml.match(/<edge /g)).toHaveLength(179);
  expect(graphml).toContain('yfiles.foldertype="group"');
  const svg = await exported('svg');
  // Every state but the start is titled with an action, and the legend names each action once more.
  expect(svg.match(/>(move|take-sample|drop-sample|take-image)</g).length).toBeGreaterThanOrEqual(137 + 3);
  expect(svg).toContain('>diamond: move + take-image<');
  expect((await exported('png')).slice(1, 4)).toBe('PNG');
  expect(await exported('domain', true)).toContain('(:action take-image');
  expect(await exported('problem', true)).not.toContain('battery');
  await studio().command('playback.stepForward');
  await expect.poll(async () => (await drawn('links', 'history')).length).toBeGreaterThan(0);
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
  await expectDrawn(1, 'nodes', 'match', 'selected');
  await button('Shortest path').click();
  await expect(panel()).toContainText('Shortest path: 5 steps');
  await expectDrawn(5, 'links', 'path');
  expect(await exported('selectedState')).toMatch(/\(:init[^:]*\(stored sample2\)/);
});

test('jumps the world to the selected state', async () => {
  await button('Jump Here').click();
  await expectDrawn(1, 'nodes', 'current', 'selected');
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

test('compares two levels by depth', async () => {
  await button('Compare two levels…').click();
  const dialog = studio().page.getByRole('dialog');
  await expect(dialog.getByRole('figure')).toContainText(['Beforelevel-2.pddl', 'Afterlevel-1.pddl']);
  await expect(dialog.getByRole('table', { name: 'States up to each depth' }).getByRole('row')).toHaveCount(5);
  await dialog.getByRole('button', { name: 'Close' }).click();
});

test("adds a pattern's macro to a level, after showing what that does", async () => {
  await studio().command('playback.restart');
  await generate(async (dialog) => {
    await dialog.getByLabel('Stop at a depth').check();
    await dialog.getByRole('spinbutton', { name: 'Depth' }).fill('4');
    await dialog.getByLabel('Only one agent of each type acts').check();
  });
  await expect(footer()).toContainText('to depth 4');
  await studio().command('graph.patterns');
  await button(/diamonds take-image \+ take-sample$/).click();
  await button('Add Macro to a Level…').click();
  const dialog = studio().page.getByRole('dialog');
  await dialog.getByRole('combobox', { name: 'Level' }).selectOption('1');
  await dialog.getByRole('combobox', { name: 'Macro' }).selectOption('take-sample-then-take-image');
  await expect(dialog.getByRole('figure').last()).toContainText('level-1.pddl');
  await expect(dialog.getByRole('status')).toContainText(/\d+ fewer edges/);
  for (const step of await dialog.getByRole('checkbox', { name: /^In place of/ }).all()) await step.uncheck();
  await expect(dialog.getByRole('status')).toContainText('as many states');
  const read = () => ['level-1.pddl', 'alibi.json'].map((file) => studio().read(file));
  const before = read();
  await dialog.getByRole('button', { name: 'Add the Macro' }).click();
  await expect.poll(() => studio().read('level-1.pddl')).toMatch(/^; Level 1.*\(:action take-sample-then-take-image/s);
  await expect.poll(() => studio().read('alibi.json')).toContain('"take-sample-then-take-image"');
  await studio().command('edit.undo');
  await expect.poll(read).toEqual(before);
});

test('shows one agent while the other is held still', async () => {
  await button('Follow the world').click();
  await panel().getByRole('combobox', { name: 'Who acts' }).selectOption('rover2');
  await expect(panel()).toContainText('What rover2 can do while the others are held still');
  const labels = async () => (await drawn('links')).map(({ label }) => label).join('; ');
  await expect.poll(labels).not.toContain('rover');
  expect(await labels()).toContain('move waypoint');
});

test("exports the project's names for a game's code", async () => {
  expect(await exported('csharpBindings')).toMatch(/public static string Move\(Types\.Rover \w+, Types\.Waypoint/);
  expect(await exported('typescriptBindings')).toContain('rover1: "rover1" as Rover');
});
