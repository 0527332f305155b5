/** A saved simulator. Objects, actions and tables go by their place in lists of names that are saved with it. */

import { z } from 'zod';
import { MAX_RULE_REPEATS } from '../../../project/project';

const count = z.int().min(0);
const level = z.int().min(1);
const times = level.max(MAX_RULE_REPEATS).optional();
/** Checked by a plain loop, since these lists can have millions of entries. */
const counts = z.custom<number[]>(
  (list) => Array.isArray(list) && list.every((each) => Number.isInteger(each) && each >= 0),
  'expected a list of whole numbers',
);

const change = z.object({
  kind: z.enum(['set', 'reveal', 'spawn', 'retire', 'rule', 'fade', 'jump']),
  name: z.string().optional(),
  site: z.string().optional(),
  effect: z.string().optional(),
  times,
  condition: z.string().optional(),
  heldAt: z.number().min(0).optional(),
});

const state = z.object({
  tables: z.array(
    z.object({
      table: count,
      /** How many facts or numbers it has, and the objects of each in a row. */
      size: count,
      objects: counts,
      values: z.array(z.union([z.number(), z.enum(['Infinity', '-Infinity'])])).optional(),
      /** Of facts that fade, the turn before which each does. */
      expiries: counts.optional(),
    }),
  ),
  absent: counts,
  /** By action and by table. */
  runs: z.array(z.number()),
  rises: z.array(z.number()),
});

const segment = z.object({
  from: count,
  checkpoint: state,
  /** For each act: the turns since the one before, twice its action plus 1 if it was told, and its objects. */
  acts: counts,
  /** A rule that the list `rules` has goes by its place there. */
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

export const savedSimulatorSchema = z.object({
  seed: count,
  turn: count,
  turnSeconds: z.number().positive(),
  objects: z.array(z.string()),
  /** Each with its number of parameters. */
  actions: z.array(z.tuple([z.string(), count])),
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
  /** Each has its action and then its objects. */
  steps: z.array(counts),
  /** Each is a row of steps. */
  routes: z.array(counts),
  /** Each has its agent, place, start, end, route, first step and count, and then the turns of wandered steps. */
  trips: z.array(counts),
  present: state,
  /** Agent and turn in a row, for those who are busy. */
  busy: counts,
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
   * What agents have in mind, as JSON text with its checksum. It is used only by the model with this fingerprint. Any
   * other goes on from `present`, and its agents think anew.
   */
  minds: z.object({ fingerprint: z.string(), checksum: z.string(), text: z.string() }),
});

export type SavedSimulator = z.infer<typeof savedSimulatorSchema>;
export type SavedMachineState = z.infer<typeof state>;
export type SavedSegment = z.infer<typeof segment>;

/** To be raised with each change to what `minds` holds or means, so that older saves go on from their `present`. */
export const MINDS_VERSION = 1;

/** Of the minds' text and of the lists that it refers to by number. */
export function mindsChecksum(text: string, saved: Omit<SavedSimulator, 'minds'>): string {
  const { turn, turnSeconds, objects, actions, tables, steps, routes, trips } = saved;
  const names = tables.map(({ name, isNumber }) => [name, isNumber]);
  return checksumOf(text + JSON.stringify([turn, turnSeconds, objects, actions, names, steps, routes, trips]));
}

export function checksumOf(text: string): string {
  let [first, second] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    first = Math.imul(first ^ text.charCodeAt(at), 0x01000193);
    second = Math.imul(second + first, 0x85ebca6b) ^ (second >>> 15);
  }
  return [first, second].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}
