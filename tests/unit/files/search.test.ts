import { expect, test } from 'vitest';
import { UNWATCHED } from '../../../src-main/engine/base/job';
import { MAX_MATCHES, searchFolder } from '../../../src-main/files/search';
import { temporaryFolder } from '../support/temporary-folder';

const PLAIN = { matchCase: false, wholeWord: false, isPattern: false };

test.each([
  [{ text: 'at' }, ['a:1:2', 'a:2:7', 'b:1:1', 'sub/c:1:3']],
  [{ text: 'at', wholeWord: true }, ['a:1:2', 'b:1:1', 'sub/c:1:3']],
  [{ text: 'AT', matchCase: true }, ['b:1:1']],
  [{ text: '(been-at ?' }, ['a:2:1']],
  [{ text: 'é|x*$', isPattern: true }, ['sub/c:1:1']],
])('%j', (query, places) => {
  const root = temporaryFolder({
    a: '(at ?r)\r\n(been-at ?r)',
    b: 'stale at',
    'sub/c': Buffer.from('\ufeffé at', 'utf16le'),
    binary: 'at\0\0',
  });
  const { matches } = searchFolder(root, { ...PLAIN, ...query }, new Map([['b', 'AT']]), UNWATCHED);
  expect(matches.map(({ file, line, column }) => `${file}:${line}:${column}`)).toEqual(places);
});

test('says when there are more matches than it gives', () => {
  const root = temporaryFolder({ a: 'x\n'.repeat(MAX_MATCHES + 1) });
  const { matches, complete } = searchFolder(root, { ...PLAIN, text: 'x' }, new Map(), UNWATCHED);
  expect([matches.length, complete]).toEqual([MAX_MATCHES, false]);
});
