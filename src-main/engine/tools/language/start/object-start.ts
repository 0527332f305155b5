import type { Place } from '../../../pddl/diagnostic';
import type { Call, FluentValue } from '../../../pddl/model';
import type { ProjectAnalysis } from '../analysis/analysis';
import type { EditRefusal } from '../analysis/results';
import { startOf } from './start-state';

/** A predicate or a function, with the argument that an object can be. */
export interface Trait {
  name: string;
  isNumber: boolean;
  /** For each argument, its name and its type as a key of `ObjectStart.choices`. */
  parameters: { name: string; type: string }[];
  slot: number;
  /** The numbers of the levels that have it. */
  levels: number[];
}

/** What the problem says about one object, and what else it could say. */
export interface ObjectStart {
  file: string;
  /** It is absent for an object that only a run, a pool, a projection or another site's problem has. */
  declaration?: Place;
  /** How many sites start from this file. */
  sites: number;
  facts: Call[];
  values: FluentValue[];
  traits: Trait[];
  /** The objects of each type. */
  choices: [type: string, objects: string[]][];
}

/** `type` stands in for the type of an object that the problem does not declare. */
export function objectStart(
  analysis: ProjectAnalysis,
  { site, name, type }: { site: number; name: string; type?: string },
): ObjectStart | EditRefusal {
  const start = startOf(analysis, site);
  if ('refusal' in start) return start;
  const { domain, problem, hierarchy, document, project } = start;
  const objects = [...domain.constants, ...problem.objects];
  const declared = objects.find((object) => object.name === name);
  const types = declared?.types ?? (type === undefined ? [] : [type]);
  const choices = new Map<string, string[]>();
  const basic = domain.predicates.filter((each) => !domain.rules.some((rule) => rule.name === each.name));
  const traits = [...basic, ...domain.functions].flatMap((signature) =>
    [...signature.parameters.keys()]
      .filter((slot) => hierarchy.fits(types, signature.parameters[slot].types))
      .map((slot): Trait => {
        const parameters = signature.parameters.map((parameter, at) => {
          const key = parameter.types.join(' or ');
          if (at !== slot && !choices.has(key)) choices.set(key, hierarchy.namesOfType(objects, parameter.types));
          return { name: parameter.name, type: key };
        });
        const levels = project.levels
          .filter(({ domain: own }) =>
            [...own.predicates, ...own.functions].some((each) => each.name === signature.name),
          )
          .map(({ number }) => number);
        return { levels, name: signature.name, isNumber: domain.functions.includes(signature), parameters, slot };
      }),
  );
  return {
    file: document.file,
    declaration: declared && (document.read.locate(declared) ?? project.locate(declared)),
    sites: project.geography.sites.filter((each) => each.project === project).length,
    facts: problem.facts.filter(({ terms }) => terms.includes(name)),
    values: problem.values.filter(({ fluent }) => fluent.terms.includes(name)),
    traits,
    choices: [...choices],
  };
}
