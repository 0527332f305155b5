/** Schemas of values that several of the window's calls take. */
import { z } from 'zod';

export const index = z.int().min(0);
export const level = z.int().min(1);
/** Unlike `z.number()`, it may be infinite. */
export const number = z.union([z.number(), z.literal([Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY])]);

export const source = z.object({
  files: z.record(z.string(), z.string()),
  binaries: z.record(z.string(), z.instanceof<new () => Uint8Array>(Uint8Array)).optional(),
  bare: z.object({ domain: z.string(), problem: z.string().optional() }).optional(),
});

/** An action or a fact with its objects. */
export const atom = z.object({ name: z.string(), terms: z.array(z.string()) });

export const snapshot = z.object({
  level,
  objects: z.array(z.object({ name: z.string(), types: z.array(z.string()) })),
  facts: z.array(atom),
  values: z.array(z.object({ fluent: atom, value: z.union([number, z.nan()]) })),
});

export const moment = z.union([z.literal('now'), z.object({ turnId: index, side: z.enum(['before', 'after']) })]);

/** Times as in a script: `now`, world seconds, `02:00` or `day 2 02:00`. */
export const stretch = { from: z.string(), to: z.string() };
