import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, expect, test, vi } from 'vitest';
import { type PlanOptions, plan } from '../../../src-main/cli/actions/plan';
import { CASES, textOf } from '../support/pddl-text';

const folder = mkdtempSync(join(tmpdir(), 'alibi-plan-'));
const DOMAIN = join(CASES, '14-partial-action-costs', 'domain.pddl');
const PROBLEM = join(CASES, '14-partial-action-costs', 'problem.pddl');
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

function planned(domain: string, problem: string, options: PlanOptions) {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  plan(domain, problem, options);
  return { output: write.mock.calls.map(([text]) => text).join(''), status: process.exitCode ?? 0 };
}

test('prints one action a line, closed by the cost', () => {
  expect(planned(DOMAIN, PROBLEM, { optimal: true })).toEqual({
    output: expect.stringMatching(/^(\(.*\)\n)+; cost = 5\n$/),
    status: 0,
  });
});

test('exits 1 and names a goal that is out of reach', () => {
  const problem = join(folder, 'never.pddl');
  writeFileSync(problem, textOf(PROBLEM).replace(/\(:goal[\s\S]*/, '(:goal (= ash oak)))'));
  expect(planned(DOMAIN, problem, {})).toEqual({ output: expect.stringContaining('(= ash oak)'), status: 1 });
});

test('exits 3 when the time is up', () => {
  const { output, status } = planned('src-main/cli/warm-up/domain.pddl', 'src-main/cli/warm-up/problem.pddl', {
    timeLimit: Number.MIN_VALUE,
    json: true,
  });
  expect([JSON.parse(output).limit, status]).toEqual(['time', 3]);
});

test.each<PlanOptions>([
  { optimal: true, heuristic: 'ff' },
  { search: 'greedy', weight: 3 },
  { search: 'breadth-first', heuristic: 'hmax' },
])('refuses %o as bad usage', (options) => {
  expect(() => planned(DOMAIN, PROBLEM, options)).toThrow(expect.objectContaining({ status: 2 }));
});
