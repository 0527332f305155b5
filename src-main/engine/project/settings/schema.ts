import { z } from 'zod';
import { horizonShape } from './horizon-schema';
import { levelLifeShape, lifeShape } from './life-schema';
import { sceneSchema } from './scene-schema';
import { commonShape, filePath, MAX_SECONDS, names, pddlName, pddlText, share } from './schema-parts';
import { sitesShape } from './sites-schema';
import { witnessesShape } from './witnesses-schema';

const errandsSchema = z.strictObject({
  moves: z.array(pddlName('action')).min(1).describe('The finest moves that this level joins into whole trips.'),
  meetingPlaces: names('object').describe('Places where every trip makes a stop, since agents meet there.'),
  rates: z
    .record(pddlName('action'), z.number().min(0))
    .default({})
    .describe('By action, a factor on its weights that makes up for the meetings which trips leave out.'),
});

const derivedSchema = z.strictObject({
  as: z.string().min(1).describe('The proposal that this level is, by which renewing finds it again.'),
  from: z.string().describe('A fingerprint of the finer levels, problems and behaviour that it was derived from.'),
  into: z.string().optional().describe('A fingerprint of its own PDDL, which tells whether that was edited since.'),
  pins: names(['predicate', 'function', 'type']).describe('The names that were pinned when it was derived.'),
});

const levelSchema = z.strictObject({
  domain: filePath.describe('The PDDL domain of this level.'),
  observability: share.optional().describe('The observability from which this level runs.'),
  turnSeconds: z.number().min(0.001).max(MAX_SECONDS).default(1).describe('World seconds that one turn lasts.'),
  projection: filePath
    .optional()
    .describe('Objects, facts and rules by which this level follows from the next finer one.'),
  macros: z
    .record(pddlName('action'), z.array(pddlText.meta({ pddl: 'call' })).min(1))
    .optional()
    .describe('By action of this level, the finer steps that it stands for, as "(move ?r ?from ?to)".'),
  ...levelLifeShape,
  errands: errandsSchema.optional().describe('Makes this the finest level with whole trips in place of their steps.'),
  derived: derivedSchema.optional().describe('Written by "alibi abstract". Without it, the level is your own.'),
});

const point = z.tuple([z.number(), z.number(), z.number()]);

const observerSchema = z.strictObject({
  weights: z
    .strictObject({
      proximity: z.number().min(0).default(1.7),
      visibility: z.number().min(0).default(1),
      importance: z.number().min(0).default(1),
      attention: z.number().min(0).default(0.5),
    })
    .refine(
      (weights) => weights.proximity + weights.visibility > 0,
      'at least one weight must be above 0, of proximity and visibility',
    )
    .prefault({})
    .describe(
      'Observability is the mean of proximity and visibility by these weights, and importance and attention add to it.',
    ),
  proximityRange: z.number().positive().default(120).describe('Metres from the site at which proximity reaches 0.'),
  hysteresis: share.default(0.05).describe('How far observability must fall below a threshold before the level drops.'),
  memorySeconds: z
    .number()
    .min(0)
    .default(60)
    .describe(
      'The half-life, in world seconds, of what the observer remembers of one of several sites, or of a followed extra.',
    ),
  anticipation: share
    .default(0.1)
    .describe('How far below a threshold the search for alibis starts in the background.'),
  path: z
    .array(
      z.strictObject({
        time: z.number().min(0).describe('The world time from which the observer is here.'),
        distance: z.number().min(0).default(1e6).describe('Metres from the site. Not for several sites.'),
        visibility: share.default(0).describe('The share of the site in view. Not for several sites.'),
        at: point.optional().describe('Where the observer is. The readings of several sites follow from this.'),
        lookAt: point.optional().describe('What it looks at.'),
        focus: z
          .array(z.string())
          .optional()
          .describe('The agents and places that it sees, as `ann` or `Ashford/ann`. Only these get the finest level.'),
      }),
    )
    .refine(
      (points) => points.every(({ time }, index) => time >= (points[index - 1]?.time ?? 0)),
      'expected rising times',
    )
    .default([])
    .describe('A recorded path of the observer, with its readings, so that it replays exactly on any machine.'),
});

export const refinementSchema = z.strictObject({
  search: z.enum(['best-first', 'breadth-first']).default('best-first').describe('How alibis are searched for.'),
  depthCutoff: z.int().min(1).optional().describe('The most actions that one search may put into an alibi.'),
  accuracy: z
    .number()
    .positive()
    .max(1)
    .default(1)
    .describe('Below 1, a turn without an exact alibi may get a near one that agrees on this share of the facts.'),
  maxStates: z.int().min(1).default(200_000).describe('The most states that one search may visit.'),
  budget: z
    .int()
    .min(1)
    .default(20_000)
    .describe(
      'The most search in one rise of the level. A unit is about a millisecond of work, counted and not timed.',
    ),
  alibis: z
    .enum(['lived', 'shortest'])
    .default('lived')
    .describe(
      'Whether agents fill the spare time of a turn as they would at the finer level, or do only what they must.',
    ),
});

/** The shape of alibi.json. */
export const projectSchema = z.strictObject({
  ...commonShape,
  kind: z.literal('planning').describe('The kind of world.'),
  problem: filePath.describe('The PDDL problem, written for the finest level. A site may have another.'),
  levels: z.array(levelSchema).min(1).describe('The levels of detail, coarsest first.'),
  agents: names(['type', 'predicate']).describe('Types (in an untyped domain, unary predicates) whose objects act.'),
  allowExtra: names('predicate').describe('Predicates that an alibi may make true beyond what the coarser level said.'),
  tolerance: z
    .record(pddlName('function'), z.number().min(0))
    .default({})
    .describe('By function, how far an alibi may miss a number. The default is 1e-9.'),
  keep: names('action').describe('Coarse actions that an alibi must hold, with the same participants.'),
  never: z.array(pddlText).default([]).describe('PDDL conditions that no alibi may bring about.'),
  controlled: names('object').describe('Agents that the engine never moves, in a turn or in an alibi.'),
  onFailure: z
    .enum(['stay', 'anchor'])
    .default('stay')
    .describe('Without an alibi the world stays coarse, or is anchored: given a finer state with no story of how.'),
  phrases: z
    .record(pddlName('action'), z.string().meta({ pddl: 'phrase' }))
    .default({})
    .describe('By action, a sentence with its parameters, as "?r drives from ?from to ?to".'),
  ...lifeShape,
  ...horizonShape,
  ...sitesShape,
  ...witnessesShape,
  observer: observerSchema.prefault({}).describe('How observability is measured.'),
  refinement: refinementSchema.prefault({}).describe('How alibis are found.'),
  scene: sceneSchema.prefault({}).describe('Adjustments to the 3D preview.'),
});

export type ProjectSettings = z.infer<typeof projectSchema>;
export type RefinementSettings = z.infer<typeof refinementSchema>;
export type Errands = z.infer<typeof errandsSchema>;
