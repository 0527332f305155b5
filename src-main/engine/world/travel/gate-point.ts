import type { Call } from '../../pddl/model';
import { literalsOf, simpleEffects } from '../../pddl/walk';
import { SELF } from '../../project/project';
import { whereaboutsOf } from '../../project/whereabouts';
import type { Point } from '../../regions/observer';
import type { SiteRegion } from '../../regions/planning/region/site-region';

/** The coordinates of the place at which a site's `arrives` puts a traveller, or at which its `leaves` wants it. */
export function gatePoint({ site, coordinates }: SiteRegion, key: 'arrives' | 'leaves'): Readonly<Point> | undefined {
  const { arrives, leaves, project } = site;
  const atoms: Call[] =
    key === 'arrives'
      ? (arrives ? simpleEffects(arrives) : []).flatMap(({ effect }) => (effect.kind === 'add' ? effect.atom : []))
      : (leaves ? literalsOf(leaves) : []).flatMap(({ atom, negated }) => (negated ? [] : atom));
  const places = whereaboutsOf(project).places.flatMap(({ name, agentArgument }) =>
    atoms.flatMap((atom) =>
      atom.name === name && atom.terms[agentArgument] === SELF ? atom.terms[1 - agentArgument] : [],
    ),
  );
  return places.length === 1 ? coordinates.of(places[0]) : undefined;
}
