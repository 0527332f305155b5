import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../unit/support/temporary-folder';
import { ROUTES, runGodot } from './routes/godot';
import { droppingRelay } from './support/relay';
import { requireTools, testRoutes } from './support/same-history';
import { EXECUTABLE } from './support/tools';

const like = (pattern: RegExp) => expect.stringMatching(pattern);

async function seenBy(script: string, env?: NodeJS.ProcessEnv) {
  const printed = await runGodot(script, env);
  return JSON.parse(printed.slice(printed.indexOf('{')));
}

testRoutes(ROUTES);

test('the nodes follow a world, and each fault gives a clear error and loses nothing saved', async (context) => {
  requireTools(context, ['godot3-server']);
  const { port, token } = await droppingRelay();
  const lost = like(/^connection: the connection to the Alibi server was lost/);
  const server = join(temporaryFolder(), 'čaj 茶');
  symlinkSync(EXECUTABLE, server);
  const env = { ALIBI_SERVER: server, ALIBI_PORT: String(port), ALIBI_RELAY_TOKEN: token };
  const { extras, ...seen } = await seenBy('godot-game.gd', env);
  expect(extras[0]).toBeGreaterThan(0);
  expect(extras[0]).toBe(extras[1]);
  expect(seen).toEqual({
    agent: { off: expect.closeTo(0), turned: expect.closeTo(0), level: 2, stretched: expect.closeTo(0) },
    signals: {
      acted: true,
      requested: true,
      level_changed: true,
      turn_event: true,
      focus_event: true,
      roster_changed: true,
    },
    opensBroken: false,
    diagnostics: 1,
    timeAfterBroken: 330,
    map: { kind: 'crowd', agrees: true },
    waitsForDeadServer: false,
    opensFromPack: true,
    stepsWhenKilled: false,
    timeOfSave: 360,
    timeAfterReconnecting: 720,
    failures: [
      like(/^refused: .*walk hero hideout canyon/),
      like(/^project: .*\.pddl:\d+:\d+/s),
      lost,
      like(/^connection: there is no program "user:\/\/missing"/),
      like(/^connection: "\/bin\/false" did not start/),
      like(/^token: .*token/),
      lost,
    ],
  });
});

test('in the demo, the keys walk the player to the saloon, where a witness tells of the day', async (context) => {
  requireTools(context, ['godot3-server']);
  const { start, place, levels, said } = await seenBy('godot-demo.gd');
  expect([start, place, levels.sort()]).toEqual(['main-street', 'saloon', [1, 2]]);
  expect(said[0]).toMatch(/^"What have you seen today, \w+\?"$/);
  expect(said.slice(1)).toContainEqual(like(/^\d\d:\d\d +[A-Z][\w ]+: [A-Z]\w+ .+\.$/));
});
