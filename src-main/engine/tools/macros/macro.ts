import { hasErrors } from '../../pddl/diagnostic';
import { type Action, type Call, type Domain, ROOT_TYPE, type TypedName } from '../../pddl/model';
import { printDomain } from '../../pddl/printing/print';
import { readDomain } from '../../pddl/reading/read-domain';
import { TypeHierarchy } from '../../pddl/type-hierarchy';
import { FreshNames, namesOf } from '../domains/names';
import { composeSteps } from './compose';

/** An action, and the steps that it stands for in terms of its parameters. */
export interface ComposedMacro {
  action: Action;
  steps: Call[];
}

/** Each object of a path becomes one parameter, named as where it first appears. */
function liftPath(domain: Domain, path: readonly Call[]): { parameters: TypedName[]; steps: Call[] } {
  const hierarchy = new TypeHierarchy(domain);
  const names = new FreshNames();
  const byObject = new Map<string, TypedName>();
  const steps = path.map(({ name, terms }) => {
    const declared = domain.actions.find((action) => action.name === name)?.parameters;
    if (!declared) throw new Error(`the domain has no action "${name}"`);
    const variables = terms.map((object, index) => {
      const { name: wanted, types } = declared[index];
      const parameter = byObject.get(object) ?? { name: names.take(wanted), types };
      parameter.types = commonTypes(domain, hierarchy, parameter.types, types);
      byObject.set(object, parameter);
      return parameter.name;
    });
    return { name, terms: variables };
  });
  return { parameters: [...byObject.values()], steps };
}

/** The most general types that lie under both lists. */
function commonTypes({ types }: Domain, hierarchy: TypeHierarchy, first: string[], second: string[]): string[] {
  const common = [ROOT_TYPE, ...namesOf(types)].filter(
    (type) => hierarchy.fits([type], first) && hierarchy.fits([type], second),
  );
  const general = common.filter((type) => !common.some((other) => other !== type && hierarchy.fits([type], [other])));
  return general.length > 0 ? general : first;
}

/**
 * Makes the macro of a path of ground actions. It applies exactly where its steps do, and has their effect. Returns
 * `undefined` if no single action can express that, as when a step changes what a recursive rule of a later step reads.
 */
export function macroOf(
  domain: Domain,
  objects: readonly TypedName[],
  path: readonly Call[],
): ComposedMacro | undefined {
  const { parameters, steps } = liftPath(domain, path);
  const body = composeSteps(domain, objects, parameters, steps);
  if (!body || steps.length === 0) return undefined;
  const name = new FreshNames(namesOf(domain.actions)).take(namesOf(steps).join('-then-'));
  const first = domain.actions.find((action) => action.name === steps[0].name);
  const agents = steps[0].terms.filter((_, index) => first?.agents.includes(first.parameters[index].name));
  const action = { name, parameters, agents: [...new Set(agents)], ...body };
  // A parameter whose type was narrowed may no longer fit a predicate that one of the steps gave it to.
  const { diagnostics } = readDomain(printDomain({ ...domain, actions: [action] }), '');
  return hasErrors(diagnostics) ? undefined : { action, steps };
}

/** The macro's `(:action ...)`, laid out as in a domain. */
export function macroText({ action }: ComposedMacro): string {
  const nothing = { requirements: [], types: [], constants: [], predicates: [], functions: [], rules: [] };
  const text = printDomain({ ...nothing, name: 'macro', actions: [action] }).trimEnd();
  return text.slice(text.indexOf('(:action'), -1).replaceAll('\n  ', '\n');
}
