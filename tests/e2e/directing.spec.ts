import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, sharedStudio, test } from './support/studio';
import { expectLevel, expectTurns, write, writeSettings } from './support/world';

const studio = sharedStudio({ example: 'smugglers', withoutPreview: true });

const direct = () => studio().panel('direct');
const clock = () => studio().page.getByTestId('world-clock');
const marker = (name: RegExp) => studio().panel('timeline').getByRole('button', { name });
const branchOnShow = () => studio().panel('timeline').getByLabel('Branch').locator('option:checked');
const settings = () => JSON.parse(studio().read('alibi.json'));

async function enter(label: string, text: string) {
  const field = studio().page.getByRole('textbox', { name: label, exact: true });
  await field.fill(text);
  await field.press('Enter');
}

test('an action can be forced, unless a controlled agent would have to be moved, and one can be denied', async () => {
  await expect(clock()).toHaveText('day 1, 16:00');
  await studio().command('direct.force');
  await enter('Search the actions', '(steal silas hugo)');
  await expect(direct().getByRole('alert')).toContainText('(night) does not hold');
  await enter('Search the actions', 'goes fishing');
  await direct().getByLabel('Search the actions').fill('');
  await direct().getByRole('option', { name: 'vera buys a loaf from hugo' }).click();
  await expect(direct().getByRole('alert')).toContainText('vera is controlled');
  await direct().getByRole('option', { name: 'otto buys a loaf from hugo' }).click();
  const turn = direct().getByRole('region', { name: 'The next turn' });
  await expect(turn.getByLabel('Forced')).toHaveCount(2);
  await turn.getByLabel('Deny (fish ines)').click();
  await expect(turn).not.toContainText('ines');
  await turn.getByRole('button', { name: 'Accept' }).click();
  await expect(clock()).toHaveText('day 1, 17:00');
});

test('outside changes enter the timeline, and a refusal says why', async () => {
  await studio().command('direct.set');
  await enter('Fact or number to set', '(rich vera)');
  await expect(direct().getByRole('form', { name: 'Set' }).getByRole('alert')).toContainText('rich');
  await enter('Fact or number to set', '(assign (gold vera) 77)');
  await expect(marker(/Set \(assign \(gold vera\) 77\)/)).toBeVisible();
  await enter('Fact to reveal', '(night)');
  await expect(direct().getByRole('form', { name: 'Reveal' }).getByRole('alert')).toContainText('cannot have held');
  await direct().getByRole('button', { name: 'Spawn' }).click();
  await expect(marker(/sailor-1 arrives/)).toBeVisible();
  await direct().getByLabel('Agent to retire').selectOption('sailor-1');
  await direct().getByRole('button', { name: 'Retire' }).click();
  await marker(/sailor-1 leaves/).click();
  await expect(await studio().showPanel('inspector')).toContainText('sailor-1 leaves');
});

test('playing pauses on the turn that makes a condition true', async () => {
  await studio().command('direct.pauseWhen');
  await enter('Condition to pause on', '(at vera shop)');
  await expect(direct()).toContainText('level 1 cannot state this');
  await enter('Condition to pause on', '(night)');
  await expect(direct()).toContainText('false now');
  await studio().panel('timeline').getByLabel('Speed').selectOption('64');
  await studio().command('playback.toggle');
  await expect(studio().page.getByTestId('halt')).toHaveText('Paused: (night) became true');
  await expect(clock()).toHaveText('day 1, 20:00');
  await expect(marker(/Dusk falls/)).toBeVisible();
  await direct().getByLabel('Remove (night)').click();
  await direct().getByLabel('Remove (at vera shop)').click();
});

test('a branch is compared with the main run, and deleted', async () => {
  await studio().command('branch.new');
  await expect(branchOnShow()).toHaveText('From day 1 20:00');
  await studio().command('direct.set');
  await enter('Fact or number to set', '(jailed mara)');
  await expect(marker(/jailed mara/)).toBeVisible();
  await direct().getByRole('button', { name: 'Branches' }).click();
  await direct().getByLabel('Compare with Main run').click();
  const dialog = studio().page.getByRole('dialog');
  await expect(dialog.getByRole('heading')).toHaveText('They part at day 1, 20:00, after 4 shared turns');
  await expect(dialog.getByRole('row', { name: '(jailed mara) false true' })).toBeVisible();
  await dialog.getByRole('button', { name: 'Close' }).click();
  await direct().getByLabel('Delete From day 1 20:00').click();
  await dialog.getByRole('button', { name: 'Delete' }).click();
  await expect(direct().getByRole('listitem')).toHaveText([/Main run/]);
});

test('a saved run opens again, and a newer or damaged file is refused', async () => {
  const file = join(studio().folder, 'night.run.json');
  await studio().answerDialogsWith(file);
  await studio().command('run.save');
  await expect(studio().page.getByText(`Exported to ${file}`)).toBeVisible();
  await studio().command('run.open');
  await expect(branchOnShow()).toHaveText('night.run.json');
  await expect(clock()).toHaveText('day 1, 20:00');

  const text = readFileSync(file, 'utf8');
  const refusals = [
    [text.replace('"format":3', '"format":4'), 'has format 4'],
    [text.slice(0, 200), 'cut short'],
  ];
  for (const [damaged, reason] of refusals) {
    writeFileSync(file, damaged);
    await studio().command('run.open');
    await studio().page.getByRole('alert').filter({ hasText: reason }).getByLabel('Dismiss').click();
  }
  writeFileSync(file, text.replaceAll('(gold vera)', '(silver vera)'));
  await studio().command('run.open');
  await expect(direct().getByRole('status')).toContainText('(silver vera)');
});

test('an edit that restarts the world keeps the directed run', async () => {
  await direct()
    .getByRole('button', { name: /^Main run/ })
    .click();
  await expect(branchOnShow()).toHaveText('Main run');
  write(studio(), 'problem.pddl', studio().read('problem.pddl').replace('(loaves) 4', '(loaves) 5'));
  await expect(clock()).toHaveText('day 1, 16:00');
  await studio().page.getByRole('button', { name: 'Go back to it' }).click();
  await expect(branchOnShow()).toHaveText('Before the edit');
  await expect(clock()).toHaveText('day 1, 20:00');
});

test("a script's outside change makes an alibi overrun, and a refused line is named", async () => {
  const theft = studio().read('theft.script');
  const play = async (text: string) => {
    write(studio(), 'theft.script', text);
    await expect(studio().editor).toContainText(text.split('\n')[0]);
    await studio().command('script.play');
  };
  await studio().openFile('theft.script');
  await play('retire nobody');
  await studio().page.getByRole('alert').filter({ hasText: 'theft.script:1:1' }).getByLabel('Dismiss').click();
  const lived = settings();
  writeSettings(studio(), { refinement: { alibis: 'shortest' } });
  await play('set (and (not (at ines dock)) (at ines cove))\n(fish ines)');
  await studio().panel('timeline').getByText('5 min over').click();
  await expect(studio().panel('inspector')).toContainText('takes 5 min more than its turn had');
  write(studio(), 'alibi.json', JSON.stringify(lived, null, 2));
  await play(theft);
});

test('the past says who robbed the shop, and how his night went', async () => {
  await expect(marker(/Revealed: \(at silas dock\)/)).toBeVisible();
  await studio().command('past.ask');
  const past = studio().panel('past');
  await past.getByLabel('At', { exact: true }).fill('23:00');
  await enter('Question', '(at ?who dock)');
  await expect(past.getByRole('option', { name: /silas/ })).toBeVisible();
  await past.getByLabel('At', { exact: true }).fill('');
  await enter('Question', '(footprints ?who shop)');
  await expect(past.getByRole('option', { name: /silas/ })).toBeVisible();
  const marked = studio().panel('timeline').locator('[data-answers="true"]');
  await expect(marked.filter({ hasText: 'silas' })).toHaveCount(1);
  await expect(marked.filter({ hasText: 'hugo' })).toHaveCount(0);
  await past.getByRole('option', { name: /silas/ }).click();
  await studio().panel('timeline').getByLabel('Clear the filter').click();

  await studio().command('past.follow');
  await past.getByLabel('Day').selectOption('Day 2');
  await past.getByRole('option', { name: /silas empties the till of hugo/ }).click();
  await expect(await studio().showPanel('inspector')).toContainText('silas empties the till of hugo');
});

test("the observer's path is recorded, replayed and undone, and a day is told in full", async () => {
  const stored = settings().observer.path;
  const turns = async () => Number(await studio().page.getByTestId('clock').getAttribute('data-turns'));
  await studio().panel('timeline').getByLabel('Speed').selectOption('8');
  await studio().command('path.record');
  await expect(branchOnShow()).toHaveText('Recording');
  await expect.poll(turns).toBeGreaterThan(7);
  await studio().command('path.stop');
  await expect.poll(() => settings().observer.path[0].at).toHaveLength(3);
  const recorded = await turns();

  await studio().panel('timeline').getByLabel('Speed').selectOption('64');
  await studio().command('path.replay');
  await expect(studio().page.getByTestId('halt')).toContainText('path has ended');
  expect(await turns()).toBe(recorded);
  await studio().command('past.follow');
  const past = studio().panel('past');
  await past.getByLabel('Day').selectOption('The whole run');
  await past.getByLabel('Agent to follow').selectOption('hugo');
  await expect(past.getByRole('option', { name: /L1 hugo goes to bed/ }).first()).toBeVisible();
  await past.getByRole('button', { name: 'Tell it in full' }).click();
  await expect(past.getByRole('option', { name: /L2 hugo walks/ }).first()).toBeVisible();
  await expect(past.getByRole('button', { name: 'Tell it in full' })).toBeDisabled();

  await studio().command('edit.undo');
  await expect.poll(() => settings().observer.path).toEqual(stored);
});

test('a replay moves the observer, and the level follows the stored readings', async () => {
  const path = [
    { time: 0, distance: 150, visibility: 0 },
    { time: 3600, distance: 20, visibility: 1 },
    { time: 4200, distance: 33, visibility: 1 },
  ];
  writeSettings(studio(), { observer: { path } });
  await studio().command('direct.force');
  await direct().getByRole('button', { name: 'Path' }).click();
  await expect(direct()).toContainText('3 points, up to day 1, 17:10');
  await direct().getByRole('button', { name: 'Replay it' }).click();
  await expect(studio().page.getByTestId('halt')).toContainText('path has ended');
  await expect(clock()).toHaveText('day 1, 17:15');
  await expectTurns(studio(), 4);
  await expect((await studio().showPanel('preview')).getByLabel("Observer's distance")).toHaveValue('33');
});

test('the levels are compared on a counter that the designer adds, and exported', async () => {
  const compare = await studio().showPanel('compare');
  await compare.getByLabel('Add a counter').click();
  const dialog = studio().page.getByRole('dialog');
  await dialog.getByLabel('Which', { exact: true }).selectOption('fish');
  await enter('Name', '=catch');
  await expect(compare.getByLabel('Counters of the run on show')).toContainText('=catch');

  await compare.getByLabel('Seeds').fill('1000');
  await compare.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(compare.getByRole('status')).toContainText('of 1000');
  await compare.getByRole('button', { name: 'Stop' }).click();
  await compare.getByLabel('Seeds').fill('3');
  await compare.getByRole('button', { name: 'Compare', exact: true }).click();
  await expect(compare.getByRole('row', { name: /^=catch/ }).getByRole('cell')).toHaveText([/±/, /±/, /±/]);

  const file = join(studio().folder, 'comparison.csv');
  await studio().answerDialogsWith(file);
  await expect(compare.getByRole('button', { name: 'Export as CSV' })).toBeEnabled();
  await studio().command('compare.export');
  await expect(studio().page.getByText(`Exported to ${file}`)).toBeVisible();
  expect(readFileSync(file, 'utf8')).toMatch(/^"counter","'=catch","adaptive",[\d.]+,/m);
});

test('a controlled agent acts when told to', async () => {
  await studio().command('playback.restart');
  await studio().command('level.pin2');
  await expectLevel(studio(), 2);
  await studio().command('direct.force');
  await direct().getByRole('option', { name: 'vera walks from the guardhouse to the square' }).click();
  await direct().getByRole('region', { name: 'The next turn' }).getByRole('button', { name: 'Accept' }).click();
  await expect(direct().getByRole('option', { name: 'vera walks from the square to the shop' })).toBeVisible();
});

test('after a pause, changes are told in full, and a branch starts at the playhead and shows it', async () => {
  await studio().command('level.pin1');
  await studio().command('playback.restart');
  await expect(clock()).toHaveText('day 1, 16:00');
  await studio().command('direct.pauseWhen');
  await enter('Condition to pause on', '(>= (clock) 36000)');
  await expect(direct()).toContainText('false now');
  await studio().panel('timeline').getByLabel('Speed').selectOption('64');
  await studio().command('playback.toggle');
  await expect(studio().page.getByTestId('halt')).toBeVisible();
  await expect(clock()).toHaveText('day 2, 02:00');
  await studio().command('direct.set');
  for (const times of [1, 2]) {
    await enter('Fact or number to set', '(increase (gold vera) 5)');
    await expect(marker(new RegExp(`(increase.*){${times}}`))).toBeVisible();
  }
  await direct().getByLabel('When it held').fill('21:30');
  await enter('Fact to reveal', '(night)');
  await expect(direct().getByRole('form', { name: 'Reveal' })).toContainText('It held at day 1, 21:30.');
  await studio().command('branch.new');
  await expect(branchOnShow()).toHaveText('From day 2 02:00');
  await expect(marker(/(increase.*){2}/)).toBeInViewport();
});
