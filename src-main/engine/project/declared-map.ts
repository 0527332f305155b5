/** Infers places and paths from a domain's declarations alone, for a world that has too few objects to tell. */

import { type Domain, ROOT_TYPE, type Signature } from '../pddl/model';
import { TypeHierarchy } from '../pddl/type-hierarchy';
import { conjuncts, writesOf } from '../pddl/walk';
import { isTypeOfAgent } from './agents';
import { moveShapeOf } from './movement';
import type { Project } from './project';

export interface DeclaredMap {
  /** The two-place predicate that says where somebody is. */
  position: string;
  /** Which of its arguments is the place. */
  placeArgument: number;
  placeTypes: string[];
  /** The two-place predicates that join places. */
  links: string[];
}

/** Gives nothing for a domain without types, or for one in which nobody is anywhere. */
export function declaredMapOf(project: Project): DeclaredMap | undefined {
  const { domain } = project.levels[project.levels.length - 1];
  const hierarchy = new TypeHierarchy(domain);
  const pairs = basicPairs(domain);
  const written = domain.actions.flatMap(({ effect }) => writesOf(effect).adds.map(({ name }) => name));
  const isAgent = (types: string[]): boolean =>
    domain.types.some(({ name }) => hierarchy.fits([name], types) && isTypeOfAgent(project, name));
  const ranked = pairs.flatMap(({ name: position, parameters }) =>
    [1, 0].flatMap((placeArgument) => {
      const [placeTypes, moverTypes] = [placeArgument, 1 - placeArgument].map((at) => parameters[at].types);
      if (placeTypes.includes(ROOT_TYPE) || hierarchy.overlap(placeTypes, moverTypes) || isAgent(placeTypes)) return [];
      const ways = waysOfMoves(domain, position, placeArgument);
      const links = pairs
        .filter((pair) => pair.parameters.every(({ types }) => hierarchy.overlap(types, placeTypes)))
        .map(({ name }) => name)
        .filter((name) => (ways ? ways.includes(name) : !written.includes(name)));
      const signs = [ways !== undefined, isAgent(moverTypes), links.length > 0];
      const rank = signs.reduce((sum, sign) => 2 * sum + Number(sign), 0);
      return signs.filter(Boolean).length < 2 ? [] : [{ map: { position, placeArgument, placeTypes, links }, rank }];
    }),
  );
  return ranked.sort((first, second) => second.rank - first.rank).at(0)?.map;
}

/** The two-place predicates that a problem can state. */
export function basicPairs({ predicates, rules }: Domain): Signature[] {
  return predicates.filter(({ name, parameters }) => parameters.length === 2 && !rules.some((it) => it.name === name));
}

/** The predicates that the moves of a position need between their two ends. It is undefined without such a move. */
function waysOfMoves({ actions }: Domain, position: string, placeArgument: number): string[] | undefined {
  const ways = actions.flatMap((action) => {
    const shape = moveShapeOf(action);
    if (shape?.predicate !== position || shape.moverArgument === placeArgument) return [];
    const ends = [shape.from, shape.to].map((at) => action.parameters[at].name);
    const needs = conjuncts(action.precondition)
      .flatMap((part) => (part.kind === 'or' ? part.parts : part))
      .flatMap((part) => (part.kind === 'atom' ? part.atom : []));
    return [needs.filter(({ terms }) => ends.every((end) => terms.includes(end))).map(({ name }) => name)];
  });
  return ways.length > 0 ? ways.flat() : undefined;
}
