/** All that a game may want to name in a project, over all its levels and sites. */

import { ROOT_TYPE, type Signature, type TypedName } from '../../pddl/model';
import { TypeHierarchy } from '../../pddl/type-hierarchy';
import type { Project } from '../../project/project';

export interface ProjectNames {
  title: string;
  /** Each type with all its ancestors, the nearest first. */
  types: { name: string; ancestors: string[] }[];
  objects: TypedName[];
  actions: Signature[];
  facts: Signature[];
  numbers: Signature[];
  /** It is empty for a project that lists no sites. */
  sites: string[];
}

/** Where levels declare one name differently, the finest counts. An errand level adds no words that a game may use. */
export function namesOf(project: Project): ProjectNames {
  const { sites } = project.geography;
  const levels = [...new Set(sites.map((site) => site.project))].flatMap(({ levels }) =>
    levels.filter(({ errands }) => !errands).reverse(),
  );
  const domains = levels.map(({ domain }) => domain);
  const declared = domains.flatMap(({ types }) => types);
  const types = firstOfEach([{ name: ROOT_TYPE }, ...declared]).map(({ name }) => ({
    name,
    parents: declared.filter((each) => each.name === name).flatMap(({ parents }) => parents),
  }));
  const hierarchy = new TypeHierarchy({ types });
  return {
    title: project.name,
    types: types.map(({ name }) => {
      const others = [...hierarchy.lineage(name)].filter((each) => each !== name && each !== ROOT_TYPE);
      return { name, ancestors: name === ROOT_TYPE ? [] : [...others, ROOT_TYPE] };
    }),
    objects: firstOfEach(levels.flatMap(({ domain, problem }) => [...domain.constants, ...problem.objects])),
    actions: firstOfEach(domains.flatMap(({ actions }) => actions)),
    facts: firstOfEach(domains.flatMap(({ predicates }) => predicates)),
    numbers: firstOfEach(domains.flatMap(({ functions }) => functions)),
    sites: project.settings.sites ? sites.map(({ name }) => name) : [],
  };
}

/** A declaration as PDDL has it, for a comment. */
export function signatureText({ name, parameters }: Signature): string {
  const typed = parameters.map(
    ({ name, types }) => ` ${name} - ${types.length > 1 ? `(either ${types.join(' ')})` : types[0]}`,
  );
  return `(${name}${typed.join('')})`;
}

function firstOfEach<Item extends { name: string }>(items: Item[]): Item[] {
  const first = new Map(items.toReversed().map((item) => [item.name, item]));
  return [...first.values()].sort((one, other) => (one.name < other.name ? -1 : 1));
}
