import { expect, inject, test } from 'vitest';
import { ROUTES } from './routes/javascript';
import scenario from './scenario.json';
import { testRoutes } from './support/same-history';

test('the scenario fails only where it means to, and has events of many kinds', () => {
  const outcomes = inject('inNode');
  expect(outcomes.map(({ error }) => error?.code)).toEqual(scenario.map(({ fails }) => fails));
  const events = outcomes.flatMap(({ result }, index) => (scenario[index].method === 'advance' ? result : []));
  const kinds = events.map((event) => (event as { kind: string }).kind);
  expect(kinds).toEqual(expect.arrayContaining(['turn', 'alibi', 'level', 'focus', 'departure']));
});

testRoutes(ROUTES);
