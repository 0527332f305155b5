import type { LiftedModel } from '../model/model';
import type { ActionStep, LiftedSchema } from '../model/schema';

/** What taking a route comes to, so that its steps need not be looked at one by one. */
export interface RouteDigest {
  /** The move that every step is. */
  schema: LiftedSchema;
  /** The place that each step reaches. */
  places: number[];
  /** A flat list of the facts about the mover that the steps set, in their order. */
  traces: number[];
}

/** Its `digest` is worked out when it is first needed, and is `null` if there is none. */
export type MoveRoute = readonly ActionStep[] & { digest?: RouteDigest | null };

/** When the cached routes have more steps than this, they are dropped and found again. */
const MOST_KEPT_STEPS = 2_000_000;
/** The memory that a cache entry takes besides its steps, counted in steps. */
const OVERHEAD = 16;

/** The places where one agent might meet one goal, with the key by which routes to them are remembered. */
export interface Destinations {
  places: number[];
  key: number;
}

/** Caches the exits and routes of a map. They follow from static facts alone, so the cache never changes an answer. */
export class MapCache {
  /** The steps that lead from each place. */
  readonly exits: (ActionStep[] | undefined)[];
  /**
   * Where the exits lead, packed for searches. The exits of a place lead to `ends[firstEnd[place]]` and the entries
   * after it, up to a -1. `firstEnd` is -1 for a place that has not been packed.
   */
  readonly firstEnd: Int32Array;
  ends = new Int32Array(256);
  private endCount = 0;
  /** The routes, keyed by the place of departure and then by the key of the destinations. */
  readonly routes: (Map<number, MoveRoute[]> | undefined)[];
  /** The destinations, keyed by goal and agent. */
  readonly destinations = new Map<number, Destinations>();
  /** The same by their `key`, so that agents with the same destinations share one list. */
  readonly destinationsByKey = new Map<number, Destinations>();
  private keptSteps = 0;

  constructor(objectCount: number) {
    this.exits = Array.from({ length: objectCount }, () => undefined);
    this.routes = Array.from({ length: objectCount }, () => undefined);
    this.firstEnd = new Int32Array(objectCount).fill(-1);
  }

  /** Adds a place's exits to `ends`, which it may replace. */
  pack(place: number, exits: readonly ActionStep[]): void {
    const needed = this.endCount + exits.length + 1;
    if (needed > this.ends.length) {
      const larger = new Int32Array(2 * needed);
      larger.set(this.ends);
      this.ends = larger;
    }
    this.firstEnd[place] = this.endCount;
    for (const { to } of exits) this.ends[this.endCount++] = to;
    this.ends[this.endCount++] = -1;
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

/** Returns the cache for some moves. All runs of a model share it, as do the sites that have the same problem. */
export function sharedMapCache(model: LiftedModel, moves: readonly LiftedSchema[]): MapCache {
  const key = moves.map(({ index }) => index).join();
  const known = mapCaches.get(model) ?? new Map<string, MapCache>();
  const mapCache = known.get(key) ?? new MapCache(model.universe.world);
  mapCaches.set(model, known.set(key, mapCache));
  return mapCache;
}
