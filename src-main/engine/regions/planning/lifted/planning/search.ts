import { Heap } from '../../../../base/heap';
import type { Bindings } from '../code/conditions';
import type { Machine } from '../machine/machine';
import { ActionStep } from '../model/schema';
import type { Aim } from './aim';
import type { DirectWay } from './direct-way';
import type { MoveRoute } from './map-cache';
import { Plan } from './plan';
import type { Routes } from './routes';
import { Node, SearchTree } from './search-tree';
import type { CompiledAction, GoalTask } from './task';

/** The limits and the strategy of one search. */
export interface Effort {
  /** The most work. Work counts the states generated, and a share of the places that detours pass. */
  work: number;
  /** For each action in each state, the most calls and the most places that are tried. */
  calls: number;
  places: number;
  /** If true, it heads for the goal and not for the shortest plan, and gathers no more of anything than is needed. */
  isGreedy: boolean;
  /** If true, any plan will do that gets nearer to the goal and keeps the other goals true. */
  isContentWithProgress: boolean;
  /** If true, it uses no routes, and tries each step as an action of its own. */
  isStepwise: boolean;
}

/**
 * Why a search found no plan: it tried everything, it tried everything that its effort allowed, or its work ran out.
 */
export type SearchFailure = 'exhausted' | 'narrowed' | 'limit';

/** How many places of a detour, and how many changes, count as the work of one state. */
const [PLACES_PER_STATE, CHANGES_PER_STATE] = [16, 16];
export const VISITS_PER_STATE = 128;
/**
 * In a greedy search, the worth of one action of distance, and the penalty for a state that is not novel, both in legs.
 */
const [GREEDY_WEIGHT, STALENESS] = [16, 64];

/**
 * Searches forwards through an agent's own actions, by trials on the machine's state. A whole route to a place where
 * something can be done counts as one step of the search, so the size of the map hardly matters.
 */
export class AgentSearch {
  /** The work that the last search took. */
  work = 0;
  /**
   * For each destination, a step that blocked a route without a detour. The entry is cleared once a route gets there.
   */
  private readonly blocked = new Map<number, ActionStep | undefined>();
  private readonly frontier = new Heap<Node>();
  private pushed = 0;
  private readonly tree: SearchTree;
  private readonly calls: number[][] = [];
  private readonly places: number[] = [];
  private readonly placeMarks: Int32Array;
  /** Holds 1 for each table that the aim or one of the actions reads. Writes to other tables are skipped. */
  private readonly matters: Uint8Array;
  private placeStamp = 0;
  private isNarrowed = false;
  private self = 0;
  private lot = 0;
  private aim!: Aim;
  private effort!: Effort;
  private routes: Routes | undefined = undefined;

  constructor(
    private readonly machine: Machine,
    private readonly directWay: DirectWay,
  ) {
    this.matters = new Uint8Array(machine.tables.length);
    this.tree = new SearchTree(machine.trial);
    this.placeMarks = new Int32Array(machine.model.universe.world);
  }

  /** A step that kept the agent from a place that the last search never reached. */
  get barrier(): ActionStep | undefined {
    return [...this.blocked.values()].find((step) => step !== undefined);
  }

  /**
   * True if the side effects of steps mattered to the last search, so that a plan may need a way other than the
   * shortest.
   */
  get doWaysMatter(): boolean {
    return this.routes?.leaveTracesIn(this.matters) ?? false;
  }

  /** Searches for a plan. `lot` is a random number that decides among calls that would do equally well. */
  run(
    self: number,
    aim: Aim,
    means: readonly CompiledAction[],
    routes: Routes | undefined,
    effort: Effort,
    lot: number,
  ): Plan | SearchFailure {
    this.self = self;
    this.aim = aim;
    this.routes = routes;
    this.effort = effort;
    this.lot = lot;
    this.work = 0;
    this.isNarrowed = false;
    if (this.blocked.size > 0) this.blocked.clear();
    this.frontier.clear();
    this.pushed = 0;
    aim.markTables(this.matters);
    for (const { schema } of means) for (const table of schema.tablesRead) this.matters[table] = 1;
    this.machine.trial.saturations = (aim.last as GoalTask).saturations;
    this.machine.reads.visits = 0;
    this.machine.trial.undone = 0;
    const outcome = this.explore(this.tree.begin(aim.distance(self)), means);
    this.tree.end();
    this.countWork();
    this.machine.trial.saturations = undefined;
    return outcome;
  }

  private explore(root: Node, means: readonly CompiledAction[]): Plan | SearchFailure {
    const { effort } = this;
    let best = root;
    let workAtBest = 0;
    for (let node: Node | undefined = root; node !== undefined; node = this.frontier.pop()) {
      if (this.countWork() > effort.work) {
        // If a goal of many parts has come no nearer for a long time, one of its parts is out of reach.
        const isStuck = best === root || (this.aim.last?.isCounted && workAtBest < 0.75 * effort.work);
        return isStuck ? 'limit' : this.planTo(best, true);
      }
      if (node.isMade) this.tree.enter(node);
      else if (!this.travel(node)) continue;
      if (node.distance === 0) return this.planTo(node, false);
      if (effort.isGreedy && node.distance < best.distance && this.keepsEarlierGoals()) {
        if (effort.isContentWithProgress) return this.planTo(node, true);
        best = node;
        workAtBest = this.work;
      }
      const goal = this.tryActions(node, means);
      if (goal !== undefined) return this.planTo(goal, false);
      if (!node.isArrival && !effort.isStepwise) this.tryRoutes(node, means);
    }
    return this.work > effort.work ? 'limit' : this.isNarrowed ? 'narrowed' : 'exhausted';
  }

  /** Returns the work so far. A change counts when it is undone, which also charges for moving between states. */
  private countWork(): number {
    const { reads, trial } = this.machine;
    this.work += ((reads.visits / VISITS_PER_STATE) | 0) + ((trial.undone / CHANGES_PER_STATE) | 0);
    reads.visits %= VISITS_PER_STATE;
    trial.undone %= CHANGES_PER_STATE;
    return this.work;
  }

  /** Adds a child for each useful call. If one of them meets the aim, it is returned at once. */
  private tryActions(node: Node, means: readonly CompiledAction[]): Node | undefined {
    const { machine, self, aim, effort, calls, tree } = this;
    const { depth } = machine.trial;
    for (let index = 0; index < means.length; index++) {
      const each = means[index];
      const { schema, isRouted, hasNeededTraces } = each;
      if (hasNeededTraces && !effort.isGreedy) this.isNarrowed = true;
      if (isRouted && !effort.isStepwise && !(hasNeededTraces && effort.isGreedy)) continue;
      while (calls.length > 0) calls.pop();
      (effort.isGreedy ? each.wanting : each.useful).calls(self, calls, effort.calls);
      if (calls.length === effort.calls) this.isNarrowed = true;
      for (let at = 0; at < calls.length; at++) {
        const objects = calls[(at + this.lot) % calls.length];
        this.work++;
        if (machine.tryCall(schema, self, objects, this.matters) && tree.isNew(node.cost + 1, effort.isGreedy)) {
          const child = new Node(node, [new ActionStep(schema, objects)], aim.distance(self));
          if (child.distance === 0) return child;
          tree.make(child, depth);
          this.push(child, effort.isGreedy && !tree.isNovel(child));
        }
        machine.trial.undoTo(depth);
        if (this.countWork() > effort.work) return undefined;
      }
    }
    return undefined;
  }

  private tryRoutes(node: Node, means: readonly CompiledAction[]): void {
    const { routes, aim, self, effort } = this;
    const here = routes === undefined ? -1 : routes.placeOf(self);
    if (routes === undefined || here < 0) return;
    for (let at = 0; at < means.length; at++) {
      const { places } = effort.isGreedy ? means[at].wanting : means[at].useful;
      if (places !== undefined && !means[at].isRouted) this.headFor(node, routes, here, places);
    }
    for (let at = 0; at < aim.goals.length; at++) {
      const { places, holds } = aim.goals[at];
      if (places !== undefined && !holds(self)) this.headFor(node, routes, here, places);
    }
  }

  private readonly notePlace = (place: number): void => {
    if (this.placeMarks[place] === this.placeStamp) return;
    this.placeMarks[place] = this.placeStamp;
    this.places.push(place);
  };

  private headFor(node: Node, routes: Routes, here: number, listPlaces: Bindings): void {
    const { places, effort } = this;
    while (places.length > 0) places.pop();
    this.placeStamp = (this.placeStamp % 2 ** 29) + 1;
    this.placeMarks[here] = this.placeStamp;
    listPlaces(this.self, this.notePlace);
    if (places.length === 0) return;
    if (places.length > effort.places) this.isNarrowed = true;
    const nearest = routes.nearest(here, places, effort.places);
    for (let at = 0; at < nearest.length; at++) {
      // Of places that would do equally well, a greedy search tries the further ones only when it has nothing else.
      this.push(this.routeNode(node, nearest[at], listPlaces), effort.isGreedy && at > 0);
    }
  }

  /**
   * Makes the node for a route. A route to a goal's own place may be all that is missing. Any other leaves as much to
   * do.
   */
  private routeNode(parent: Node, route: MoveRoute, listPlaces: Bindings): Node {
    let isForGoal = false;
    for (let at = 0; at < this.aim.goals.length; at++) isForGoal ||= this.aim.goals[at].places === listPlaces;
    return new Node(parent, route, isForGoal ? Math.max(parent.distance - 1, 0) : parent.distance);
  }

  private push(node: Node, isStale: boolean): void {
    const { cost, legs, distance } = node;
    // Among equal estimates of the whole, the one that is nearer the goal goes first.
    node.key = this.effort.isGreedy
      ? GREEDY_WEIGHT * distance + legs / 4 + cost / 1024 + (isStale ? STALENESS : 0)
      : cost + (distance + this.stepsLeft(node)) * (1 + 2 ** -12);
    node.tieBreak = this.pushed++;
    this.frontier.push(node);
  }

  /** Returns the steps that a plan must still walk from a node, which is on trial or is a route not yet followed. */
  private stepsLeft({ leg, distance }: Node): number {
    const { routes, self } = this;
    const task = this.aim.last as GoalTask;
    if (routes === undefined || task.canEndAnywhere || distance === 0 || task.holds(self)) return 0;
    const place = leg.length > 0 && leg[0].to >= 0 ? leg[leg.length - 1].to : routes.placeOf(self);
    const steps = place < 0 ? 0 : (this.directWay.routeFrom(place, self, task, routes)?.length ?? 0);
    // Where the last step itself may meet the goal, the distance has counted it.
    return steps > 0 && task.places !== undefined ? steps - 1 : steps;
  }

  /** Follows a node's route as far as it leads. Returns whether the node should be expanded now. */
  private travel(node: Node): boolean {
    const { routes, self, aim, tree, effort } = this;
    const { trial } = this.machine;
    const { parent, leg } = node;
    if (parent === undefined || routes === undefined) return false;
    tree.enter(parent);
    this.work++;
    const { depth } = trial;
    const taken = routes.follow(self, leg, 0, this.matters);
    if (taken < leg.length) {
      this.breakOff(node, parent, routes, taken, depth);
      return false;
    }
    if (this.blocked.size > 0) this.blocked.set(leg[taken - 1].to, undefined);
    if (tree.isNew(node.cost, effort.isGreedy)) {
      const estimate = node.distance;
      node.distance = aim.distance(self);
      node.isArrival = true;
      tree.make(node, depth);
      if (effort.isGreedy || node.distance <= estimate) {
        tree.stand(node);
        return true;
      }
      this.push(node, false);
    }
    trial.undoTo(depth);
    return false;
  }

  /**
   * Handles a blocked route. Its first `taken` steps are on trial from `depth` on, and the next one cannot be taken.
   */
  private breakOff(node: Node, parent: Node, routes: Routes, taken: number, depth: number): void {
    const { self, tree } = this;
    const { leg } = node;
    this.machine.trial.undoTo(depth);
    // The walk itself closed a step that was open at the start, as when the agent tires. It must do something on the
    // way.
    if (routes.allows(self, leg[taken])) {
      const walked = leg.slice(0, taken);
      routes.follow(self, walked, 0, this.matters);
      const part = new Node(parent, walked, this.aim.distance(self));
      if (tree.isNew(part.cost, this.effort.isGreedy)) {
        tree.make(part, depth);
        this.push(part, false);
      }
      this.machine.trial.undoTo(depth);
      return;
    }
    if (node.isDetour) return;
    const { reached } = routes;
    const { to } = leg[leg.length - 1];
    const detour = routes.detour(self, leg[0].from, to);
    this.work += ((routes.reached - reached) / PLACES_PER_STATE) | 0;
    if (detour) this.push(Object.assign(new Node(parent, detour, node.distance), { isDetour: true }), false);
    else if (parent.parent === undefined && !this.blocked.has(to)) this.blocked.set(to, leg[taken]);
  }

  private keepsEarlierGoals(): boolean {
    return this.aim.goals.slice(0, -1).every(({ holds }) => holds(this.self));
  }

  private planTo(last: Node, isPartial: boolean): Plan {
    const legs: MoveRoute[] = [];
    for (let node = last; node.parent !== undefined; node = node.parent) legs.push(node.leg);
    return new Plan(this.aim, legs.reverse(), isPartial);
  }
}
