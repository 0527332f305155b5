/** Infers from a domain's shape which actions need others to be somewhere, and which put agents somewhere else. */

import type { Condition, Domain } from '../pddl/model';
import { literalsOf, writesOf } from '../pddl/walk';
import type { Project } from './project';
import { whereaboutsOf } from './whereabouts';

/** Both go by the name of an action of the finest level, and leave out the actions that have no such parameter. */
export interface Meetings {
  /** The indices of the parameters that its precondition needs at some place. */
  needed: ReadonlyMap<string, readonly number[]>;
  /** The indices of the parameters whose place it may set. */
  moved: ReadonlyMap<string, readonly number[]>;
}

const known = new WeakMap<Project, Meetings>();

export function meetingsOf(project: Project): Meetings {
  const found = known.get(project) ?? infer(project);
  known.set(project, found);
  return found;
}

/** Tells whether a condition reads one of some predicates, itself or through derived ones. */
export function dependsOn(domain: Domain, condition: Condition, predicates: readonly string[]): boolean {
  const read = new Set(literalsOf(condition).map(({ atom }) => atom.name));
  for (const name of read)
    for (const rule of domain.rules)
      if (rule.name === name) for (const { atom } of literalsOf(rule.body)) read.add(atom.name);
  return predicates.some((name) => read.has(name));
}

function infer(project: Project): Meetings {
  const { domain } = project.levels[project.levels.length - 1];
  const { places, areas } = whereaboutsOf(project);
  const located = [...places, ...areas];
  const names = located.map(({ name }) => name);
  const [needed, moved] = [new Map<string, number[]>(), new Map<string, number[]>()];
  for (const { name, parameters, precondition, effect } of domain.actions) {
    const note = (into: Map<string, number[]>, terms: string[]): void => {
      const indices = parameters.flatMap((parameter, at) => (terms.includes(parameter.name) ? at : []));
      if (indices.length > 0) into.set(name, indices);
    };
    note(
      needed,
      literalsOf(precondition).flatMap(({ atom, negated }) => {
        if (negated || !dependsOn(domain, { kind: 'atom', atom }, names)) return [];
        const own = located.find((each) => each.name === atom.name);
        return own ? atom.terms[own.agentArgument] : atom.terms;
      }),
    );
    note(
      moved,
      writesOf(effect).adds.flatMap((atom) =>
        places.flatMap((each) => (each.name === atom.name ? atom.terms[each.agentArgument] : [])),
      ),
    );
  }
  return { needed, moved };
}
