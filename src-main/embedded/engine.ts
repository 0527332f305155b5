/** The script inside the C library. `integrations/c/src/script.c` calls its exports. */
import { type Reply, RPC_ERROR } from '../api/rpc/json-rpc';
import { Server } from '../api/rpc/server';
import type { Attachable } from '../api/rpc/studio-link';
import { GameDisk, type NativeFiles } from './game-disk';
import { type NativeSockets, PolledPort } from './polled-port';

declare const alibiFiles: NativeFiles;
declare const alibiSockets: NativeSockets | undefined;

/** The same limits as those of `alibi serve` on a common computer. */
const TIME_LIMIT_SECONDS = 120;
const MOST_MAP_BYTES = 4 * 2 ** 30;
const DONE: Outcome = [0, '', ''];

/** The status and the message of `alibi.h`, and the reply. */
type Outcome = [status: number, message: string, reply: string | ArrayBufferLike];

const disk = new GameDisk(alibiFiles);
const server = new Server({
  timeLimit: TIME_LIMIT_SECONDS,
  disk,
  memory: { freeBytes: () => MOST_MAP_BYTES },
  offer: alibiSockets && offer,
});
let port: PolledPort | undefined;

export function call(request: string): Outcome {
  const outcome = outcomeOf(server.answer(request));
  port?.poll();
  return outcome;
}

/** It is called just before the engine is destroyed. */
export function end(): Outcome {
  offer(undefined);
  return DONE;
}

export function putFile(path: string, bytes: ArrayBuffer | undefined): Outcome {
  disk.put(path, bytes && new Uint8Array(bytes));
  return DONE;
}

export function positions(site: string | undefined): Outcome {
  return binary('positions', { site });
}

export function bodies(params = '{}'): Outcome {
  let given: unknown;
  try {
    given = JSON.parse(params);
  } catch (error) {
    return [RPC_ERROR.parse, `params: this is not JSON: ${(error as Error).message}`, ''];
  }
  if (typeof given === 'object' && !Array.isArray(given)) return binary('frame', given);
  return [RPC_ERROR.argument, 'params: expected an object', ''];
}

function offer(game: Attachable | undefined): void {
  const next = game && alibiSockets && new PolledPort(alibiSockets, game);
  port?.close();
  port = next;
}

function binary(method: string, params: object | null): Outcome {
  return call(JSON.stringify({ jsonrpc: '2.0', id: 0, method, params: { ...params, binary: true } }));
}

function outcomeOf(reply: Reply = ''): Outcome {
  if (typeof reply !== 'string') return [0, '', reply.buffer];
  // A long result is not parsed again unless it may be an error.
  const replies: { error?: { code: number; message: string } }[] = reply.includes('"error":{')
    ? [JSON.parse(reply)].flat()
    : [];
  const error = replies.find((each) => each.error)?.error;
  return [error?.code ?? 0, error?.message ?? '', reply];
}
