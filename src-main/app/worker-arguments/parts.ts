import { z } from 'zod';
import { source } from '../../api/studio/params';
import type { ArgumentOf } from '../../contract/contract';

/** A schema for the argument of each method. */
export type Schemas<Area> = { [M in keyof Area]: z.ZodType<ArgumentOf<Area[M]>> };

export const nothing = z.undefined();
export const text = z.string();
export const flag = z.boolean();
export const ofSource = z.object({ source });
export const loading = z.object({ source, isNew: flag });

/** A schema for a value that a worker made, and that the window only hands back to be printed or drawn. */
export function handedBack<Value>(): z.ZodType<Value> {
  return z.custom<Value>((value) => typeof value === 'object' && value !== null);
}
