import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'alibi-case-'));
afterAll(() => rmSync(folder, { recursive: true }));

function alibi(line: string) {
  const words = Array.from(line.matchAll(/"([^"]*)"|\S+/g), ([word, quoted]) => quoted ?? word);
  const args = words.map((word) => (word === 'case.json' ? join(folder, word) : word));
  return spawnSync(process.execPath, ['out/cli/alibi.cjs', ...args], { encoding: 'utf8' });
}

test('the commands of the worked case print what the guide shows', () => {
  const page = readFileSync('docs/guides/witnesses.md', 'utf8');
  const [[, simulate], ...queries] = page.matchAll(/^\$ alibi (.+)\n((?:day .*\n)*)/gm);
  expect(alibi(simulate).status).toBe(0);
  expect(queries).toHaveLength(3);
  for (const [, line, shown] of queries) expect(alibi(line).stdout).toBe(shown);
});

test('witnesses need a time, and only one question goes at once', () => {
  const query = 'query docs/examples/manor --schedule 1:2';
  expect(alibi(`${query} --witnesses "(wake ada)"`).stderr).toContain('--witnesses needs --at');
  expect(alibi(`${query} --agent ada --testimony ada`).stderr).toContain('only one of them');
});
