import { AlibiError } from '../../api/error';
import { type Dispatch, type Reply, replyTo } from '../../api/rpc/json-rpc';
import { EXIT } from '../process/exit-status';
import { CommandFailure } from '../process/output';
import { standardOutput } from '../process/standard-output';
import { converse } from './conversation';
import { Host } from './host';
import { type ListenOptions, listen } from './listen';

export interface ServeOptions extends ListenOptions {
  timeLimit: number;
  listen?: boolean;
}

/** Answers requests on standard input and output, or with `listen` on a port, until the game has gone or says `quit`. */
export async function serve(path: string | undefined, options: ServeOptions): Promise<void> {
  if (!options.listen && (options.port ?? options.connectionFile ?? options.linger) !== undefined)
    throw new CommandFailure('--port, --connection-file and --linger need --listen');
  const host = new Host(options.timeLimit);
  try {
    if (path !== undefined) await host.dispatch('open', { path });
  } catch (error) {
    if (!(error instanceof AlibiError)) throw error;
    throw new CommandFailure(error.message, error.code === 'limit' ? EXIT.undecided : EXIT.badInput);
  }
  let hasQuit = false;
  const dispatch: Dispatch = (method, params) => {
    if (method !== 'quit') return host.dispatch(method, params);
    hasQuit = true;
    return null;
  };
  const answer = (line: string): Promise<Reply> => replyTo(line, dispatch);
  if (options.listen) return listen(answer, () => hasQuit, options);
  standardOutput.watchStream();
  await converse(process.stdin, process.stdout, answer, () => hasQuit);
}
