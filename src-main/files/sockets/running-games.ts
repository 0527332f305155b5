/** The list of the games that let a studio attach: a folder of connection files that only the user can read. */

import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import type { RunningGame } from '../../contract/games';
import { type Connection, readConnectionFile, removeQuietly, writeConnectionFile } from './connection-file';

const FILE_NAME = /^[\w-]+\.json$/;

const gameSchema = z.object({ name: z.string(), kind: z.string(), project: z.string(), path: z.string().optional() });

function gamesFolder(): string {
  return process.env.ALIBI_GAMES_FOLDER || join(homedir(), '.alibi-studio', 'games');
}

/** Lists a game of this process. Returns the function that takes it off the list. */
export function listGame(game: Connection & z.infer<typeof gameSchema>): () => void {
  mkdirSync(gamesFolder(), { recursive: true, mode: 0o700 });
  return writeConnectionFile(join(gamesFolder(), `${game.pid}-${randomBytes(4).toString('hex')}.json`), game);
}

/** The listed games without their tokens. It removes the files of those that were killed. */
export function runningGames(): RunningGame[] {
  return fileNames().flatMap((id) => {
    const connection = connectionOf(id);
    const game = gameSchema.safeParse(connection).data;
    if (!connection || !game) return [];
    if (isRunning(connection.pid)) return [{ id, pid: connection.pid, ...game }];
    removeQuietly(join(gamesFolder(), id));
    return [];
  });
}

export function connectionOf(id: string): Connection | undefined {
  return FILE_NAME.test(id) ? readConnectionFile(join(gamesFolder(), id)) : undefined;
}

function fileNames(): string[] {
  try {
    return readdirSync(gamesFolder()).sort();
  } catch {
    return [];
  }
}

/** The signal 0 only asks. It fails too where another user's process has taken over the id. */
function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
