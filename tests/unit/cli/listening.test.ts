/** `alibi serve --listen`, as a game without pipes uses it. */
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Server } from '../../../src-main/api/rpc/server';
import { readProject } from '../../../src-main/library/node';
import { temporaryFolder } from '../support/temporary-folder';

const SERVE = ['out/cli/alibi.cjs', 'serve', '--listen'];
const BREAD = 'docs/examples/bread';

const request = (method: string, params = {}, id: unknown = 1) =>
  JSON.stringify({ jsonrpc: '2.0', id, method, params });

async function listening(file: string, ...args: string[]) {
  const server = spawn(process.execPath, [...SERVE, '--connection-file', file, ...args], { stdio: 'inherit' });
  onTestFinished(() => void server.kill('SIGKILL'));
  const read = () => existsSync(file) && JSON.parse(readFileSync(file, 'utf8'));
  await vi.waitUntil(() => read().pid === server.pid, { timeout: 30_000, interval: 5 });
  const { port, token } = read();
  const client = () => {
    const socket = connect(port, '127.0.0.1').on('error', () => {});
    const lines = createInterface({ input: socket })
      .on('error', () => {})
      [Symbol.asyncIterator]();
    const call = async (method: string, params = {}) => {
      socket.write(`${request(method, params)}\n`);
      return JSON.parse((await lines.next()).value);
    };
    return { socket, call };
  };
  return { server, port, token, client };
}

test('only the token opens the port, and neither a drop nor a kill loses what was saved', async () => {
  const folder = temporaryFolder();
  const [file, saved, posted] = ['connection.json', 'run.json', 'posted.json'].map((name) => join(folder, name));
  const { server, port, token, client } = await listening(file);
  if (process.platform !== 'win32') expect(statSync(file).mode & 0o077).toBe(0);
  const first = client();
  expect((await first.call('hello', { token })).result).toEqual({ protocol: 1, kind: null, time: null });
  await first.call('open', { path: BREAD });
  await first.call('advance', { seconds: 360 });
  await first.call('save', { file: saved });
  expect((await first.call('open', { files: { 'alibi.json': '{' } })).error.code).toBe(1);

  const save = `${request('save', { file: posted })}\n`;
  for (const sent of [`${request('hello', { token: 'guess' })}\n${save}`, `POST / HTTP/1.1\r\n\r\n${save}`, save])
    expect(JSON.parse(await text(connect(port, '127.0.0.1').end(sent))).error.code).toBe(4);
  expect(existsSync(posted)).toBe(false);

  first.socket.resetAndDestroy();
  const second = client();
  expect((await second.call('hello', { token })).result.time).toBe(360);
  server.kill('SIGKILL');
  await once(server, 'exit');

  // The file that the killed server left is replaced, and the next server ends once its game has gone.
  const next = await listening(file, '--linger', '1');
  const third = next.client();
  await third.call('hello', { token: next.token });
  expect((await third.call('open', { path: BREAD, savedFile: saved })).result.time).toBe(360);
  third.socket.destroy();
  expect((await once(next.server, 'exit'))[0]).toBe(0);
  expect([existsSync(file), next.token === token]).toEqual([false, false]);
});

test('a connection file never replaces another file', () => {
  const file = join(temporaryFolder({ 'notes.txt': 'mine' }), 'notes.txt');
  const { status, stderr } = spawnSync(process.execPath, [...SERVE, '--connection-file', file], { encoding: 'utf8' });
  expect([status, readFileSync(file, 'utf8')]).toEqual([2, 'mine']);
  expect(stderr).toContain('this is not a connection file');
});

test.each([
  [BREAD, 'positions', {}],
  ['resources/templates/crowd', 'frame', {}],
])('a binary reply about %s has the documented layout, and the numbers of the JSON reply', (path, method, params) => {
  const server = new Server({ disk: { readProject } });
  server.dispatch('open', { path });
  server.dispatch('advance', { seconds: 5 });
  const { result } = JSON.parse(server.answer(request(method, params)));
  const { buffer, length } = server.answer(request(method, { ...params, binary: true }, 7));
  const [mark, size, id, count, , , , flags] = new Uint32Array(buffer, 0, 8);
  expect([mark, size, id, new Float64Array(buffer, 16, 1)[0]]).toEqual([0x424c4100, length, 7, 5]);
  const { revision, ...bodies } = result.bodies ?? result;
  const layout = {
    ...{ x: Float32Array, y: Float32Array, heading: Float32Array },
    ...(flags & 1 && { ids: Uint32Array }),
    ...(flags & 2 && { members: Uint32Array }),
    level: Uint8Array,
    ...(flags & 1 && { look: Uint8Array }),
  };
  let offset = 32;
  const read = Object.entries(layout).map(([name, Type]) => {
    offset += count * Type.BYTES_PER_ELEMENT;
    return [name, [...new Type(buffer, offset - count * Type.BYTES_PER_ELEMENT, count)].map((each) => each + 0)];
  });
  expect([count > 0, Object.fromEntries(read)]).toEqual([true, bodies]);
  for (const line of [request(method, { binary: true }, 'a'), `[${request(method, { binary: true })}]`])
    expect(server.answer(line)).toContain('"code":-32602');
});
