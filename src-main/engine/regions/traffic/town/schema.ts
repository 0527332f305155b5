import { z } from 'zod';
import { commonShape, filePath, share } from '../../../project/settings/schema-parts';
import { observerSchema } from '../../map/schema';
import { MAX_COORDINATE, MAX_LANES, MAX_MAZE_SIDE } from '../city/plan';

export const MAX_CARS = 4_000_000;
export const MAX_ROUTES = 100;
export const MAX_WAYPOINTS = 100;
export const MAX_LISTED_TRIPS = 10_000;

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
  priority: z.int().min(-100).max(100).optional().describe('The road with the greater number has the right of way.'),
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

const control = z.enum(['stop', 'priority', 'lights']);

export const lightsSchema = z.strictObject({
  green: between(3, 300).default(20).describe('The seconds of green for each direction.'),
  yellow: between(1, 10).default(3).describe('The seconds of yellow after it.'),
});

const trip = z.strictObject({
  name: z.string().optional(),
  from: z.union([z.string(), place]).describe('A junction by name, or a point near the kerb where the car starts.'),
  to: z.union([z.string(), place]).describe('A junction by name, or a point near the kerb where the car stops.'),
  depart: between(0, 5_000_000).default(0).describe('The world time at which the first car starts.'),
  count: z.int().min(1).max(100_000).default(1).describe('How many cars make this trip.'),
  every: between(0, 86_400).default(10).describe('The seconds from one of those cars to the next.'),
});

const throughTraffic = z.strictObject({
  carsPerHour: between(0, 200_000).describe('How many cars enter the city in an hour, at random times.'),
  gates: z.array(z.string()).min(2).optional().describe("Where they enter and leave. By default at the city's edge."),
});

export const trafficSchema = z.strictObject({
  ...commonShape,
  kind: z.literal('traffic'),
  cars: z.int().min(0).max(MAX_CARS).default(0).describe('How many cars stay in the city, with those on routes.'),
  maze: maze.optional().describe('Generates the city.'),
  junctions: z.record(z.string(), place).optional().describe('The junctions of "roads", in metres, by name.'),
  roads: z.array(road).optional().describe('The city as a list of roads.'),
  network: filePath.optional().describe('The city as a SUMO .net.xml or .net.xml.gz file.'),
  control: control.optional().describe('What junctions have. By default stop signs, or what the SUMO network says.'),
  controls: z.record(z.string(), control).optional().describe('What single junctions have instead, by name.'),
  lights: lightsSchema.optional().describe('The times of traffic lights.'),
  trips: z
    .array(trip)
    .max(MAX_LISTED_TRIPS)
    .optional()
    .describe('Cars that drive from one place to another and leave.'),
  tripFile: filePath.optional().describe('More trips, as a SUMO route or trip file for the "network".'),
  throughTraffic: throughTraffic.optional().describe("Cars that enter and leave at the city's edge."),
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
export type Control = z.infer<typeof control>;

export function hasTrips({ trips, tripFile, throughTraffic }: TrafficSettings): boolean {
  return trips !== undefined || tripFile !== undefined || throughTraffic !== undefined;
}
