import { z } from 'zod';
import { MAX_SECONDS, names, pddlName, pddlText } from './schema-parts';

export const MAX_POOL_SIZE = 10_000;

const timeOfDay = z
  .string()
  .regex(/^\s*(([01]?\d|2[0-3]):[0-5]\d(:[0-5]\d)?|24:00)\s*$/, 'expected a time of day, as "06:30"');
const seconds = z.number().positive();
const weight = z.number().min(0);

const hours = {
  from: timeOfDay.optional().describe('The time of day from which this applies.'),
  to: timeOfDay.optional().describe('The time of day until which this applies. It may lie past midnight.'),
  when: pddlText.optional().describe('A condition under which this applies.'),
};

const ruleSchema = z
  .strictObject({
    name: z.string().min(1).describe('The name shown in the timeline.'),
    at: timeOfDay.optional().describe('Fires each day at this time.'),
    every: seconds.optional().describe('Fires each time that this many world seconds have passed.'),
    when: pddlText
      .optional()
      .describe('Fires only while this holds; without a time, after each turn in which it does.'),
    do: pddlText.describe('The PDDL effect of the rule.'),
  })
  .refine((rule) => rule.at ?? rule.every ?? rule.when, 'a rule needs "at", "every" or "when"')
  .refine((rule) => !(rule.at && rule.every), 'a rule has "at" or "every", not both');

const durations = z.record(pddlName('action'), seconds.max(MAX_SECONDS));
const weights = z.record(pddlName('action'), z.union([weight, z.array(z.strictObject({ when: hours.when, weight }))]));

/** The keys by which a level that is not the finest overrides the project's. */
export const levelLifeShape = {
  weights: weights.optional().describe("By action, its weight at this level, in place of the project's."),
  idleWeight: weight.optional().describe("The weight of doing nothing at this level, in place of the project's."),
  durations: durations.optional().describe("By action, its seconds at this level, in place of the project's."),
};

/** The keys of alibi.json for time, intent and the rules of alibis. */
export const lifeShape = {
  clock: z
    .strictObject({
      start: timeOfDay.default('00:00').describe('The time of day at which a run begins.'),
      daySeconds: seconds.min(0.001).default(86_400).describe('The world seconds in a day.'),
    })
    .optional()
    .describe('Gives the world days, and lets conditions read (clock) in seconds and (time-of-day) in hours.'),
  durations: durations.default({}).describe('By action, the world seconds for which it keeps its agent busy.'),
  onOverrun: z
    .enum(['show', 'fail'])
    .default('show')
    .describe('Whether an alibi that takes more time than its turn had is only shown as such, or is no alibi.'),
  rules: z.array(ruleSchema).default([]).describe('Effects that must happen at a time or on a condition.'),
  weights: weights
    .default({})
    .describe('By action, how likely each call is against the default of 1. In a list, the first that applies counts.'),
  idleWeight: weight.default(1).describe('How likely an agent is to do nothing, against the weights of its actions.'),
  goals: z
    .array(
      z.strictObject({
        agents: pddlName(['type', 'predicate', 'object']).describe('A type of agent, or one agent.'),
        goal: pddlText.describe('What the agent, ?self, plans for and then keeps true.'),
        ...hours,
      }),
    )
    .default([])
    .describe('Goals and, with hours, daily routines. An agent pursues the first that applies and is within reach.'),
  notForAlibis: names('action').describe('Actions that an alibi may hold only where the coarser level reported them.'),
  onArrival: z
    .array(z.strictObject({ holds: pddlText.describe('What the observer finds.'), ...hours }))
    .default([])
    .describe('Conditions that join the goal of the last alibi when the level rises.'),
  lifetimes: z
    .record(pddlName('predicate'), seconds)
    .default({})
    .describe('By predicate, the world seconds after which its facts fade.'),
  supplied: names(['predicate', 'function']).describe(
    'Predicates and functions whose facts or numbers a game supplies.',
  ),
  counters: z
    .record(
      z.string().min(1),
      z.union([
        z.strictObject({ action: pddlName('action').describe('Counts each time that this action runs.') }),
        z.strictObject({ fact: pddlName('predicate').describe('Counts each time that such a fact becomes true.') }),
        z.strictObject({ number: pddlName('function').describe('Adds up the rises of these numbers.') }),
      ]),
    )
    .default({})
    .describe('By a name of your own, things to count in a run and to compare across levels.'),
  pools: z
    .record(
      pddlName('type'),
      z.strictObject({
        size: z.int().min(1).max(MAX_POOL_SIZE).describe('How many agents wait to be spawned, named TYPE-1 and so on.'),
        start: pddlText.optional().describe('The effect of spawning the agent ?self.'),
      }),
    )
    .default({})
    .describe('By type, agents that are absent until they are spawned.'),
};
