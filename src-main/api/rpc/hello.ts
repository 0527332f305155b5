/** The first line of a connection to a port, which must show that port's token. */

import { errorReply, RPC_ERROR } from './json-rpc';

export const HELLO_SECONDS = 10;
export const MAX_HELLO_BYTES = 4096;

export const LATE_HELLO = errorReply(RPC_ERROR.token, `no "hello" came within ${HELLO_SECONDS} seconds`);
export const NO_HELLO = errorReply(RPC_ERROR.token, 'the first line must be a "hello" request with the token');

/** Gives the reply with which a first line is refused, or nothing if it is a `hello` with the token. */
export function refusalOf(line: string, token: string): string | undefined {
  try {
    const { method, params, id } = JSON.parse(line);
    if (method !== 'hello' || typeof params.token !== 'string') return NO_HELLO;
    return isSame(params.token, token)
      ? undefined
      : errorReply(RPC_ERROR.token, 'the token is wrong', JSON.stringify(id));
  } catch {
    return NO_HELLO;
  }
}

/** It takes the same time however much of a guess is right. */
function isSame(guess: string, token: string): boolean {
  let difference = guess.length ^ token.length;
  for (let index = 0; index < token.length; index++) difference |= guess.charCodeAt(index) ^ token.charCodeAt(index);
  return difference === 0;
}
