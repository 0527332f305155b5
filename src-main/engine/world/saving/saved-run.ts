/** The one format of a saved run. docs/reference/file-formats.md describes it. */

import { z } from 'zod';
import { MAX_SITES } from '../../project/settings/sites-schema';
import type { WorldDefinition } from '../../regions/definition';
import type { WorldEvent } from '../../regions/events';
import type { Mode } from '../../regions/region';
import type { LoggedInput } from '../input-log';
import { type SavedMap, savedMapSchema } from '../maps/map-run';
import { observerSchema, regionStateShape, type WorldState, worldStateShape } from '../world-state';
import { savedEventSchema } from './saved-event';

export const SAVED_RUN_FORMAT = 3;
/** A run of more steps than this is taken for damage. */
const MOST_SAVED_STEPS = 2 ** 31;

interface Head {
  format: typeof SAVED_RUN_FORMAT;
  kind: 'run';
  /** The kind of world. */
  world: string;
  project: string;
  seed: number;
  mode: Mode;
  time: number;
}

/** The state of a world and of its regions. */
export interface SavedPresent extends Omit<WorldState, 'regions' | 'time'> {
  regions: (NonNullable<WorldState['regions'][number]> & { name: string; state: unknown })[];
  /** The crowds and roads within a planning world. */
  maps?: SavedMap[];
  /** The texts that the regions' states refer to by index. */
  shared?: string[];
  /** The events that had not yet been given. */
  events?: WorldEvent[];
}

/** A run that is saved as its state alone. It goes on from there, also after an edit of the project. */
export interface SavedState extends Head, SavedPresent {
  /** It is set where the run is of one region alone, without the project's others. */
  isPart?: boolean;
}

/** A run that keeps its inputs. Where it has no `present` that can be used, it is played again from its start. */
export interface SavedInputs extends Head {
  /** The fingerprint of the project that the run came from. */
  fingerprint: string;
  inputs: LoggedInput[];
  /** The latest time that the run had reached, which is after `time` where it was wound back. */
  end: number;
  present?: SavedPresent;
  /** The curves of the window's timeline: a census at every so many ticks, which is empty where none was taken. */
  censuses?: { spacing: number; counts: number[][] };
}

export type SavedRun = SavedState | SavedInputs;

/** The schema of a saved run of one project, whose kind of region says what states or commands look like. */
export function savedRunSchema({ saving, regions, longestStep }: WorldDefinition): z.ZodType<SavedRun> {
  const head = {
    format: z.literal(SAVED_RUN_FORMAT),
    kind: z.literal('run'),
    world: z.string(),
    project: z.string(),
    seed: z.int().min(0),
    mode: z.enum(['full', 'adaptive']),
  };
  const present = z.object({
    ...worldStateShape,
    regions: z
      .array(z.object({ name: z.string(), ...regionStateShape, state: saving.state ?? z.never() }))
      .min(1)
      .max(MAX_SITES),
    maps: z.array(savedMapSchema).optional(),
    shared: z.array(z.string()).optional(),
    events: z.array(savedEventSchema).optional(),
  });
  if (!saving.commands) return present.extend({ ...head, isPart: z.boolean().optional() });
  const time = z
    .number()
    .min(0)
    .max(MOST_SAVED_STEPS * longestStep);
  const region = z.int().min(0).lt(regions.length);
  const commands = Object.entries(saving.commands).map(([name, args]) =>
    z.object({ kind: z.literal('command'), region, name: z.literal(name), args }),
  );
  const input = z.union([
    z.object({ kind: z.literal('observe'), observer: observerSchema }),
    z.object({ kind: z.literal('pin'), region, level: z.int().optional(), isTemporary: z.boolean().optional() }),
    z.object({ kind: z.literal('setImportance'), region, importance: z.number() }),
    z.object({ kind: z.literal('setBudget'), budget: z.number().optional() }),
    z.object({ kind: z.literal('hold'), regions: z.array(region) }),
    z.object({ kind: z.literal('accept'), region }),
    ...commands,
  ]);
  const inputs = z
    .array(z.object({ time, input, outcome: z.string().optional() }))
    .refine((all) => all.every((entry, index) => entry.time >= (all[index - 1]?.time ?? 0)), 'expected rising times');
  return z
    .object({
      ...head,
      time,
      fingerprint: z.string(),
      inputs,
      end: time,
      present: present.omit({ time: true }).optional(),
      censuses: z.object({ spacing: z.int().min(1), counts: z.array(z.array(z.int().min(0))) }).optional(),
    })
    .refine((run) => Math.max(run.time, run.inputs.at(-1)?.time ?? 0) <= run.end, {
      path: ['end'],
      message: 'something happens after it',
    });
}
