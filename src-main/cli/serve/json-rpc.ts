import { z } from 'zod';
import { AlibiError, type ErrorCode } from '../../api/error';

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
} satisfies Record<ErrorCode | 'parse' | 'request' | 'method' | 'internal', number>;

export class UnknownMethod extends Error {}

export type Dispatch = (method: string, params: object) => unknown;

const idSchema = z.union([z.string(), z.number(), z.null()]);

const requestSchema = z.object(
  {
    jsonrpc: z.literal('2.0', '"jsonrpc" must be "2.0"'),
    id: z.union(idSchema.options, '"id" must be a string or a number').optional(),
    method: z.string('"method" must be a string'),
    params: z.custom<object | null>((value) => typeof value === 'object', '"params" must be an object').optional(),
  },
  'a request must be an object',
);

export function errorReply(code: number, message: string, id: unknown = null, data?: object): string {
  return JSON.stringify({ jsonrpc: '2.0', id, error: { code, message, data } });
}

/** The reply to one line, if it asks for one. It never throws. */
export async function replyTo(line: string, dispatch: Dispatch): Promise<string | undefined> {
  const written = line.trim();
  if (written === '') return undefined;
  let message: unknown;
  try {
    message = JSON.parse(written);
  } catch (error) {
    return errorReply(RPC_ERROR.parse, `this line is not JSON: ${messageOf(error)}`);
  }
  if (!Array.isArray(message)) return answer(message, dispatch);
  if (message.length === 0 || message.length > MAX_BATCH)
    return errorReply(RPC_ERROR.request, `a batch holds 1 to ${MAX_BATCH} requests`);
  const replies: string[] = [];
  for (const request of message) {
    const reply = await answer(request, dispatch);
    if (reply) replies.push(reply);
  }
  try {
    return replies.length > 0 ? `[${replies.join(',')}]` : undefined;
  } catch {
    return errorReply(RPC_ERROR.limit, 'the replies to this batch are too long for one line');
  }
}

async function answer(message: unknown, dispatch: Dispatch): Promise<string | undefined> {
  const request = requestSchema.safeParse(message);
  if (!request.success) {
    const id = z.object({ id: idSchema }).safeParse(message).data?.id;
    return errorReply(RPC_ERROR.request, request.error.issues[0].message, id);
  }
  const { id, method, params } = request.data;
  let reply: string;
  try {
    if (Array.isArray(params) && params.length > 0)
      throw new AlibiError('argument', 'give "params" by name, as an object');
    const result = (await dispatch(method, Array.isArray(params) ? {} : (params ?? {}))) ?? null;
    reply = JSON.stringify({ jsonrpc: '2.0', id, result }, withPlainArrays);
  } catch (error) {
    reply = failureReply(error, id);
  }
  return id === undefined ? undefined : reply;
}

function failureReply(error: unknown, id: unknown): string {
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
