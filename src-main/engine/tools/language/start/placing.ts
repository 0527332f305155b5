/** The facts that say where something starts, and those that join places. */

import { type Call, callText, type FluentValue } from '../../../pddl/model';
import { simpleEffects } from '../../../pddl/walk';
import { moveShapeOf } from '../../../project/movement';
import { placeAtom, whereaboutsOf } from '../../../project/whereabouts';
import type { EditRefusal } from '../analysis/results';
import { type Position, positionFact, type StartState } from './start-state';

export interface FactChange {
  add: Call[];
  remove: Call[];
  set?: FluentValue[];
}

/** An object to place. One that is not declared yet is placed as `like` would be. */
export interface Placed {
  name: string;
  types: string[];
  like?: string;
}

/** Starts an object at a place, or nowhere, along with the facts that a move there would keep in step. */
export function placing(start: StartState, object: Placed, place: string | undefined): FactChange | EditRefusal {
  const { name, types, like = name } = object;
  const position = start.positionFor(
    types,
    place === undefined ? [...start.types.values()].flat() : start.typesOf(place),
    like,
  );
  if (!position)
    return place === undefined ? { add: [], remove: [] } : { refusal: `no predicate can put ${name} at ${place}` };
  const own = start.problem.facts.filter(({ terms }) => terms.includes(name));
  const left = own.filter((fact) => fact.name === position.name && fact.terms[1 - position.placeArgument] === name);
  const from = left.at(0)?.terms[position.placeArgument];
  if (from === place) return { add: [], remove: [] };
  const holder = own.find((fact) => isHeldBy(start, fact, name, from === undefined));
  if (holder && place !== undefined)
    return { refusal: `${name} starts with ${callText(holder)}. Remove that fact on its card first` };
  const marks = marksOf(start, position);
  const marksAt = (at: string | undefined, isThere: boolean): Call[] =>
    marks.flatMap((mark) => (at !== undefined && mark.holdsThere === isThere ? { name: mark.name, terms: [at] } : []));
  const isTaken = start.problem.facts.some(
    (fact) => fact.name === position.name && fact.terms[position.placeArgument] === place,
  );
  if (isTaken && marks.length > 0) return { refusal: `${place} has room for one, and is taken` };
  const areas = areaChange(start, object, place);
  return {
    add: [
      ...(place === undefined ? [] : [positionFact(position, name, place)]),
      ...areas.add,
      ...marksAt(place, true),
      ...marksAt(from, false),
    ],
    remove: [...left, ...areas.remove, ...marksAt(place, false), ...marksAt(from, true)],
  };
}

/** Whether a changeable fact has an object carried or stacked. A thing that is nowhere is with any agent that it names. */
function isHeldBy(start: StartState, { name, terms }: Call, object: string, isNowhere: boolean): boolean {
  const { senses, roles } = start.interpretation;
  const sense = senses.get(name);
  if (start.isFixed(name)) return false;
  if (sense?.kind === 'with' || sense?.kind === 'on') return terms[sense.subject] === object;
  return isNowhere && roles.get(object) !== 'agent' && terms.some((term) => roles.get(term) === 'agent');
}

/** The predicates such as `clear` or `occupied`, which a move sets at one of its ends and unsets at the other. */
function marksOf({ domain }: StartState, position: Position): { name: string; holdsThere: boolean }[] {
  return domain.actions.flatMap((action) => {
    const shape = moveShapeOf(action);
    if (shape?.predicate !== position.name) return [];
    const writesAt = (parameter: number): { kind: string; name: string }[] =>
      simpleEffects(action.effect).flatMap(({ effect, conditions }) =>
        effect.kind !== 'numeric' &&
        conditions.length === 0 &&
        effect.atom.terms.join() === action.parameters[parameter].name
          ? { kind: effect.kind, name: effect.atom.name }
          : [],
      );
    return writesAt(shape.to)
      .filter((there) => writesAt(shape.from).some(({ kind, name }) => name === there.name && kind !== there.kind))
      .map(({ kind, name }) => ({ name, holdsThere: kind === 'add' }));
  });
}

/** Puts an agent into the room or the district that its new place is a part of. */
function areaChange(start: StartState, { name, types }: Placed, place: string | undefined): FactChange {
  const change: FactChange = { add: [], remove: [] };
  for (const area of whereaboutsOf(start.project).areas) {
    const signature = start.domain.predicates.find((each) => each.name === area.name);
    const isDerived = start.domain.rules.some((rule) => rule.name === area.name);
    if (!signature || isDerived || !start.hierarchy.fits(types, signature.parameters[area.agentArgument].types))
      continue;
    const isArea = (term: string): boolean =>
      term !== place &&
      start.interpretation.roles.get(term) !== 'place' &&
      start.hierarchy.fits(start.typesOf(term), area.placeTypes);
    for (const fact of start.problem.facts) {
      if (fact.name === area.name && fact.terms[area.agentArgument] === name) change.remove.push(fact);
      const isPart = fact.terms.length === 2 && fact.terms.includes(place ?? '') && start.isFixed(fact.name);
      const whole = isPart ? fact.terms.find(isArea) : undefined;
      if (whole !== undefined) change.add.push(placeAtom(area, name, whole));
    }
  }
  return change;
}

/** The facts that join a place to any other. */
export function linksAt(start: StartState, place: string): Call[] {
  const links = start.links().map(({ name }) => name);
  return start.problem.facts.filter(({ name, terms }) => links.includes(name) && terms.includes(place));
}

/** Joins two places both ways by the commonest link that fits them, with the numbers that other links have. */
export function joining(start: StartState, from: string, to: string): FactChange | EditRefusal {
  const types = [start.typesOf(from), start.typesOf(to)];
  const factsOf = (link: string): Call[] => start.problem.facts.filter(({ name }) => name === link);
  const link = start
    .links()
    .filter((each) => start.admits(each, types) || start.admits(each, types.toReversed()))
    .sort((first, second) => factsOf(second.name).length - factsOf(first.name).length)
    .at(0);
  if (from === to) return { refusal: 'choose two different places' };
  if (!link)
    return { refusal: `no predicate of two places can join ${from} and ${to}. Declare one, and let a move need it` };
  const ways = [
    [from, to],
    [to, from],
  ].filter((ends) =>
    start.admits(
      link,
      ends.map((end) => start.typesOf(end)),
    ),
  );
  const example = factsOf(link.name).at(-1)?.terms.join();
  const set = start.domain.functions
    .filter((each) => start.admits(each, types))
    .flatMap(({ name }) => {
      const values = start.problem.values.filter(({ fluent }) => fluent.name === name);
      const valueBetween = (ends: string): number | undefined =>
        values.find(({ fluent }) => fluent.terms.join() === ends)?.value;
      const value = example === undefined ? 1 : valueBetween(example);
      return ways.flatMap((terms) =>
        value === undefined || valueBetween(terms.join()) !== undefined ? [] : { fluent: { name, terms }, value },
      );
    });
  return { add: ways.slice(0, link.isMutual ? 1 : 2).map((terms) => ({ name: link.name, terms })), remove: [], set };
}

export function parting(start: StartState, from: string, to: string): FactChange | EditRefusal {
  const remove = linksAt(start, from).filter(({ terms }) => from !== to && terms.includes(to));
  return remove.length > 0 ? { add: [], remove } : { refusal: `no fact of two places joins ${from} and ${to}` };
}
