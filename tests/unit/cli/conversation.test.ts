import { Readable, Writable } from 'node:stream';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { converse } from '../../../src-main/cli/serve/conversation';

beforeEach(() => void vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => void vi.useRealTimers());

/** The writes that these chunks lead to. A request is its own reply, `slow` takes a second, and `quit` ends. */
async function writesFor(...chunks: string[]): Promise<string[]> {
  const writes: string[] = [];
  const output = new Writable({
    writev(parts, done) {
      writes.push(parts.map(({ chunk }) => chunk).join(''));
      done();
    },
  });
  let hasQuit = false;
  const answer = async (line: string) => {
    if (line === 'slow') vi.advanceTimersByTime(1000);
    hasQuit = line === 'quit';
    return line === 'notify' ? undefined : line;
  };
  await converse(Readable.from(chunks.map((chunk) => Buffer.from(chunk))), output, answer, () => hasQuit);
  return writes;
}

test.each([
  ['requests that come together are answered in one write', ['a\nb\nnotify\n', 'c\n'], ['a\nb\n', 'c\n']],
  ['a reply does not wait for the rest of a request', ['a\nb', 'c'], ['a\n', 'bc\n']],
  ['a slow reply waits for no other', ['a\nslow\nb\nc\n'], ['a\nslow\n', 'b\nc\n']],
  ['the last replies are written before the end', ['a\nquit\nb\n'], ['a\nquit\n']],
])('%s', async (_, chunks, writes) => expect(await writesFor(...chunks)).toEqual(writes));
