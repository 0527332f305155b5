import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { join, resolve } from 'node:path';
import { setTimeout as rest } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runInStudio } from '../../src-main/api/studio/game-calls';
import { Studio } from '../../src-main/api/studio/studio';
import { STUDIO_CALLS } from '../../src-main/api/studio/studio-calls';
import { UNWATCHED } from '../../src-main/engine/base/job';
import { connectToGame } from '../../src-main/files/sockets/game-connection';
import { connectionOf, runningGames } from '../../src-main/files/sockets/running-games';
import { temporaryFolder } from '../unit/support/temporary-folder';
import { VALLEY, valleySource } from '../unit/support/valley';
import { compile, SANITIZER, sanitizedLibrary } from './support/compile';
import { outputOf } from './support/route';
import { requireTools } from './support/same-history';
import { C_TOOLS } from './support/tools';

const until = <Value>(condition: () => Value) => vi.waitUntil(condition, { timeout: 120_000 });

test('the studio attaches to a game on the C library, sets a fact and keeps its run, without a leak', async (context) => {
  requireTools(context, C_TOOLS);
  const folder = join(temporaryFolder(), 'games');
  vi.stubEnv('ALIBI_GAMES_FOLDER', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const program = await compile(['attachable.c'], temporaryFolder(), sanitizedLibrary());
  const output = outputOf(program, [VALLEY], SANITIZER);
  const game = await until(() => runningGames().at(0));
  expect(game).toMatchObject({ name: 'C game', path: resolve(VALLEY) });
  expect(statSync(join(folder, game.id)).mode & 0o077).toBe(0);

  const stranger = connect(connectionOf(game.id)?.port ?? 0, '127.0.0.1');
  stranger.write('{"jsonrpc":"2.0","id":1,"method":"hello","params":{"token":"guess"}}\n');
  expect(String(await once(stranger, 'data'))).toContain('the token is wrong');
  stranger.destroy();

  const studio = new Studio({ job: UNWATCHED, games: { connect: connectToGame, rest } });
  studio.session.load(valleySource());
  const call = (name: keyof typeof STUDIO_CALLS, given: object) =>
    runInStudio(studio, name, STUDIO_CALLS[name], given, UNWATCHED);
  await call('attach', { id: game.id, name: game.name });
  await until(() => studio.world.time === 400);
  await call('set', { effect: '(assign (coins hero) 77)', site: 'Ashford' });
  const { result: history } = JSON.parse(await output);
  await until(() => studio.attachment?.isOver);
  expect([studio.world.time, readdirSync(folder)]).toEqual([500, []]);
  expect(call('history', { site: 'Ashford' })).toEqual(history);
});
