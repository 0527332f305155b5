import type { Writable } from 'node:stream';
import { errorReply, type Reply, RPC_ERROR } from '../../api/rpc/json-rpc';
import { linesOf, MAX_REQUEST_BYTES } from '../../files/sockets/lines';

/** Once replies have taken this long or fill this much, they do not wait for those of further requests. */
const MOST_HELD_MS = 5;
const MOST_HELD_BYTES = 2 ** 20;

/** Answers requests in order, until the input ends, the output takes no more, or `isOver` says so after a reply. */
export async function converse(
  input: AsyncIterable<Buffer>,
  output: Writable,
  answer: (line: string) => Promise<Reply>,
  isOver: () => boolean,
): Promise<void> {
  // Waking the game costs more than a frame's work. So the replies to requests that came together go in one write.
  let held: { since: number; written: Promise<unknown> } | undefined;
  let isClosed = false;

  async function send(): Promise<void> {
    if (!held) return;
    output.uncork();
    if (await held.written) isClosed = true;
    held = undefined;
  }

  async function* chunks(): AsyncGenerator<Buffer> {
    for await (const chunk of input) {
      yield chunk;
      await send();
      if (isClosed) return;
    }
  }

  for await (const line of linesOf(chunks())) {
    if (isClosed) return;
    const since = held?.since ?? performance.now();
    const reply =
      line === undefined
        ? errorReply(RPC_ERROR.request, `this line passes the limit of ${MAX_REQUEST_BYTES / 2 ** 20} MB`)
        : await answer(line);
    if (reply) {
      if (!held) output.cork();
      const written = new Promise((done) => output.write(typeof reply === 'string' ? `${reply}\n` : reply, done));
      held = { since, written };
    }
    // Leaving this loop closes the input, which may be the output too.
    if (isOver() || performance.now() > since + MOST_HELD_MS || output.writableLength > MOST_HELD_BYTES) await send();
    if (isOver()) return;
  }
  await send();
}
