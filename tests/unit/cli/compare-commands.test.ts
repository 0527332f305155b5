import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'alibi-compare-'));
afterAll(() => rmSync(folder, { recursive: true }));
const settings = {
  format: 1,
  kind: 'crowd',
  map: 'map.txt',
  groups: [{ name: 'all', agents: 16, from: [0, 0, 7, 5], to: [39, 0, 39, 5], mode: 'astar', speed: [0.8, 1.8] }],
  observer: { range: 3, path: [{ time: 0, at: [2, 3] }] },
  aggregation: { weights: { speed: 0 }, operators: { speed: 'min' } },
};
writeFileSync(join(folder, 'map.txt'), `${'.'.repeat(40)}\n`.repeat(6));
writeFileSync(
  join(folder, 'alibi.json'),
  `\uFEFF// Ours\n${JSON.stringify(settings, null, 2)}`.replaceAll('\n', '\r\n'),
);
const read = (file) => readFileSync(join(folder, file), 'utf8');

function alibi(command, ...args) {
  return alibiOn(folder, command, ...args);
}

function alibiOn(project, command, ...args) {
  const { status, stdout } = spawnSync(process.execPath, ['out/cli/alibi.cjs', command, project, ...args, '--json']);
  return { status, ...JSON.parse(`${stdout}`) };
}

it('writes the trajectory of everybody, in aggregates too', () => {
  const { levels } = alibi('run', '--seconds', '10', '--trajectory', join(folder, 'paths.txt'));
  const lines = read('paths.txt').trimEnd().split('\n');
  expect(levels.Aggregate).toBeGreaterThan(10);
  expect(lines.slice(0, 2)).toEqual(['# framerate: 20', '# id frame x/m y/m']);
  expect(lines).toHaveLength(2 + 16 * 201);
  expect(lines.at(-1)).toMatch(/^\d+ 200 \d+\.\d{3} \d\.\d{3}$/);
});

it('compares, and sweeps into a CSV file', () => {
  const { speedup, efficiency, error, noise } = alibi('compare', '--seconds', '45', '--seeds', '1');
  expect([speedup, efficiency, error, noise].every((figure) => figure > 0)).toBe(true);
  const sweep = ['--sweep', 'population=4,8', '--sweep', 'aggregation.largest=1,5', '--csv', join(folder, 'sweep.csv')];
  const { points } = alibi('compare', '--seconds', '2', '--seeds', '1', ...sweep);
  expect(points.map(({ comparison }) => comparison.counters[0].full.mean)).toEqual([4, 4, 8, 8]);
  expect(read('sweep.csv').match(/^\d+,\d+/gm)).toEqual(['4,1', '4,5', '8,1', '8,5']);
  expect(alibi('compare', '--seconds', '2', '--sweep', 'popluation=3').status).toBe(2);
});

it('stores better operators, and keeps the rest of the file as it was', () => {
  const { best } = alibi('operators', '--seconds', '45', '--write');
  expect(best.speed).not.toBe('min');
  expect(read('alibi.json')).toMatch(new RegExp(`^\uFEFF// Ours\r\n.*"speed": "${best.speed}",.*\r\n`, 's'));
});

it('runs and compares a planning world of many sites', () => {
  const valley = 'resources/embedding/valley';
  const { sites } = alibiOn(valley, 'run', '--seconds', '600', '--mode', 'full');
  const { full, adaptive } = alibiOn(valley, 'compare', '--seconds', '600', '--seeds', '1');
  expect(full.readings[0].census.at(-1)).toBe(sites.length);
  expect(adaptive.readings[0].census[0]).toBeGreaterThan(0);
});

it('exits 1 where a run found no alibi, and gives no error without counters', () => {
  const result = alibiOn('tests/fixtures/verdicts/no-rod', 'compare', '--seconds', '3600');
  expect(result).toMatchObject({ status: 1, failedRuns: 3, error: null });
});
