import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveFile } from '../../../src-main/files/save';
import { temporaryFolder } from '../support/temporary-folder';

test('replaces the file that a link leads to, keeping its permissions', async () => {
  const root = temporaryFolder({ 'real/a.pddl': 'old' });
  const [real, link] = [join(root, 'real/a.pddl'), join(root, 'link.pddl')];
  chmodSync(real, 0o764);
  symlinkSync('real/a.pddl', link);
  const { ino } = statSync(real);
  await saveFile(link, 'new');
  expect(readFileSync(real, 'utf8')).toBe('new');
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(statSync(real).mode & 0o777).toBe(0o764);
  expect(statSync(real).ino).not.toBe(ino);
  expect(readdirSync(join(root, 'real'))).toEqual(['a.pddl']);
});

test('a disk that fills up half way leaves the old file and nothing else', async () => {
  const root = temporaryFolder({ a: 'old' });
  function* fillingUp() {
    yield 'half';
    throw Object.assign(new Error('ENOSPC'), { code: 'ENOSPC', syscall: 'write' });
  }
  await expect(saveFile(join(root, 'a'), fillingUp())).rejects.toThrow('the disk is full');
  expect(readFileSync(join(root, 'a'), 'utf8')).toBe('old');
  expect(readdirSync(root)).toEqual(['a']);
});

// Root may write anywhere.
test.skipIf(process.getuid?.() === 0).each([
  ['the file', 'a', 0o444],
  ['its folder', '.', 0o555],
])('is refused where %s is read-only', async (_, locked, mode) => {
  const root = temporaryFolder({ a: 'old' });
  chmodSync(join(root, locked), mode);
  const outcome = await saveFile(join(root, 'a'), 'new').catch((error) => error.message);
  chmodSync(root, 0o755);
  expect(outcome).toContain('read-only');
  expect(readFileSync(join(root, 'a'), 'utf8')).toBe('old');
});

test('names a missing folder, and a folder in the way', async () => {
  const root = temporaryFolder();
  await expect(saveFile(join(root, 'no/a'), '')).rejects.toThrow('no such file or folder');
  await expect(saveFile(root, '')).rejects.toThrow('this is a folder');
});
