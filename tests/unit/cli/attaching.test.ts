/** A studio and a game in one process, joined by the real sockets. */
import { once } from 'node:events';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as rest } from 'node:timers/promises';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { Game } from '../../../src-main/api/game';
import { StudioLink } from '../../../src-main/api/rpc/studio-link';
import { sourceOf } from '../../../src-main/api/source';
import { runInStudio } from '../../../src-main/api/studio/game-calls';
import { Studio } from '../../../src-main/api/studio/studio';
import { STUDIO_CALLS } from '../../../src-main/api/studio/studio-calls';
import { WORLD_CALLS } from '../../../src-main/api/world-calls';
import { UNWATCHED } from '../../../src-main/engine/base/job';
import { connectToGame } from '../../../src-main/files/sockets/game-connection';
import { connectionOf, runningGames } from '../../../src-main/files/sockets/running-games';
import { openSpatialWorld, openWorld } from '../../../src-main/library/index';
import { allowAttach, readProject } from '../../../src-main/library/node';
import { attempt, filesOf, frameOf } from '../support/mixed-game';
import { temporaryFolder } from '../support/temporary-folder';
import { VALLEY, valleySource } from '../support/valley';

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const until = (condition: () => unknown) => vi.waitUntil(condition, { interval: 2, timeout: 20_000 });

async function listed(world) {
  const folder = join(temporaryFolder(), 'games');
  vi.stubEnv('ALIBI_GAMES_FOLDER', folder);
  const port = await allowAttach(world, { name: 'Demo' });
  onTestFinished(port.close);
  return { folder, port, game: runningGames()[0] };
}

function windowOn(files) {
  const games = { connect: connectToGame, rest: () => rest(1) };
  const studio = new Studio({ job: UNWATCHED, games });
  studio.session.load(sourceOf(files));
  const call = (name: string, given = {}) => runInStudio(studio, name, STUDIO_CALLS[name], given, UNWATCHED);
  const names = () => studio.session.branches.summaries.map(({ name }) => name);
  return { studio, call, names };
}

async function attached(world, files) {
  const { port, game } = await listed(world);
  const window = windowOn(files);
  await window.call('attach', { id: game.id, name: game.name });
  const caughtUp = () => until(() => window.studio.world.time === world.time);
  return { ...window, port, caughtUp };
}

test('the copy of a game that uses every call has its history', async () => {
  const seed = 4;
  const world = openWorld(filesOf(seed), { seed });
  const play = (frame: number) => {
    for (const move of frameOf(world, seed, frame)) attempt(world, move);
  };
  for (let frame = 0; frame < 5; frame++) play(frame);
  const { studio, call, caughtUp } = await attached(world, filesOf(seed));
  const copy = studio.world;
  for (let frame = 5; frame < 25; frame++) {
    play(frame);
    await caughtUp();
    call('show');
    // A lifted site answers from the copy, so this is no promise.
    expect(call('answers', { question: '(at ?who t4-1)', from: '0', to: 'now', limit: 5 })).toHaveProperty('total');
  }
  world.advance(1);
  await caughtUp();
  expect(studio.world).toBe(copy);
  for (const { name: site } of world.sites()) expect(call('history', { site })).toEqual(world.history(site));
});

test('a designer pauses, steps, asks, sets a fact and sends an edit, and keeps the run when the game ends', async () => {
  const files = readProject(VALLEY);
  const world = openWorld(files, { sliced: true });
  world.advance(100);
  const { studio, call, caughtUp, port, names } = await attached(world, files);
  world.advance(200);
  await caughtUp();
  expect(call('show').playback).toMatchObject({ playing: true, time: 300 });

  call('pause');
  await until(() => world.isPaused());
  world.advance(50);
  expect(world.time).toBe(300);
  call('step', { direction: 1 });
  const { stepEnd } = studio.session.turns.site;
  await until(() => !world.isPaused());
  world.advance(1000);
  expect([world.time, world.isPaused()]).toEqual([stepEnd, true]);
  call('play');
  await until(() => !world.isPaused());

  const hasAlibis = () => world.history('Ashford').some(({ alibi }) => alibi);
  expect(hasAlibis()).toBe(false);
  const asking = call('answers', { question: '(at ?who market)', from: '0', to: 'now', limit: 50 });
  world.advance(240);
  expect((await asking).total).toBeGreaterThan(0);
  expect(hasAlibis()).toBe(true);

  await call('set', { effect: '(assign (coins hero) 77)', site: 'Ashford' });
  expect(world.facts('Ashford')['(coins hero)']).toBe(77);
  await expect(call('set', { effect: '(rich hero)', site: 'Ashford' })).rejects.toThrow('rich');
  expect(() => call('acceptTurn')).toThrow('Branch from Here');

  const source = valleySource({ idleWeight: 3 });
  studio.session.load(source);
  expect(call('gameStatus')).toMatchObject({ isProjectEdited: true, branchId: studio.session.branches.shownId });
  await expect(call('sendProject', { source: valleySource({ idleWeight: 'a' }) })).rejects.toThrow('alibi.json:1');
  expect(String(await call('sendProject', { source }))).toContain('idleWeight');
  expect(call('gameStatus').isProjectEdited).toBe(false);

  world.advance(240);
  port.close();
  await until(() => call('gameStatus').state === 'ended');
  expect([names(), runningGames()]).toEqual([['Main run', 'Demo (ended)'], []]);
  for (const { name: site } of world.sites()) expect(call('history', { site })).toEqual(world.history(site));
});

test("a game's crowd can be wound back while the game goes on, and its recording can too", async () => {
  const files = readProject('resources/templates/crowd');
  const crowd = openSpatialWorld(files, { record: true });
  const { studio, call, caughtUp } = await attached(crowd, files);
  const walk = (frames: number) => {
    for (let frame = 0; frame < frames; frame++) {
      crowd.observe({ at: [crowd.time * 3, 6], heading: 90 });
      crowd.advance(0.5);
    }
    return structuredClone(crowd.frame());
  };
  const frameAt = (time: number) => {
    call('seek', { time });
    while (call('show').playback.target !== undefined);
    return call('frame');
  };
  const early = walk(6);
  walk(4);
  await caughtUp();
  expect(frameAt(3)).toEqual(early);
  const late = walk(2);
  await until(() => studio.session.playhead.end === 6);
  expect(frameAt(Number.POSITIVE_INFINITY)).toEqual(late);

  call('openSavedRun', { name: 'bug.json', text: crowd.recording() });
  expect([frameAt(3), frameAt(6)]).toEqual([early, late]);
});

test("a recording of another version of the project opens on the game's own, and can be branched from", () => {
  const world = openWorld(readProject(VALLEY), { record: true });
  world.advance(600);
  const { studio, call, names } = windowOn(valleySource({ idleWeight: 3 }).files);
  call('openSavedRun', { name: 'bug.json', text: world.recording() });
  expect(call('history', { site: 'Ashford' })).toEqual(world.history('Ashford'));
  call('seek', { time: 130 });
  expect(call('show').playback).toMatchObject({ time: 130, end: 600, isMoving: false });
  call('seek', { time: Number.POSITIVE_INFINITY });
  call('branch', { newSeed: false });
  call('acceptTurn');
  expect([names().length, studio.world.time > 600]).toEqual([3, true]);
});

test('a game admits only the token, and goes on when a studio that paused it is gone', async () => {
  const world = openWorld(filesOf(2));
  const { folder, game } = await listed(world);
  const { port, token } = connectionOf(game.id);
  if (process.platform !== 'win32') expect(statSync(join(folder, game.id)).mode & 0o077).toBe(0);
  expect(JSON.stringify(game)).not.toContain(token);

  const stranger = connect(port, '127.0.0.1').end('{"jsonrpc":"2.0","id":1,"method":"feed","params":{"pauseAt":0}}\n');
  expect(JSON.parse(await once(stranger, 'data')).error.code).toBe(4);
  expect(world.isPaused()).toBe(false);

  const studio = await connectToGame(game.id);
  await studio.request('feed', { pauseAt: 0 });
  await expect(studio.request('call', { name: 'advance', params: { seconds: 1 } })).rejects.toThrow('only the game');
  expect(world.isPaused()).toBe(true);
  studio.close();
  await until(() => !world.isPaused());

  writeFileSync(join(folder, 'killed.json'), JSON.stringify({ ...connectionOf(game.id), pid: 2 ** 31 - 1 }));
  expect([runningGames().length, readdirSync(folder)]).toEqual([1, [game.id]]);
});

test('a studio that hangs loses its pause, and one that falls far behind starts again from a save', () => {
  const game = new Game(valleySource(), {});
  const link = new StudioLink(game);
  const feed = (params: object) => {
    for (;;) {
      const { result } = JSON.parse(link.answer(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'feed', params })));
      if (result.entries) return result;
    }
  };
  expect(feed({ pauseAt: 0 }).start).toBeDefined();
  game.call(WORLD_CALLS.advance, { seconds: 5 });
  vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 11_000);
  game.call(WORLD_CALLS.advance, { seconds: 7 });
  expect([game.world.time, feed({}).start]).toEqual([7, undefined]);
  for (let count = 0; count < 9; count++) link.take(' '.repeat(2 ** 20));
  expect(feed({})).toMatchObject({ start: {}, entries: [] });
});
