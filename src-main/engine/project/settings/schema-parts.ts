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
/** Of a turn or an action. Sums of these stay exact enough to be compared. */
export const MAX_SECONDS = 1e12;

export const share = z.number().min(0).max(1);

export const filePath = z
  .string()
  .min(1)
  .overwrite((written) =>
    written
      .normalize()
      .replaceAll('\\', '/')
      .replace(/(?<=^|\/)(\.\/)+/g, '')
      .replace(/\/+/g, '/'),
  )
  .meta({ pddl: 'file' });

export const PROJECT_FORMAT = 1;

/** The keys of alibi.json that every kind of world has. */
export const commonShape = {
  $schema: z.string().optional(),
  format: z.literal(PROJECT_FORMAT).describe('The version of this file format.'),
  name: z.string().optional().describe('The name shown in the window.'),
  description: z.string().optional().describe('A sentence on what the world is.'),
  seed: z.int().min(0).default(1).describe('Seeds the random choices of a run.'),
};
