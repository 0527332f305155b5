import { type CallTest, testTemplate } from '../code/actions';
import { CodeWriter, type Template } from '../code/code-writer';
import type { Machine } from '../machine/machine';
import type { AgentRole } from '../model/roles';
import { ActionStep, type LiftedSchema, type MoveAction, type PositionTable } from '../model/schema';
import type { Table } from '../state/table';
import { MapCache, type MoveRoute, type RouteDigest, sharedMapCache } from './map-cache';
import { BASE, digestOf, hasFixedTraces, STEP, STRIDE, TABLE, TRACE, VALUE } from './route-digest';

interface MoveCode {
  schema: LiftedSchema;
  /** Lists the objects of each step from a place. */
  links: (from: number, steps: number[][]) => void;
  /** True if the move's side effects are the same whoever takes the step, and whenever. */
  hasFixedTraces: boolean;
}

/** A place that has yet to be created is no part of the map, which then differs from run to run. */
function hasLateThings({ model }: Machine): boolean {
  return model.universe.lateThings.members.length > 0;
}

function linksTemplate(
  machine: Machine,
  { parameters, actor }: LiftedSchema,
  { from, links }: MoveAction,
): Template<MoveCode['links']> {
  const source = new CodeWriter(machine.model);
  const open = parameters.filter((parameter, at) => parameter !== actor && at !== from);
  const objects = parameters.map((parameter) => (parameter === actor ? '0' : source.term(parameter)));
  const isPlace = `${source.constant(parameters[from].kind.has)}[${source.term(parameters[from])}] === 1`;
  const body = `if (${isPlace}) ${source.join(open, links, `steps.push([${objects.join(', ')}]);`, hasLateThings(machine))}`;
  return source.build(`${source.term(parameters[from])}, steps`, body);
}

/**
 * Makes a key for a list of destinations. A single place is its own key. For more, two hashes make a key of 52 bits.
 */
export function keyOf(places: readonly number[], limit: number): number {
  if (places.length === 1) return places[0];
  let first = limit;
  let second = 0;
  for (let at = 0; at < places.length; at++) {
    first = (Math.imul(first ^ places[at], 0x9e3779b1) + (first >>> 15)) | 0;
    second = Math.imul(second + places[at] + 1, 0x85ebca6b) ^ (second >>> 13);
  }
  return -1 - ((first >>> 0) * 2 ** 20 + (second >>> 12));
}

/** The map that some moves define, with the shortest routes on it. */
export class Routes {
  /** For each schema, the test of a move's conditions other than the mover's place. */
  readonly canStep: CallTest[] = [];
  /** How many places the searches have reached, as a measure of work. */
  reached = 0;
  /** The tables that the moves' side effects write. */
  private readonly traceTables: Int32Array;
  private readonly table: Table;
  private readonly placesByMover: number[][];
  private readonly moves: MoveCode[];
  private readonly shared: MapCache;
  private own: MapCache | undefined = undefined;
  private readonly marks: Int32Array;
  private readonly targets: Int32Array;
  private readonly queue: Int32Array;
  /** For each place that the last search reached, the place before it and the index of the exit that led from there. */
  private readonly cameFrom: Int32Array;
  private readonly cameBy: Int32Array;
  private stamp = 0;

  constructor(
    private readonly machine: Machine,
    readonly position: PositionTable,
    moves: readonly LiftedSchema[],
  ) {
    const { model } = machine;
    const count = model.universe.world;
    this.table = machine.tables[position.layout.index];
    this.placesByMover = this.table.index(position.moverColumn);
    this.traceTables = Int32Array.from(
      new Set(moves.flatMap(({ move }) => move?.sideEffects.map(({ layout }) => layout.index) ?? [])),
    );
    this.shared = sharedMapCache(model, moves);
    this.queue = new Int32Array(count);
    this.cameFrom = new Int32Array(count);
    this.cameBy = new Int32Array(count);
    this.marks = new Int32Array(count);
    this.targets = new Int32Array(count);
    this.moves = moves.flatMap((schema) => {
      const { move, index } = schema;
      if (!move) return [];
      this.canStep[index] = machine.compiled(`can step ${index}`, () => testTemplate(model, schema, move.conditions));
      const links = machine.compiled(`links ${index}`, () => linksTemplate(machine, schema, move));
      return [{ schema, links, hasFixedTraces: hasFixedTraces(schema) }];
    });
  }

  /** The cache of routes. A run in which static facts were changed has one of its own. */
  get mapCache(): MapCache {
    if (this.machine.altered.size === 0 && !hasLateThings(this.machine)) return this.shared;
    this.own ??= new MapCache(this.marks.length);
    return this.own;
  }

  /** Discards this run's own cache. Call it when static facts have changed. */
  forget(): void {
    this.own = undefined;
  }

  /** Returns a mover's place, or -1 if it is nowhere. */
  placeOf(mover: number): number {
    const places = this.placesByMover[mover];
    return places.length > 0 ? places[0] : -1;
  }

  cellOf(mover: number, place: number): number {
    return this.table.cellOf(this.position.moverColumn, mover, place);
  }

  /** Whether the side effects of moves write one of the marked tables. */
  leaveTracesIn(marks: Uint8Array): boolean {
    return this.traceTables.some((table) => marks[table] === 1);
  }

  /** Lists the steps that lead from a place on the map, whether or not anybody could take them now. */
  exitsOf(place: number): ActionStep[] {
    const { exits } = this.mapCache;
    exits[place] ??= this.stepsFrom(place);
    return exits[place];
  }

  /** Returns the routes to the `limit` nearest of some places, nearest first. `key` comes from `keyOf`. */
  nearest(from: number, places: readonly number[], limit: number, key = keyOf(places, limit)): MoveRoute[] {
    const known = this.mapCache.routes[from]?.get(key);
    if (known !== undefined) return known;
    // The count of work must not depend on what happens to be cached.
    const { reached } = this;
    const routes = this.search(from, places, limit, -1);
    this.reached = reached;
    this.mapCache.keep(from, key, routes);
    return routes;
  }

  /** Tells whether a mover could take a step now, if it stood where the step begins. */
  allows(mover: number, { schema, objects }: ActionStep): boolean {
    const { barred } = this.machine;
    return this.canStep[schema.index](mover, objects) && (barred.isEmpty || !barred.has(schema, mover, objects));
  }

  /** Returns the shortest route on which the mover could take every step in the present state. */
  detour(mover: number, from: number, to: number): MoveRoute | undefined {
    return this.search(from, [to], 1, mover)[0];
  }

  /**
   * Follows a route as a trial, from step `first` on and as far as the mover gets. Returns the index of the step that
   * it cannot take, or the route's length.
   */
  follow(mover: number, route: MoveRoute, first: number, matters?: Uint8Array): number {
    const { trial, writes, tables, barred } = this.machine;
    const hasBars = barred.concern(mover);
    const digest = hasBars || route.length - first < 2 ? null : digestOf(this.machine, route);
    if (digest) return this.followDigest(mover, route, digest, first, matters);
    let at = first;
    let doTracesMatter = matters === undefined;
    // A number that a move shifts always matters, since the move cannot run where it has no value.
    for (const table of this.traceTables) doTracesMatter ||= matters?.[table] === 1 || tables[table].layout.isNumber;
    for (let tested: LiftedSchema | undefined; at < route.length; at++) {
      const { schema, objects, isQuiet } = route[at];
      if (hasBars && barred.has(schema, mover, objects)) break;
      if (schema !== tested) {
        if (!this.canStep[schema.index](mover, objects)) break;
        if (schema.move?.isUniform) tested = schema;
      }
      if (isQuiet || !doTracesMatter) continue;
      const from = writes.count;
      this.machine.sideEffects[schema.index](mover, objects);
      if (writes.firstUndefined(tables, from) >= 0) {
        writes.count = from;
        break;
      }
      trial.take(writes, from, matters);
    }
    if (at > first) {
      trial.set(this.position.layout.index, this.cellOf(mover, route[first].from), 0);
      trial.set(this.position.layout.index, this.cellOf(mover, route[at - 1].to), 1);
    }
    return at;
  }

  private followDigest(
    mover: number,
    route: MoveRoute,
    { schema, places, traces }: RouteDigest,
    first: number,
    matters?: Uint8Array,
  ): number {
    const { trial } = this.machine;
    const { from, objects } = route[first];
    if (!this.canStep[schema.index](mover, objects)) return first;
    for (let at = 0; at < traces.length; at += TRACE)
      if (traces[at + STEP] >= first && matters?.[traces[at + TABLE]] !== 0)
        trial.set(traces[at + TABLE], traces[at + BASE] + traces[at + STRIDE] * mover, traces[at + VALUE]);
    trial.set(this.position.layout.index, this.cellOf(mover, from), 0);
    trial.set(this.position.layout.index, this.cellOf(mover, places[places.length - 1]), 1);
    return route.length;
  }

  private stepsFrom(place: number): ActionStep[] {
    const { writes, sideEffects } = this.machine;
    const steps: ActionStep[] = [];
    for (const { schema, links, hasFixedTraces } of this.moves) {
      const calls: number[][] = [];
      links(place, calls);
      for (const objects of calls) {
        const step = new ActionStep(schema, objects);
        const from = writes.count;
        if (hasFixedTraces) sideEffects[schema.index](schema.actor.kind.members[0], objects);
        step.isQuiet = hasFixedTraces && writes.count === from;
        writes.count = from;
        steps.push(step);
      }
    }
    return steps;
  }

  /** Searches breadth first. If `mover` is -1, every step of the map may be used. */
  private search(from: number, places: readonly number[], limit: number, mover: number): MoveRoute[] {
    const { marks, targets, queue, cameFrom, cameBy, mapCache } = this;
    const { firstEnd } = mapCache;
    const stamp = ++this.stamp;
    for (const place of places) targets[place] = stamp;
    const wanted = Math.min(limit, places.length);
    const routes: MoveRoute[] = [];
    if (targets[from] === stamp) routes.push([]);
    let length = 0;
    queue[length++] = from;
    marks[from] = stamp;
    for (let head = 0; head < length && routes.length < wanted; head++) {
      const place = queue[head];
      if (firstEnd[place] < 0) mapCache.pack(place, this.exitsOf(place));
      const { ends } = mapCache;
      const first = firstEnd[place];
      for (let exit = 0, to = ends[first]; to >= 0; to = ends[first + ++exit]) {
        if (marks[to] === stamp || (mover >= 0 && !this.allows(mover, this.exitsOf(place)[exit]))) continue;
        marks[to] = stamp;
        cameFrom[to] = place;
        cameBy[to] = exit;
        queue[length++] = to;
        if (targets[to] === stamp && routes.length < wanted) routes.push(this.routeTo(from, to));
      }
    }
    this.reached += length;
    return routes;
  }

  private routeTo(from: number, to: number): MoveRoute {
    const { cameFrom, cameBy } = this;
    const route: ActionStep[] = [];
    for (let place = to; place !== from; place = cameFrom[place])
      route.push(this.exitsOf(cameFrom[place])[cameBy[place]]);
    return route.reverse();
  }
}

/** Returns the map of each role whose agents can move. Roles with the same moves share a map. */
export function routesByRole(machine: Machine, roles: Iterable<AgentRole>): Map<AgentRole, Routes | undefined> {
  const shared = new Map<string, Routes>();
  return new Map(
    Array.from(new Set(roles), (role) => {
      const key = role.moves.map(({ index }) => index).join();
      if (role.position && !shared.has(key)) shared.set(key, new Routes(machine, role.position, role.moves));
      return [role, shared.get(key)];
    }),
  );
}
