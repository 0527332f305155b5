/** Lets studios attach to a game that uses the C library. `integrations/c/src/sockets.c` gives it its sockets. */

import { strFromU8 } from 'fflate';
import { AlibiError } from '../api/error';
import { HELLO_SECONDS, LATE_HELLO, MAX_HELLO_BYTES, NO_HELLO, refusalOf } from '../api/rpc/hello';
import { type Attachable, LINK_VERSION, type StudioLink } from '../api/rpc/studio-link';

const POLL_EVERY_MS = 10;
const MOST_CONNECTIONS = 16;
const MAX_REQUEST_BYTES = 128 * 2 ** 20;
const LINE_FEED = 10;

/** None of these waits. A socket goes by its number, and a text in place of a result says why there is none. */
export interface NativeSockets {
  /** `path` is made absolute, if it exists. */
  listen(path: string): { socket: number; port: number; token: string; pid: number; path?: string } | string;
  /** Writes a connection file of this name into the folder of games. */
  list(name: string, text: string): string | undefined;
  unlist(name: string): void;
  accept(listener: number): number | undefined;
  /** Gives `null` once the other end has gone, and nothing while no bytes have come. */
  receive(socket: number): ArrayBuffer | null | undefined;
  /** Gives the bytes that could not be sent yet, if any. */
  send(socket: number, data: string | ArrayBuffer): ArrayBuffer | undefined;
  close(socket: number): void;
}

interface Connection {
  socket: number;
  openedAt: number;
  /** It is absent until the token has been shown. */
  link?: StudioLink;
  /** The line that has not yet ended. */
  parts: Uint8Array[];
  size: number;
  unsent?: ArrayBuffer;
}

/** The library has no event loop, so the port is served at the end of the game's own calls. */
export class PolledPort {
  private readonly listener: number;
  private readonly token: string;
  private readonly file: string;
  private readonly connections = new Set<Connection>();
  private polledAt = 0;

  constructor(
    private readonly sockets: NativeSockets,
    private readonly game: Attachable,
  ) {
    const listening = sockets.listen(game.path ?? '');
    if (typeof listening === 'string') throw new AlibiError('refused', `no studio can attach: ${listening}`);
    const { socket, ...address } = listening;
    const { name, kind, project } = game;
    this.listener = socket;
    this.token = address.token;
    this.file = `${address.pid}-${address.port}.json`;
    const fault = sockets.list(this.file, JSON.stringify({ protocol: LINK_VERSION, ...address, name, kind, project }));
    if (fault === undefined) return;
    sockets.close(socket);
    throw new AlibiError('refused', `no studio can attach, since the list of games cannot be written: ${fault}`);
  }

  poll(): void {
    const now = performance.now();
    if (now < this.polledAt + POLL_EVERY_MS) return;
    this.polledAt = now;
    const socket = this.connections.size < MOST_CONNECTIONS ? this.sockets.accept(this.listener) : undefined;
    if (socket !== undefined) this.connections.add({ socket, openedAt: now, parts: [], size: 0 });
    for (const connection of this.connections) {
      this.serve(connection);
      const isLate = !connection.link && now > connection.openedAt + HELLO_SECONDS * 1000;
      if (isLate) this.drop(connection, LATE_HELLO);
    }
  }

  close(): void {
    for (const connection of this.connections) this.drop(connection);
    this.sockets.unlist(this.file);
    this.sockets.close(this.listener);
  }

  /** A studio sends a request only once it has the last reply. One that reads nothing is not read from either. */
  private serve(connection: Connection): void {
    const { sockets } = this;
    const { socket } = connection;
    connection.unsent &&= sockets.send(socket, connection.unsent);
    while (!connection.unsent) {
      const received = sockets.receive(socket);
      if (received === undefined) return;
      const chunk = new Uint8Array(received ?? new ArrayBuffer(0));
      connection.parts.push(chunk);
      connection.size += chunk.length;
      const isTooLong = connection.size > (connection.link ? MAX_REQUEST_BYTES : MAX_HELLO_BYTES);
      if (received === null || isTooLong) this.drop(connection, connection.link ? undefined : NO_HELLO);
      else if (chunk.includes(LINE_FEED)) this.answer(connection);
      else continue;
      return;
    }
  }

  private answer(connection: Connection): void {
    const line = takeLine(connection);
    const refusal = connection.link ? undefined : refusalOf(line, this.token);
    if (refusal) {
      this.drop(connection, refusal);
      return;
    }
    connection.link ??= this.game.link();
    const reply = connection.link.answer(line);
    if (reply) connection.unsent = this.sockets.send(connection.socket, `${reply}\n`);
  }

  private drop(connection: Connection, refusal?: string): void {
    if (!this.connections.delete(connection)) return;
    const last = connection.link?.close() ?? refusal;
    if (last && !connection.unsent) this.sockets.send(connection.socket, `${last}\n`);
    // Closing over an unread request would reset the connection, and might lose that last line.
    this.sockets.receive(connection.socket);
    this.sockets.close(connection.socket);
  }
}

function takeLine(connection: Connection): string {
  const bytes = new Uint8Array(connection.size);
  let offset = 0;
  for (const part of connection.parts.splice(0)) {
    bytes.set(part, offset);
    offset += part.length;
  }
  connection.size = 0;
  return strFromU8(bytes);
}
