import { withCommas } from '../../../base/count-text';
import { LimitError } from '../../../base/job';
import { type Call, CLOCK, callText, type Signature, TIME_OF_DAY, type TypedName } from '../../../pddl/model';
import { bindingsOf, substituteCall } from '../../../pddl/substitute';
import { TypeHierarchy } from '../../../pddl/type-hierarchy';
import { type LevelEffect, type Project, SELF } from '../../../project/project';

/** Facts and numbers that something other than a level's own actions may change. */
export interface Changeable {
  facts: Call[];
  numbers: Call[];
}

/** Each possible fact of a supplied predicate takes a place in every grounded state. */
const MOST_SUPPLIED = 200_000;

export const NOTHING: Changeable = { facts: [], numbers: [] };

export function unionOf(sources: readonly Changeable[]): Changeable {
  const distinct = (calls: Call[]): Call[] => [...new Map(calls.map((call) => [callText(call), call])).values()];
  return {
    facts: distinct(sources.flatMap(({ facts }) => facts)),
    numbers: distinct(sources.flatMap(({ numbers }) => numbers)),
  };
}

/** Lists all that an effect may write, whatever its conditions and for any values of its free variables. */
export function writtenBy({ levels }: Project, { parts }: LevelEffect, free: TypedName[] = []): Changeable {
  const { domain, problem } = levels[levels.length - 1];
  const isGround = free.length === 0 && parts.every(({ variables }) => variables.length === 0);
  const objects = isGround ? [] : [...domain.constants, ...problem.objects];
  const universe = { objects, hierarchy: new TypeHierarchy(domain) };
  const written: Changeable = { facts: [], numbers: [] };
  for (const { variables, effect } of parts) {
    const call = effect.kind === 'numeric' ? effect.fluent : effect.atom;
    const named = [...free, ...variables].filter(({ name }) => call.terms.includes(name));
    for (const binding of bindingsOf(universe, named, new Map())) {
      written[effect.kind === 'numeric' ? 'numbers' : 'facts'].push(substituteCall(call, binding));
    }
  }
  return written;
}

/** Lists what the project's clock, rules, pools, travellers and lifetimes may change, and what a game supplies. */
export function changedByProject(project: Project): Changeable {
  const { life, settings, levels } = project;
  return unionOf([
    {
      facts: levels[levels.length - 1].problem.facts.filter(({ name }) => Object.hasOwn(settings.lifetimes, name)),
      numbers: settings.clock ? [CLOCK, TIME_OF_DAY].map((name) => ({ name, terms: [] })) : [],
    },
    suppliedIn(project),
    ...life.rules.map(({ effect }) => writtenBy(project, effect)),
    ...life.travellers.effects.map((effect) => writtenBy(project, effect)),
    ...[...life.pools].map(([type, { start }]) =>
      start ? writtenBy(project, start, [{ name: SELF, types: [type] }]) : NOTHING,
    ),
  ]);
}

function suppliedIn({ levels, settings }: Project): Changeable {
  const { domain, problem } = levels[levels.length - 1];
  const universe = { objects: [...domain.constants, ...problem.objects], hierarchy: new TypeHierarchy(domain) };
  const callsOf = (signatures: readonly Signature[]): Call[] =>
    signatures
      .filter(({ name }) => settings.supplied.includes(name))
      .flatMap(({ name, parameters }) => {
        const sizes = parameters.map(({ types }) => universe.hierarchy.namesOfType(universe.objects, types).length);
        if (sizes.reduce((product, size) => product * size, 1) > MOST_SUPPLIED)
          throw new LimitError(
            'size',
            `the supplied "${name}" has more than ${withCommas(MOST_SUPPLIED)} possible facts, which is too many to ground`,
          );
        return Array.from(bindingsOf(universe, parameters, new Map()), (binding) => ({
          name,
          terms: [...binding.values()],
        }));
      });
  return { facts: callsOf(domain.predicates), numbers: callsOf(domain.functions) };
}
