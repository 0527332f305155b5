import type { Writable } from 'node:stream';
import { errorReply, type Reply, RPC_ERROR } from '../../api/rpc/json-rpc';
import { linesOf, MAX_REQUEST_BYTES } from '../../files/sockets/lines';

/** Answers requests in order, until the input ends, the output takes no more, or `isOver` says so after a reply. */
export async function converse(
  input: AsyncIterable<Buffer>,
  output: Writable,
  answer: (line: string) => Promise<Reply>,
  isOver: () => boolean,
): Promise<void> {
  for await (const line of linesOf(input)) {
    const reply =
      line === undefined
        ? errorReply(RPC_ERROR.request, `this line passes the limit of ${MAX_REQUEST_BYTES / 2 ** 20} MB`)
        : await answer(line);
    const written = typeof reply === 'string' ? `${reply}\n` : reply;
    if (written && (await new Promise((done) => output.write(written, done)))) return;
    if (isOver()) return;
  }
}
