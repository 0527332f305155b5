import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { methodsOf } from '../../../src-main/api/game';
import { MAX_BATCH, RPC_ERROR, replyTo } from '../../../src-main/api/rpc/json-rpc';
import { Host } from '../../../src-main/cli/serve/host';
import { linesOf } from '../../../src-main/files/sockets/lines';
import { temporaryFolder } from '../support/temporary-folder';
import { VALLEY } from '../support/valley';

const request = (method: string, params?: unknown, id: unknown = 1) =>
  JSON.stringify({ jsonrpc: '2.0', id, method, params });

function serve(input: string | Buffer, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['out/cli/alibi.cjs', 'serve', ...args], {
    input,
    encoding: 'utf8',
  });
  return {
    status,
    stderr,
    replies: stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line)),
  };
}

test('a malformed request gets an error reply, and the server lives on', () => {
  const cases: [string | Buffer, number][] = [
    ['{"jsonrpc": "2.0", "id": 1, "meth', RPC_ERROR.parse],
    [Buffer.from([0xff, 0xfe, 0, 0x7b]), RPC_ERROR.parse],
    ['['.repeat(200_000), RPC_ERROR.parse],
    ['null', RPC_ERROR.request],
    ['[]', RPC_ERROR.request],
    [`[${Array(MAX_BATCH + 1).fill(1)}]`, RPC_ERROR.request],
    ['{"id": 1, "method": "time"}', RPC_ERROR.request],
    [request('time', {}, {}), RPC_ERROR.request],
    [request('time', 3), RPC_ERROR.request],
    [request('advanse'), RPC_ERROR.method],
    [request('constructor'), RPC_ERROR.method],
    [request('frame'), RPC_ERROR.refused],
    [request('advance', [1]), RPC_ERROR.argument],
    [request('advance', { seconds: '1' }), RPC_ERROR.argument],
    [request('advance', { seconds: 1, secnds: 1 }), RPC_ERROR.argument],
    [request('advance', { seconds: 1e300 }), RPC_ERROR.limit],
    [request('act', { action: '(((' }), RPC_ERROR.refused],
    [request('ask', { site: 'Abbey', condition: '(not '.repeat(15_000) }), RPC_ERROR.refused],
    [request('open', { files: { 'alibi.json': '{' } }), RPC_ERROR.project],
    [request('open', { path: VALLEY, savedFile: 'no/such/file' }), RPC_ERROR.refused],
  ];
  const lines = cases.flatMap(([line]) => [line, `\n${request('advance', { seconds: 1 })}\n`]);
  const { status, stderr, replies } = serve(
    Buffer.concat([...lines, request('time')].map((line) => Buffer.from(line))),
    VALLEY,
  );
  expect([status, stderr]).toEqual([0, '']);
  expect(replies.map(({ error, result }) => error?.code ?? result)).toEqual([
    ...cases.flatMap(([, code]) => [code, []]),
    cases.length,
  ]);
});

test('it takes batches, notifications, a byte order mark and CRLF, and saves to a file', () => {
  const file = join(temporaryFolder(), 'run.json');
  const notification = JSON.stringify({ jsonrpc: '2.0', method: 'advance', params: { seconds: 90 } });
  const lines = [
    `\ufeff${request('time', undefined, 'early')}`,
    request('open', { path: VALLEY }),
    '',
    notification,
    `[${notification}, ${request('time', [], 2)}, 7]`,
    request('save', { file }),
    request('open', { path: VALLEY, savedFile: file }),
  ];
  expect(serve(lines.join('\r\n')).replies).toMatchObject([
    { id: 'early', error: { message: 'no world is open; call "open" first' } },
    { result: { kind: 'planning', time: 0 } },
    [
      { id: 2, result: 180 },
      { id: null, error: { code: RPC_ERROR.request } },
    ],
    { result: null },
    { result: { time: 180 } },
  ]);
});

test('a parameter that is null counts as left out, unless null has a meaning', async () => {
  const { dispatch } = new Host();
  await dispatch('open', { path: VALLEY, files: null, seed: null, saved: null, timeLimit: null });
  await dispatch('pin', { site: 'Abbey', level: 2 });
  await dispatch('observe', { readings: [{ site: 'Abbey', observability: 1, distance: null, visibility: null }] });
  await dispatch('pin', { site: 'Abbey', level: null });
  await dispatch('advance', { seconds: 4, hold: null });
  expect(await dispatch('history', { site: 'Abbey', from: 1, to: null })).toMatchObject([{ level: 3 }, { level: 3 }]);
  await expect(dispatch('advance', { seconds: null })).rejects.toThrow('seconds: expected number');
});

test('a step does what its calls do, and one that fails leaves the clock where it was', async () => {
  const [stepping, calling] = [new Host(), new Host()].map(({ dispatch }) => dispatch);
  for (const dispatch of [stepping, calling]) await dispatch('open', { path: VALLEY });
  const observe = { readings: [{ site: 'Abbey', observability: 1 }] };
  const wrong = { readings: [{ site: 'Nowhere', observability: 1 }] };
  await expect(stepping('step', { seconds: 4, observe: wrong })).rejects.toThrow('Nowhere');
  await expect(stepping('step', { seconds: -4, observe })).rejects.toThrow('seconds');
  await calling('observe', observe);
  await calling('advance', { seconds: 4 });
  await stepping('step', { seconds: 4, observe, prepare: 1 });
  const events = await calling('advance', { seconds: 4 });
  expect(events).not.toEqual([]);
  expect(await stepping('step', { seconds: 4, observe: null })).toEqual(events);
  expect(await stepping('time', {})).toBe(8);
});

test('a project of a kind that `only` rules out leaves the open world as it is', async () => {
  const { dispatch } = new Host();
  await dispatch('open', { path: VALLEY, only: 'planning' });
  await dispatch('advance', { seconds: 4 });
  await expect(dispatch('open', { path: VALLEY, only: 'map' })).rejects.toThrow('this is a planning project');
  await expect(dispatch('open', { path: 'resources/templates/units', only: 'planning' })).rejects.toThrow('a units');
  await expect(dispatch('open', { files: { 'alibi.json': '{' }, only: 'map' })).rejects.toThrow('alibi.json:1');
  expect(await dispatch('time', {})).toBe(4);
});

test('lines are found wherever the stream is cut, and one that is too long is skipped', async () => {
  const bytes = Buffer.from('é€\n\n123456789\nok\nend');
  for (let cut = 1; cut < bytes.length; cut++) {
    const found = [];
    for await (const line of linesOf(Readable.from([bytes.subarray(0, cut), bytes.subarray(cut)]), 6)) found.push(line);
    expect(found).toEqual(['é€', '', undefined, 'ok', 'end']);
  }
});

test('no sequence of requests, sound or damaged, causes an internal fault', async () => {
  const host = new Host(20);
  await host.dispatch('open', { path: VALLEY });
  const site = fc.constantFrom('Ashford', 'Brook', 'Abbey');
  const time = fc.option(fc.nat(400), { nil: undefined });
  const agent = fc.constantFrom('hero', 'marco', 'nell', 'Brook/ann', 'x');
  const pddl = fc.constantFrom(
    '(at ?who gate)',
    '(seated ann)',
    '(has marco ring)',
    '(increase (coins ben) 1)',
    '(and)',
  );
  const action = fc.constantFrom(
    '(buy hero ann)',
    '(visit hero market gate)',
    '(walk hero market green)',
    '(sit ann)',
    '(visit ann market gate)',
  );
  const sound = {
    advance: { seconds: fc.nat(70), hold: fc.array(site, { maxLength: 1 }) },
    observe: { readings: fc.array(fc.record({ site, observability: fc.constantFrom(0, 0.4, 1) }), { maxLength: 2 }) },
    prepare: { milliseconds: fc.constant(0) },
    pin: { site, level: fc.option(fc.nat(4)) },
    setImportance: { site, importance: fc.constantFrom(0, 1) },
    setBudget: { budget: fc.option(fc.constant(0)) },
    upcoming: { site },
    facts: { site },
    agents: { site },
    accept: { site },
    forgotten: { site },
    possibleActions: { agent },
    act: { site, action },
    deny: { site, action },
    set: { site, effect: pddl },
    reveal: { site, condition: pddl, time },
    ask: { site, condition: pddl, from: time },
    history: { site, to: time },
    story: { agent, from: time },
    spawn: { site, type: agent },
    retire: { agent },
    send: { traveller: agent, to: site },
    belongings: { traveller: agent },
  };
  const calls = [...methodsOf('planning').keys()].map((method) =>
    fc.record(sound[method] ?? {}).map((params) => ({ method, params })),
  );
  const line = fc
    .tuple(fc.oneof(...calls), fc.nat(5), fc.nat(200), fc.jsonValue({ maxDepth: 2 }))
    .map(([{ method, params }, how, at, junk]) => {
      const text = request(method, params);
      if (how === 0) return text.slice(0, at % text.length) + JSON.stringify(junk) + text.slice((at % text.length) + 1);
      return how === 1 ? request(method, { ...params, [Object.keys(params)[0]]: junk }) : text;
    });
  const codes = new Set();
  for (const [index, each] of fc.sample(line, { seed: 11, numRuns: Number(process.env.RUNS ?? 600) }).entries()) {
    if (index % 150 === 0) await host.dispatch('open', { path: VALLEY, seed: index });
    const reply = JSON.parse(String((await replyTo(each, host.dispatch)) ?? '{}'));
    expect(reply.error?.code, `${each}: ${reply.error?.message}`).not.toBe(RPC_ERROR.internal);
    codes.add(reply.error?.code);
  }
  expect([...codes]).toEqual(
    expect.arrayContaining([undefined, RPC_ERROR.parse, RPC_ERROR.argument, RPC_ERROR.refused]),
  );
});

test('an id comes back as it was written, however long its number', async () => {
  const ask = (id: string, method = '"time"') =>
    `{"params":{"id":7}, "i\\u0064" : ${id},"jsonrpc":"2.0","method":${method}}`;
  const idsIn = async (line: string) =>
    [...String(await replyTo(line, () => 0)).matchAll(/"id":(.*?),"(result|error)"/g)].map(([, id]) => id);
  const ids = ['9007199254740993', '"a,b"', '-18446744073709551615', '3', '0.10000000000000000001', '1e400'];
  for (const id of ids) expect([await idsIn(ask(id)), await idsIn(ask(id, '5'))]).toEqual([[id], [id]]);
  expect(await idsIn(`[[1,2],${ids.map((id) => ask(id))}]`)).toEqual(['null', ...ids]);
});
