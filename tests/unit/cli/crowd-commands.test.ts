import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/temporary-folder';

function project(goal: string) {
  const stations = [{ name: 'till', at: [[2, 1]], gives: ['paid'] }];
  const groups = [{ name: 'guests', from: [1, 2], to: [4, 2], goal: [goal] }];
  const settings = JSON.stringify({ format: 1, kind: 'crowd', map: 'map.txt', stations, groups });
  return temporaryFolder({ 'alibi.json': settings, 'map.txt': `\ufeff${'......\r\n'.repeat(4)}` });
}

function alibi(...args: string[]) {
  const { status, stdout } = spawnSync(process.execPath, ['out/cli/alibi.cjs', ...args, '--json'], {
    encoding: 'utf8',
  });
  return { ...JSON.parse(stdout), status };
}

test('routes prints the visits, and ends with 1 where a group falls back', () => {
  expect(alibi('routes', project('paid'))).toMatchObject({
    status: 0,
    groups: [
      {
        mode: 'planning',
        legs: [
          { to: 'till', waypoints: [[2, 1]] },
          { to: '[4, 2]', moves: 2 },
        ],
      },
    ],
  });
  expect(alibi('routes', project('fed'))).toMatchObject({ status: 1, groups: [{ asked: 'planning', mode: 'astar' }] });
});

test("export writes a group's PDDL, which plan solves", () => {
  const root = project('paid');
  const { files } = alibi('export', root, '--out', join(root, 'pddl'));
  expect(alibi('plan', ...files).plan).toContain('(use-till c2-1)');
  expect(alibi('export', root, '--out', root, '--group', 'guest')).toMatchObject({
    status: 2,
    error: expect.stringContaining('"guests"'),
  });
});

test('avoid --write keeps the encoding of the map', () => {
  const root = project('paid');
  expect(alibi('avoid', root, '--write').cells).toHaveLength(16);
  expect(readFileSync(join(root, 'map.txt'), 'utf8')).toBe('\ufeff~~~~~~\r\n~....~\r\n~....~\r\n~~~~~~\r\n');
});
