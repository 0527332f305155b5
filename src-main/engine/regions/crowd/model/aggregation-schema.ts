import { z } from 'zod';
import { point } from '../../map/schema';
import { area } from './area-schema';

export const MAX_AGGREGATE = 1000;
export const MAX_EVENTS = 1000;

export const OPERATORS = ['sum', 'min', 'max', 'mean', 'median'] as const;
export type OperatorName = (typeof OPERATORS)[number];

/** A sum of speeds or of distances would mean nothing. */
export const AVERAGES = ['min', 'max', 'mean', 'median'] as const;

function operator(initial: OperatorName, meaning: string) {
  return z.enum(OPERATORS).default(initial).describe(meaning);
}

function positive(initial: number, meaning: string) {
  return z.number().positive().max(1e9).default(initial).describe(meaning);
}

function weight(initial: number, meaning: string) {
  return z.number().min(0).max(1e9).default(initial).describe(meaning);
}

const aggregation = z
  .strictObject({
    largest: z.int().min(1).max(MAX_AGGREGATE).default(20).describe('The most people in one aggregate.'),
    weights: z
      .strictObject({
        space: positive(1, 'Of the squared metres between two people.'),
        goal: weight(1000, 'Of making for different places.'),
        needs: weight(1, 'Of the squared differences of their needs.'),
        speed: weight(10, 'Of the squared difference of their speeds.'),
        event: positive(1, 'Of the squared metres to the view or to an event.'),
      })
      .prefault({})
      .describe('An affinity is 1 over the weighted sum of squared distances.'),
    thresholds: z
      .strictObject({
        aggregate: positive(2, 'Two join when their affinity is this many times their affinity to any event.'),
        bodies: positive(1, 'From this affinity to the view or an event, people have bodies.'),
        minds: positive(4, 'From this affinity, they have minds of their own as well.'),
      })
      .prefault({})
      .describe('Where people join and part.'),
    reach: z.number().positive().max(100).default(4).describe('The most metres between two that join.'),
    footprint: z
      .number()
      .min(0)
      .max(10)
      .default(0.2)
      .describe('The square metres that each member covers, and so slows others by.'),
    crowded: z
      .number()
      .positive()
      .optional()
      .describe('From this many people a square metre, they keep their bodies and share only a mind.'),
    lowWalls: z
      .array(area)
      .max(1000)
      .default([])
      .describe('Areas whose walls do not hide people from the observer, such as water or a counter.'),
    budget: z
      .number()
      .positive()
      .optional()
      .describe('The cost to stay under, in bodies. The thresholds, the reach and the largest aggregate follow it.'),
    operators: z
      .strictObject({
        position: z.enum(AVERAGES).default('mean').describe('Of the way still to go.'),
        speed: z.enum(AVERAGES).default('mean').describe('Of walking speeds.'),
        resources: operator('sum', 'Of what people own.'),
        needs: operator('mean', 'Of what drives them.'),
      })
      .prefault({})
      .describe("How each class of attribute makes an aggregate's value from those of its members."),
    forgetting: z
      .strictObject({
        individuals: positive(300, 'After these seconds, only the spread of each attribute is remembered.'),
        spread: positive(1800, 'After these seconds, that is forgotten too.'),
      })
      .prefault({})
      .describe('How long an aggregate remembers its members.'),
  })
  .prefault({})
  .describe('How people merge where nobody looks.');

const event = z.strictObject({
  name: z.string().min(1).describe('Shown in the preview.'),
  at: point.describe('Metres from the top left.'),
  radius: z.number().min(0).max(1e6).default(5).describe('In metres.'),
  start: z.number().min(0).default(0).describe('The world time at which it begins.'),
  seconds: z.number().positive().optional().describe('How long it lasts; for ever by default.'),
  groups: z
    .array(z.string().trim().normalize('NFC'))
    .optional()
    .describe('The groups that it concerns; all by default.'),
});

/** The keys of a crowd project that steer aggregation. */
export const aggregationShape = {
  aggregation,
  events: z.array(event).max(MAX_EVENTS).default([]).describe('Places where people stay individuals, seen or not.'),
};

export type AggregationSettings = z.infer<typeof aggregation>;
export type EventSettings = z.infer<typeof event>;
