import { z } from 'zod';
import { savedControlSchema } from './control';

export const RUN_FORMAT = 1;

const call = z.string().regex(/^\(\S+( \S+)*\)$/, 'expected a call, as "(at rover1 waypoint6)"');
const calls = z.array(call);
const count = z.int().min(0);
const level = z.int().min(1);
const time = z.number().min(0);

const change = z.object({
  kind: z.enum(['set', 'reveal', 'spawn', 'retire', 'rule', 'fade', 'jump', 'action', 'reaction', 'supply']),
  name: z.string().optional(),
  site: z.string().optional(),
  action: z.string().optional(),
  since: time.optional(),
  type: z.string().optional(),
  effect: z.string().optional(),
  times: z.int().min(1).optional(),
  condition: z.string().optional(),
  heldAt: time.optional(),
});

const difference = {
  added: calls.optional(),
  removed: calls.optional(),
  /** `null` stands for a number without a value. */
  values: z.array(z.tuple([call, z.union([z.number(), z.null(), z.enum(['Infinity', '-Infinity'])])])).optional(),
};

const times = z.array(z.tuple([z.string(), time]));

/** What is kept of the forgotten time, including the state of each level at the horizon. */
const past = z.object({
  until: time,
  turns: count,
  events: z.array(z.object({ time, level, calls: calls.optional(), change: change.optional() })),
  eventCount: count,
  anchors: count,
  counts: z.array(z.tuple([z.string(), z.number()])),
  finest: level,
  busyUntil: times,
  edges: z
    .array(
      z.object({
        ...difference,
        expiries: times,
        absent: z.array(z.string()),
        /** This is stored only if it differs from that of the coarsest level. */
        busyUntil: times.optional(),
        count,
        isStale: z.boolean(),
        lastActions: calls,
      }),
    )
    .min(1)
    .refine(([coarsest]) => !coarsest?.isStale, 'the coarsest level cannot be stale'),
});

/**
 * A turn is saved with its changes as well as its actions, so its outcome is still known after the domain is edited.
 */
const turn = z.object({
  id: count,
  level,
  start: time,
  end: time,
  actions: calls.optional(),
  told: calls.optional(),
  change: change.optional(),
  anchor: z.boolean().optional(),
  observability: z.number().optional(),
  added: difference.added,
  removed: difference.removed,
  values: difference.values,
  get alibi() {
    return z
      .object({
        covers: z.int().min(1).optional(),
        overrun: time.optional(),
        contradictions: z
          .array(z.object({ text: z.string(), kind: z.enum(['missing', 'extra', 'number']) }))
          .optional(),
        turns: z.array(turn),
      })
      .optional();
  },
});

/** The saved run of a `GroundedSimulation`. It refers to everything by name, never by index. */
export const savedGroundedRunSchema = z.object({
  format: z.literal(RUN_FORMAT),
  kind: z.literal('run'),
  project: z.string(),
  /** The domain file of each level, coarsest first. */
  levels: z.array(z.string()).min(1),
  seed: count,
  level,
  drift: z.object({ denials: count, retryAtTurn: z.number().min(0), retryWait: z.number().min(1) }),
  /** The facts and numbers that outside changes have touched. */
  outside: z.object({ facts: calls, numbers: calls }),
  /** Each agent's plan. */
  plans: z.array(z.tuple([z.string(), calls])),
  /** For each goal that was out of reach, the time before which the search for it is not repeated. */
  setbacks: times.optional(),
  /** The agents whose plans only bring a goal nearer, each with that goal. */
  partialPlans: z.array(z.tuple([z.string(), z.int()])).optional(),
  failedGoals: z
    .array(
      z.object({
        agent: z.string(),
        goal: z.string(),
        index: z.int().optional(),
        reason: z.string(),
        times: z.int(),
        first: z.number(),
        last: z.number(),
      }),
    )
    .optional(),
  control: savedControlSchema.optional(),
  past: past.optional(),
  turns: z.array(turn),
});

/** The saved past. `offset` is the number of coarser levels that the project has gained since it was saved. */
export type SavedPast = z.infer<typeof past> & { offset?: number };
export type SavedGroundedRun = z.infer<typeof savedGroundedRunSchema> & { past?: SavedPast };
export type SavedTurn = z.infer<typeof turn>;
