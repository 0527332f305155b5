import type { Socket } from 'node:net';
import { resolve } from 'node:path';
import type { Reply } from '../../api/rpc/json-rpc';
import { PROTOCOL_VERSION } from '../../api/rpc/server';
import { writeConnectionFile } from '../../files/sockets/connection-file';
import { listenWithToken } from '../../files/sockets/token-server';
import { CommandFailure, printText } from '../process/output';
import { converse } from './conversation';

const SHORTEST_TOKEN = 16;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const DEFAULT_LINGER_SECONDS = 60;

export interface ListenOptions {
  port?: number;
  connectionFile?: string;
  /** The seconds that the server waits for a client, at first and after the last one has gone. */
  linger?: number;
}

/** Answers the clients that know the token, one request at a time, until `isOver` says so or none comes in time. */
export async function listen(
  answer: (line: string) => Promise<Reply>,
  isOver: () => boolean,
  { port, connectionFile, linger = DEFAULT_LINGER_SECONDS }: ListenOptions,
): Promise<void> {
  const clients = new Set<Socket>();
  let latest: Promise<unknown> = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  let end = (): void => {};
  const ended = new Promise<void>((done) => {
    end = done;
  });
  const awaitClient = (): void => {
    timer = setTimeout(end, Math.min(linger * 1000, LONGEST_TIMER_MS)).unref();
  };
  const answerInTurn = (line: string): Promise<Reply> => {
    const reply = latest.then(() => answer(line));
    latest = reply;
    return reply;
  };
  const admit = async (socket: Socket): Promise<void> => {
    clearTimeout(timer);
    clients.add(socket);
    // A dropped connection ends only this conversation. The world waits for the next.
    await converse(socket, socket, answerInTurn, isOver).catch(() => {});
    clients.delete(socket);
    socket.destroy();
    if (isOver()) end();
    else if (clients.size === 0) awaitClient();
  };
  const { server, ...address } = await listenWithToken(admit, { port, token: givenToken() }).catch((error) => {
    if (!('syscall' in error)) throw error;
    const cause = error.code === 'EADDRINUSE' ? 'another program has it' : error.code;
    throw new CommandFailure(`cannot listen on port ${port ?? 0}: ${cause}; leave out --port to take a free one`);
  });
  try {
    const connection = { protocol: PROTOCOL_VERSION, ...address, pid: process.pid };
    if (connectionFile === undefined) printText(`${JSON.stringify(connection)}\n`);
    else writeConnectionFile(resolve(connectionFile), connection);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, end);
    awaitClient();
    await ended;
    // A save that is being written is finished first.
    await latest;
  } finally {
    server.close();
    for (const socket of clients) socket.destroy();
  }
}

function givenToken(): string | undefined {
  const token = process.env.ALIBI_TOKEN;
  if (token === undefined || token.length >= SHORTEST_TOKEN) return token;
  throw new CommandFailure(`ALIBI_TOKEN must have at least ${SHORTEST_TOKEN} characters; unset it for a random token`);
}
