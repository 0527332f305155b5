import { z } from 'zod';
import { type Job, LimitError } from '../engine/base/job';
import { Refusal } from '../engine/base/refusal';
import { AlibiError } from './error';

/** Of a name, an action, a condition or an effect. */
export const MAX_TEXT_CHARACTERS = 100_000;

export const text = z.string().max(MAX_TEXT_CHARACTERS, `at most ${MAX_TEXT_CHARACTERS} characters are allowed`);

export function now(): number {
  return performance.now();
}

/** Stops the call that is under way once it has taken too long. */
export class TimeLimit implements Job {
  private deadline = Number.POSITIVE_INFINITY;

  constructor(
    private readonly seconds = Number.POSITIVE_INFINITY,
    readonly isShortOfMemory?: () => boolean,
  ) {
    this.restart();
  }

  restart(): void {
    this.deadline = now() + this.seconds * 1000;
  }

  readonly shouldStop = (): boolean => this.deadline < Number.POSITIVE_INFINITY && now() > this.deadline;

  readonly report = (): void => {};
}

/** Takes its arguments by name, from a caller that may give anything. */
export type Call<Target, Result = unknown> = (target: Target, given: unknown) => Result;

export function checked<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const cause = message.replace(/^(Invalid (input|option)|Too (small|big)): /, '');
  throw new AlibiError('argument', path.length > 0 ? `${z.core.toDotPath(path)}: ${cause}` : cause);
}

/** Named values. Other languages write a missing one as `null`, so that counts as missing unless it has a meaning. */
export function named<Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>>> {
  const isMissing = ([key, value]: [string, unknown]): boolean =>
    value === null && Object.hasOwn(shape, key) && !z.safeParse(shape[key], null).success;
  return z.preprocess(
    (given) =>
      typeof given === 'object' && given !== null && Object.values(given).includes(null)
        ? Object.fromEntries(Object.entries(given).filter((entry) => !isMissing(entry)))
        : given,
    z.strictObject(shape),
  );
}

/** Turns what the engine throws into an `AlibiError`. */
export function guarded<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) throw new AlibiError('refused', error.message);
    if (!(error instanceof LimitError)) throw error;
    throw new AlibiError('limit', error.limit === 'stopped' ? 'the time limit ran out' : error.message);
  }
}

/** Gives a function that declares the calls on one kind of target. The library and `alibi serve` share them. */
export function callsOn<Target extends { limit: TimeLimit }>() {
  return <Shape extends z.ZodRawShape, Result>(
    shape: Shape,
    run: (target: Target, values: z.output<z.ZodObject<Shape>>) => Result,
  ): Call<Target, Result> => {
    const schema = named(shape);
    return (target, given) => {
      const values = checked(schema, given);
      target.limit.restart();
      return guarded(() => run(target, values));
    };
  };
}
