import type { RoadIndex } from '../city/road-index';
import type { CarRoute } from '../city/routes';
import type { StreetMap } from '../city/street-map';
import type { Trip } from '../demand/trip';
import type { ConflictTable } from '../network/conflicts';
import type { Lane, Network, Turn } from '../network/network';
import type { Router } from '../network/router';
import { holdsCar, type Spot, STOP_MARGIN } from '../network/spots';
import type { Driving } from '../town/driving';
import type { TrafficSettings } from '../town/schema';

/** All that the runs of a city of flowing traffic share. */
export interface FlowTown {
  settings: TrafficSettings;
  driving: Driving;
  map: StreetMap;
  index: RoadIndex;
  network: Network;
  conflicts: ConflictTable;
  router: Router;
  /** The turns of each light. */
  signals: Turn[][];
  /** Their lanes and turns are ids of tracks. */
  rounds: CarRoute[];
  /** In the order of their departures. */
  trips: Trip[];
  /** Where through traffic enters, and where it leaves. */
  entrances: { junction: number; spot: Spot }[];
  exits: { junction: number; spot: Spot }[];
}

/** How many of the cars that stay in the city may start on a lane. */
export function roomOf(network: Network, lane: Lane, congestion: number): number {
  const { length, spacing } = network.driving;
  if (!lane.isOnCircuit || !holdsCar(network, lane)) return 0;
  return Math.max(Math.floor((Math.floor((lane.length - length - 2 * STOP_MARGIN) / spacing) + 1) * congestion), 1);
}
