import type { Project } from '../../../project/project';
import { interpret } from '../../../scene/interpretation/interpretation';
import { isFixed } from '../../../scene/interpretation/survey';

/** A predicate that says where something is: at a place, or else on or with something that is. */
export interface PlacingPredicate {
  name: string;
  /** The positions of the two arguments. */
  subject: number;
  holder: number;
  isAtPlace: boolean;
}

/** A passenger of a cart on a ferry is found through two holders, and nobody through more than this many. */
const MOST_HOLDERS = 4;
const known = new WeakMap<Project, PlacingPredicate[]>();

/** The predicates by which the scene places things. Those that can change come first, and among them those of places. */
export function placingPredicatesOf(project: Project): readonly PlacingPredicate[] {
  let predicates = known.get(project);
  if (!predicates) {
    const { senses, survey } = interpret(project);
    const rankOf = ({ name, isAtPlace }: PlacingPredicate): number => {
      const relation = survey.relations.get(name);
      return (relation && isFixed(relation) ? 2 : 0) + (isAtPlace ? 0 : 1);
    };
    predicates = [...senses]
      .flatMap(([name, sense]) =>
        sense.kind === 'at' || sense.kind === 'on' || sense.kind === 'with'
          ? [{ name, subject: sense.subject, holder: sense.holder, isAtPlace: sense.kind === 'at' }]
          : [],
      )
      .sort((first, second) => rankOf(first) - rankOf(second));
    known.set(project, predicates);
  }
  return predicates;
}

/** Finds the place of an object, or of what carries it. `holderOf` looks a predicate's fact up in some state. */
export function placeByFacts<Thing>(
  project: Project,
  object: Thing,
  holderOf: (predicate: PlacingPredicate, subject: Thing) => Thing | undefined,
  holdersLeft = MOST_HOLDERS,
): Thing | undefined {
  for (const predicate of placingPredicatesOf(project)) {
    const holder = holderOf(predicate, object);
    if (holder === undefined) continue;
    if (predicate.isAtPlace) return holder;
    const place = holdersLeft > 0 ? placeByFacts(project, holder, holderOf, holdersLeft - 1) : undefined;
    if (place !== undefined) return place;
  }
  return undefined;
}
