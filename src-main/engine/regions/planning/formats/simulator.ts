/**
 * The schema of a saved `Simulator`. It refers to objects, actions and tables by their index in saved lists of names.
 */

import { z } from 'zod';
import { checksumming } from '../../../base/checksum';
import { jsonPieces } from '../../../base/json-pieces';
import { mapping, type Paced } from '../../../base/paced';
import { MAX_RULE_REPEATS } from '../../../project/project';
import { savedControlSchema } from './control';

const count = z.int().min(0);
const level = z.int().min(1);
const times = level.max(MAX_RULE_REPEATS).optional();
/** A list of counts. A plain loop checks it, because such a list can have millions of entries. */
const counts = z.custom<number[]>(
  (list) => Array.isArray(list) && list.every((each) => Number.isInteger(each) && each >= 0),
  'expected a list of whole numbers',
);

const change = z.object({
  kind: z.enum(['set', 'reveal', 'spawn', 'retire', 'rule', 'fade', 'jump', 'action', 'reaction', 'supply']),
  name: z.string().optional(),
  site: z.string().optional(),
  action: z.string().optional(),
  since: z.number().min(0).optional(),
  type: z.string().optional(),
  effect: z.string().optional(),
  times,
  condition: z.string().optional(),
  heldAt: z.number().min(0).optional(),
});

const state = z.object({
  tables: z.array(
    z.object({
      table: count,
      /** The number of facts or numbers in the table. The objects of all of them follow in one flat list. */
      size: count,
      objects: counts,
      values: z.array(z.union([z.number(), z.enum(['Infinity', '-Infinity'])])).optional(),
      /** For facts with a lifetime, the turn before which each one fades. */
      expiries: counts.optional(),
    }),
  ),
  absent: counts,
  /** The counters' raw data: how often each action ran, and how much each table rose. */
  runs: z.array(z.number()),
  rises: z.array(z.number()),
});

const segment = z.object({
  from: count,
  checkpoint: state,
  /**
   * Each act is stored as the turns since the previous act, then twice its action (plus 1 if told), then its objects.
   */
  acts: counts,
  /** A rule that is in the list `rules` is stored as its index there. */
  changes: z.array(
    z.object({
      turn: count,
      rule: count.optional(),
      times,
      change: change.optional(),
      state: state.optional(),
    }),
  ),
});

/** An action's effect as PDDL, part by part, with the names of its parameters. */
const writtenEffect = z.object({ action: z.string(), parameters: z.array(z.string()), parts: z.array(z.string()) });
/** The effect that an action had before an edit, in the turns before `until`. */
const formerEffect = writtenEffect.extend({ until: count });

export const savedSimulatorSchema = z.object({
  seed: count,
  turn: count,
  turnSeconds: z.number().positive(),
  objects: z.array(z.string()),
  /** The name of each action, with its number of parameters. */
  actions: z.array(z.tuple([z.string(), count])),
  effects: z.array(writtenEffect).optional(),
  formerEffects: z.array(formerEffect).optional(),
  tables: z.array(z.object({ name: z.string(), columns: count, isNumber: z.boolean(), isCounted: z.boolean() })),
  rules: z.array(z.object({ name: z.string(), effect: z.string() })),
  firstTurn: count,
  forgotten: z.object({
    events: z.array(
      z.object({ time: z.number().min(0), level, calls: z.array(z.string()).optional(), change: change.optional() }),
    ),
    eventCount: count,
  }),
  countedBefore: z.array(z.tuple([z.string(), z.number()])),
  segments: z.array(segment).min(1),
  /** Each step is stored as its action, followed by its objects. */
  steps: z.array(counts),
  /** Each route is stored as a list of steps. */
  routes: z.array(counts),
  /**
   * Each trip is stored as agent, place, start, end, route, first step and count, then the turns of its wandering
   * steps.
   */
  trips: z.array(counts),
  present: state,
  /** A flat list of pairs: a busy agent, and the turn until which it is busy. */
  busy: counts,
  /** The agent of each lane, by which `minds` refers to it. */
  lanes: counts.optional(),
  control: savedControlSchema.optional(),
  failures: z.array(
    z.object({
      agent: count,
      goal: z.string(),
      index: count.optional(),
      reason: z.string(),
      times: count,
      first: count,
      last: count,
    }),
  ),
  /**
   * The agents' plans and waits, as JSON text with a checksum. Only a model with the same fingerprint uses them. An
   * edited model continues from `present`, and its agents plan again.
   */
  minds: z.object({ fingerprint: z.string(), checksum: z.string(), text: z.string() }),
});

export type SavedSimulator = z.infer<typeof savedSimulatorSchema>;
export type SavedMachineState = z.infer<typeof state>;
export type WrittenEffect = z.infer<typeof writtenEffect>;
export type FormerEffect = z.infer<typeof formerEffect>;
export type SavedSegment = z.infer<typeof segment>;

/** Raise this whenever the content or meaning of `minds` changes. Older saves then continue from their `present`. */
export const MINDS_VERSION = 1;

/** Computes a checksum of the text of `minds` and of the lists that this text refers to by index. */
export function* mindsChecksum(text: readonly string[], saved: Omit<SavedSimulator, 'minds'>): Paced<string> {
  const { turn, turnSeconds, objects, actions, tables, steps, routes, trips } = saved;
  const names = tables.map(({ name, isNumber }) => [name, isNumber]);
  const lists = jsonPieces([turn, turnSeconds, objects, actions, names, steps, routes, trips]);
  return yield* checksumming([...text, ...(yield* mapping(lists, String, 1))]);
}
