import { z } from 'zod';

const SHAPES = [
  'pad',
  'tile',
  'rover',
  'truck',
  'drone',
  'robot',
  'person',
  'box',
  'sphere',
  'cylinder',
  'cone',
  'crystal',
  'beacon',
] as const;

const metres = z.number().min(-100_000).max(100_000);
const length = z.number().positive().max(100_000);
const groundPoint = z.tuple([metres, metres]);
const point = z.tuple([metres, metres, metres]);
const color = z.string().regex(/^#[0-9a-fA-F]{6}$/, 'a colour is written as "#rrggbb"');

const objectName = z.string().meta({ pddl: 'object' });
const typeName = z.string().meta({ pddl: ['type', 'predicate'] });
const factName = z.string().meta({ pddl: ['predicate', 'function'] });

const lookSchema = z.strictObject({
  shape: z.enum(SHAPES).optional().describe('The shape that it is drawn as.'),
  color: color.optional().describe('Its colour, as "#rrggbb".'),
  size: z.number().positive().max(100).optional().describe('Its size, as a multiple of the usual one.'),
  hidden: z.boolean().optional().describe('Leaves it out of the preview.'),
});

const occluderSchema = z.strictObject({
  shape: z.enum(['box', 'rock', 'cylinder']).default('box').describe('The shape that it is drawn as.'),
  at: groundPoint.describe('Where its centre stands, as [x, z] in metres.'),
  size: z.tuple([length, length, length]).default([16, 12, 4]).describe('[width, height, depth] in metres.'),
  turn: z.number().default(0).describe('Degrees anticlockwise, seen from above.'),
});

const meaningSchema = z.enum(['path', 'at', 'on', 'with', 'mark', 'gauge', 'flag', 'hidden']);

/** The `scene` key of alibi.json. */
export const sceneSchema = z.strictObject({
  positions: z
    .record(objectName, groundPoint)
    .default({})
    .describe('By object, where it stands, as [x, z] in metres. Dragging it in the preview sets this.'),
  types: z
    .record(typeName, lookSchema)
    .default({})
    .describe('By type (in an untyped domain, unary predicate), how its objects look.'),
  objects: z.record(objectName, lookSchema).default({}).describe('By object, how it looks. This wins over its type.'),
  occluders: z.array(occluderSchema).default([]).describe('Solids that can hide the site from the observer.'),
  observer: z
    .strictObject({
      at: point.optional().describe('Where it starts, as [x, height, z] in metres.'),
      lookAt: point.optional().describe("What it looks at, as [x, height, z]. The default is the site's centre."),
    })
    .prefault({})
    .describe("The observer's start. By default it faces the site from just beyond the proximity range."),
  places: z
    .array(typeName.min(1))
    .optional()
    .describe(
      'The types (in an untyped domain, unary predicates) whose objects are places, instead of the inferred ones.',
    ),
  predicates: z
    .record(factName, meaningSchema)
    .default({})
    .describe(
      'By predicate or function, what it means, instead of the inferred meaning: a "path" joins two places; "at" puts ' +
        'something at a place; "on" stacks its first object on its second; "with" has one carry the other; a "mark" ' +
        'blocks a path; a "gauge" is a bar; a "flag" is a badge; "hidden" is not shown.',
    ),
});

export type SceneSettings = z.infer<typeof sceneSchema>;
export type Look = z.infer<typeof lookSchema>;
export type Shape = (typeof SHAPES)[number];
export type Occluder = z.infer<typeof occluderSchema>;
export type Meaning = z.infer<typeof meaningSchema>;
