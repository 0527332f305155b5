import { z } from 'zod';
import { commonShape, filePath, share } from '../../../project/settings/schema-parts';
import { observerSchema } from '../../map/schema';
import { aggregationShape } from './aggregation-schema';
import { area, cell, name, range } from './area-schema';
import { breaksSchema, conductShape, motivesSchema, nameList, needWeightSchema } from './conduct-schema';

export const MAX_PEOPLE = 1_000_000;
export const MAX_GROUPS = 250;
export const MAX_STATIONS = 100;
/** The most cells of one station, and the most areas in any one list. */
export const MAX_PLACES = 200;
/** The most needs, and the most resources. */
export const MAX_QUANTITIES = 8;
export const MAX_FACTS = 30;

const areas = z.array(area).min(1).max(MAX_PLACES).describe('Cells as [column, row], or [left, top, right, bottom].');
const whereabouts = z.union([
  name,
  area,
  z
    .array(z.union([name, area]))
    .min(1)
    .max(MAX_PLACES),
]);
const amount = z.int().min(0).max(1e6);

function literals(meaning: string) {
  return z.array(name).default([]).describe(meaning);
}

const station = z.strictObject({
  name: name.describe('Shown in the preview.'),
  at: z.array(cell).min(1).max(MAX_PLACES).describe('Its cells as [column, row]. Each has a queue of its own.'),
  requires: literals('The facts that a visitor needs, as "washed" or "not dirty".'),
  gives: literals('The facts that a visit makes true, or false with "not".'),
  seconds: z.number().min(0).max(86_400).default(0).describe('How long one visitor is served.'),
  capacity: z.int().min(1).max(10_000).default(1).describe('How many are served at once, at each cell.'),
  costs: z.record(name, amount).default({}).describe('The resources that a visit takes.'),
  pays: z.record(name, amount).default({}).describe('The resources that a visit brings.'),
  relieves: literals('The needs that a visit meets.'),
  queue: z
    .enum(['up', 'down', 'left', 'right'])
    .optional()
    .describe('The way in which the queue grows; by default toward those who come.'),
  breaks: breaksSchema,
});

export const groupSchema = z.strictObject({
  name: name.describe('Shown in the preview.'),
  agents: z.int().min(1).max(MAX_PEOPLE).default(1).describe('How many people it has.'),
  from: whereabouts.describe('A cell, an area or the name of a source. Of a list, each person draws one.'),
  to: whereabouts.describe('A cell, an area or the name of an exit. Of a list, each person draws one.'),
  flow: z.number().min(1e-4).optional().describe('How many enter each second; by default all are there at the start.'),
  scattered: z
    .boolean()
    .default(false)
    .describe('Those who are there at the start stand anywhere, as if they had come earlier.'),
  repeat: z.boolean().default(false).describe('A newcomer enters for each one who leaves.'),
  mode: z
    .enum(['direct', 'astar', 'planning'])
    .default('planning')
    .describe('Straight at the destination, by the shortest way, or by a plan that visits stations.'),
  freedom: z.int().min(1).max(1000).default(3).describe('The moves from one waypoint to the next.'),
  start: literals('The facts that hold at first.'),
  chances: z.record(name, share).default({}).describe('Further facts at first, each with the share who have it.'),
  has: z.record(name, range(amount)).default({}).describe('Resources at first, each an amount or [least, most].'),
  goal: literals('The facts to bring about, as "paid" or "not dirty".'),
  needs: z.array(name).optional().describe('The needs that its people feel; all by default.'),
  speed: range(z.number().min(0.1).max(4))
    .default(1.34)
    .describe('Metres a second on free ground, or [slowest, fastest].'),
  proxemics: z.number().min(0.5).max(3).default(1).describe('The metres within which a person claims markers.'),
  motives: motivesSchema,
  repairs: nameList('The stations that its people repair when they break.'),
  colour: z
    .string()
    .regex(/^#[0-9a-f]{6}$/i, 'expected a colour such as "#3b82f6"')
    .optional()
    .describe('As #rrggbb.'),
});

const need = z.strictObject({
  name: name.describe('As "thirst".'),
  start: range(share).default([0, 1]).describe('Its level at first, or [least, most]. At 1 it becomes a goal.'),
  seconds: range(z.number().min(1).max(1e9))
    .default(600)
    .describe('How long it takes to rise from 0 to 1, or [least, most].'),
  weight: needWeightSchema,
});

const resource = z.strictObject({
  name: name.describe('As "money".'),
  start: range(amount).default(0).describe('What people own at first, or [least, most], unless their group says.'),
});

const namedPlace = z.strictObject({ name: name.describe('What groups call it.'), at: areas });

const place = z.strictObject({
  name: name.describe('The PDDL object that this area is.'),
  at: areas,
  indoors: z.boolean().default(false).describe('The area is a door, and those who are at the place have no bodies.'),
  holds: z.array(name).default([]).describe('Further PDDL places at the same spot, such as the rooms of a house.'),
  station: name.optional().describe('A station at which everybody queues who walks to this place.'),
});

const closedArea = z.strictObject({
  name: name.optional().describe('Shown in the preview.'),
  at: areas,
  to: z.array(name).min(1).describe('The groups for which it is a wall.'),
});

function list<Item extends z.ZodType>(item: Item, limit: number, meaning: string) {
  return z.array(item).max(limit).default([]).describe(meaning);
}

export const crowdSchema = z.strictObject({
  ...commonShape,
  kind: z.literal('crowd'),
  map: filePath.describe('A text, PNG, BMP or MovingAI file of clear, wall and avoid cells.'),
  cellSize: z.number().min(0.25).max(20).default(1).describe('The side of a cell, in metres.'),
  stepSeconds: z.number().min(0.01).max(0.1).default(0.05).describe('The world time of one step.'),
  markers: z.number().min(8).max(100).default(20).describe('Markers for each square metre.'),
  bodyRadius: z.number().min(0.05).max(0.4).default(0.17).describe('No two centres come closer than twice this.'),
  stations: list(station, MAX_STATIONS, 'Where people get what they plan for.'),
  groups: list(groupSchema, MAX_GROUPS, 'People who share a start, a goal and a plan.'),
  sources: list(namedPlace, MAX_PLACES, 'Named places where people enter.'),
  exits: list(namedPlace, MAX_PLACES, 'Named places where people leave, each by its nearest cell.'),
  places: list(place, MAX_PLACES, 'Where the places of a planning site lie, if this is its crowd map.'),
  closed: list(closedArea, MAX_PLACES, 'Areas that some groups cannot enter.'),
  needs: list(need, MAX_QUANTITIES, 'Levels that rise with time and send people to stations.'),
  resources: list(resource, MAX_QUANTITIES, 'What people own and spend.'),
  ...conductShape,
  observer: observerSchema(50, 90),
  ...aggregationShape,
});

export type CrowdSettings = z.infer<typeof crowdSchema>;
export type StationSettings = z.infer<typeof station>;
export type PlaceSettings = z.infer<typeof place>;
export type GroupSettings = z.infer<typeof groupSchema>;
export type RouteMode = GroupSettings['mode'];
export type Range = number | [low: number, high: number];

export const MODE_NAMES: Record<RouteMode, string> = { direct: 'direct', astar: 'A*', planning: 'planning' };

export function endsOf(range: Range): [low: number, high: number] {
  return typeof range === 'number' ? [range, range] : range;
}
