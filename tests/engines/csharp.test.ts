import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../unit/support/temporary-folder';
import { ROUTES, runCsharp } from './routes/csharp';
import { droppingRelay } from './support/relay';
import { requireTools, testRoutes } from './support/same-history';
import { EXECUTABLE, ROOT } from './support/tools';

const seenBy = async (...args: string[]) => JSON.parse(await runCsharp(...args));
const like = (pattern: RegExp) => expect.stringMatching(pattern);

testRoutes(ROUTES);

for (const [index, engine] of [EXECUTABLE, 'library'].entries()) {
  test(`${ROUTES[index].name} has typed events and errors, and reads positions without allocating`, async (context) => {
    requireTools(context, ROUTES[index].needs);
    const seen = await seenBy('game', engine);
    expect(seen.planning).toEqual({
      watched: ['(at hero south-street) True'],
      witnesses: expect.arrayContaining(['abe']),
      money: 30,
      agents: 41,
      positionsAgree: true,
      positionBytes: 0,
      frameBytes: 0,
      wrongSite: like(/^AlibiRefusedException: .*Nowhere/),
      notANumber: 'AlibiArgumentException: seconds: expected a number, and not NaN',
      wrongObserver: like(/^AlibiArgumentException: observer/),
      brokenProject: like(/^AlibiProjectException: .*\.pddl:\d+:\d+/s),
      wrongKind: 'AlibiArgumentException: this is a units project, and not a planning world',
      diagnostics: expect.arrayContaining([like(/\.pddl Error$/)]),
      time: 300,
    });
    expect(seen.map).toMatchObject({ bodiesAgree: true, bodyBytes: 0, shape: 'Person', overlaysAreTyped: true });
    expect(seen.map.bodies).toBeGreaterThan(0);
    expect(seen.extrasAgree).toBe(true);
    expect(seen.replacedWorld).toMatch(/^ObjectDisposedException: the engine has opened another world/);
  });
}

test('a C# game gets a clear error from each fault, and loses nothing that it saved', async (context) => {
  requireTools(context, ['dotnet']);
  const { port, token } = await droppingRelay();
  const killed = like(
    /^AlibiConnectionException: the Alibi server has ended with the status 137; .*open the last save/,
  );
  expect(await seenBy('faults', EXECUTABLE, String(port), token, join(temporaryFolder(), 'bread.run.json'))).toEqual({
    wrongToken: like(/^AlibiTokenException: .*token/),
    dropped: like(/^AlibiConnectionException: the connection .* was lost; call Reconnect/),
    timeAfterReconnecting: 720,
    frameBytes: 0,
    killed: [killed, killed],
    timeOfSave: 360,
    noProgram: like(/^AlibiConnectionException: ".*missing" could not be started/),
    noLibrary: like(/^AlibiConnectionException: the C library "alibi" could not be loaded/),
  });
});

test('the C# bindings of a project with awkward names compile, and drive its world', async (context) => {
  requireTools(context, ['dotnet']);
  const { sites } = JSON.parse(readFileSync(join(ROOT, 'tests/fixtures/odd-names/alibi.json'), 'utf8'));
  expect(await seenBy('bindings', EXECUTABLE)).toEqual({
    facts: expect.objectContaining({
      '(at class čajovna)': 'true',
      "(likes o'brien 🐱)": 'true',
      '(money class)': like(/^1\.0000001/),
    }),
    who: ['class'],
    resident: 'class',
    sites: sites.map(({ name }: { name: string }) => name),
    injection: like(/^AlibiArgumentException: .* is not the name of an object/),
  });
});

test("Unity's behaviour steps a world, with a stand-in for Unity", async (context) => {
  requireTools(context, ['dotnet']);
  const { turns, ...seen } = await seenBy('unity', EXECUTABLE);
  expect(seen).toEqual({ time: 1200, agents: 41 });
  expect(turns).toBeGreaterThan(0);
});

test('the package uses no reflection, which stripping would break, and has no .meta file without its file', () => {
  const folder = join(ROOT, 'integrations/csharp');
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) => !file.includes('~'));
  for (const file of files.filter((each) => each.endsWith('.cs')))
    expect(readFileSync(join(folder, file), 'utf8'), file).not.toMatch(
      /Reflection|typeof\(|GetType\(|Activator|\bdynamic /,
    );
  expect(files.filter((file) => file.endsWith('.meta') && !files.includes(file.slice(0, -5)))).toEqual([]);
});
