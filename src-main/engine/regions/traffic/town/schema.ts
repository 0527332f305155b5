import { z } from 'zod';
import { commonShape, filePath, share } from '../../../project/settings/schema-parts';
import { observerSchema } from '../../map/schema';
import { MAX_COORDINATE, MAX_LANES, MAX_MAZE_SIDE } from '../city/plan';

export const MAX_CARS = 4_000_000;
export const MAX_ROUTES = 100;
export const MAX_WAYPOINTS = 100;

const coordinate = z.number().min(-MAX_COORDINATE).max(MAX_COORDINATE);
const place = z.tuple([coordinate, coordinate]);
const between = (least: number, most: number) => z.number().min(least).max(most);

const maze = z.strictObject({
  columns: z.int().min(2).max(MAX_MAZE_SIDE).describe('Junctions from left to right.'),
  rows: z.int().min(1).max(MAX_MAZE_SIDE).describe('Junctions from top to bottom.'),
  block: between(30, 1000).default(80).describe('Metres from one junction to the next.'),
  loops: share.default(0.5).describe('The share of the remaining walls that are opened; 1 gives a full grid.'),
  seed: z.int().min(0).default(1).describe('Seeds the maze, apart from the run.'),
});

const road = z.strictObject({
  from: z.string().describe('The name of a junction.'),
  to: z.string().describe('The name of a junction.'),
  name: z.string().optional(),
  via: z.array(place).default([]).describe('The bends between its ends, in metres.'),
  lanes: z.int().min(1).max(MAX_LANES).default(1).describe('In each direction.'),
  oneWay: z.boolean().default(false),
  speed: between(0.5, 100).optional().describe('A limit in metres per second.'),
});

const car = z.strictObject({
  length: between(2, 6).default(4).describe('In metres.'),
  width: between(0.5, 2).default(1.8).describe('In metres.'),
  gap: between(1, 10).default(1.5).describe('Metres between standing cars.'),
  topSpeed: between(1, 60).default(12).describe('In metres per second.'),
  turnSpeed: between(1, 20).default(5).describe('The most metres per second within a junction.'),
  acceleration: between(0.2, 10).default(2.5).describe('In metres per second squared.'),
  braking: between(0.5, 10).default(3.5).describe('In metres per second squared.'),
  headway: between(0.1, 2).default(0.6).describe('The seconds that a driver keeps from the car ahead.'),
});

const route = z.strictObject({
  name: z.string().min(1),
  through: z
    .array(z.union([z.string(), place]))
    .min(2)
    .max(MAX_WAYPOINTS)
    .describe('Junctions, by name or by a point near them. After the last comes the first again.'),
});

export const trafficSchema = z.strictObject({
  ...commonShape,
  kind: z.literal('traffic'),
  cars: z.int().min(0).max(MAX_CARS).describe('How many cars there are, with those on routes.'),
  maze: maze.optional().describe('Generates the city.'),
  junctions: z.record(z.string(), place).optional().describe('The junctions of "roads", in metres, by name.'),
  roads: z.array(road).optional().describe('The city as a list of roads.'),
  network: filePath.optional().describe('The city as a SUMO .net.xml file.'),
  largestPiece: z.boolean().default(false).describe('Of a network in pieces, uses only the largest.'),
  driveOn: z.enum(['right', 'left']).optional().describe('By default the right, or what the SUMO network says.'),
  buildings: z.boolean().default(true).describe('Lines the roads with buildings, which hide what is behind them.'),
  congestion: between(0.1, 0.8).default(0.7).describe('Drivers avoid a lane that has this share of what it can hold.'),
  car: car.prefault({}).describe('The size and the acceleration profile of a car.'),
  routes: z.array(route).max(MAX_ROUTES).default([]).describe('Each is driven by one car, whose times are measured.'),
  frameRate: z
    .literal([10, 20, 25, 50, 100])
    .default(20)
    .describe('How often in a world second the view is worked out.'),
  observer: observerSchema(250, 90),
});

export type TrafficSettings = z.infer<typeof trafficSchema>;
export type CarSettings = TrafficSettings['car'];
export type MazeSettings = z.infer<typeof maze>;
