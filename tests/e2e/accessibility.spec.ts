import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { expect, sharedStudio, test } from './support/studio';

const studio = sharedStudio({ example: 'smugglers' });
const panel = (id: string) => studio().panel(id);
const button = (name: string) => studio().page.getByRole('button', { name, exact: true });
const checkedPanels = new Set<string>();
/** The markup of each panel as it was last checked. */
const checkedMarkup = new Map<string, string>();
let theme = 'dark';
let isAxeLoaded = false;

interface Scope {
  rules?: string[];
  withEditor?: boolean;
  /** The panels to leave out. */
  skipped?: string[];
}

async function violations({ rules, withEditor, skipped = [] }: Scope): Promise<string[]> {
  // The builder would load axe into the page again for each check.
  const axe = new AxeBuilder({ page: studio().page, axeSource: isAxeLoaded ? ';' : undefined });
  isAxeLoaded = true;
  // Electron cannot open the blank page on which axe would otherwise gather its results.
  axe.setLegacyMode().options({ resultTypes: ['violations'] });
  for (const id of skipped) axe.exclude(`[data-panel="${id}"]`);
  // The editor is most of the page's elements, and changes little from one check to the next.
  if (!withEditor) axe.exclude('.monaco-editor');
  const found = await (rules ? axe.withRules(rules) : axe).analyze();
  return found.violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${theme} theme, ${id}: ${html.slice(0, 200)}\n${failureSummary}`),
  );
}

/** Lists the panels that are exactly as they were when they were last checked, and notes how the others are now. */
async function unchangedPanels(): Promise<string[]> {
  const panels = await studio()
    .page.locator('[data-panel]:visible')
    .evaluateAll((all) => all.map(({ dataset, outerHTML }) => [dataset.panel, outerHTML]));
  const unchanged = panels.filter(([id, markup]) => id !== 'editor' && checkedMarkup.get(id) === markup);
  for (const [id, markup] of panels) checkedMarkup.set(id, markup);
  return unchanged.map(([id]) => id);
}

/** Checks the window by every rule, and then its colours in the other theme. */
async function check(withEditor = false) {
  await expect(studio().page.locator('.panel-loading')).toHaveCount(0);
  const skipped = await unchangedPanels();
  expect.soft(await violations({ withEditor, skipped })).toEqual([]);
  theme = theme === 'dark' ? 'light' : 'dark';
  await studio().command(`theme.${theme}`);
  await expect(studio().page.locator('html')).toHaveAttribute('data-theme', theme);
  expect.soft(await violations({ withEditor, skipped, rules: ['color-contrast', 'link-in-text-block'] })).toEqual([]);
}

/** Brings panels to the front, and checks the window once each holds its text. */
async function checkPanels(texts: Record<string, string>) {
  for (const [id, text] of Object.entries(texts)) {
    await expect(await studio().showPanel(id)).toContainText(text);
    checkedPanels.add(id);
  }
  await check('editor' in texts);
}

/** Fails for a panel of the open world that no check has seen. */
async function expectAllChecked() {
  const tabs = await studio()
    .page.locator('[data-tab]')
    .evaluateAll((all) => all.map((tab) => tab.dataset.tab));
  expect(tabs.length).toBeGreaterThan(0);
  expect(tabs.filter((id) => !checkedPanels.has(id))).toEqual([]);
}

async function open(folder: string, title: RegExp, without: string[] = []) {
  const copy = join(studio().folder, folder);
  cpSync(join('resources', folder), copy, { recursive: true });
  for (const file of without) rmSync(join(copy, file));
  await studio().answerDialogsWith(copy);
  await studio().command('project.openFolder');
  await expect(studio().page).toHaveTitle(title);
}

async function compareBriefly(seconds: number) {
  await studio().showPanel('compare');
  await panel('compare').getByLabel('Seeds').fill('2');
  await panel('compare').getByLabel('World seconds', { exact: true }).fill(String(seconds));
  await button('Compare').click();
}

async function search(text: string) {
  await (await studio().showPanel('search')).getByPlaceholder('Find in files').fill(text);
}

test('faint text inside a panel is found, so nothing blinds the check', async () => {
  const name = panel('files').getByText('theft.script');
  await name.evaluate((text) => text.style.setProperty('opacity', '0.3'));
  expect(await violations({ rules: ['color-contrast'] })).toEqual([expect.stringContaining('theft.script')]);
  await name.evaluate((text) => text.style.removeProperty('opacity'));
});

test('the panels of a planning world', async () => {
  await studio().command('script.play');
  await expect(panel('timeline')).toContainText('day 2');
  await studio().command('level.pin2');
  await checkPanels({
    editor: 'smugglers',
    files: 'theft',
    preview: 'square',
    timeline: 'ines',
    inspector: 'recent alibi',
  });
  await panel('timeline').getByRole('button', { name: 'ines', exact: true }).click();
  await checkPanels({ card: 'Its whole story' });
  await search('brandy');
  await checkPanels({ search: 'level-2.pddl', graph: 'states', facts: '(gold' });
  await button('Why not?').click();
  await studio().command('turn.propose');
  await checkPanels({ facts: 'can run', timeline: 'Pending' });
  await studio().command('turn.deny');
  await compareBriefly(7200);
  await checkPanels({ outline: 'steal', compare: 'Speed-up', direct: 'vera' });
  await checkPanels({ calibration: 'how often things happen' });
  await checkPanels({ schedule: 'What they did' });
  await checkPanels({ actions: 'steal' });
  await checkPanels({ rules: 'Lifetimes' });
  await checkPanels({ vocabulary: 'footprints' });
  await studio().command('profile.run');
  await checkPanels({ profile: 'By alibi' });
  await studio().command('past.ask');
  await panel('past').getByLabel('Question').fill('(footprints ?who shop)');
  await studio().page.keyboard.press('Enter');
  await checkPanels({ levels: 'Turn seconds', abstraction: 'Derive the cheaper levels', past: 'silas' });
});

test('proposals, verdicts, a plan and a problem', async () => {
  await open('examples/handover', /handover|level-2/i, ['alibi.json', 'level-1.pddl']);
  await studio().command('abstraction.propose');
  await studio().command('plan.find');
  await checkPanels({ abstraction: 'Proved', plan: '6 steps' });
  await button('Accept').click();
  await expect(studio().page.getByTestId('level')).toContainText('of 2');
  await studio().command('abstraction.verify');
  await studio().command('levels.differences');
  await studio().command('graph.statistics');
  await checkPanels({ levels: 'leads-to', graph: 'Branching factor', verification: 'Proved' });
  await studio().command('graph.compare');
  await expect(studio().page.getByRole('dialog')).toContainText('States up to each depth');
  await check();
  await studio().page.keyboard.press('Escape');
  await studio().openFile('problem.pddl');
  await studio().page.keyboard.type(')');
  await checkPanels({ editor: 'six-rooms', problems: 'problem.pddl' });
});

test('sites', async () => {
  await open('embedding/valley', /valley/i);
  await checkPanels({ timeline: 'Ashford', sites: 'Ashford' });
  await expectAllChecked();
});

async function selectAfterAWhile(body: number) {
  await studio()
    .page.locator('.timeline-scrub')
    .click({ position: { x: 300, y: 8 } });
  await expect(studio().page.getByTestId('clock')).not.toHaveAttribute('data-time', '0');
  await expect(studio().page.getByTestId('clock')).toHaveAttribute('aria-busy', 'false');
  await panel('inspector').getByRole('spinbutton').fill(String(body));
  await studio().page.keyboard.press('Enter');
}

for (const [kind, folder, title, noun] of [
  ['crowd', 'examples/snack-bar', /^Snack bar/, 'Person'],
  ['traffic', 'templates/traffic', /^Small town/, 'Car'],
  ['units', 'examples/units', /^Three bridges/, 'Guard'],
] as const) {
  test(`the panels of a ${kind} world`, async () => {
    for (const id of ['timeline', 'preview', 'inspector', 'compare', 'map', 'design']) checkedPanels.delete(id);
    await open(folder, title);
    await checkPanels({ design: 'Seed', preview: 'Observer', timeline: 'Seed', inspector: 'The run' });
    await selectAfterAWhile(1);
    await checkPanels({ map: `${noun} 1`, inspector: `${noun} 1` });
    await compareBriefly(2);
    await checkPanels({ compare: 'Speed-up' });
    if (kind === 'units') await checkPanels({ calibration: 'Gaussian' });
    if (kind === 'crowd') {
      await studio().command('crowd.editMap');
      await checkPanels({ editor: 'sources', map: 'Done' });
    }
    await expectAllChecked();
  });
}

test('the welcome page, a dialog and the palette', async () => {
  const { page } = studio();
  await studio().command('project.close');
  await expect(page.locator('.welcome-recent').first()).toBeVisible();
  await check();
  await button('New Project…').click();
  await expect(page.getByRole('dialog')).toContainText('Traffic');
  await check();
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+Shift+P');
  await expect(page.getByRole('option').first()).toBeVisible();
  await check();
});
