import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../unit/support/temporary-folder';
import { ROUTES } from './routes/executable';
import type { Outcome } from './support/route';
import { testRoutes } from './support/same-history';
import { EXECUTABLE, ROOT } from './support/tools';

const GULCH = join(ROOT, 'resources/examples/dry-gulch');

testRoutes(ROUTES);

/** Starts a server that can find no Node, and waits until it listens. */
async function start(program = EXECUTABLE) {
  const server = spawn(program, ['serve', '--listen'], { env: {}, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void server.kill('SIGKILL'));
  const [line] = await once(createInterface(server.stdout), 'line');
  const { port, token }: { port: number; token: string } = JSON.parse(line);
  return { server, port, token };
}

/** A game's connection. A call gives `undefined` once the stream has ended. */
async function greet({ port, token }: { port: number; token: string }) {
  const socket = connect(port, '127.0.0.1');
  const lines = createInterface(socket)
    .on('error', () => {})
    [Symbol.asyncIterator]();
  const call = async (method: string, params = {}): Promise<Outcome | undefined> => {
    socket.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
    const { value } = await lines.next().catch(() => ({ value: undefined }));
    return value && JSON.parse(value);
  };
  return { socket, call, hello: await call('hello', { token }) };
}

test('a wrong token, a bad project and a dropped connection leave the world as it was', async () => {
  const alone = join(temporaryFolder(), 'engine');
  copyFileSync(EXECUTABLE, alone);
  const address = await start(alone);
  const game = await greet(address);
  await game.call('open', { path: GULCH });
  await game.call('advance', { seconds: 3600 });
  const before = await game.call('save');

  const stranger = await greet({ ...address, token: 'not the token of this server' });
  expect(stranger.hello?.error).toMatchObject({ code: 4, message: expect.stringContaining('token') });
  expect(await stranger.call('advance', { seconds: 60 })).toBeUndefined();

  const broken = await game.call('open', { path: join(ROOT, 'tests/engines/broken-project') });
  expect(broken?.error).toMatchObject({ code: 1, message: expect.stringMatching(/^domain\.pddl:4:.*burning/) });

  game.socket.write('{"jsonrpc":"2.0","id":1,"method":"advance","params":{"seconds":6');
  game.socket.resetAndDestroy();
  const again = await greet(address);
  expect(again.hello?.result).toMatchObject({ kind: 'planning', time: 3600 });
  expect(await again.call('save')).toEqual(before);
});

test('a server that is killed while it saves ends the stream, and leaves a whole save', async () => {
  const file = join(temporaryFolder(), 'gulch.run.json');
  const first = await start();
  const game = await greet(first);
  await game.call('open', { path: GULCH });
  await game.call('advance', { seconds: 3600 });
  await game.call('save', { file });
  const before = await game.call('save');

  const saves = Array.from({ length: 500 }, () => game.call('save', { file }));
  await saves[3];
  first.server.kill('SIGKILL');
  expect((await Promise.all(saves)).at(-1)).toBeUndefined();

  const next = await greet(await start());
  expect((await next.call('open', { path: GULCH, savedFile: file }))?.result).toMatchObject({ time: 3600, notes: [] });
  expect(await next.call('save')).toEqual(before);
});
