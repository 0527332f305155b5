import { z } from 'zod';
import type { Paced } from '../../../base/paced';
import { callFromText, callText } from '../../../pddl/model';
import { LIFTED_FORMAT } from '../formats/lifted-run';
import { packedLogSchema, withPackedLog, withUnpackedLog } from '../formats/packed-log';
import { savedCall } from '../formats/saved-call';
import { type SavedSimulation, savedSimulationSchema } from '../formats/saved-simulation';
import type { TurnEdit } from '../site/site-simulation';

/** The state of one site in a saved run. */
export const savedSiteSchema = z.object({
  /** The turn under way, where actions were put into it or taken out. */
  proposal: z
    .object({
      actions: z.array(savedCall).optional(),
      told: z.array(savedCall),
      resting: z.array(z.string()).default([]),
      shown: z.array(savedCall).optional(),
    })
    .optional(),
  /** The places that the game gave coordinates, each as its name, x and y. */
  places: z.array(z.tuple([z.string(), z.number(), z.number()])).optional(),
  /** The objects that the run has created, and the spares that it keeps for more. */
  lateObjects: z
    .array(
      z.object({
        name: z.string().regex(/^[^\s()]+$/),
        type: z.string(),
        birth: z.object({ order: z.int().min(0), facts: z.array(savedCall) }).optional(),
      }),
    )
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, 'expected distinct names')
    .optional(),
  /** The index, among the run's shared texts, of the problem that it began from. Formats 1 and 2 have none. */
  start: z.int().min(0).optional(),
  run: savedSimulationSchema,
  /** The acts and trips of a long lifted run, which `run` then leaves out. */
  log: packedLogSchema.optional(),
});

export type SavedSite = z.infer<typeof savedSiteSchema>;
type SavedEdit = NonNullable<SavedSite['proposal']>;

export function savedEdit({ actions, told, resting, shown }: TurnEdit): SavedEdit {
  return {
    actions: actions?.map(callText),
    told: told.map(callText),
    resting: [...resting],
    shown: shown?.map(callText),
  };
}

export function restoredEdit({ actions, told, resting, shown }: SavedEdit): TurnEdit {
  return {
    actions: actions?.map(callFromText),
    told: told.map(callFromText),
    resting,
    shown: shown?.map(callFromText),
  };
}

export function* packingRun(saving: Paced<SavedSimulation>): Paced<Pick<SavedSite, 'run' | 'log'>> {
  const run = yield* saving;
  if (run.format !== LIFTED_FORMAT) return { run };
  const { simulator, log } = yield* withPackedLog(run.simulator);
  return { run: { ...run, simulator }, log };
}

export function wholeRun({ run, log }: SavedSite): SavedSimulation {
  return log && run.format === LIFTED_FORMAT ? { ...run, simulator: withUnpackedLog(run.simulator, log) } : run;
}
