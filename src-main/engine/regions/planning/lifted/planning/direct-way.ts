import type { Machine } from '../machine/machine';
import { ActionStep } from '../model/schema';
import type { Aim } from './aim';
import type { Destinations, MapCache, MoveRoute } from './map-cache';
import { Plan } from './plan';
import { keyOf, type Routes } from './routes';
import type { GoalTask } from './task';

/** The most calls of each action that are tried. */
const MOST_CALLS = 16;

/**
 * Plans most goals without a search: go to the nearest place where the goal could ever be met, and do at most one thing
 * there. If that works, no plan is shorter. All agents in the same situation share the route.
 */
export class DirectWay {
  private readonly calls: number[][] = [];

  constructor(private readonly machine: Machine) {}

  /**
   * Returns the direct plan, if it works. `lot` is a random number that decides among calls that would do equally well.
   */
  find(self: number, aim: Aim, task: GoalTask, routes: Routes | undefined, lot: number): Plan | undefined {
    const here = routes === undefined || task.canEndAnywhere ? -1 : routes.placeOf(self);
    const route = routes !== undefined && here >= 0 ? this.routeFrom(here, self, task, routes) : undefined;
    if (here >= 0 && route === undefined) return undefined;
    if (routes === undefined || route === undefined || route.length === 0) {
      const deed = this.deed(self, aim, task, lot);
      return deed && new Plan(aim, [[deed]], false);
    }
    const { trial } = this.machine;
    const { depth } = trial;
    let plan: Plan | undefined;
    if (routes.follow(self, route, 0, aim.matters) === route.length) {
      const isMet = task.places !== undefined && aim.holds(self);
      const deed = isMet ? undefined : this.deed(self, aim, task, lot);
      if (isMet || deed) plan = new Plan(aim, deed ? [route, [deed]] : [route], false);
    }
    trial.undoTo(depth);
    return plan;
  }

  /** Returns the route to the nearest place where the goal could ever be met. No plan walks less than this. */
  routeFrom(place: number, self: number, task: GoalTask, routes: Routes): MoveRoute | undefined {
    const { places, key } = this.destinationsOf(self, task, routes);
    return routes.nearest(place, places, 1, key)[0];
  }

  hasDestination(self: number, task: GoalTask, routes: Routes): boolean {
    return this.destinationsOf(self, task, routes).places.length > 0;
  }

  private deed(self: number, aim: Aim, { lastMeans }: GoalTask, lot: number): ActionStep | undefined {
    const { calls, machine } = this;
    const { trial } = machine;
    const { depth } = trial;
    for (let each = 0; each < lastMeans.length; each++) {
      const { schema, useful } = lastMeans[each];
      while (calls.length > 0) calls.pop();
      useful.calls(self, calls, MOST_CALLS);
      for (let at = 0; at < calls.length; at++) {
        const objects = calls[(at + lot) % calls.length];
        const isMet = machine.tryCall(schema, self, objects, aim.matters) && aim.holds(self);
        trial.undoTo(depth);
        if (isMet) return new ActionStep(schema, objects);
      }
    }
    return undefined;
  }

  private destinationsOf(self: number, task: GoalTask, { mapCache }: Routes): Destinations {
    const key = task.goal.index * this.machine.absent.length + self;
    return mapCache.destinations.get(key) ?? this.list(key, self, task, mapCache);
  }

  private list(key: number, self: number, { lastPlaces }: GoalTask, mapCache: MapCache): Destinations {
    const found = new Set<number>();
    for (const list of lastPlaces) list(self, (place) => found.add(place));
    const places = [...found];
    const shared = keyOf(places, 1);
    const destinations = mapCache.destinationsByKey.get(shared) ?? { places, key: shared };
    mapCache.destinationsByKey.set(shared, destinations);
    mapCache.destinations.set(key, destinations);
    return destinations;
  }
}
