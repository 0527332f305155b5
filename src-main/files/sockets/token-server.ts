/** A TCP server that only this computer can reach, and that admits only those who know its token. */

import { randomBytes } from 'node:crypto';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { HELLO_SECONDS, LATE_HELLO, MAX_HELLO_BYTES, NO_HELLO, refusalOf } from '../../api/rpc/hello';

export const LOOPBACK = '127.0.0.1';

/** A refused client has this long to read why. */
const FAREWELL_MS = 1000;

export interface Listening {
  server: Server;
  port: number;
  token: string;
}

/**
 * Listens on a port, by default a free one. `admit` gets each socket whose first line is a `hello` with the token. The
 * socket is paused, and that line is still to be read. Any other connection gets one error, and is closed.
 */
export async function listenWithToken(
  admit: (socket: Socket) => void,
  { port = 0, token = randomBytes(24).toString('hex') }: { port?: number; token?: string } = {},
): Promise<Listening> {
  const server = createServer({ noDelay: true, allowHalfOpen: true }, (socket) => vet(socket, token, admit));
  await new Promise<void>((resolve, reject) => server.on('error', reject).listen(port, LOOPBACK, resolve));
  return { server, port: (server.address() as AddressInfo).port, token };
}

function vet(socket: Socket, token: string, admit: (socket: Socket) => void): void {
  let received = Buffer.alloc(0);
  const timer = setTimeout(() => refuse(LATE_HELLO), HELLO_SECONDS * 1000);
  const endEarly = (): void => refuse(NO_HELLO);

  function stopReading(): void {
    clearTimeout(timer);
    socket.off('data', read).off('end', endEarly);
  }

  function refuse(reply: string): void {
    stopReading();
    socket.end(`${reply}\n`);
    setTimeout(() => socket.destroy(), FAREWELL_MS).unref();
  }

  function read(chunk: Buffer): void {
    received = Buffer.concat([received, chunk]);
    const end = received.subarray(0, MAX_HELLO_BYTES).indexOf('\n');
    if (end < 0 && received.length < MAX_HELLO_BYTES) return;
    const refusal = refusalOf(received.toString('utf8', 0, Math.max(end, 0)), token);
    if (refusal) refuse(refusal);
    else {
      stopReading();
      socket.pause().unshift(received);
      admit(socket.ref());
    }
  }

  timer.unref();
  socket.unref().on('data', read).on('end', endEarly);
  socket.on('error', () => socket.destroy()).on('close', stopReading);
}
