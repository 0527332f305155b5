import { spawn } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import AxeBuilder from '@axe-core/playwright';
import { missingOf, pathOf } from '../engines/support/tools';
import { expect, sharedStudio, test } from './support/studio';
import { write } from './support/world';

const studio = sharedStudio({ example: resolve('resources/embedding/valley'), withoutPreview: true });

const game = () => studio().panel('game');
const status = () => studio().page.getByTestId('game');
const branchOnShow = () => studio().panel('timeline').getByLabel('Branch').locator('option:checked');
const marker = (name: RegExp) => studio().panel('timeline').getByRole('button', { name });
const timeOnShow = async () => Number(await studio().page.getByTestId('clock').getAttribute('data-time'));

/** The 3D preview is slow without a GPU. */
async function closePreview() {
  const close = studio().page.getByRole('button', { name: 'Close Preview' });
  if ((await close.count()) > 0) await close.dispatchEvent('click');
}

async function enter(label: string, text: string) {
  const field = studio().page.getByRole('textbox', { name: label, exact: true });
  await field.fill(text);
  await field.press('Enter');
}

/** A game that drives `alibi serve` over pipes. */
function startGame() {
  const env = { ...process.env, ALIBI_GAMES_FOLDER: studio().games };
  const server = spawn(process.execPath, ['out/cli/alibi.cjs', 'serve'], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const call = async (method: string, params: object = {}) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
    const { result, error } = JSON.parse((await replies.next()).value);
    expect(error).toBeUndefined();
    return result;
  };
  return { server, call };
}

test('one click on the welcome page attaches to a game, which takes an edit and leaves a recording', async () => {
  const { server, call } = startGame();
  const recording = join(studio().folder, 'bug.recording.json');
  try {
    await call('open', { path: studio().project, attach: 'Valley Quest', record: true });
    await call('advance', { seconds: 480 });
    await studio().command('project.close');
    const offer = studio().page.locator('.welcome').getByRole('button', { name: 'Attach to Valley Quest' });
    await offer.waitFor();
    await offer.click();
    await expect(branchOnShow()).toHaveText('Valley Quest');
    await closePreview();
    await call('observe', { readings: [{ site: 'Brook', observability: 1 }] });
    await call('advance', { seconds: 20 });
    await expect(studio().page.getByTestId('level')).toContainText('Brook: Level 3');
    await expect.poll(timeOnShow).toBe(500);

    const settings = { ...JSON.parse(studio().read('alibi.json')), idleWeight: 3 };
    write(studio(), 'alibi.json', JSON.stringify(settings, null, 2));
    await expect(game()).toContainText("Your project differs from the game's");
    await game().getByRole('button', { name: 'Send it' }).click();
    await expect(game()).toContainText('idleWeight');
    await expect(game()).not.toContainText('differs');
    const axe = new AxeBuilder({ page: studio().page }).setLegacyMode().include('[data-panel="game"]');
    expect((await axe.analyze()).violations).toEqual([]);

    await call('advance', { seconds: 20 });
    await call('recording', { file: recording });
  } finally {
    server.stdin.end();
  }
  await expect(branchOnShow()).toHaveText('Valley Quest (ended)');
  await expect(game()).toContainText('No running game');

  await studio().answerDialogsWith(recording);
  await studio().command('run.openRecording');
  await expect(branchOnShow()).toHaveText('bug.recording.json');
  await expect.poll(timeOnShow).toBe(520);
  await studio().command('playback.toStart');
  await expect.poll(timeOnShow).toBe(0);
});

test('the window attaches to the Godot demo, pauses it, asks its past and sets a fact', async () => {
  const missing = missingOf(['godot3-server']);
  if (missing) console.log(`Skipped the Godot demo: ${missing}.`);
  test.skip(missing !== undefined, missing);
  const project = join(studio().folder, 'dry-gulch');
  cpSync('resources/examples/dry-gulch', project, { recursive: true });
  await studio().answerDialogsWith(project);
  await studio().command('project.openFolder');
  await expect(studio().page).toHaveTitle(/Dry Gulch/);
  await closePreview();

  const { games, folder } = studio();
  const env = { ...process.env, ALIBI_DEMO_ATTACH: '1', ALIBI_GAMES_FOLDER: games, XDG_DATA_HOME: folder };
  const godot = spawn(pathOf('godot3-server'), ['--path', 'integrations/godot'], { env, stdio: 'ignore' });
  try {
    await status().getByText('Attach to Dry Gulch').click();
    await expect(status()).toHaveText('Dry Gulch: running');
    await expect(game().getByTestId('frame-cost')).toContainText('median');
    const first = await timeOnShow();
    await expect.poll(timeOnShow).toBeGreaterThan(Math.max(first, 43_380) + 60);

    await game().getByRole('button', { name: 'Pause' }).click();
    await expect(status()).toHaveText('Dry Gulch: paused');
    await studio().command('past.ask');
    await enter('Question', '(at ?who saloon)');
    await expect(studio().panel('past').getByRole('option').first()).toBeVisible();
    const paused = await timeOnShow();
    await studio().command('direct.set');
    await enter('Fact or number to set', '(assign (stock) 777)');
    await expect(marker(/Set \(assign \(stock\) 777\)/)).toBeVisible();
    // A change ends the turn under way early, which may put the playhead back by less than a finest turn.
    expect(Math.abs((await timeOnShow()) - paused)).toBeLessThan(60);

    await studio().command('playback.toggle');
    await expect(status()).toHaveText('Dry Gulch: running');
    await expect.poll(timeOnShow).toBeGreaterThan(paused + 10);
  } finally {
    godot.kill('SIGKILL');
    // The server that the demo started would wait for its game to come back.
    for (const file of readdirSync(games))
      process.kill(JSON.parse(readFileSync(join(games, file), 'utf8')).pid, 'SIGKILL');
  }
  await expect(branchOnShow()).toHaveText('Dry Gulch (ended)');
  await expect(marker(/Set \(assign \(stock\) 777\)/)).toBeVisible();
});
