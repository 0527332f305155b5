import {
  type Condition,
  type DerivedRule,
  type Domain,
  type Effect,
  type Problem,
  ROOT_TYPE,
  type SumRule,
  type TypedName,
} from '../pddl/model';
import { TypeHierarchy } from '../pddl/type-hierarchy';
import type { Level } from './project';

/** A level together with the next coarser level's projection file, whose rules are derived facts here. */
export interface ProjectingModel {
  domain: Domain;
  problem: Problem;
  sums: SumRule[];
}

type Retype = (variables: TypedName[]) => TypedName[];

/** Types made here hold a space, which no written name can. */
const OWN_OBJECT = 'own object';
const projectedType = (type: string): string => `projected ${type}`;

/** The projection's objects get types of their own, so that the level's actions and rules never range over them. */
export function projectingModel(
  level: Pick<Level, 'domain' | 'problem'>,
  coarser?: Omit<Level, 'problem'>,
): ProjectingModel {
  const { domain, problem } = level;
  if (!coarser?.projection) return { domain, problem, sums: [] };
  const { projection } = coarser;
  const hierarchies = [new TypeHierarchy(domain), new TypeHierarchy(coarser.domain)];
  const projectedTypes = ({ types }: TypedName): string[] => [
    ...new Set(
      hierarchies.flatMap((hierarchy) => types.flatMap((type) => [...hierarchy.lineage(type)].map(projectedType))),
    ),
  ];
  const asOwn = (object: TypedName): TypedName => ({
    name: object.name,
    types: [...object.types, OWN_OBJECT, ...projectedTypes(object)],
  });
  const ownNames = new Set([...domain.constants, ...problem.objects].map(({ name }) => name));
  const extraObjects = [...projection.objects, ...coarser.domain.constants.filter(({ name }) => !ownNames.has(name))];
  const own = retypeBy((type) => (type === ROOT_TYPE ? OWN_OBJECT : type));
  const projected = retypeBy(projectedType);
  const allTypes = [ROOT_TYPE, ...[...domain.types, ...coarser.domain.types].map(({ name }) => name)];
  const madeTypes = [OWN_OBJECT, ...new Set(allTypes.map(projectedType))];
  const given = new Set([...projection.rules, ...projection.facts].map(({ name }) => name));
  const valued = new Set(projection.values.map(({ fluent }) => fluent.name));
  const borrowed = (
    declared: Domain['predicates'],
    known: Domain['predicates'],
    wanted: Set<string>,
  ): Domain['predicates'] =>
    declared
      .filter(({ name }) => wanted.has(name) && !known.some((other) => other.name === name))
      .map(({ name, parameters }) => ({ name, parameters: projected(parameters) }));
  return {
    domain: {
      ...domain,
      types: [...domain.types, ...madeTypes.map((name) => ({ name, parents: [ROOT_TYPE] }))],
      constants: domain.constants.map(asOwn),
      predicates: [
        ...domain.predicates,
        ...projection.predicates.map(({ name, parameters }) => ({ name, parameters: projected(parameters) })),
        ...borrowed(coarser.domain.predicates, domain.predicates, given),
      ],
      functions: [...domain.functions, ...borrowed(coarser.domain.functions, domain.functions, valued)],
      rules: [
        ...domain.rules.map((rule) => retypeRule(rule, own)),
        ...projection.rules.map((rule) => retypeRule(rule, projected)),
      ],
      actions: domain.actions.map((action) => ({
        ...action,
        parameters: own(action.parameters),
        precondition: retypeCondition(action.precondition, own),
        effect: retypeEffect(action.effect, own),
      })),
    },
    problem: {
      ...problem,
      objects: [
        ...problem.objects.map(asOwn),
        ...extraObjects.map((object) => ({ name: object.name, types: projectedTypes(object) })),
      ],
      facts: [...problem.facts, ...projection.facts],
      values: [...problem.values, ...projection.values],
      goal: retypeCondition(problem.goal, own),
    },
    sums: projection.sums.map((sum) => ({
      ...sum,
      parameters: projected(sum.parameters),
      variables: projected(sum.variables),
      condition: retypeCondition(sum.condition, projected),
    })),
  };
}

function retypeBy(rename: (type: string) => string): Retype {
  return (variables) => variables.map(({ name, types }) => ({ name, types: types.map(rename) }));
}

function retypeRule({ name, parameters, body }: DerivedRule, retype: Retype): DerivedRule {
  return { name, parameters: retype(parameters), body: retypeCondition(body, retype) };
}

function retypeCondition(condition: Condition, retype: Retype): Condition {
  const inner = (part: Condition): Condition => retypeCondition(part, retype);
  switch (condition.kind) {
    case 'not':
      return { ...condition, condition: inner(condition.condition) };
    case 'and':
    case 'or':
      return { ...condition, parts: condition.parts.map(inner) };
    case 'imply':
      return { ...condition, premise: inner(condition.premise), conclusion: inner(condition.conclusion) };
    case 'exists':
    case 'forall':
      return { ...condition, variables: retype(condition.variables), condition: inner(condition.condition) };
    default:
      return condition;
  }
}

function retypeEffect(effect: Effect, retype: Retype): Effect {
  switch (effect.kind) {
    case 'and':
      return { ...effect, parts: effect.parts.map((part) => retypeEffect(part, retype)) };
    case 'when':
      return {
        ...effect,
        condition: retypeCondition(effect.condition, retype),
        effect: retypeEffect(effect.effect, retype),
      };
    case 'forall':
      return { ...effect, variables: retype(effect.variables), effect: retypeEffect(effect.effect, retype) };
    default:
      return effect;
  }
}
