/** Everything that passes between the window and the rest of the app. Types only: each area adds itself from its own file. */

import type { Progress } from '../engine/base/job';

/** By area, an interface of methods with at most one argument. Arguments and results are plain data. */
// biome-ignore lint/suspicious/noEmptyInterface: filled by declaration merging
export interface Areas {}

/** By name, what the window is told without having asked. */
export interface Events {
  'jobs.progress': { id: string; progress: Progress };
  /** A worker died or was ended, with all that it held. The next call to its area starts a new one. */
  'jobs.workerLost': { area: string; reason: string };
}

export type Channel = { [A in keyof Areas]: `${A}.${keyof Areas[A] & string}` }[keyof Areas];

type Method<C> = C extends `${infer A extends keyof Areas}.${infer M}` ? Areas[A][M & keyof Areas[A]] : never;

export type ArgumentOf<M> = M extends (...args: infer P) => unknown ? (P extends [] ? undefined : P[0]) : never;
export type ResultOf<M> = M extends (...args: never) => infer R ? R : never;
export type Args<C extends Channel> = ArgumentOf<Method<C>>;
export type Result<C extends Channel> = ResultOf<Method<C>>;

/** The result of a worker's method that writes a file for `exportFromWorker`. It never reaches the window. */
export type Chunks = string | Iterable<string | Uint8Array>;

export interface Request {
  id: string;
  channel: string;
  args: unknown;
}

export interface Failure {
  /** `stopped` where the call was cancelled, `lost` where its worker died. */
  kind: 'failed' | 'stopped' | 'lost';
  message: string;
}

export type Reply = { value: unknown } | { failure: Failure };

/** What the preload script gives the window, as `window.bridge`. */
export interface Bridge {
  send(request: Request): Promise<Reply>;
  listen(listener: (name: string, payload: unknown) => void): void;
  /** Where a dropped `File` lies. */
  pathOf(file: object): string;
  isMac: boolean;
}
