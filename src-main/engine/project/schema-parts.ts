import { z } from 'zod';
import type { PddlNameKinds } from './pddl-meta';

/** PDDL names ignore letter case and how an accent is composed. */
export function pddlName(kind: PddlNameKinds): z.ZodString {
  return z
    .string()
    .min(1)
    .overwrite((name) => name.trim().toLowerCase().normalize('NFC'))
    .meta({ pddl: kind });
}

export function names(kind: PddlNameKinds): z.ZodDefault<z.ZodArray<z.ZodString>> {
  return z.array(pddlName(kind)).default([]);
}

export const pddlText = z.string().meta({ pddl: 'text' });
export const share = z.number().min(0).max(1);
