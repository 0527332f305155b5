/**
 * An absent agent waits in a pool, has retired or is travelling. So is any object before a run creates it. It is still an
 * object of the problem, but no quantifier ranges over it and no rule changes it. This file says that in plain PDDL, for
 * code that knows nothing of absence.
 */

import { type Call, type Condition, type Effect, isVariable, ROOT_TYPE, type TypedName } from '../pddl/model';
import { TypeHierarchy } from '../pddl/type-hierarchy';
import type { GuardedEffect } from '../pddl/walk';
import type { Project } from './project';
import type { ProjectingModel } from './projecting-model';
import type { Vocabulary } from './vocabulary';

/** The predicate that holds of an absent agent. No domain can declare this name. */
export const ABSENT = ':absent';

export function absenceOf(agent: string): Call {
  return { name: ABSENT, terms: [agent] };
}

/** Tells whether a level's states hold the fact: it is one of its basic facts, or the absence of one of its objects. */
export function isStoredFact(vocabulary: Vocabulary, fact: Call): boolean {
  return fact.name === ABSENT ? vocabulary.hasTerm(fact.terms[0]) : vocabulary.hasBasicFact(fact);
}

export function poolMembers(type: string, size: number): string[] {
  return Array.from({ length: size }, (_, index) => `${type}-${index + 1}`);
}

/** Lists the objects that are absent when a run begins. Travellers enter their homes before the first turn. */
export function absentAtStart({ settings, lateObjects = [] }: Pick<Project, 'settings' | 'lateObjects'>): string[] {
  const { pools, travel } = settings;
  return [
    ...Object.entries(pools).flatMap(([type, { size }]) => poolMembers(type, size)),
    ...travel.travellers.map(({ name }) => name),
    ...lateObjects.map(({ name }) => name),
  ];
}

/** Makes a part of a rule's effect depend on the presence of each agent that it names. */
export function sparingAbsent<Part extends GuardedEffect>(part: Part, isAgent: (name: string) => boolean): Part {
  const { terms } = part.effect.kind === 'numeric' ? part.effect.fluent : part.effect.atom;
  // A quantifier skips absent agents, so an agent is present exactly if some object equals it.
  const arePresent = terms
    .filter((term) => !isVariable(term) && isAgent(term))
    .map(
      (agent): Condition => ({
        kind: 'exists',
        variables: [{ name: '?agent', types: [ROOT_TYPE] }],
        condition: { kind: 'equals', left: '?agent', right: agent },
      }),
    );
  return arePresent.length > 0 ? { ...part, conditions: [...part.conditions, ...arePresent] } : part;
}

/**
 * Adds the predicate `ABSENT` to a model, and makes its quantifiers skip the agents of which that holds. Only those in
 * `mayLeave` can ever be absent, so a quantifier that ranges over none of them stays as it is.
 */
export function withAbsence(
  model: ProjectingModel,
  absent: readonly string[],
  mayLeave: readonly string[] = absent,
): ProjectingModel {
  const { domain, problem, sums } = model;
  const [leaving, away] = [new Set(mayLeave), new Set(absent)];
  const agents = [...domain.constants, ...problem.objects].filter(({ name }) => leaving.has(name));
  if (agents.length === 0) return model;
  const hierarchy = new TypeHierarchy(domain);
  const presenceOf = (variables: TypedName[]): Condition[] =>
    variables
      .filter(({ types }) => agents.some((agent) => hierarchy.fits(agent.types, types)))
      .map(({ name }) => ({ kind: 'not', condition: { kind: 'atom', atom: absenceOf(name) } }));

  const inCondition = (condition: Condition): Condition => {
    switch (condition.kind) {
      case 'not':
        return { ...condition, condition: inCondition(condition.condition) };
      case 'and':
      case 'or':
        return { ...condition, parts: condition.parts.map(inCondition) };
      case 'imply':
        return { ...condition, premise: inCondition(condition.premise), conclusion: inCondition(condition.conclusion) };
      case 'exists':
        return { ...condition, condition: amongPresent(condition.variables, condition.condition) };
      case 'forall': {
        const [parts, body] = [presenceOf(condition.variables), inCondition(condition.condition)];
        const guarded: Condition = { kind: 'imply', premise: { kind: 'and', parts }, conclusion: body };
        return { ...condition, condition: parts.length > 0 ? guarded : body };
      }
      default:
        return condition;
    }
  };
  const amongPresent = (variables: TypedName[], condition: Condition): Condition => {
    const parts = presenceOf(variables);
    return parts.length > 0 ? { kind: 'and', parts: [...parts, inCondition(condition)] } : inCondition(condition);
  };
  const inEffect = (effect: Effect): Effect => {
    if (effect.kind === 'and') return { ...effect, parts: effect.parts.map(inEffect) };
    if (effect.kind === 'when')
      return { ...effect, condition: inCondition(effect.condition), effect: inEffect(effect.effect) };
    if (effect.kind !== 'forall') return effect;
    const [parts, body] = [presenceOf(effect.variables), inEffect(effect.effect)];
    const guarded: Effect = { kind: 'when', condition: { kind: 'and', parts }, effect: body };
    return { ...effect, effect: parts.length > 0 ? guarded : body };
  };

  return {
    domain: {
      ...domain,
      predicates: [...domain.predicates, { name: ABSENT, parameters: [{ name: '?agent', types: [ROOT_TYPE] }] }],
      rules: domain.rules.map((rule) => ({ ...rule, body: inCondition(rule.body) })),
      actions: domain.actions.map((action) => ({
        ...action,
        precondition: inCondition(action.precondition),
        effect: inEffect(action.effect),
      })),
    },
    problem: {
      ...problem,
      facts: [...problem.facts, ...agents.filter(({ name }) => away.has(name)).map(({ name }) => absenceOf(name))],
    },
    sums: sums.map((sum) => ({ ...sum, condition: amongPresent(sum.variables, sum.condition) })),
  };
}

/** Returns a level's domain and problem without some absent agents, for an interpreter that reads one state. */
export function withoutAbsent(
  { domain, problem }: Pick<ProjectingModel, 'domain' | 'problem'>,
  absent: ReadonlySet<string>,
): Pick<ProjectingModel, 'domain' | 'problem'> {
  const present = (objects: TypedName[]): TypedName[] => objects.filter(({ name }) => !absent.has(name));
  return {
    domain: { ...domain, constants: present(domain.constants) },
    problem: { ...problem, objects: present(problem.objects) },
  };
}
