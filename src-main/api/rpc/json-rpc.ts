import { z } from 'zod';
import { AlibiError, type ErrorCode } from '../error';
import { BinaryReply } from './binary-reply';
import { writtenIds } from './written-ids';

export const MAX_BATCH = 1000;

export const RPC_ERROR = {
  parse: -32700,
  request: -32600,
  method: -32601,
  argument: -32602,
  internal: -32603,
  project: 1,
  refused: 2,
  limit: 3,
  token: 4,
} satisfies Record<ErrorCode | 'parse' | 'request' | 'method' | 'internal' | 'token', number>;

export class UnknownMethod extends Error {}

export type Dispatch = (method: string, params: object) => unknown;

/** A line of JSON without its line feed, or the bytes of a binary reply. A notification gets none. */
export type Reply = string | Uint8Array | undefined;

/** The work on a line. It yields each call that is to be made, and is given its result or its error. */
type Replying<Result> = Generator<[method: string, params: object], Result, unknown>;

const requestSchema = z.object(
  {
    jsonrpc: z.literal('2.0', '"jsonrpc" must be "2.0"'),
    id: z.custom(isId, '"id" must be a string or a number').optional(),
    method: z.string('"method" must be a string'),
    params: z.custom<object | null>((value) => typeof value === 'object', '"params" must be an object').optional(),
  },
  'a request must be an object',
);

/** `id` is JSON text. */
export function errorReply(code: number, message: string, id = 'null', data?: object): string {
  return `{"jsonrpc":"2.0","id":${id},"error":${JSON.stringify({ code, message, data })}}`;
}

/** The reply to one line, where `dispatch` gives its results at once. It never throws. */
export function replyAtOnce(line: string, dispatch: Dispatch): Reply {
  const work = replying(line);
  let step = work.next();
  while (!step.done) {
    try {
      step = work.next(dispatch(...step.value));
    } catch (error) {
      step = work.throw(error);
    }
  }
  return step.value;
}

/** The same, where `dispatch` may give promises. */
export async function replyTo(line: string, dispatch: Dispatch): Promise<Reply> {
  const work = replying(line);
  let step = work.next();
  while (!step.done) {
    try {
      step = work.next(await dispatch(...step.value));
    } catch (error) {
      step = work.throw(error);
    }
  }
  return step.value;
}

function* replying(line: string): Replying<Reply> {
  const written = line.trim();
  if (written === '') return undefined;
  let message: unknown;
  try {
    message = JSON.parse(written);
  } catch (error) {
    return errorReply(RPC_ERROR.parse, `this line is not JSON: ${messageOf(error)}`);
  }
  if (!Array.isArray(message)) return yield* answer(message, idsOf([message], written)[0], false);
  if (message.length === 0 || message.length > MAX_BATCH)
    return errorReply(RPC_ERROR.request, `a batch holds 1 to ${MAX_BATCH} requests`);
  const replies: string[] = [];
  for (const [index, id] of idsOf(message, written).entries()) {
    const reply = yield* answer(message[index], id, true);
    if (typeof reply === 'string') replies.push(reply);
  }
  try {
    return replies.length > 0 ? `[${replies.join(',')}]` : undefined;
  } catch {
    return errorReply(RPC_ERROR.limit, 'the replies to this batch are too long for one line');
  }
}

function isId(value: unknown): boolean {
  return value === null || typeof value === 'string' || typeof value === 'number';
}

/** The id of each request of a line, as JSON text. A number that may have been rounded is taken as it was written. */
function idsOf(requests: unknown[], line: string): (string | undefined)[] {
  let written: string[] | undefined;
  return requests.map((request, index) => {
    const id = (request as { id?: unknown } | null)?.id;
    if (typeof id !== 'number' || Number.isSafeInteger(id)) return isId(id) ? JSON.stringify(id) : undefined;
    written ??= writtenIds(line);
    return written[index];
  });
}

function* answer(message: unknown, id: string | undefined, isInBatch: boolean): Replying<Reply> {
  const request = requestSchema.safeParse(message);
  if (!request.success) return errorReply(RPC_ERROR.request, request.error.issues[0].message, id);
  const { method, params } = request.data;
  let reply: Reply;
  try {
    if (Array.isArray(params) && params.length > 0)
      throw new AlibiError('argument', 'give "params" by name, as an object');
    const result = (yield [method, Array.isArray(params) ? {} : (params ?? {})]) ?? null;
    if (result instanceof BinaryReply && isInBatch)
      throw new AlibiError('argument', 'binary: a batch cannot hold a binary reply; send this request by itself');
    reply =
      result instanceof BinaryReply
        ? result.bytes(Number(id ?? 0))
        : `{"jsonrpc":"2.0","id":${id},"result":${JSON.stringify(result, withPlainArrays)}}`;
  } catch (error) {
    reply = failureReply(error, id);
  }
  return id === undefined ? undefined : reply;
}

function failureReply(error: unknown, id: string | undefined): string {
  if (error instanceof UnknownMethod) return errorReply(RPC_ERROR.method, error.message, id);
  if (!(error instanceof AlibiError)) return errorReply(RPC_ERROR.internal, `internal fault: ${messageOf(error)}`, id);
  const { code, message, diagnostics } = error;
  return errorReply(RPC_ERROR[code], message, id, diagnostics.length > 0 ? { diagnostics } : undefined);
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

function withPlainArrays(_key: string, value: unknown): unknown {
  return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
}
