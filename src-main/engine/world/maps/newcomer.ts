/** Invents the facts of an extra who gets a name, so that they fit the way on which it was seen. */

import { hypot } from '../../base/maths';
import type { Random } from '../../base/random';
import { Refusal } from '../../base/refusal';
import { type Call, callText } from '../../pddl/model';
import { TypeHierarchy } from '../../pddl/type-hierarchy';
import { type Project, SELF } from '../../project/project';
import type { SiteCrowdSettings } from '../../project/settings/sites-schema';
import { placeAtom, whereaboutsOf } from '../../project/whereabouts';
import type { Point } from '../../regions/observer';
import type { MapPlaces } from '../../regions/planning/maps/map-places';

export interface Newcomer {
  /** The place that it is bound for. */
  place: string;
  home?: string;
  job?: string;
  /** Its first facts, as PDDL with `?self` for it. */
  effect: string;
}

/** The way that an extra takes, and where the map's places are. */
export interface Way {
  from: Point;
  to: Point;
  places: MapPlaces;
}

/** A home or a job: a predicate, and the values that residents have for it. */
interface Tie {
  values: string[];
  effectOf(value: string): string;
}

/**
 * The extra comes from its home and goes to its job, or the other way round, whichever lies nearer to the ends of its
 * way. A home or a job that is not on the map is drawn from those of the residents.
 */
export function newcomerFor(
  project: Project,
  { pool, home, job }: NonNullable<SiteCrowdSettings['extras']>,
  { from, to, places }: Way,
  random: Random,
): Newcomer {
  const { domain, problem } = project.levels[project.levels.length - 1];
  const hierarchy = new TypeHierarchy(domain);
  const parametersOf = (name: string) => domain.predicates.find((each) => each.name === name)?.parameters ?? [];
  const nearest = (names: readonly string[], [x, y]: Point): { name: string; metres: number } | undefined =>
    [...new Set(names)]
      .flatMap((name) => {
        const at = places.middleOf(name);
        return at ? { name, metres: hypot(at[0] - x, at[1] - y) } : [];
      })
      .sort((first, second) => first.metres - second.metres)[0];

  const tieOf = (name: string): Tie => {
    const parameters = parametersOf(name);
    const own = hierarchy.fits([pool], parameters[0].types) ? 0 : 1;
    const atom = (value: string): Call => ({ name, terms: own === 0 ? [SELF, value] : [value, SELF] });
    const { types } = parameters[1 - own];
    const former = `(?former - ${types.length > 1 ? `(either ${types.join(' ')})` : types[0]})`;
    return {
      values: problem.facts.flatMap((fact) => (fact.name === name ? fact.terms[1 - own] : [])),
      // An agent of the pool keeps the facts that no action changes from its last life.
      effectOf: (value) => `(forall ${former} (not ${callText(atom('?former'))})) ${callText(atom(value))}`,
    };
  };
  const ties = [home, job].map((name) => (name === undefined ? undefined : tieOf(name)));
  const fitTo = (ends: Point[]) => ties.map((tie, index) => tie && nearest(tie.values, ends[index]));
  const [toWork, toHome] = [fitTo([from, to]), fitTo([to, from])];
  const miss = (fit: typeof toWork): number => fit.reduce((sum, each) => sum + (each?.metres ?? 0), 0);
  const best = miss(toHome) < miss(toWork) ? toHome : toWork;
  const chosen = ties.map((tie, index) => tie && (best[index]?.name ?? tie.values[random.below(tie.values.length)]));

  const placing = whereaboutsOf(project).places.find(({ name, agentArgument }) =>
    hierarchy.fits([pool], parametersOf(name)[agentArgument].types),
  );
  const objects = [...domain.constants, ...problem.objects];
  const place = placing && nearest(hierarchy.namesOfType(objects, placing.placeTypes), to)?.name;
  if (!placing || place === undefined) throw new Refusal(`the map has no place at which a ${pool} can be`);
  const parts = chosen.flatMap((value, index) => (value === undefined ? [] : (ties[index]?.effectOf(value) ?? [])));
  const effect = `(and ${[callText(placeAtom(placing, SELF, place)), ...parts].join(' ')})`;
  return { place, home: chosen[0], job: chosen[1], effect };
}
