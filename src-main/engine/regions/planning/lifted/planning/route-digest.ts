import type { Machine } from '../machine/machine';
import { type EffectPart, exists, freeIn, isStatic, isWholesale } from '../model/formula';
import type { LiftedSchema } from '../model/schema';
import type { MoveRoute, RouteDigest } from './map-cache';

/** The fields of a trace: the index of its step, its table, its cell less `stride` times the mover, that stride, and its value. */
export const [STEP, TABLE, BASE, STRIDE, VALUE, TRACE] = [0, 1, 2, 3, 4, 5];
/** A route that leaves more traces than this gains nothing from listing them. */
const MOST_TRACES = 16;

/** Tells whether a move's side effects are the same whoever takes the step, and whenever. */
export function hasFixedTraces({ move, actor }: LiftedSchema): boolean {
  const isFixed = (part: EffectPart): boolean =>
    isStatic(exists(part.variables, part.condition)) && !freeIn(part.condition).includes(actor) && !isWholesale(part);
  return move?.sideEffects.every(isFixed) ?? false;
}

/**
 * Returns a route's digest, if all its steps are one move that only sets facts about its mover, whose conditions hold
 * for all steps or for none. The digest is kept with the route.
 */
export function digestOf(machine: Machine, route: MoveRoute): RouteDigest | null {
  if (route.digest === undefined) route.digest = digested(machine, route);
  return route.digest;
}

function digested(machine: Machine, route: MoveRoute): RouteDigest | null {
  const { writes, sideEffects, tally } = machine;
  const schema = route[0]?.schema;
  const strides = schema && machine.compiled(`trace strides ${schema.index}`, () => () => stridesOf(machine, schema));
  if (!strides || route.some((step) => step.schema !== schema)) return null;
  const [mover] = schema.actor.kind.members;
  const { count: from, matters } = writes;
  const traces: number[] = [];
  writes.matters = undefined;
  for (const [index, { objects, isQuiet }] of route.entries()) {
    if (!isQuiet) sideEffects[schema.index](mover, objects);
    for (let at = from; at < writes.count; at++) {
      const stride = strides.get(writes.tables[at]) ?? 0;
      traces.push(index, writes.tables[at], writes.cells[at] - stride * mover, stride, writes.amounts[at]);
    }
    writes.count = from;
  }
  writes.matters = matters;
  if (traces.length > MOST_TRACES * TRACE || [...strides.keys()].some((table) => tally.counts(table))) return null;
  // A copy has no spare room.
  return { schema, places: route.map(({ to }) => to), traces: traces.slice() };
}

/** Returns the stride of the mover in each table that a move's side effects write, if the move can be digested. */
function stridesOf({ model }: Machine, schema: LiftedSchema): Map<number, number> | undefined {
  const { move, actor } = schema;
  if (!move?.isUniform || !hasFixedTraces(schema) || model.universe.lateThings.members.length > 0) return undefined;
  const strides = new Map<number, number>();
  for (const { layout, terms } of move.sideEffects) {
    const column = terms.indexOf(actor);
    const isOwnFact = column >= 0 && terms.lastIndexOf(actor) === column && !layout.isNumber && layout.lifetime === 0;
    if (!isOwnFact || layout === move.layout || !actor.kind.isWithin(layout.columns[column])) return undefined;
    if ((strides.get(layout.index) ?? layout.strides[column]) !== layout.strides[column]) return undefined;
    strides.set(layout.index, layout.strides[column]);
  }
  return strides;
}
