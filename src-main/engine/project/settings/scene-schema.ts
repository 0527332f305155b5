import { z } from 'zod';
import { filePath } from './schema-parts';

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
  'coins',
  'loaf',
  'sack',
  'barrel',
  'logs',
  'key',
] as const;

const metres = z.number().min(-100_000).max(100_000);
const length = z.number().positive().max(100_000);
const groundPoint = z.tuple([metres, metres]);
const point = z.tuple([metres, metres, metres]);
const color = z.string().regex(/^#[0-9a-fA-F]{6}$/, 'a colour is written as "#rrggbb"');

const objectName = z.string().meta({ pddl: 'object' });
const typeName = z.string().meta({ pddl: ['type', 'predicate'] });
const factName = z.string().meta({ pddl: ['predicate', 'function'] });

export const MAX_SCENERY = 50_000;

const model = z
  .union([filePath, z.array(filePath).min(1).max(100)])
  .describe("A .gltf or .glb file in the project's folder, or several to choose among.");
const scale = z.number().positive().max(10_000);
const turn = z.number().describe('Degrees anticlockwise, seen from above.');

const lookSchema = z.strictObject({
  model: model.optional(),
  scale: scale.optional().describe('Draws the model at this multiple of its own metres, instead of fitting it.'),
  turn: turn.optional(),
  animations: z
    .record(z.string().meta({ pddl: ['action', 'predicate'] }), z.string().min(1))
    .optional()
    .describe(
      'By action or flag, the clip of its model to play. "walk", "work" and "idle" are played where no other is.',
    ),
  shape: z.enum(SHAPES).optional().describe('The shape that it is drawn as.'),
  color: color.optional().describe('Its colour, as "#rrggbb".'),
  size: z.number().positive().max(100).optional().describe('Its size, as a multiple of the usual one.'),
  hidden: z.boolean().optional().describe('Leaves it out of the preview.'),
});

const occluderSchema = z.strictObject({
  shape: z.enum(['box', 'rock', 'cylinder']).default('box').describe('The shape that it is drawn as.'),
  at: groundPoint.describe('Where its centre stands, as [x, z] in metres.'),
  size: z.tuple([length, length, length]).default([16, 12, 4]).describe('[width, height, depth] in metres.'),
  turn: turn.default(0),
});

const scenerySchema = z.strictObject({
  model,
  at: groundPoint.default([0, 0]).describe('Where it stands, as [x, z] in metres.'),
  scale: scale.default(1).describe("A multiple of the model's own metres."),
  turn: turn.default(0),
  scatter: z
    .strictObject({
      count: z.int().min(1).max(MAX_SCENERY).describe('How many copies there are.'),
      radius: length.describe('How many metres from "at" they spread.'),
      beyond: z.number().min(0).max(100_000).default(0).describe('Leaves this many metres about "at" empty.'),
      groves: z.int().min(1).max(5000).optional().describe('Gathers them into this many clumps.'),
    })
    .optional()
    .describe('Strews copies about, clear of places, roads, water and each other.'),
  eachSite: z.boolean().default(false).describe('Repeats it at every site, with "at" counted from the site\'s centre.'),
});

const landSchema = z.strictObject({
  hills: z.number().min(0).max(2000).default(0).describe('The height of the hills between the sites, in metres.'),
  color: color.default('#7fa35a').describe('The colour of the ground.'),
  turnSites: z.boolean().default(false).describe('Turns each site another way, so that like ones look less alike.'),
  traveller: z
    .strictObject({
      model: model.optional(),
      scale: scale.default(1).describe("A multiple of the model's own metres."),
    })
    .prefault({})
    .describe('How an agent looks on the road between two sites.'),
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
  spacing: length.optional().describe('The metres between two places that a path joins.'),
  scenery: z
    .array(scenerySchema)
    .max(2000)
    .refine(
      (entries) => entries.reduce((sum, { scatter }) => sum + (scatter?.count ?? 1), 0) <= MAX_SCENERY,
      `expected at most ${MAX_SCENERY.toLocaleString('en')} pieces of scenery in all`,
    )
    .default([])
    .describe('Models that only adorn the world.'),
  ground: color
    .optional()
    .describe('In a world of one site, the colour of open ground under a sky, which takes the place of the grid.'),
  land: landSchema.prefault({}).describe('The country between the sites of a world that has several.'),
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
export type ObjectLook = z.infer<typeof lookSchema>;
export type Shape = (typeof SHAPES)[number];
export type Occluder = z.infer<typeof occluderSchema>;
export type ScenerySettings = z.infer<typeof scenerySchema>;
export type Meaning = z.infer<typeof meaningSchema>;

/** Normalises a name from alibi.json in the way that the PDDL reader does. */
export function foldName(name: string): string {
  return name.toLowerCase().normalize('NFC');
}

export function moverName(predicate: string): string {
  return `(${predicate})`;
}
