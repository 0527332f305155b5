import { AlibiError } from '../../api/error';
import { EXIT } from '../process/exit-status';
import { CommandFailure } from '../process/output';
import { standardOutput } from '../process/standard-output';
import { Host } from './host';
import { errorReply, RPC_ERROR, replyTo } from './json-rpc';
import { linesOf, MAX_REQUEST_BYTES } from './lines';

/** Answers requests in order, until standard input ends or standard output takes no more. */
export async function serve(path: string | undefined, timeLimit: number): Promise<void> {
  const host = new Host(timeLimit);
  try {
    if (path !== undefined) host.open({ path });
  } catch (error) {
    if (!(error instanceof AlibiError)) throw error;
    throw new CommandFailure(error.message, error.code === 'limit' ? EXIT.undecided : EXIT.badInput);
  }
  standardOutput.watchStream();
  for await (const line of linesOf(process.stdin)) {
    const reply =
      line === undefined
        ? errorReply(RPC_ERROR.request, `this line passes the limit of ${MAX_REQUEST_BYTES / 2 ** 20} MB`)
        : await replyTo(line, host.dispatch);
    if (reply && (await new Promise((done) => process.stdout.write(`${reply}\n`, done)))) return;
  }
}
