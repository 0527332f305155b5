import { readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ProjectFiles } from '../../../src-main/files/project-files';
import { temporaryFolder } from '../support/temporary-folder';

test('a save never overwrites a change that the editor has not seen', async () => {
  const files = new ProjectFiles(temporaryFolder({ a: 'one' }));
  writeFileSync(join(files.root, 'a'), 'two');
  expect(await files.save('a', 'mine', 'one')).toMatchObject({ status: 'changed', disk: { text: 'two' } });
  expect(files.read('a')?.text).toBe('two');
  expect(await files.save('a', 'mine', 'two')).toMatchObject({ status: 'saved' });
});

test('the format outlasts the last accent, the last line end and the file itself', async () => {
  const files = new ProjectFiles(temporaryFolder({ a: Buffer.from('é\r\n', 'latin1') }));
  await files.save('a', 'e', 'é\n');
  await files.save('a', 'è\n', 'e');
  expect(readFileSync(join(files.root, 'a'), 'latin1')).toBe('è\r\n');
  rmSync(join(files.root, 'a'));
  await files.save('a', 'à\n', 'è\n');
  expect(readFileSync(join(files.root, 'a'), 'latin1')).toBe('à\r\n');
});

test('a renamed file keeps its format, and replaces nothing', async () => {
  const files = new ProjectFiles(temporaryFolder({ a: '\ufeffa\r\n', b: 'b' }));
  await expect(files.rename('a', 'b')).rejects.toThrow('already exists');
  await expect(files.create('b', '')).rejects.toThrow('already exists');
  await files.rename('a', 'sub/c');
  expect(files.read('sub/c')).toEqual({ text: 'a\n', format: 'UTF-8 with BOM · CRLF' });
  expect(files.read('b')?.text).toBe('b');
});

test.each(['../outside', '../new', 'link', 'dangling', 'up/outside', 'up/new'])('%s is out of reach', async (file) => {
  const outer = temporaryFolder({ outside: 'outside', 'project/a': 'a' });
  const files = new ProjectFiles(join(outer, 'project'));
  symlinkSync('../outside', join(files.root, 'link'));
  symlinkSync('../new', join(files.root, 'dangling'));
  symlinkSync('..', join(files.root, 'up'));
  expect(() => files.read(file)).toThrow('outside the project');
  await expect(files.save(file, 'x', 'outside')).rejects.toThrow('outside the project');
  await expect(files.create(file, 'x')).rejects.toThrow();
  await expect(files.rename('a', file)).rejects.toThrow();
  expect(readdirSync(outer)).toEqual(['outside', 'project']);
  expect(readFileSync(join(outer, 'outside'), 'utf8')).toBe('outside');
});

test('a picture is not opened as text', () => {
  const files = new ProjectFiles(
    temporaryFolder({ 'a.png': Buffer.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0', 'latin1') }),
  );
  expect(() => files.read('a.png')).toThrow('not a text file');
});

test('a name that is stored decomposed is saved, guarded and renamed under its composed one', async () => {
  const files = new ProjectFiles(temporaryFolder({ ['île/café'.normalize('NFD')]: 'old', other: '' }));
  expect(await files.save('île/café', 'new', 'old')).toMatchObject({ status: 'saved' });
  expect(readFileSync(join(files.root, 'île/café'.normalize('NFD')), 'utf8')).toBe('new');
  await expect(files.create('île/café', '')).rejects.toThrow('already exists');
  await expect(files.rename('other', 'île/café')).rejects.toThrow('already exists');
  await files.rename('île/café', 'île/tea');
  expect(readdirSync(join(files.root, 'île'.normalize('NFD')))).toEqual(['tea']);
  expect(readdirSync(files.root)).toHaveLength(2);
});

test('a format that the bytes no longer show follows a rename, and a new file does not inherit one', async () => {
  const files = new ProjectFiles(temporaryFolder({ 'old/a': Buffer.from('é\r\n', 'latin1') }));
  await files.save('old/a', 'e', 'é\n');
  await files.rename('old', 'new');
  expect(files.read('new/a')?.format).toBe('Windows-1252 · CRLF');
  rmSync(join(files.root, 'new/a'));
  await files.create('new/a', '');
  expect(files.read('new/a')?.format).toBe('UTF-8 · LF');
});
