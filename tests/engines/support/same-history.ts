import { expect, inject, type TestContext, test } from 'vitest';
import { temporaryFolder } from '../../unit/support/temporary-folder';
import scenario from '../scenario.json';
import { type Outcome, outcomesOf, type Route } from './route';
import { missingOf, type Tool } from './tools';

declare module 'vitest' {
  interface ProvidedContext {
    inNode: Outcome[];
  }
}

const START = scenario.slice(
  0,
  scenario.findIndex(({ method }) => method === 'frames'),
);

/** Skips a test whose programs are missing, and says which. Where `CI` is set, the test fails instead. */
export function requireTools({ skip, task }: TestContext, tools: Tool[]): void {
  const missing = missingOf(tools);
  if (!missing) return;
  if (process.env.CI) throw new Error(missing);
  console.warn(`Skipped "${task.name}": ${missing}.`);
  skip(missing);
}

/** Adds a test for each route: every step of the scenario gives what it gives through the library in Node. */
export function testRoutes(routes: Route[]): void {
  for (const route of routes) {
    test(`${route.name} gives the same history as the library in Node`, async (context) => {
      requireTools(context, route.needs);
      const steps = route.playsOnlyStart ? START : scenario;
      const outcomes = await outcomesOf(route, steps, temporaryFolder());
      for (const [index, { method }] of steps.entries()) {
        const [given, wanted] = [outcomes, inject('inNode')].map((each) => comparable(method, each[index]));
        expect(within(route.tolerance ?? 0, given, wanted), `step ${index}, ${method}`).toEqual(wanted);
      }
      expect(outcomes).toHaveLength(steps.length);
    });
  }
}

/** Leaves out measured times, and takes positions as the 32-bit numbers that they are. */
function comparable(method: string, { result = null, error }: Outcome = { result: 'nothing was printed' }): unknown {
  if (error) return { code: error.code, message: error.message };
  return JSON.parse(JSON.stringify(result), (key, value) => {
    if (key === 'milliseconds' || key === 'cost') return undefined;
    return method === 'positions' && typeof value === 'number' ? Math.fround(value) : value;
  });
}

/** `given`, with the wanted number in place of each that is close enough to it. */
function within(tolerance: number, given: unknown, wanted: unknown): unknown {
  if (typeof given === 'number' && typeof wanted === 'number')
    return Math.abs(given - wanted) <= tolerance * Math.max(1, Math.abs(wanted)) ? wanted : given;
  if (tolerance === 0 || !given || !wanted || typeof given !== 'object') return given;
  const entries = Object.entries(given).map(([key, value]) => [
    key,
    within(tolerance, value, Reflect.get(wanted, key)),
  ]);
  return Array.isArray(given) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
}
