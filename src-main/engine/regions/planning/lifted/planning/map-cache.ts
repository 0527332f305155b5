import type { LiftedModel } from '../model/model';
import type { ActionStep, LiftedSchema } from '../model/schema';

export type MoveRoute = readonly ActionStep[];

/** Beyond this many steps in remembered routes, they are dropped and found anew. */
const MOST_KEPT_STEPS = 4_000_000;
/** What remembering some routes costs beside their steps, in steps. */
const OVERHEAD = 16;

/** The places where one agent might meet one goal, with the key by which routes to them are remembered. */
export interface Destinations {
  places: number[];
  key: number;
}

/** What has been found out about a map. It follows from static facts alone, so remembering it never changes an answer. */
export class MapCache {
  /** By place, the steps from it. */
  readonly exits: (ActionStep[] | undefined)[];
  /** By the place of departure, and then by the key of the destinations. */
  readonly routes: (Map<number, MoveRoute[]> | undefined)[];
  /** By goal and agent. */
  readonly destinations = new Map<number, Destinations>();
  private keptSteps = 0;

  constructor(objectCount: number) {
    this.exits = Array.from({ length: objectCount }, () => undefined);
    this.routes = Array.from({ length: objectCount }, () => undefined);
  }

  keep(from: number, key: number, routes: MoveRoute[]): void {
    if (this.keptSteps > MOST_KEPT_STEPS) {
      this.routes.fill(undefined);
      this.keptSteps = 0;
    }
    this.keptSteps += routes.reduce((sum, { length }) => sum + length, OVERHEAD);
    this.routes[from] ??= new Map();
    this.routes[from].set(key, routes);
  }
}

const mapCaches = new WeakMap<LiftedModel, Map<string, MapCache>>();

/** The atlas of some moves that all runs of a model share, as do the sites that have one problem. */
export function sharedMapCache(model: LiftedModel, moves: readonly LiftedSchema[]): MapCache {
  const key = moves.map(({ index }) => index).join();
  const known = mapCaches.get(model) ?? new Map<string, MapCache>();
  const mapCache = known.get(key) ?? new MapCache(model.universe.world);
  mapCaches.set(model, known.set(key, mapCache));
  return mapCache;
}
