import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Backups } from '../../../src-main/files/backups';
import { RunStore } from '../../../src-main/files/run-store';
import { temporaryFolder } from '../support/temporary-folder';

const ROOT = '/worlds/rovers';
/** Where format 1 keeps level-1.pddl of that project. */
const STORED = '9da6e8bb6c8b34bc7c61a05a/8da498ea0cc2029dcac9d065.json';

test('the last change wins, and projects are kept apart', async () => {
  const backups = new Backups(temporaryFolder());
  for (const text of ['1', '2']) void backups.put(ROOT, { file: 'a', text, base: '0' });
  void backups.put(ROOT, { file: 'b', text: 'b' });
  void backups.put('/other', { file: 'a', text: 'other' });
  void backups.drop(ROOT, 'b');
  expect((await backups.list(ROOT)).backups).toEqual([{ file: 'a', text: '2', base: '0' }]);
});

test('a backup of format 1 is found and read', async () => {
  const backups = new Backups(temporaryFolder({ [STORED]: readFileSync('tests/fixtures/formats/backup-1.json') }));
  expect((await backups.list(ROOT)).backups).toEqual([
    { file: 'level-1.pddl', text: '(define (domain café)\n  (:predicates (at ?r', base: '(define (domain café))\n' },
  ]);
});

test.each(['{"format":2,"texts":[]}', '{"format":1,"te'])('%s is set aside, never overwritten', async (stored) => {
  const folder = temporaryFolder({ [STORED]: stored });
  const backups = new Backups(folder);
  const { backups: read, setAside } = await backups.list(ROOT);
  expect([read, setAside]).toEqual([[], [{ path: expect.any(String), isNewer: stored.includes('2') }]]);
  await backups.put(ROOT, { file: 'level-1.pddl', text: 'new' });
  expect(readFileSync(setAside[0].path, 'utf8')).toBe(stored);
});

test('runs are kept for each project, and no later file replaces one that was set aside', async () => {
  const store = new RunStore(join(temporaryFolder(), 'runs'));
  await Promise.all([store.put('/a', 'first'), store.put('/b', 'other'), store.put('/a', 'second')]);
  expect([await store.read('/a'), await store.read('/b')]).toEqual(['second', 'other']);
  const aside = await store.setAside('/a');
  await Promise.all([store.put('/a', 'third'), store.put('/b', undefined)]);
  expect([await store.read('/a'), await store.read('/b')]).toEqual(['third', undefined]);
  expect(readFileSync(aside, 'utf8')).toBe('second');
});
