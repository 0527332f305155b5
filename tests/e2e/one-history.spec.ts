/** The window runs exactly what a game runs: the same inputs give one history there, in the library and in `serve`. */
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { openSpatialWorld, openWorld } from '../../src-main/library';
import { readProject } from '../../src-main/library/node';
import { expect, sharedStudio, test } from './support/studio';
import { clock, expectLevel, expectTurns } from './support/world';

const studio = sharedStudio({ example: 'smugglers', withoutPreview: true });

const HOUR = 3600;
const FINE_TURN = 300;
const FORCED = '(buy-bread otto hugo)';
const DENIED = '(fish ines)';
const EFFECT = '(assign (gold vera) 77)';
const FINE_FORCED = '(walk vera guardhouse square)';

const direct = () => studio().panel('direct');

async function enter(role: 'textbox' | 'spinbutton', name: string | RegExp, text: string) {
  const field = studio().page.getByRole(role, { name, exact: true });
  await field.fill(text);
  await field.press('Enter');
}

/** What File > Save the Run writes. */
async function savedRun(name: string) {
  const file = join(studio().folder, `${name}.run.json`);
  await studio().answerDialogsWith(file);
  await studio().command('run.save');
  await expect.poll(() => existsSync(file)).toBe(true);
  return readFileSync(file, 'utf8');
}

/** Sends the requests to a new `alibi serve`, and gives the result of the last. */
function served(requests: [method: string, params?: object][]) {
  const input = requests.map(([method, params], id) => JSON.stringify({ jsonrpc: '2.0', id, method, params }));
  const { stdout } = spawnSync(process.execPath, ['out/cli/alibi.cjs', 'serve'], {
    input: input.join('\n'),
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  const replies = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(replies.map(({ error }) => error)).toEqual(requests.map(() => undefined));
  return replies.at(-1).result;
}

/** Forces, denies, sets, redraws, steps, pins and plays, and gives the saved run. */
async function playSmugglers(seed: number) {
  const turn = direct().getByRole('region', { name: 'The next turn' });
  await studio().command('level.pin1');
  await expectLevel(studio(), 1);
  await enter('spinbutton', 'Seed', String(seed));
  await expectTurns(studio(), 0);

  await studio().command('direct.force');
  await enter('textbox', 'Search the actions', FORCED);
  await expect(turn.getByLabel('Forced').first()).toBeVisible();
  await enter('textbox', 'Search the actions', DENIED);
  await turn.getByLabel(`Deny ${DENIED}`).click();
  await turn.getByRole('button', { name: 'Accept' }).click();
  await expectTurns(studio(), 1);

  await studio().command('direct.set');
  await enter('textbox', 'Fact or number to set', EFFECT);
  await expect(direct()).toContainText('Entered in the history');
  await studio().command('turn.propose');
  await expect(studio().panel('timeline')).toContainText('Pending');
  await studio().command('turn.deny');
  await expect(studio().panel('timeline')).not.toContainText('Pending');
  for (const turns of [2, 3]) {
    await studio().command('playback.stepForward');
    await expectTurns(studio(), turns);
  }

  await studio().command('level.pin2');
  await expectLevel(studio(), 2);
  await studio().command('direct.force');
  await enter('textbox', 'Search the actions', FINE_FORCED);
  await expect(turn.getByLabel('Forced')).toBeVisible();
  await studio().command('playback.toggle');
  await expect.poll(async () => Number(await clock(studio()).getAttribute('data-turns'))).toBeGreaterThan(8);
  await studio().command('playback.toggle');
  await studio().command('playback.toEnd');
  return savedRun(`seed-${seed}`);
}

test('a directed run of the smugglers has one history in the window, the library and serve', async () => {
  const { project } = studio();
  await studio().panel('timeline').getByLabel('Speed').selectOption('16');
  const histories = [];
  for (const seed of [3, 4, 5]) {
    const inWindow = openWorld(readProject(project), { saved: await playSmugglers(seed) });
    const seconds = inWindow.time - 3 * HOUR;
    expect(seconds).toBeGreaterThan(5 * FINE_TURN);

    const game = openWorld(readProject(project), { seed });
    game.pin(1);
    game.act(FORCED);
    game.act(DENIED);
    game.deny(DENIED);
    game.advance(HOUR);
    game.set(EFFECT);
    game.redraw();
    game.advance(2 * HOUR);
    game.pin(2);
    game.act(FINE_FORCED);
    game.advance(seconds);

    const history = served([
      ['open', { path: project, seed }],
      ['pin', { level: 1 }],
      ['act', { action: FORCED }],
      ['act', { action: DENIED }],
      ['deny', { action: DENIED }],
      ['advance', { seconds: HOUR }],
      ['set', { effect: EFFECT }],
      ['redraw'],
      ['advance', { seconds: 2 * HOUR }],
      ['pin', { level: 2 }],
      ['act', { action: FINE_FORCED }],
      ['advance', { seconds }],
      ['history'],
    ]);

    expect(inWindow.history()).toEqual(history);
    expect(game.history()).toEqual(history);
    expect(history[0]).toMatchObject({ alibi: expect.any(Array) });
    histories.push(JSON.stringify(history.slice(0, 4)));
  }
  expect(new Set(histories).size, 'each seed has a history of its own').toBe(3);
});

test('so has a run of units that was wound back and given an order', async () => {
  const { page } = studio();
  const project = join(studio().folder, 'units');
  cpSync(resolve('resources/templates/units'), project, { recursive: true });
  await studio().answerDialogsWith(project);
  await studio().command('project.openFolder');
  await expect(clock(studio())).toContainText('40 units');
  const time = async () => Number(await clock(studio()).getAttribute('data-time'));
  const playUntil = async (seconds: number) => {
    await studio().command('playback.toggle');
    await expect.poll(time).toBeGreaterThan(seconds);
    await studio().command('playback.toggle');
  };

  await playUntil(6);
  await studio().command('playback.stepBack');
  await enter('spinbutton', /by its number/, '7');
  const map = await studio().showPanel('map');
  await map.getByRole('button', { name: 'Orders' }).click();
  await page.getByRole('button', { name: 'Move', exact: true }).click();
  await map.locator('canvas').click({ position: await spotOn(map.locator('canvas')) });
  await expect(page.locator('.ui-toasts')).toContainText('Scout 7 goes to');
  await studio().command('path.away');
  await playUntil((await time()) + 4);
  await studio().command('playback.toStart');
  await studio().command('playback.toEnd');
  await expect(clock(studio())).toHaveAttribute('aria-busy', 'false');

  // What the window's own simulation holds is compared, since opening the saved run would only play its inputs again.
  const inWindow = await page.evaluate(async () => {
    const ask = async (channel, args) => (await window.bridge.send({ id: channel, channel, args })).value;
    return {
      time: await ask('world.time', {}),
      counters: await ask('world.counters', {}),
      story: await ask('world.bodyStory', { body: 7 }),
    };
  });
  const [{ time: ordered, input }] = JSON.parse(await savedRun('units')).inputs;
  const order = { tool: 'move', body: 7, at: input.args.at };

  const game = openSpatialWorld(readProject(project));
  game.advance(ordered);
  game.order(order);
  game.observe(null);
  game.advance(inWindow.time - ordered);
  const requests: [string, object?][] = [
    ['open', { path: project }],
    ['advance', { seconds: ordered }],
    ['order', order],
    ['observe', { observer: null }],
    ['advance', { seconds: inWindow.time - ordered }],
  ];

  expect(inWindow).toEqual({ time: game.time, counters: game.counters(), story: game.story(7) });
  expect(served([...requests, ['counters']])).toEqual(inWindow.counters);
  expect(served([...requests, ['story', { body: 7 }]])).toEqual(JSON.parse(JSON.stringify(inWindow.story)));
});

/** A pixel on open ground, above the hut in the middle of the map. */
async function spotOn(canvas) {
  const { width, height } = await canvas.boundingBox();
  return { x: width / 2, y: height / 2 - Math.min(width / 100, height / 70) * 15 };
}
