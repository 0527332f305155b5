import { z } from 'zod';
import type { ArgumentOf } from '../../contract/contract';

/** A schema for the argument of each method. */
export type Schemas<Area> = { [M in keyof Area]: z.ZodType<ArgumentOf<Area[M]>> };

export const nothing = z.undefined();
export const text = z.string();
export const flag = z.boolean();
export const index = z.int().min(0);
export const level = z.int().min(1);
/** Unlike `z.number()`, it may be infinite. */
export const number = z.union([z.number(), z.literal([Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY])]);

export const source = z.object({
  files: z.record(text, text),
  binaries: z.record(text, z.instanceof(Uint8Array)).optional(),
  bare: z.object({ domain: text, problem: text.optional() }).optional(),
});
export const ofSource = z.object({ source });
export const loading = z.object({ source, isNew: flag });

export const call = z.object({ name: text, terms: z.array(text) });
export const moment = z.union([z.literal('now'), z.object({ turnId: index, side: z.enum(['before', 'after']) })]);
export const snapshot = z.object({
  level,
  objects: z.array(z.object({ name: text, types: z.array(text) })),
  facts: z.array(call),
  values: z.array(z.object({ fluent: call, value: z.union([number, z.nan()]) })),
});

/** For what a worker made, and the window only hands back to be printed or drawn. */
export function handedBack<Value>(): z.ZodType<Value> {
  return z.custom<Value>((value) => typeof value === 'object' && value !== null);
}
