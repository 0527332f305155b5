import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import { LINK_VERSION } from '../../api/rpc/studio-link';
import type { GameConnection } from '../../api/studio/attachment';
import { Refusal } from '../../engine/base/refusal';
import { linesOf } from './lines';
import { connectionOf } from './running-games';
import { LOOPBACK } from './token-server';

/** A feed may hold a whole project and a saved run. */
const MAX_REPLY_BYTES = 400 * 2 ** 20;

/** Connects to one of the `runningGames`. It does not wait for the game to answer. */
export async function connectToGame(id: string): Promise<GameConnection> {
  const listed = connectionOf(id);
  if (!listed) throw new Refusal('that game has ended');
  if (listed.protocol !== LINK_VERSION)
    throw new Refusal('that game has a version of Alibi Studio that this one cannot attach to');
  const socket = connect({ host: LOOPBACK, port: listed.port, noDelay: true });
  await once(socket, 'connect').catch(() => {
    throw new Refusal('that game no longer lets the studio attach');
  });
  return new SocketConnection(socket, listed.token);
}

/** One request must be answered before the next is made. */
class SocketConnection implements GameConnection {
  farewell: unknown;
  private readonly lines: AsyncGenerator<string | undefined>;
  private greeted: Promise<unknown> | undefined;

  constructor(
    private readonly socket: Socket,
    private readonly token: string,
  ) {
    this.lines = linesOf(
      socket.on('error', () => {}),
      MAX_REPLY_BYTES,
    );
  }

  async request(method: string, params: object): Promise<unknown> {
    this.greeted ??= this.exchange('hello', { token: this.token });
    return (await this.greeted) && this.exchange(method, params);
  }

  close(): void {
    this.socket.destroy();
  }

  private async exchange(method: string, params: object): Promise<unknown> {
    if (this.socket.writable) this.socket.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })}\n`);
    const { value: line } = await this.lines.next().catch(() => ({ value: undefined }));
    const reply = parsed(line);
    if (reply.error) throw new Refusal(reply.error.message);
    if (reply.method === 'end') this.farewell = reply.params;
    return reply.result;
  }
}

/** A game that is killed may leave half a line, which counts as none. */
function parsed(line = ''): { result?: unknown; error?: { message: string }; method?: string; params?: unknown } {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}
