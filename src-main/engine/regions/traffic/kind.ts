/**
 * This folder simulates cars in a city of stop signs, and this file is its entry: it loads a traffic project. Cars in
 * view are driven by the *accurate model*, step by step. All others are moved by the *proxy*, from junction to
 * junction.
 *
 * - `city/` has the geometry of roads, lanes and junctions, and `town/` builds a city from the settings.
 * - `run/` has both models, and `views/` works out what is in view and describes it for the window.
 */

import type { Scenario, SpatialKind, StartOptions } from '../map/simulation';
import type { Bounds, Layout, Scenery } from '../map/views';
import { moved } from './city/polyline';
import { travelTimeError } from './run/tally';
import { TOOLS, TrafficSimulation } from './simulation';
import { loadTown } from './town/load-town';
import { mazeDemand } from './town/maze';
import { type TrafficSettings, trafficSchema } from './town/schema';
import type { Town } from './town/town';
import { LAYERS } from './views/frame';
import { sceneryOf } from './views/scenery';

/** Metres around the roads, for the buildings. */
const MARGIN = 20;

export class TrafficScenario implements Scenario<TrafficSettings> {
  readonly settings: TrafficSettings;
  readonly layout: Layout;
  readonly tickSeconds: number;
  readonly dissimilarity = travelTimeError;

  constructor(readonly town: Town) {
    const { settings, index, lanes, map, routes } = town;
    const { length, width } = settings.car;
    this.settings = settings;
    this.tickSeconds = 1 / settings.frameRate;
    this.layout = {
      bounds: { min: moved(index.bounds.min, [-1, -1], MARGIN), max: moved(index.bounds.max, [1, 1], MARGIN) },
      levels: ['Proxy', 'Accurate'],
      noun: ['car', 'cars'],
      looks: [
        { name: 'car', shape: 'car', length, width },
        ...(routes.length > 0 ? [{ name: 'car on a route', shape: 'car' as const, length, width }] : []),
      ],
      labels: routes.flatMap(({ name, turns, waypoints }) =>
        waypoints.map((at, number) => ({
          text: `${name} ${number + 1}`,
          at: map.junctionPoint(lanes.endOf(lanes.sources[turns[at]])),
        })),
      ),
      layers: LAYERS,
      tools: TOOLS,
    };
  }

  scenery(bounds: Bounds): Scenery {
    return sceneryOf(this.town, bounds);
  }

  start(options: StartOptions): TrafficSimulation {
    return new TrafficSimulation(this.town, options);
  }
}

export const trafficKind: SpatialKind<TrafficSettings> = {
  schema: trafficSchema,
  demand: ({ maze }) => maze && mazeDemand(maze),
  load(context) {
    const town = loadTown(context);
    return town && new TrafficScenario(town);
  },
};
