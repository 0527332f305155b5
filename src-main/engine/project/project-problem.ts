import { Interpreter } from '../pddl/interpreter';
import {
  type Call,
  type Condition,
  type Domain,
  type FluentValue,
  isVariable,
  type Problem,
  TOTAL_COST,
} from '../pddl/model';
import { substituteCall } from '../pddl/substitute';
import { TypeHierarchy } from '../pddl/type-hierarchy';
import { conjuncts, fluentsOf, readsOf, subconditions } from '../pddl/walk';
import type { Level } from './project';
import { type ProjectingModel, projectingModel } from './projecting-model';

/** The words of a level: which calls and conditions it can state. */
export class Vocabulary {
  private readonly objects: Set<string>;
  private readonly arities: Map<string, number>;
  private readonly derived: Set<string>;
  private readonly hierarchy: TypeHierarchy;

  constructor(domain: Domain, objects: Problem['objects']) {
    this.objects = new Set([...domain.constants, ...objects].map(({ name }) => name));
    this.arities = new Map([
      ...domain.predicates.map(({ name, parameters }) => [`fact ${name}`, parameters.length] as const),
      ...domain.functions.map(({ name, parameters }) => [`number ${name}`, parameters.length] as const),
    ]);
    this.derived = new Set(domain.rules.map(({ name }) => name));
    this.hierarchy = new TypeHierarchy(domain);
  }

  hasBasicFact(fact: Call): boolean {
    return this.has('fact', fact) && !this.derived.has(fact.name);
  }

  hasNumber(fluent: Call): boolean {
    return this.has('number', fluent);
  }

  hasCondition(condition: Condition): boolean {
    if (condition.kind === 'equals') return this.hasTerm(condition.left) && this.hasTerm(condition.right);
    if (condition.kind === 'atom') return this.has('fact', condition.atom);
    if (condition.kind === 'compare') return readsOf(condition).numbers.every((fluent) => this.hasNumber(fluent));
    const types = 'variables' in condition ? condition.variables.flatMap((variable) => variable.types) : [];
    return (
      types.every((type) => this.hierarchy.declares(type)) &&
      subconditions(condition).every((part) => this.hasCondition(part))
    );
  }

  private has(kind: 'fact' | 'number', { name, terms }: Call): boolean {
    return this.arities.get(`${kind} ${name}`) === terms.length && terms.every((term) => this.hasTerm(term));
  }

  private hasTerm(term: string): boolean {
    return isVariable(term) || this.objects.has(term);
  }
}

/** The problem of a level, from that of the next finer one. */
export function projectProblem(finer: Level, coarser: Omit<Level, 'problem'>): Problem {
  const { domain, projection } = coarser;
  const hierarchy = new TypeHierarchy(domain);
  const constants = new Set(domain.constants.map(({ name }) => name));
  const objects = [...finer.domain.constants, ...finer.problem.objects, ...(projection?.objects ?? [])]
    .map(({ name, types }) => ({ name, types: types.filter((type) => hierarchy.declares(type)) }))
    .filter(({ name, types }) => types.length > 0 && !constants.has(name));
  const vocabulary = new Vocabulary(domain, objects);
  const { facts, values } = initialState(projectingModel(finer, coarser), domain);
  const { name, goal, metric } = finer.problem;
  const hasCost = domain.functions.some((declared) => declared.name === TOTAL_COST);
  const parts = conjuncts(goal).filter((part) => vocabulary.hasCondition(part));
  return {
    name,
    domainName: domain.name,
    objects,
    facts: facts.filter((fact) => vocabulary.hasBasicFact(fact)),
    values: [
      ...(hasCost ? [{ fluent: { name: TOTAL_COST, terms: [] }, value: 0 }] : []),
      ...values.filter(({ fluent }) => fluent.name !== TOTAL_COST && vocabulary.hasNumber(fluent)),
    ],
    goal: parts.length === 1 ? parts[0] : { kind: 'and', parts },
    ...(metric && fluentsOf(metric.expression).every((fluent) => vocabulary.hasNumber(fluent)) && { metric }),
  };
}

/** The initial facts and numbers, with those that rules give where the coarser level has a use for them. */
function initialState(
  { domain, problem, sums }: ProjectingModel,
  coarser: Domain,
): { facts: Call[]; values: FluentValue[] } {
  const isWanted = ({ name }: { name: string }): boolean =>
    coarser.predicates.some((predicate) => predicate.name === name) &&
    !coarser.rules.some((rule) => rule.name === name);
  if (sums.length === 0 && !domain.rules.some(isWanted)) return problem;
  const interpreter = new Interpreter(domain, problem);
  const state = interpreter.state(problem);
  const summed = sums.flatMap(({ name, parameters, variables, condition, term }) =>
    interpreter.bindings(state, parameters, { kind: 'and', parts: [] }).map((outer) => ({
      fluent: substituteCall({ name, terms: parameters.map((parameter) => parameter.name) }, outer),
      value: interpreter
        .bindings(state, variables, condition, outer)
        .reduce((sum, binding) => sum + (interpreter.value(state, term, binding) ?? Number.NaN), 0),
    })),
  );
  return { facts: state.facts(), values: [...problem.values, ...summed.filter(({ value }) => !Number.isNaN(value))] };
}
