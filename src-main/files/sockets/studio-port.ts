import type { Socket } from 'node:net';
import { resolve } from 'node:path';
import { type Attachable, LINK_VERSION } from '../../api/rpc/studio-link';
import { linesOf } from './lines';
import { listGame } from './running-games';
import { listenWithToken } from './token-server';

/** A studio has this long to read the end of the run. */
const FAREWELL_MS = 1000;

export interface StudioPort {
  /** Lets the attached studios go, and takes the game off their list. */
  close(): void;
}

/** Lets studios of this user attach to a game. It never keeps the game's process alive. */
export async function openStudioPort({ link: newLink, path, ...game }: Attachable): Promise<StudioPort> {
  const farewells = new Set<() => void>();
  const admit = async (socket: Socket): Promise<void> => {
    const link = newLink();
    const farewell = (): void => {
      if (!farewells.delete(farewell)) return;
      socket.end(`${link.close()}\n`);
      setTimeout(() => socket.destroy(), FAREWELL_MS).unref();
    };
    farewells.add(farewell);
    try {
      for await (const line of linesOf(socket.unref())) {
        if (line === undefined || !farewells.has(farewell)) break;
        const reply = link.answer(line);
        // A studio that reads nothing is not read from either, so nothing piles up in the game.
        if (reply && (await new Promise((done) => socket.write(`${reply}\n`, done)))) break;
      }
    } catch {
      // The studio has gone, which is no fault of the game.
    }
    farewell();
  };
  const { server, ...address } = await listenWithToken(admit);
  server.unref();
  let unlist = (): void => {};
  const close = (): void => {
    process.off('exit', close);
    unlist();
    server.close();
    for (const farewell of farewells) farewell();
  };
  process.on('exit', close);
  try {
    unlist = listGame({ protocol: LINK_VERSION, ...address, pid: process.pid, ...game, path: path && resolve(path) });
  } catch (error) {
    close();
    throw error;
  }
  return { close };
}
