import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { temporaryFolder } from '../unit/support/temporary-folder';
import { ROUTES } from './routes/javascript';
import scenario from './scenario.json';
import { requireTools, testRoutes } from './support/same-history';
import { pathOf } from './support/tools';

test('the scenario fails only where it means to, and has events of many kinds', () => {
  const outcomes = inject('inNode');
  expect(outcomes.map(({ error }) => error?.code)).toEqual(scenario.map(({ fails }) => fails));
  const events = outcomes.flatMap(({ result }, index) => (scenario[index].method === 'advance' ? result : []));
  const kinds = events.map((event) => (event as { kind: string }).kind);
  expect(kinds).toEqual(expect.arrayContaining(['turn', 'alibi', 'level', 'focus', 'departure']));
});

testRoutes(ROUTES);

test("the manual's game for QuickJS runs", (context) => {
  requireTools(context, ['qjs']);
  const [, game] = /```js\n(.*?)```/s.exec(readFileSync('docs/guides/javascript-hosts.md', 'utf8')) ?? [];
  const cwd = temporaryFolder({ 'game.mjs': game, 'alibi.mjs': readFileSync('out/single/alibi.mjs') });
  cpSync('resources/examples/dry-gulch', join(cwd, 'town'), { recursive: true });
  expect(execFileSync(pathOf('qjs'), ['game.mjs'], { cwd, encoding: 'utf8' })).toMatch(/walks to.*41 agents at 600 s/s);
});
