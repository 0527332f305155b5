/** What an entry of the table of calls is, and how a call is checked and answered. */

import { z } from 'zod';
import { LimitError } from '../engine/base/job';
import { Refusal } from '../engine/base/refusal';
import type { Input } from '../engine/world/input-log';
import type { World } from '../engine/world/world';
import { AlibiError } from './error';

/** The longest name, action, condition or effect that a call takes. */
export const MAX_TEXT_CHARACTERS = 100_000;

export const text = z.string().max(MAX_TEXT_CHARACTERS, `at most ${MAX_TEXT_CHARACTERS} characters are allowed`);

/** What the calls on a run work on. Calls read `world`, and give it inputs only through `apply`. */
export interface Driver {
  readonly world: World;
  apply(input: Input): unknown;
  /** Only a game has it. Its `recording` gives nothing unless it records. */
  readonly debugging?: { recording(): string | undefined; isPaused(): boolean };
}

/** How a call appears as a method of the library and of `alibi serve`. */
export interface Method {
  /** It is a method only of planning worlds, or only of maps. By default both have it. */
  only?: 'planning' | 'map';
  /** Its name, where that is not the call's own. */
  name?: string;
  /**
   * The library's arguments in order, each with its type; `site?` is optional. An argument that is named like a
   * parameter is that parameter, and `one|other` is the other where it is a list. Any other argument is an object of
   * parameters, or else the name of a site. Without `arguments` the method is a property.
   */
  arguments?: Record<string, string>;
  returns: string;
  /** The name of its type parameter, if it has one. */
  generic?: string;
  /** How it is declared on a map, where that is narrower. */
  onMap?: Partial<Pick<Method, 'arguments' | 'returns'>>;
}

export interface Call<Target = Driver, Given = unknown, Result = unknown> {
  /** What it does, for a game programmer. It becomes the method's comment and its entry in the reference. */
  summary: string;
  /** Checks the parameters as a whole. */
  schema: z.ZodType;
  /** The schema of each parameter, with its description. */
  shape: z.ZodRawShape;
  /** A call without it is only for the window and the command line. */
  method?: Method;
  /** Checks the parameters, which may be anything, and makes the call. */
  run(target: Target, given: Given): Result;
}

/** Declares an entry of the table. */
export function call<Shape extends z.ZodRawShape, Result, Target = Driver>(entry: {
  summary: string;
  params: Shape;
  method?: Method;
  run(target: Target, values: z.output<z.ZodObject<Shape>>): Result;
}): Call<Target, z.input<z.ZodObject<Shape>>, Result> {
  const { summary, params, method } = entry;
  const schema = named(params);
  return { summary, schema, shape: params, method, run: (target, given) => entry.run(target, checked(schema, given)) };
}

/** Throws an `AlibiError` that names the first value which does not fit. */
export function checked<Value>(schema: z.ZodType<Value>, given: unknown): Value {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const cause = message.replace(/^(Invalid (input|option)|Too (small|big)): /, '');
  throw new AlibiError('argument', path.length > 0 ? `${z.core.toDotPath(path)}: ${cause}` : cause);
}

/** Named values. Other languages write a missing one as `null`, so that counts as missing unless it has a meaning. */
export function named<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<z.output<z.ZodObject<Shape>>, z.input<z.ZodObject<Shape>>> {
  const isMissing = ([key, value]: [string, unknown]): boolean =>
    value === null && Object.hasOwn(shape, key) && !z.safeParse(shape[key], null).success;
  return z.preprocess(
    (given: z.input<z.ZodObject<Shape>>) =>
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

/** The driver of a world that nothing else stands in front of. */
export function driverOf(world: World): Driver {
  return { world, apply: (input) => world.apply(input) };
}
