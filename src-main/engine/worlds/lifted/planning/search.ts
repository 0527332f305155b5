import type { Bindings } from '../code/conditions';
import { Step } from '../model/schema';
import type { Machine } from '../state/machine';
import type { Aim, Means, Openings } from './aim';
import { Frontier } from './frontier';
import { Plan } from './plan';
import type { Route, Routes } from './routes';

/** How one search goes about it. */
export interface Effort {
  /** The most work: states made, and a share of the places that detours pass. */
  work: number;
  /** For each action in each state, the most calls and the most places that are tried. */
  calls: number;
  places: number;
  /** It heads for the goal rather than for the shortest plan, and gathers no more of anything than is asked for. */
  isGreedy: boolean;
}

/** Why a search found no plan: it tried all, it tried all that its effort let it see, or its work ran out. */
export type NoPlan = 'exhausted' | 'narrowed' | 'limit';

/** The places that a detour may pass for the work of one state. */
const PLACES_PER_STATE = 16;
const GREEDY_WEIGHT = 16;

interface Node {
  parent: Node | undefined;
  /** What leads here from the parent. */
  leg: Route;
  /** What that changes, as a trial lists it. A route has none until it has been followed. */
  changes: number[] | undefined;
  /** It ends a whole route, so that the next thing to do is not another route. */
  isArrival: boolean;
  isDetour: boolean;
  /** Actions so far, legs so far, and the estimate of the actions still needed. */
  cost: number;
  legs: number;
  distance: number;
  priority: number;
  order: number;
}

/**
 * Searches forwards through an agent's own actions, by trials on the machine's state. A whole route to a place where
 * something can be done counts as one step of the search, so the size of the map hardly matters.
 */
export class Search {
  /** Of the last search. */
  work = 0;
  /** A step that stood in the way of a route which had no detour. */
  blocked: Step | undefined = undefined;
  private readonly frontier = new Frontier<Node>();
  private readonly costs = new Map<number, number>();
  private readonly places: number[] = [];
  private readonly placeMarks: Int32Array;
  private placeStamp = 0;
  private isNarrowed = false;
  private current: Node | undefined = undefined;
  private base = 0;
  private self = 0;
  private aim!: Aim;
  private effort!: Effort;
  private routes: Routes | undefined = undefined;

  constructor(private readonly machine: Machine) {
    this.placeMarks = new Int32Array(machine.model.universe.world);
  }

  run(self: number, aim: Aim, means: readonly Means[], routes: Routes | undefined, effort: Effort): Plan | NoPlan {
    const { trial } = this.machine;
    this.self = self;
    this.aim = aim;
    this.routes = routes;
    this.effort = effort;
    this.base = trial.depth;
    this.work = 0;
    this.isNarrowed = false;
    this.blocked = undefined;
    this.frontier.clear();
    this.costs.clear();
    const outcome = this.explore(means);
    trial.undoTo(this.base);
    return outcome;
  }

  private explore(means: readonly Means[]): Plan | NoPlan {
    const { aim, self, effort } = this;
    const root = this.node(undefined, [], [], aim.distance(self));
    let best = root;
    let workAtBest = 0;
    this.current = root;
    this.isNew(root);
    for (let node: Node | undefined = root; node; node = this.frontier.pop()) {
      if (this.work > effort.work) {
        const isGaining = effort.isGreedy && best !== root && workAtBest > 0.75 * effort.work;
        return isGaining ? this.planTo(best, true) : 'limit';
      }
      if (node.changes) this.enter(node);
      else if (!this.travel(node)) continue;
      if (node.distance === 0) return this.planTo(node, false);
      if (effort.isGreedy && node.distance < best.distance && this.keepsEarlierGoals())
        [best, workAtBest] = [node, this.work];
      const goal = this.tryActions(node, means);
      if (goal) return this.planTo(goal, false);
      if (!node.isArrival) this.tryRoutes(node, means);
    }
    return this.isNarrowed ? 'narrowed' : 'exhausted';
  }

  /** Makes a child of each useful call. Gives one at once that meets the aim. */
  private tryActions(node: Node, means: readonly Means[]): Node | undefined {
    const { machine, self, aim, effort } = this;
    const { trial, writes, tables } = machine;
    const { depth } = trial;
    for (const each of means) {
      const { schema, isRouted, hasNeededTraces } = each.action;
      if (hasNeededTraces && !effort.isGreedy) this.isNarrowed = true;
      if (isRouted && !(hasNeededTraces && effort.isGreedy)) continue;
      const calls: number[][] = [];
      this.openingsOf(each).calls(self, calls, effort.calls);
      if (calls.length === effort.calls) this.isNarrowed = true;
      for (const objects of calls) {
        const from = writes.count;
        this.work++;
        machine.effects[schema.index](self, objects);
        if (writes.firstUndefined(tables, from) >= 0) {
          writes.count = from;
          continue;
        }
        trial.take(writes, from, aim.task.matters);
        const child = this.node(node, [new Step(schema, objects)], trial.changesSince(depth), aim.distance(self));
        if (child.distance === 0) return child;
        if (this.isNew(child)) this.frontier.push(child);
        trial.undoTo(depth);
      }
    }
    return undefined;
  }

  private tryRoutes(node: Node, means: readonly Means[]): void {
    const { routes, aim, self } = this;
    const here = routes ? routes.placeOf(self) : -1;
    if (here < 0) return;
    for (const each of means) if (!each.action.isRouted) this.headFor(node, here, this.openingsOf(each).places);
    const { goalPlaces } = aim.task;
    for (let goal = 0; goal < goalPlaces.length; goal++)
      if (goalPlaces[goal] && !aim.goals[goal].holds(self)) this.headFor(node, here, goalPlaces[goal]);
  }

  private readonly notePlace = (place: number): void => {
    if (this.placeMarks[place] === this.placeStamp) return;
    this.placeMarks[place] = this.placeStamp;
    this.places.push(place);
  };

  private headFor(node: Node, here: number, listPlaces: Bindings | undefined): void {
    const { places, routes, effort } = this;
    if (!listPlaces || !routes) return;
    places.length = 0;
    this.placeMarks[here] = ++this.placeStamp;
    listPlaces(this.self, this.notePlace);
    if (places.length === 0) return;
    if (places.length > effort.places) this.isNarrowed = true;
    this.work += Math.floor(places.length / (PLACES_PER_STATE * PLACES_PER_STATE));
    for (const route of routes.nearest(here, places, effort.places)) this.pushRoute(node, route, false);
  }

  /** The route itself may be all that is lacking, so its estimate is one action less than its parent's. */
  private pushRoute(parent: Node, route: Route, isDetour: boolean): void {
    const node = this.node(parent, route, undefined, Math.max(parent.distance - 1, 0));
    node.isDetour = isDetour;
    this.frontier.push(node);
  }

  /** Follows a node's route as far as it leads. Says whether the node is to be expanded now. */
  private travel(node: Node): boolean {
    const { routes, self, aim } = this;
    const { trial } = this.machine;
    const { parent, leg } = node;
    if (!parent || !routes) return false;
    this.enter(parent);
    this.work++;
    const { depth } = trial;
    const taken = routes.follow(self, leg, 0, aim.task.matters);
    const changes = trial.changesSince(depth);
    const reached = this.node(parent, taken < leg.length ? leg.slice(0, taken) : leg, changes, aim.distance(self));
    const isNew = taken > 0 && this.isNew(reached);
    if (taken === leg.length) {
      reached.isArrival = true;
      if (isNew && reached.distance > 0 && !this.effort.isGreedy && reached.priority > node.priority + 1)
        this.frontier.push(reached);
      else if (isNew) {
        this.current = Object.assign(node, reached);
        return true;
      }
      trial.undoTo(depth);
      return false;
    }
    trial.undoTo(depth);
    // A step that was open at the start was closed by the walk itself, as by tiring. Something must then be done on the way.
    if (routes.canStep[leg[taken].schema.index](self, leg[taken].objects)) {
      if (isNew) this.frontier.push(reached);
    } else if (!node.isDetour) this.tryDetour(parent, leg, leg[taken]);
    return false;
  }

  private tryDetour(parent: Node, route: Route, blocked: Step): void {
    const { routes } = this;
    if (!routes) return;
    const { reached } = routes;
    const detour = routes.detour(this.self, route[0].from, route[route.length - 1].to);
    this.work += Math.floor((routes.reached - reached) / PLACES_PER_STATE);
    if (detour) this.pushRoute(parent, detour, true);
    else this.blocked ??= blocked;
  }

  private openingsOf(means: Means): Openings {
    if (!this.effort.isGreedy) return means.useful;
    means.wanting ??= this.aim.openings(means.action, true);
    return means.wanting;
  }

  private keepsEarlierGoals(): boolean {
    return this.aim.goals.slice(0, -1).every(({ holds }) => holds(this.self));
  }

  /** Whether the state on trial has not been reached as cheaply before. */
  private isNew({ cost }: Node): boolean {
    const key = this.machine.trial.hash >> 1;
    const known = this.costs.get(key);
    if (known !== undefined && (known <= cost || this.effort.isGreedy)) return false;
    this.costs.set(key, cost);
    return true;
  }

  /** Puts a node's state on trial. */
  private enter(node: Node): void {
    const { trial } = this.machine;
    const path: Node[] = [];
    let ancestor: Node | undefined = node;
    for (; ancestor && ancestor !== this.current; ancestor = ancestor.parent) path.push(ancestor);
    if (!ancestor) trial.undoTo(this.base);
    for (let next = path.pop(); next; next = path.pop()) trial.redo(next.changes ?? []);
    this.current = node;
  }

  private node(parent: Node | undefined, leg: Route, changes: number[] | undefined, distance: number): Node {
    const cost = (parent ? parent.cost : 0) + leg.length;
    const legs = parent ? parent.legs + 1 : 0;
    // Among equal estimates, the one that is nearer the goal goes first.
    const priority = this.effort.isGreedy
      ? GREEDY_WEIGHT * distance + legs + cost / 1024
      : cost + distance * (1 + 2 ** -12);
    return { parent, leg, changes, isArrival: false, isDetour: false, cost, legs, distance, priority, order: 0 };
  }

  private planTo(last: Node, isPartial: boolean): Plan {
    const legs: Route[] = [];
    for (let node = last; node.parent; node = node.parent) legs.push(node.leg);
    return new Plan(this.aim, legs.reverse(), isPartial);
  }
}
