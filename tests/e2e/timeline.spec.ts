import { expect, sharedStudio, test } from './support/studio';
import { clock, closePreview, expectLevel, expectTurns, turnsAt, write, writeSettings } from './support/world';

const studio = sharedStudio();
const timeline = () => studio().panel('timeline');
const inspector = () => studio().panel('inspector');
const turnCount = async () => Number(await clock(studio()).getAttribute('data-turns'));
const press = (name: string) => timeline().getByRole('button', { name, exact: true }).click();

/** Denies proposals until a rover moves in one. */
async function proposeMove() {
  const pending = timeline().getByRole('list', { name: 'Pending facts' });
  await press('Propose a turn, to accept or deny');
  if ((await pending.textContent()).includes('+ (at rover')) return;
  await press('Deny');
  await expect(pending).toHaveCount(0);
  await proposeMove();
}

test.beforeAll(() => closePreview(studio()));

test('the rovers play, the observer flies to the site, the level rises and the alibi appears', async () => {
  await expect(inspector()).toContainText('No alibi to show yet');
  await expectLevel(studio(), 1);
  await timeline().getByLabel('Speed').selectOption('4');
  await press('Play');
  await expect.poll(turnCount).toBeGreaterThanOrEqual(6);
  await press('Pause');
  await expect(turnsAt(studio(), 1, 'waiting').last()).toBeVisible();
  await expect(turnsAt(studio(), 2)).toHaveCount(0);

  await studio().command('preview.flyToSite');
  await expectLevel(studio(), 3);
  await expect(turnsAt(studio(), 1, 'waiting')).toHaveCount(0);
  await expect(turnsAt(studio(), 2, 'explained').last()).toBeInViewport();
  await expect(turnsAt(studio(), 3, 'finest').last()).toBeAttached();
  await expect(inspector().getByRole('list', { name: 'Why each added step was needed' })).toContainText('(');
  await studio().command('preview.resetObserver');
  await expectLevel(studio(), 1);
});

test('a pause at any moment leaves no turn pending', async () => {
  const canAccept = () =>
    studio().app.evaluate(({ Menu }) => Menu.getApplicationMenu()?.getMenuItemById('turn.accept')?.enabled);
  await timeline().getByLabel('Speed').selectOption('64');
  for (let round = 0; round < 5; round++) {
    const before = await turnCount();
    await press('Play');
    await expect.poll(turnCount).toBeGreaterThan(before);
    await press('Pause');
    await expect.poll(canAccept).toBe(false);
  }
  await timeline().getByLabel('Speed').selectOption('4');
});

test('stepping back and scrubbing move the playhead and keep the history', async () => {
  await press('Restart the run');
  await expectTurns(studio(), 0);
  for (const count of [1, 2]) {
    await press('Step forward');
    await expectTurns(studio(), count);
  }
  await press('Step back');
  await expect(clock(studio())).toHaveText('1.0 s · 2 turns');
  const { x, y, width } = await turnsAt(studio(), 1).first().boundingBox();
  await studio().page.mouse.click(x + width / 2, y - 20);
  await expect(clock(studio())).toHaveText('0.5 s · 2 turns');
  await studio().page.keyboard.press('End');
  await expect(clock(studio())).toHaveText('2.0 s · 2 turns');
});

test('a denied turn is rolled back, and an accepted one stays', async () => {
  const facts = await studio().showPanel('facts');
  await facts.getByLabel('Search').fill('(at rover');
  const rows = facts.getByRole('option');
  await expect(rows).toHaveCount(2);
  const before = await rows.allTextContents();

  await proposeMove();
  await expect(facts).toContainText('pending: false');
  await press('Deny');
  await expect(rows).toHaveText(before);
  await expect(clock(studio())).toHaveText('2.0 s · 2 turns');

  await proposeMove();
  const arrival = await rows.filter({ hasText: 'pending: true' }).first().locator('code').textContent();
  await press('Accept');
  await expectTurns(studio(), 3);
  await expect(rows.filter({ hasText: arrival })).toHaveText(`${arrival}can change`);
});

test('the detour is told, with the obstacle that caused it', async () => {
  await studio().command('script.play');
  await expectLevel(studio(), 2);
  await expect(inspector()).toContainText('blocked by (obstacle waypoint6 waypoint8)');
  await expect(inspector()).toContainText('(move rover1 waypoint6 waypoint8) is left out: at level 2 it is blocked');
  await expect(inspector().getByRole('row', { name: 'rover1' }).getByRole('cell')).toHaveText([
    /rover1 drives from waypoint6 to waypoint8/,
    /waypoint6 to waypoint3/,
    /waypoint3 to waypoint4/,
    /waypoint4 to waypoint8/,
  ]);
  await expect(inspector().getByRole('cell', { name: 'idle' })).toHaveCount(2);
  await expect(turnsAt(studio(), 2)).toHaveCount(4);
  await timeline().getByTitle('Fold the alibi').first().click();
  await expect(turnsAt(studio(), 2)).toHaveCount(1);
  await timeline().getByTitle('Unfold the alibi').click();

  await inspector().getByRole('button', { name: 'Replay' }).click();
  await expect(clock(studio())).toHaveText('1.0 s · 2 turns');
  await inspector().locator('[data-action="(move rover1 waypoint3 waypoint4)"]').click();
  await expect(studio().page.getByRole('textbox', { name: 'Text of level-2.pddl' })).toBeFocused();
});

test('the keys go down into an alibi and back up', async () => {
  await timeline().getByLabel('What decides the level').selectOption('3');
  await expectLevel(studio(), 3);
  await turnsAt(studio(), 1).last().click();
  const crumbs = inspector().locator('.alibi-crumb');
  await studio().page.keyboard.press('ArrowDown');
  await expect(crumbs).toHaveText(['L1 Turn 2', 'L2 Turn 4']);
  await expect(inspector()).toContainText('rover1 charges its battery');
  await studio().page.keyboard.press('ArrowUp');
  await expect(crumbs).toHaveText(['L1 Turn 2']);
});

test('the facts panel says what can run, and why an action cannot', async () => {
  await studio().command('playback.toStart');
  const facts = await studio().showPanel('facts');
  await facts.getByRole('button', { name: 'Can run' }).click();
  await facts.getByLabel('Search').fill('rover1 waypoint8');
  await expect(facts.getByRole('option')).toHaveText(['(move rover1 waypoint6 waypoint8)rover1']);
  await facts.getByRole('button', { name: 'Why not?' }).click();
  await facts.getByLabel('?from').selectOption('waypoint3');
  await expect(facts.getByRole('listitem').first()).toContainText('needs (at rover1 waypoint3)');
  await timeline().getByLabel('Branch').selectOption({ label: 'Main run' });
  await expectTurns(studio(), 3);
});

test('bad PDDL and a bad alibi.json keep the last good world', async () => {
  const notice = studio().page.getByRole('button', { name: 'Showing the last good world' });
  for (const [file, from, to] of [
    ['level-1.pddl', '(connected ?from ?to))', '(conected ?from ?to))'],
    ['alibi.json', '"levels": [', '"levels": {'],
  ]) {
    const good = studio().read(file);
    write(studio(), file, good.replace(from, to));
    await expect(notice).toHaveAttribute('title', new RegExp(`^${file}:\\d+:\\d+: `));
    await expectTurns(studio(), 3);
    write(studio(), file, good);
    await expect(notice).toHaveCount(0);
    await expectTurns(studio(), 3);
  }
});

test('a valid edit reloads the world, and a failed refinement names the facts in the way', async () => {
  writeSettings(studio(), { allowExtra: undefined });
  await expectTurns(studio(), 0);
  await studio().command('script.play');
  await expect(turnsAt(studio(), 1, 'failed')).toHaveCount(1);
  await expect(inspector().getByRole('alert')).toContainText('has no alibi at level 2');
  await expect(inspector().getByRole('alert')).toContainText('(been-at rover1');
  await expectLevel(studio(), 1);
});
