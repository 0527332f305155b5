import { z } from 'zod';
import type { NameKind } from '../../pddl/syntax/read-result';

export type DeclaredKind = Exclude<NameKind, 'variable'>;

/** Where several kinds are possible, the first that the project declares is meant. */
export type PddlNameKinds = DeclaredKind | DeclaredKind[];

/**
 * What a string or key of alibi.json holds, so that the editor can complete, find and rename it: a name, PDDL `text`
 * (a condition or effect), an action's `call`, a `phrase` with `?variables`, or the path of a `file`. Their variables are
 * the parameters of the action whose name is a key on their path, and those that a description beside them names, as `?self`.
 */
export type PddlMeta = PddlNameKinds | 'text' | 'call' | 'phrase' | 'file';

declare module 'zod' {
  interface GlobalMeta {
    pddl?: PddlMeta;
    /** The string names one of the project's sites. */
    names?: 'site';
  }
}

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
/** The longest that a turn or an action may last. Sums of such times stay exact enough to be compared. */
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
