/**
 * This folder simulates cars in a city, and this file is its entry: it loads a traffic project. Cars in view are driven
 * by the *accurate model*, step by step. All others are moved by the *proxy*.
 *
 * - `city/` has the geometry of roads and junctions, and `town/` builds a city from the settings.
 * - `run/` has both models for a city of stop signs, whose proxy moves a car from junction to junction.
 * - `flow/` has both models for *flowing* traffic, with lights, right of way or trips. It drives on the lanes and turns
 *   of `network/`, and takes its trips from `demand/`.
 * - `steering/` carries out orders, and `views/` works out what is in view and describes it for the window.
 */

import type { Scenario, SpatialKind, StartOptions } from '../map/simulation';
import type { Bounds, Layout, Look, Scenery } from '../map/views';
import { bucket } from './city/disjoint-sets';
import { moved } from './city/polyline';
import type { FlowTown } from './flow/flow-town';
import { loadFlow } from './flow/load-flow';
import { FlowSimulation } from './flow/simulation';
import type { Turn } from './network/network';
import { travelTimeError } from './run/tally';
import { TrafficSimulation } from './simulation';
import { TOOLS } from './steering/tools';
import { loadCity } from './town/load-city';
import { loadTown, stopSignMap } from './town/load-town';
import { mazeDemand } from './town/maze';
import { hasTrips, type TrafficSettings, trafficSchema } from './town/schema';
import { Town } from './town/town';
import { LAYERS } from './views/frame';
import { sceneryOf } from './views/scenery';

/** Metres around the roads, for the buildings. */
const MARGIN = 20;
const LIGHTS_LAYER = { id: 'lights', label: 'Traffic lights', shownAtFirst: true };

export class TrafficScenario implements Scenario<TrafficSettings> {
  readonly settings: TrafficSettings;
  readonly layout: Layout;
  readonly tickSeconds: number;
  readonly dissimilarity = travelTimeError;

  constructor(readonly town: Town | FlowTown) {
    const { settings, index, map } = town;
    const { length, width } = settings.car;
    const routes = town instanceof Town ? town.routes : town.rounds;
    const junctionOf = (turn: number): number =>
      town instanceof Town
        ? town.lanes.endOf(town.lanes.sources[turn])
        : town.network.endOf((town.network.tracks[turn] as Turn).from);
    const looks = [
      'car',
      ...(routes.length > 0 ? ['car on a route'] : []),
      ...(hasTrips(settings) ? ['car on a trip'] : []),
    ];
    this.settings = settings;
    this.tickSeconds = 1 / settings.frameRate;
    this.layout = {
      bounds: { min: moved(index.bounds.min, [-1, -1], MARGIN), max: moved(index.bounds.max, [1, 1], MARGIN) },
      levels: ['Proxy', 'Accurate'],
      noun: ['car', 'cars'],
      looks: looks.map((name): Look => ({ name, shape: 'car', length, width })),
      labels: routes.flatMap(({ name, turns, waypoints }) =>
        waypoints.map((at, number) => ({
          text: `${name} ${number + 1}`,
          at: map.junctionPoint(junctionOf(turns[at])),
        })),
      ),
      layers: town instanceof Town || town.signals.length === 0 ? LAYERS : [LIGHTS_LAYER, ...LAYERS],
      tools: TOOLS,
    };
  }

  scenery(bounds: Bounds): Scenery {
    const { town } = this;
    const isUsed = (road: number): boolean =>
      !(town instanceof Town) || bucket(town.lanes.ofRoad, road).some((lane) => town.room[lane] > 0);
    return sceneryOf(town, bounds, isUsed);
  }

  /** The simulation has `rides` if its traffic flows, as it does in any city with the key `trips`. */
  start(options: StartOptions): TrafficSimulation | FlowSimulation {
    const { town } = this;
    return town instanceof Town ? new TrafficSimulation(town, options) : new FlowSimulation(town, options);
  }
}

function hasOnlyStopSigns({ control, controls = {}, network }: TrafficSettings): boolean {
  const usual = control ?? (network === undefined ? 'stop' : 'priority');
  return [usual, ...Object.values(controls)].every((each) => each === 'stop');
}

export const trafficKind: SpatialKind<TrafficSettings> = {
  schema: trafficSchema,
  demand: ({ maze }) => maze && mazeDemand(maze),
  load(context) {
    const { settings } = context;
    const city = loadCity(context);
    if (!city) return undefined;
    const map = hasOnlyStopSigns(settings) && !hasTrips(settings) ? stopSignMap(city) : undefined;
    const town = map ? loadTown(context, city, map) : loadFlow(context, city);
    return town && new TrafficScenario(town);
  },
};
