import {
  type Action,
  type Condition,
  type Domain,
  type Effect,
  ROOT_TYPE,
  TOTAL_COST,
  type TypedName,
} from '../../pddl/model';
import { TypeHierarchy } from '../../pddl/type-hierarchy';
import { effectReadsOf, readsOf, simpleEffects, subconditions, writesOf } from '../../pddl/walk';
import { namesOf } from './names';

/** The predicates and functions in a condition. */
export function namesIn(condition: Condition): string[] {
  const { facts, numbers } = readsOf(condition);
  return namesOf([...facts, ...numbers]);
}

/** Adds to some names everything that the rules of the derived predicates among them read. */
export function throughRules({ rules }: Domain, names: Iterable<string>): Set<string> {
  const all = new Set(names);
  for (const name of all)
    for (const rule of rules) if (rule.name === name) for (const read of namesIn(rule.body)) all.add(read);
  return all;
}

export function readBy(domain: Domain, actions: readonly Action[]): Set<string> {
  const direct = actions.flatMap(({ precondition, effect }) => {
    const { facts, numbers } = effectReadsOf(effect);
    return [...namesIn(precondition), ...namesOf([...facts, ...numbers])];
  });
  return throughRules(domain, direct);
}

/** Lists the names that an effect writes, without `total-cost`, which is not part of a state. */
export function writtenBy(effect: Effect): string[] {
  const { adds, deletes, numbers } = writesOf(effect);
  return [...new Set(namesOf([...adds, ...deletes, ...numbers]))].filter((name) => name !== TOTAL_COST);
}

export function changingNames({ actions }: Domain): Set<string> {
  return new Set(actions.flatMap(({ effect }) => writtenBy(effect)));
}

/** Tells whether a condition has the same truth in every state. */
export function staticTest(domain: Domain): (condition: Condition) => boolean {
  const changing = changingNames(domain);
  return (condition) => ![...throughRules(domain, namesIn(condition))].some((name) => changing.has(name));
}

export function termsOf(effect: Effect): string[] {
  const { adds, deletes, numbers } = writesOf(effect);
  const reads = effectReadsOf(effect);
  const compared = (part: Condition): string[] =>
    part.kind === 'equals' ? [part.left, part.right] : subconditions(part).flatMap(compared);
  return [
    ...[...adds, ...deletes, ...numbers, ...reads.facts, ...reads.numbers].flatMap(({ terms }) => terms),
    ...simpleEffects(effect).flatMap(({ conditions }) => conditions.flatMap(compared)),
  ];
}

export function quantifiedIn(condition: Condition): TypedName[] {
  return [...('variables' in condition ? condition.variables : []), ...subconditions(condition).flatMap(quantifiedIn)];
}

/** Its parameters, and every quantified variable. */
export function variablesOf({ parameters, precondition, effect }: Action): TypedName[] {
  const inEffects = simpleEffects(effect).flatMap((part) => [
    ...part.variables,
    ...part.conditions.flatMap(quantifiedIn),
  ]);
  return [...parameters, ...quantifiedIn(precondition), ...inEffects];
}

/** Drops the declarations that `before` had a use for and `domain` has not, except those of `kept` names and types. */
export function withoutUnused(domain: Domain, before: Domain, kept: ReadonlySet<string>): Domain {
  const usedIn = (each: Domain): Set<string> =>
    throughRules(each, [...readBy(each, each.actions), ...changingNames(each)]);
  const [was, is] = [usedIn(before), throughRules(domain, [...usedIn(domain), ...kept])];
  const stays = ({ name }: { name: string }): boolean => is.has(name) || !was.has(name);
  const rest = {
    ...domain,
    predicates: domain.predicates.filter(stays),
    functions: domain.functions.filter(stays),
    rules: domain.rules.filter(stays),
  };
  const [wasTyped, isTyped] = [before, rest].map((each) => typesUsedIn(each, kept));
  const hierarchy = new TypeHierarchy(domain);
  const needed = namesOf(domain.types).filter((type) => isTyped.has(type) || !wasTyped.has(type));
  const types = domain.types.filter(({ name }) => needed.some((type) => hierarchy.lineage(type).has(name)));
  const constants = domain.constants.filter((constant) =>
    constant.types.every((type) => type === ROOT_TYPE || namesOf(types).includes(type)),
  );
  return { ...rest, types, constants };
}

/** The types whose objects some variable can stand for. */
function typesUsedIn(domain: Domain, kept: ReadonlySet<string>): Set<string> {
  const variables = [
    ...domain.actions.flatMap(variablesOf),
    ...[...domain.predicates, ...domain.functions].flatMap(({ parameters }) => parameters),
    ...domain.rules.flatMap(({ body }) => quantifiedIn(body)),
  ];
  const named = [...new Set([...variables.flatMap(({ types }) => types), ...kept])];
  const hierarchy = new TypeHierarchy(domain);
  return new Set(namesOf(domain.types).filter((type) => hierarchy.fits([type], named)));
}
