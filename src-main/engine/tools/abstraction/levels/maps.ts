import type { Action, Call, Domain } from '../../../pddl/model';
import { conjuncts } from '../../../pddl/walk';
import type { GroundLevel } from '../../../regions/planning/grounded/level/ground-level';
import { effectParts } from '../../domains/logic';
import { namesOf } from '../../domains/names';
import { readBy, writtenBy } from '../../domains/usage';
import type { PlaceMap } from './clustering';

/** An action that takes something from the place of one parameter to that of another. */
export interface PlaceMove {
  action: Action;
  from: string;
  to: string;
  /** The pairs of places that its ground actions join. */
  links: [from: string, to: string][];
}

/** A predicate that says where things are, by one of its arguments. */
export interface LocationPredicate {
  predicate: string;
  argument: number;
  moves: PlaceMove[];
  map: PlaceMap;
}

/** A gauge, such as a battery's charge, steps between values too, but every action that reads it also spends it. */
export function findMaps(level: GroundLevel): LocationPredicate[] {
  const { domain } = level.level;
  return domain.predicates.flatMap(({ name: predicate, parameters }) =>
    [...parameters.keys()].flatMap((argument) => {
      const moves = domain.actions.flatMap((action) => moveOf(level, action, predicate, argument) ?? []);
      if (moves.length === 0 || isGauge(domain, predicate)) return [];
      const links = moves.flatMap((move) => move.links);
      const places = [
        ...links.flat(),
        ...placesIn([...level.task.facts, ...level.task.staticFacts], predicate, argument),
      ];
      const named = new Set(places);
      const map = new Map(
        namesOf(level.objects)
          .filter((name) => named.has(name))
          .map((place) => [place, new Set<string>()]),
      );
      for (const [from, to] of links) map.get(from)?.add(to);
      return [{ predicate, argument, moves, map }];
    }),
  );
}

function placesIn(facts: readonly Call[], predicate: string, argument: number): string[] {
  return facts.filter(({ name }) => name === predicate).map(({ terms }) => terms[argument]);
}

function isGauge(domain: Domain, predicate: string): boolean {
  const readers = domain.actions.filter((action) => readBy(domain, [action]).has(predicate));
  return readers.length > 1 && readers.every(({ effect }) => writtenBy(effect).includes(predicate));
}

function moveOf({ task }: GroundLevel, action: Action, predicate: string, argument: number): PlaceMove | undefined {
  const written = (kind: 'add' | 'delete'): Call[] =>
    effectParts(action.effect).flatMap((part) =>
      part.kind === kind && part.atom.name === predicate ? [part.atom] : [],
    );
  const required = conjuncts(action.precondition).flatMap((part) =>
    part.kind === 'atom' && part.atom.name === predicate ? [part.atom.terms.join(' ')] : [],
  );
  const parameters = namesOf(action.parameters);
  for (const left of written('delete').filter(({ terms }) => required.includes(terms.join(' ')))) {
    const reached = written('add').find(({ terms }) =>
      terms.every((term, index) => (term === left.terms[index]) !== (index === argument)),
    );
    const [from, to] = [left, reached].map((atom) => parameters.indexOf(atom?.terms[argument] ?? ''));
    if (from < 0 || to < 0) continue;
    const links = task.actions
      .filter(({ name }) => name === action.name)
      .map(({ terms }): [string, string] => [terms[from], terms[to]]);
    return { action, from: parameters[from], to: parameters[to], links };
  }
  return undefined;
}
