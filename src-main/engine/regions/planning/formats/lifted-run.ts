import { z } from 'zod';
import { savedSimulatorSchema } from './simulator';

export const LIFTED_FORMAT = 2;

const count = z.int().min(0);
const level = z.int().min(1).max(2);

const stretch = z.object({
  from: count,
  to: count,
  beat: z.int().min(1).optional(),
  isFocused: z.boolean().optional(),
  isOpen: z.boolean().optional(),
  observability: z.number().optional(),
  turnsBefore: count,
  errandTurnsBefore: count,
});

/** The saved run of a `LiftedSimulation`: the simulator's own data, and which level ran when. */
export const savedLiftedRunSchema = z.object({
  format: z.literal(LIFTED_FORMAT),
  kind: z.literal('run'),
  project: z.string(),
  /** The domain file of each level, coarsest first. */
  levels: z.array(z.string()).min(1).max(2),
  seed: count,
  level,
  /** The proposals that were denied since the last turn. */
  denials: count,
  /** World seconds. */
  time: z.number().min(0),
  stretches: z.array(stretch),
  simulator: savedSimulatorSchema,
});

export type SavedLiftedRun = z.infer<typeof savedLiftedRunSchema>;
