import { z } from 'zod';
import { commonShape } from '../../../project/settings/schema-parts';
import { observerSchema } from '../../map/schema';

export const MAX_UNITS = 100_000;
export const MAX_GROUPS = 200;
/** The most corners of all obstacles together. The visibility graph grows with the square of this. */
export const MAX_CORNERS = 3000;
export const MAX_SIDE_METRES = 10_000;
export const MAX_COMPONENTS = 8;
export const MAX_DELAY_SECONDS = 86_400;
export const MAX_DELAYS_PER_MEETING = 50;
export const HISTOGRAM_BINS = 26;

const coordinate = z
  .number()
  .min(-MAX_SIDE_METRES)
  .max(2 * MAX_SIDE_METRES);
const point = z.tuple([coordinate, coordinate]);
const side = z.number().min(4).max(MAX_SIDE_METRES);
const area = z.tuple([point, point]);
const seconds = z.number().min(0).max(MAX_DELAY_SECONDS);

function range(part: z.ZodNumber) {
  return z.tuple([part, part]).refine(([least, most]) => least <= most, 'expected the smaller number first');
}

const obstacle = z.strictObject({
  name: z.string().optional().describe('Shown on the map and in messages.'),
  role: z.enum(['rock', 'wall', 'building', 'water']).default('rock').describe('How it is drawn.'),
  corners: z.array(point).min(3).max(MAX_CORNERS).describe('A simple polygon, in metres from the top left.'),
});

const group = z.strictObject({
  name: z.string().min(1),
  units: z.int().min(0).max(MAX_UNITS).default(0).describe('How many start at random places within "from".'),
  from: area.optional().describe('Two opposite corners of where they start; by default the whole map.'),
  at: z.array(point).max(MAX_UNITS).default([]).describe('One more unit starts at each of these points.'),
  to: z
    .array(area)
    .optional()
    .describe('Rectangles that each unit visits in turn. By default it roams the map; with none it holds its place.'),
  repeat: z.boolean().default(true).describe('Starts again after the last of "to".'),
  rest: range(seconds).default([2, 10]).describe('The least and the most seconds that it stands after a trip.'),
  speed: z.number().min(0.1).max(30).default(1.5).describe('Its top speed, in metres a second.'),
  colour: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i, 'expected a colour such as "#e0a030"')
    .optional(),
});

const calibration = z.strictObject({
  mixture: z
    .array(z.strictObject({ weight: z.number().positive().max(1), mean: seconds, deviation: seconds }))
    .min(1)
    .max(MAX_COMPONENTS)
    .describe('The Gaussians that delays are drawn from, in seconds.'),
  delaysPerMeeting: z
    .number()
    .min(0)
    .max(MAX_DELAYS_PER_MEETING)
    .describe('How many delays one meeting in the proxy stands for.'),
  delaysPerKilometre: z.number().min(0).max(1e6).describe('How often a unit was delayed in the full run.'),
  histogram: z
    .array(z.int().min(0))
    .length(HISTOGRAM_BINS)
    .optional()
    .describe('How many delays of the full run fell into each bin, from below 0.01 s to above 100 s.'),
  world: z.string().optional().describe('A digest of the settings that it was measured under.'),
});

export const unitsSchema = z.strictObject({
  ...commonShape,
  kind: z.literal('units'),
  size: z.tuple([side, side]).describe('The width and the height of the map, in metres.'),
  radius: z.number().min(0.1).max(10).default(0.5).describe('Of every unit, in metres.'),
  obstacles: z.array(obstacle).max(MAX_CORNERS).default([]),
  rocks: z
    .strictObject({
      count: z.int().min(0).max(MAX_CORNERS),
      radius: range(z.number().min(0.5).max(500)).default([4, 12]).describe('The least and the most, in metres.'),
      seed: z.int().min(0).default(1),
    })
    .optional()
    .describe('More obstacles, scattered at random.'),
  groups: z.array(group).max(MAX_GROUPS),
  planAhead: z.number().min(0.5).max(10).default(2).describe('The seconds for which a unit looks for collisions.'),
  detourDepth: z.int().min(1).max(8).default(4).describe('The most turns in one detour.'),
  interactionHorizon: z
    .number()
    .min(1)
    .max(120)
    .default(20)
    .describe('The seconds for which the proxy looks for meetings.'),
  cellSize: z.number().min(2).max(500).default(16).describe("The side of the proxy's cells, in metres."),
  calibration: calibration.optional().describe('Written by Calibrate.'),
  observer: observerSchema(40, 90),
});

export type UnitsSettings = z.infer<typeof unitsSchema>;
export type UnitGroup = z.infer<typeof group>;
export type Obstacle = z.infer<typeof obstacle>;
export type UnitArea = z.infer<typeof area>;
export type Calibration = z.infer<typeof calibration>;
