import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { temporaryFolder } from '../support/temporary-folder';

const alibi = (cwd: string, ...args: string[]) =>
  spawnSync(process.execPath, [resolve('out/cli/alibi.cjs'), ...args], { cwd, encoding: 'utf8' });

it('writes the rovers beside what is there, and they run', () => {
  const folder = temporaryFolder({ 'notes.txt': 'mine' });
  expect(alibi(folder, 'init').status).toBe(0);
  expect(alibi(folder, 'simulate', '.', '--schedule', '1:3,3:1').status).toBe(0);
  expect(readFileSync(join(folder, 'notes.txt'), 'utf8')).toBe('mine');
});

it('writes nothing where it would replace a file or follow a link', () => {
  const folder = temporaryFolder({ 'a/problem.pddl': 'mine', 'b/keep': '' });
  symlinkSync(join(folder, 'elsewhere'), join(folder, 'b/alibi.json'));
  expect(alibi(folder, 'init', 'a')).toMatchObject({ status: 2, stderr: expect.stringContaining('problem.pddl') });
  expect(alibi(folder, 'init', 'b').status).toBe(2);
  expect(alibi(folder, 'init', 'b/keep').stderr).toContain('not a folder');
  expect(readdirSync(folder, { recursive: true }).sort()).toEqual([
    'a',
    'a/problem.pddl',
    'b',
    'b/alibi.json',
    'b/keep',
  ]);
});

it('names the examples where one is unknown', () => {
  const { examples } = JSON.parse(alibi('.', 'init', '--list', '--json').stdout);
  const { status, stderr } = alibi(temporaryFolder(), 'init', '--example', '../rovers');
  expect(status).toBe(2);
  expect(stderr).toContain(examples.map(({ example }) => example).join(', '));
  expect(stderr).toContain('handover');
});
