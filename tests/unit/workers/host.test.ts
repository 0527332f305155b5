import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WorkerHost } from '../../../src-main/workers/host/host';
import { temporaryFolder } from '../support/temporary-folder';

const SCRIPT = JSON.stringify(join(import.meta.dirname, 'sample.worker.ts'));
const NEVER_MS = 100_000;
const STOPPED = { failure: { kind: 'stopped', message: 'stopped' } };

function sample() {
  const [onProgress, onLost] = [vi.fn(), vi.fn()];
  const start = () => new Worker(`require('tsx/cjs'); require(${SCRIPT})`, { eval: true });
  const host = new WorkerHost({ start, onProgress, onLost });
  onTestFinished(() => host.end('done'));
  const call = (method: string, saveTo?: string) => host.call({ id: method, method, args: undefined, saveTo });
  const running = () => vi.waitFor(() => expect(onProgress).toHaveBeenCalled(), NEVER_MS);
  return { host, call, running, onLost };
}

test('a worker keeps its state through failed and stopped calls', async () => {
  const { host, call, running, onLost } = sample();
  expect(await call('count')).toEqual({ value: 1 });
  expect(await call('fail')).toEqual({ failure: { kind: 'failed', message: 'it broke' } });
  expect(await call('constructor')).toMatchObject({
    failure: { message: 'there is no such method as "sample.constructor"' },
  });
  const [long, queued] = [call('runUntilStopped'), call('count')];
  await running();
  host.stop('count', 0);
  expect(await queued).toEqual(STOPPED);
  host.stop('runUntilStopped', NEVER_MS);
  expect(await long).toEqual({ value: 'partial' });
  expect(await host.call({ id: 'last', method: 'count', args: undefined })).toEqual({ value: 2 });
  expect(onLost).not.toHaveBeenCalled();
});

test('a worker that ignores Stop, or dies, is replaced', async () => {
  const { host, call, running, onLost } = sample();
  const [hung, queued] = [call('hang'), call('count')];
  await running();
  host.stop('hang', 0);
  expect(await hung).toEqual(STOPPED);
  expect(await queued).toMatchObject({ failure: { kind: 'lost' } });
  expect(await call('die')).toMatchObject({ failure: { kind: 'lost' } });
  expect(await call('count')).toEqual({ value: 1 });
  expect(onLost.mock.calls).toEqual([['it did not stop when asked'], ['it ended with status 7']]);
});

test('an export is written whole or not at all', async () => {
  const { host, call, running } = sample();
  const folder = temporaryFolder();
  const path = join(folder, 'out');
  expect(await call('chunks', path)).toEqual({ value: path });
  const endless = call('endlessChunks', path);
  await running();
  host.stop('endlessChunks', NEVER_MS);
  expect(await endless).toEqual(STOPPED);
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['out'], 'ab']);
});

test('a worker that is hurried is replaced only if it goes on', async () => {
  const { host, call, running, onLost } = sample();
  await call('count');
  host.hurry(0);
  const hung = call('hang');
  await running();
  expect(onLost).not.toHaveBeenCalled();
  host.hurry(0);
  expect(await hung).toEqual(STOPPED);
  expect(onLost).toHaveBeenCalledOnce();
});

test('what a worker kept goes to its successor, then as suspect, then no further', async () => {
  const { call } = sample();
  await call('count');
  await call('keep');
  await vi.waitFor(async () => expect(await call('hasKept')).toEqual({ value: true }), NEVER_MS);
  const inherited = [];
  for (let loss = 0; loss < 3; loss++) {
    await call('die');
    inherited.push((await call('inherited')).value);
  }
  expect(inherited).toEqual([
    { state: { count: 1 }, isSuspect: false },
    { state: { count: 1 }, isSuspect: true },
    undefined,
  ]);
});
