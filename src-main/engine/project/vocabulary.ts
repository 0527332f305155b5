import { type Call, type Condition, type Domain, isVariable, type Problem } from '../pddl/model';
import { TypeHierarchy } from '../pddl/type-hierarchy';
import { fluentsOf, type GuardedEffect, readsOf, subconditions } from '../pddl/walk';
import type { Level } from './project';

/** The names that a level declares. It tells which calls and conditions the level can state. */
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

  hasEffect({ variables, conditions, effect }: GuardedEffect): boolean {
    if (!this.hasCondition({ kind: 'forall', variables, condition: { kind: 'and', parts: conditions } })) return false;
    if (effect.kind !== 'numeric') return this.hasBasicFact(effect.atom);
    return [effect.fluent, ...fluentsOf(effect.value)].every((fluent) => this.hasNumber(fluent));
  }

  hasTerm(term: string): boolean {
    return isVariable(term) || this.objects.has(term);
  }

  hasObject(name: string): boolean {
    return this.objects.has(name);
  }

  /** Follows the naming of a spare object. */
  rename(from: string, to: string): void {
    this.objects.delete(from);
    this.objects.add(to);
  }

  private has(kind: 'fact' | 'number', { name, terms }: Call): boolean {
    return this.arities.get(`${kind} ${name}`) === terms.length && terms.every((term) => this.hasTerm(term));
  }
}

const vocabularies = new WeakMap<Level, Vocabulary>();

export function vocabularyOf(level: Level): Vocabulary {
  const known = vocabularies.get(level) ?? new Vocabulary(level.domain, level.problem.objects);
  vocabularies.set(level, known);
  return known;
}
