import type { z } from 'zod';
import type { Areas, ArgumentOf, Failure, ResultOf } from '../contract/contract';

/** A method that runs on the main thread, and so must be quick. It never sees arguments that fail its schema. */
export interface MainMethod<Argument, Result> {
  args: z.ZodType<Argument>;
  run(args: Argument, callId: string): Result | Promise<Result>;
}

export interface MainArea {
  name: string;
  methods: Map<string, MainMethod<unknown, unknown>>;
}

type Methods<Area> = { [M in keyof Area]: MainMethod<ArgumentOf<Area[M]>, ResultOf<Area[M]>> };

export function defineArea<A extends keyof Areas>(name: A, methods: Methods<Areas[A]>): MainArea {
  return { name, methods: new Map(Object.entries(methods as Record<string, MainMethod<unknown, unknown>>)) };
}

/** Thrown by a method to pass on a worker's failure as it is. */
export class RelayedFailure extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}
