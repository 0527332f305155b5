import { expect, test } from 'vitest';
import { ROUTES, runGodot } from './routes/godot';
import { droppingRelay } from './support/relay';
import { requireTools, testRoutes } from './support/same-history';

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
  expect(await seenBy('godot-game.gd', { ALIBI_PORT: String(port), ALIBI_RELAY_TOKEN: token })).toEqual({
    agent: { off: expect.closeTo(0), turned: expect.closeTo(0), level: 2 },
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
    opensFromPack: true,
    stepsWhenKilled: false,
    timeOfSave: 360,
    timeAfterReconnecting: 720,
    failures: [
      like(/^refused: .*walk hero hideout canyon/),
      like(/^project: .*\.pddl:\d+:\d+/s),
      lost,
      like(/^connection: there is no program "user:\/\/missing"/),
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
