/** A TCP server that only this computer can reach, and that admits only those who know its token. */

import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { errorReply, RPC_ERROR } from '../../api/rpc/json-rpc';

export const LOOPBACK = '127.0.0.1';

const HELLO_SECONDS = 10;
const MAX_HELLO_BYTES = 4096;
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
  const timer = setTimeout(() => refuse(`no "hello" came within ${HELLO_SECONDS} seconds`), HELLO_SECONDS * 1000);
  const endEarly = (): void => refuse('the first line must be a "hello" request with the token');

  function stopReading(): void {
    clearTimeout(timer);
    socket.off('data', read).off('end', endEarly);
  }

  function refuse(message: string, id?: string): void {
    stopReading();
    socket.end(`${errorReply(RPC_ERROR.token, message, id)}\n`);
    setTimeout(() => socket.destroy(), FAREWELL_MS).unref();
  }

  function read(chunk: Buffer): void {
    received = Buffer.concat([received, chunk]);
    const end = received.subarray(0, MAX_HELLO_BYTES).indexOf('\n');
    if (end < 0 && received.length < MAX_HELLO_BYTES) return;
    const hello = helloIn(received.toString('utf8', 0, Math.max(end, 0)));
    if (!hello) endEarly();
    else if (!isSame(hello.token, token)) refuse('the token is wrong', hello.id);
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

function helloIn(line: string): { token: string; id?: string } | undefined {
  try {
    const { method, params, id } = JSON.parse(line);
    if (method !== 'hello' || typeof params.token !== 'string') return undefined;
    return { token: params.token, id: JSON.stringify(id) };
  } catch {
    return undefined;
  }
}

/** It takes the same time however much of a guess is right. */
function isSame(given: string, token: string): boolean {
  const [first, second] = [given, token].map((each) => createHash('sha256').update(each).digest());
  return timingSafeEqual(first, second);
}
